import { groupBy } from "../../base/group-by.js";
import { namesIn, namesInJson, readMentions } from "../../extension/requirements/mentions.js";
import {
  readNamesInCode,
  readProtocolRevisions,
  type WireName,
} from "../../extension/requirements/wire-names.js";
import type { SpecFile } from "../../extension/spec.js";
import { spanAround } from "../../markdown/offset-map.js";
import { OFFICIAL_METHODS } from "../../mcp/names.js";
import { copyFinder } from "./copies.js";
import type { SpecEdition } from "./edition.js";

/** The wire names that the old spec had and the new one has nowhere. */
export function findLostNames(
  old: SpecEdition,
  now: SpecEdition,
  schemaIsCompared: boolean,
): WireName[] {
  const claimed = new Set(now.files.flatMap(readProtocolRevisions).map(({ name }) => name));
  const revisions = old.files
    .flatMap(readProtocolRevisions)
    .filter(({ name }) => !claimed.has(name));
  const copiesOf = copyFinder(old.files, now.files);
  const unmentioned = [...groupBy(old.files, (file) => copiesOf(file).length > 0 && file)].flatMap(
    ([original, files]) => {
      if (!original) return findUnmentioned(files, old, now, now.files, now.mentions);
      const others = now.files.filter((file) => !copiesOf(original).includes(file));
      return findUnmentioned(files, old, now, others, readMentions(others));
    },
  );
  const lost = [
    ...revisions,
    ...unmentioned.filter((name) => !schemaIsCompared || !isGenerated(name)),
  ];
  return [...groupBy(lost, ({ name }) => name).values()].map(([first]) => first);
}

/** The names of `files` that are not among the `mentions` of `newFiles`. */
function findUnmentioned(
  files: readonly SpecFile[],
  old: SpecEdition,
  now: SpecEdition,
  newFiles: readonly SpecFile[],
  mentions: ReadonlySet<string>,
): WireName[] {
  const vanished = new Set([...old.mentions].filter((name) => !mentions.has(name)));
  if (vanished.size === 0) return [];
  // What the schema has, or had, is for the comparison of schemas to report.
  const inSchema = new Set(
    now.schema && old.schema ? namesInSchema(old.schema.graph.root.raw) : [],
  );
  // A name that only lost its backticks is still there.
  const blocks = new Set(
    newFiles.flatMap(({ document }) => document.prose.map(({ text }) => text)),
  );
  const described = now.schema ? namesInJson(now.schema.graph.root.raw) : new Set();
  const used = files.flatMap(readNamesInCode).filter(({ name }) => !described.has(name));
  return [...files.flatMap(({ wireNames }) => wireNames), ...used].filter(
    ({ name, block, isDeclared }) =>
      vanished.has(name) &&
      !inSchema.has(name) &&
      !(block && blocks.has(block.text)) &&
      (isDeclared || !isCorrectedCoreMethod(name, mentions)),
  );
}

/** Whether it is a method of MCP with its parts in the wrong order, which the spec now has right. */
function isCorrectedCoreMethod(name: string, mentions: ReadonlySet<string>): boolean {
  const partsOf = (method: string) => method.split("/").sort().join("/");
  return [...OFFICIAL_METHODS].some(
    (core) => mentions.has(core) && partsOf(core) === partsOf(name),
  );
}

function isGenerated({ file, offset }: WireName): boolean {
  return spanAround(file.document.regions, offset)?.kind === "fields";
}

function namesInSchema(schema: unknown): string[] {
  return namesIn(
    JSON.stringify(schema, (key, value) =>
      key === "description" && typeof value === "string" ? undefined : value,
    ),
  );
}
