import { groupBy } from "../base/group-by.js";
import { locateIn } from "../base/positions.js";
import { codeIn } from "../extension/prose/blocks.js";
import { methodOf, schemaOf } from "../extension/schema.js";
import type { SpecFile } from "../extension/spec.js";
import {
  isSampleCode,
  listDeclarations,
  listTypeScriptBlocks,
  readTypeScriptBlocks,
  type TypeScriptBlock,
} from "../extension/typescript-blocks.js";
import { countWhile } from "../markdown/offset-map.js";
import type { FindingData, Report } from "../report/finding.js";
import { defineMessages } from "../report/message.js";
import { childrenOf, reachableFrom, type Schema } from "../schema/load/node.js";
import type { TypeScriptSchema } from "../schema/typescript/load.js";
import type { Entity } from "../schema/typescript/modules.js";
import { compareSchemas } from "./schemas.js";
import { findRenamedTypes, keysOf } from "./typescript/renames.js";

const say = defineMessages({
  notCompared: (name: string) => ({
    message: `\`${name}\` is no longer declared in TypeScript. The text still has its names, but its shape could not be compared.`,
    hint: "Check that the shape is the same.",
  }),
});

/**
 * Judges the TypeScript in two editions of a spec as schemas. Positions are in the new one.
 * `isReportedGone` tells the methods whose loss has an error already.
 */
export function compareDeclarations(
  old: readonly SpecFile[],
  now: readonly SpecFile[],
  isReportedGone = (_method: string) => false,
): Report<FindingData> {
  const [oldBlocks, newBlocks] = [listTypeScriptBlocks(old), listTypeScriptBlocks(now)];
  const types = listDeclarations(oldBlocks).filter(({ kind }) => kind === "type");
  const declarations = new Set(types.map(({ name }) => name)).size;
  const counts = declarations > 0 && { compared: { declarations } };
  const isSame =
    oldBlocks.length === newBlocks.length &&
    oldBlocks.every(({ text }, at) => text === newBlocks[at]?.text);
  if (isSame || oldBlocks.length === 0) return { findings: [], ...counts };

  const before = readTypeScriptBlocks(oldBlocks);
  // To spell out a type that the old edition used without declaring it changes nothing.
  const after = readTypeScriptBlocks(
    newBlocks,
    before.undeclared.map(({ text }) => text),
  );
  const onTheWire = findWireTypes(before, oldBlocks, old);
  const renames = findRenamedTypes(before, after);
  const oldNames = new Map([...renames].map(([older, newer]) => [newer, older]));
  const bases = findPureBases(before);
  const definitions = new Map(
    [...before.definitions].flatMap(([name, node]) =>
      bases.has(name) || isApi(before.entities.get(name))
        ? []
        : [[renames.get(name) ?? name, node]],
    ),
  );
  const report = compareSchemas(schemaOf({ ...before, definitions }), schemaOf(after), {
    isPartOfSpec: true,
    digests: "with text",
  });

  const blockAt = indexBlocks(newBlocks);
  let words: Set<string> | undefined;
  const isMentioned = (name: string) => {
    words ??= new Set([
      ...namesInProse(now),
      ...now.flatMap(({ document }) => document.fences.flatMap(({ text }) => namesInCode(text))),
    ]);
    return words.has(name);
  };
  const findings = report.findings.flatMap((finding): FindingData | FindingData[] => {
    const name = oldNames.get(finding.definition ?? "") ?? finding.definition ?? "";
    const node = before.definitions.get(name);
    const isSample = node !== undefined && !onTheWire.has(name);
    const isRemoval = finding.rule === "definition-removed";
    const method = node && methodOf(node);
    const isOfMethod = isRemoval || finding.pointer?.endsWith("/properties/method");
    if (method && isOfMethod && isReportedGone(method)) return [];
    if (node && isRemoval) {
      if (isSample) return [];
      const removal = { ...finding, ...placeOfRemoved(before.entities.get(name), now) };
      // It may have become a table or an example, or have moved to a schema.
      const names = [
        ...[...reachableFrom([node])].flatMap((part) => [...keysOf(part)]),
        method ?? (isUnnamed(before, name) ? [] : name),
      ];
      return names.flat().every(isMentioned)
        ? { ...removal, severity: "warning", message: say.notCompared(name) }
        : removal;
    }
    const block = blockAt(finding);
    if (finding.rule === "schema-fault" && block?.statements.hasCode) return [];
    const placed = {
      ...finding,
      file: finding.file || now[0]?.name,
      section: block?.fence.section.title,
    };
    const mitigation = isSample
      ? "It seems to be sample code, and not on the wire."
      : describeOpenedList(finding, before, after);
    if (!mitigation || finding.severity !== "error") return placed;
    const message = finding.message.followedBy(mitigation).withHint(undefined);
    return { ...placed, severity: "warning", message };
  });
  return { findings, ...counts };
}

/** No peer validates against a code block, so this change to one is no proof of a break. */
function describeOpenedList({ rule, pointer = "" }: FindingData, before: Schema, after: Schema) {
  if (rule !== "values-widened") return undefined;
  const [older, newer] = [before, after].map((schema) => schema.nodeAt(pointer));
  const [listed, open, ...others] = newer?.sub.anyOf ?? [];
  const isOpened =
    older?.own.enum &&
    listed?.own.enum?.every((value) => older.own.enum?.includes(value)) &&
    open?.own.type?.[0] === "string" &&
    others.length === 0;
  return isOpened ? "The list of values was opened, but the spec defines no new one." : undefined;
}

/** What is outside sample code or named in the prose, and all that it uses. */
function findWireTypes(
  { definitions, entities }: TypeScriptSchema,
  blocks: TypeScriptBlock[],
  files: readonly SpecFile[],
): Set<string> {
  const samples = new Set<unknown>(blocks.filter(isSampleCode));
  const named = new Set(namesInProse(files));
  const roots = [...definitions].filter(([name, node]) => {
    const entity = entities.get(name);
    const isShown = entity?.parts.some(({ at }) => !samples.has(at.snippet));
    return !isApi(entity) && (isShown || named.has(name) || methodOf(node));
  });
  // By the words of each declaration, since `Partial<T>` and `extends T` leave no reference to `T`.
  const reached = new Set(roots.map(([name]) => name));
  for (const name of reached) {
    for (const { type } of entities.get(name)?.parts ?? []) {
      for (const { text } of type.tokens.slice(type.from, type.to)) {
        if (entities.has(text)) reached.add(text);
      }
    }
  }
  return reached;
}

/** JSON has no functions, so a type with one describes an SDK. */
function isApi(entity: Entity | undefined): boolean {
  return (entity?.parts ?? []).some(
    ({ type }) =>
      type.kind === "function" ||
      (type.kind === "object" && type.members.some((member) => member.type.kind === "function")),
  );
}

/** Types that are only extended. Their fields are compared in the types that inherit them. */
function findPureBases({ definitions, entities }: TypeScriptSchema): Set<string> {
  const used = reachableFrom([...definitions.values()].flatMap(childrenOf));
  const extended = [...entities.values()]
    .flatMap((entity) => (isApi(entity) ? [] : entity.parts))
    .flatMap(({ name, type }) =>
      (type.kind === "object" ? type.bases : []).flatMap((base) =>
        base.kind === "name" && base.name !== name ? base.name : [],
      ),
    );
  return new Set(
    extended.filter((name) => {
      const node = definitions.get(name);
      return node && !used.has(node) && !methodOf(node);
    }),
  );
}

function isUnnamed({ entities }: TypeScriptSchema, name: string): boolean {
  return entities.get(name)?.parts[0].at.kind === "symbol";
}

function namesInProse(files: readonly SpecFile[]): string[] {
  return files
    .flatMap(({ document }) => document.prose)
    .flatMap(codeIn)
    .flatMap(namesInCode);
}

/** Each name whole, and its parts between dots. */
function namesInCode(text: string): string[] {
  return (text.match(/[\p{L}\d_$/.-]+/gu) ?? []).flatMap((word) => [
    word.replace(/\.$/, ""),
    ...word.split("."),
  ]);
}

function indexBlocks(blocks: TypeScriptBlock[]) {
  const byFile = groupBy(blocks, ({ file }) => file);
  return ({ file = "", line = 0 }: FindingData): TypeScriptBlock | undefined => {
    const own: TypeScriptBlock[] = byFile.get(file) ?? [];
    return own[countWhile(own, (block) => block.locate(0).line <= line) - 1];
  };
}

/** The heading that it was under or, if that has gone too, the top of the spec. */
function placeOfRemoved(
  entity: Entity | undefined,
  now: readonly SpecFile[],
): Pick<FindingData, "file" | "line" | "column" | "section"> {
  const block = entity?.parts[0].at.snippet as TypeScriptBlock | undefined;
  const section = block?.fence.section.title;
  for (const { name, document } of now) {
    const found = document.sections.find(({ title }) => title === section);
    if (found) return { file: name, ...locateIn(document.text)(found.start), section };
  }
  return { file: now[0]?.name, line: 1, column: 1, section };
}
