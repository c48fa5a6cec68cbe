import { groupBy } from "../../base/group-by.js";
import { fold, NearMisses } from "../../base/near-miss.js";
import { type FieldTable, fieldNameIn } from "../../extension/document/field-tables.js";
import { isMember, membersOf } from "../../extension/document/json-node.js";
import { isAside } from "../../extension/prose/asides.js";
import { codeIn, textOf } from "../../extension/prose/blocks.js";
import { lineage } from "../../extension/prose/sections.js";
import { statementAround } from "../../extension/prose/sentences.js";
import { COMMON_FIELDS, CORE_CAPABILITIES, OFFICIAL_METHODS } from "../../mcp/names.js";
import { defineMessages, quote } from "../../report/message.js";
import type { Problem } from "../../report/problem.js";
import { mismatchesOf } from "../examples/find-mismatches.js";
import { jsonFence, replace, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";
import type { Spec } from "../spec.js";

const withSetting = (name: string) =>
  `\`com.example/shelves\` has one setting, \`maxRows\`.\n\n${jsonFence(`{ "extensions": { "com.example/shelves": { "${name}": 8 } } }`)}`;

/** Objects whose members differ from one message to the next. */
const OPEN_OBJECTS =
  /^(?:params|result|error|data|_meta|arguments|properties|content)$|apabilities$/;

const say = defineMessages({
  inExample: (name: string, { meant }: { meant: string }) => ({
    message: `The example has ${quote(name)} where the text has ${quote(meant)}.`,
    hint: `Write ${quote(meant)}, or correct the text if the example is right.`,
  }),
  unlistedParam: (method: string, name: string) => ({
    message: `The text names params of ${quote(method)}, but never ${quote(name)}.`,
    hint: "Use the name that the text has, or describe this one.",
  }),
  inText: (name: string, { meant }: { meant: string }) => ({
    message: `The text has ${quote(name)} where a table, type or example has ${quote(meant)}.`,
    hint: `Write ${quote(meant)}, or describe this one if it is another field.`,
  }),
  inPath: (
    path: string,
    { outer, last, unnamed }: { outer: string; last: string; unnamed: string },
  ) => ({
    message: `The text has ${quote(path)}, but in the examples ${quote(outer)} has ${quote(unnamed)} and no ${quote(last)}.`,
    hint: "Use one name in both, or describe both members.",
  }),
});

export const fieldMismatch: SpecRule = {
  id: "field-mismatch",
  severity: "error",
  summary: "A setting or field is spelled differently in text, tables and examples.",
  reason:
    "Receivers ignore members that they do not know, so a misspelled one is dropped without any error.",
  source: SOURCES.negotiation,
  example: { language: "markdown", bad: withSetting("max_rows"), good: withSetting("maxRows") },
  *check(spec) {
    const { byOffset } = mismatchesOf(spec);
    for (const problem of [...checkExamples(spec), ...checkParams(spec)]) {
      if (!byOffset.has(Number(problem.at))) yield problem;
    }
    // A record compares MCP's names with those of other APIs.
    if (spec.isRecord) return;
    yield* checkProse(spec);
    yield* checkPaths(spec);
  },
};

function* checkExamples(spec: Spec): Iterable<Problem> {
  const inExamples = new Set(spec.members.map(({ key }) => key.name));
  const ownMessages = spec.messages.filter(({ method }) => !OFFICIAL_METHODS.has(method ?? ""));
  const settings = new Set(spec.settings.map(({ node }) => node));
  const ownMeta = spec.keyUses.filter(
    ({ role, name }) => role === "meta" && name === spec.identifier,
  );
  const objects = [
    ...settings,
    ...ownMeta.map(({ member }) => member),
    ...ownMessages.map(({ params, result }) => params ?? result),
  ];
  for (const object of objects) {
    const present = new Set(membersOf(object).map(({ key }) => key.name));
    for (const { key, parent } of membersOf(object)) {
      if (spec.documentedWords.has(key.name) || COMMON_FIELDS.has(key.name)) continue;
      const isSetting = isMember(parent) && settings.has(parent);
      // In a message, `contents` beside `content` is more likely another field than a typo.
      const [meant, rival] = spec.documentedFields
        .of(key.name)
        .filter((name) => !present.has(name) && (isSetting || !differInNumber(name, key.name)));
      if (!meant) continue;
      yield {
        at: key.start,
        cause: pairOf(key.name, meant),
        message: say.inExample(key.name, { meant }),
        fix: isSetting && !rival && inExamples.has(meant) ? replace(key, meant) : undefined,
        severity: isSetting ? undefined : "warning",
      };
    }
  }
}

/** Examples may be all that defines a method's params, so only a text that lists some is held to all. */
function* checkParams(spec: Spec): Iterable<Problem> {
  const namedWith = new Map<string, Set<string>>();
  for (const block of spec.document.prose) {
    const names = new Set(codeIn(block));
    for (const name of names)
      if (!namedWith.has(name) && names.size > 2) namedWith.set(name, names);
  }
  for (const { method = "", params, example } of spec.messages) {
    const listed = OFFICIAL_METHODS.has(method) ? undefined : namedWith.get(method);
    const keys = membersOf(params).map(({ key }) => key);
    if (
      spec.schema ||
      !example.isJson ||
      !keys.some(({ name }) => name !== "_meta" && listed?.has(name))
    )
      continue;
    for (const { name, start } of keys) {
      const isKnown = spec.documentedWords.has(name) || COMMON_FIELDS.has(name);
      if (isKnown || spec.documentedFields.of(name).length > 0) continue;
      yield {
        at: start,
        cause: `${method} ${name}`,
        message: say.unlistedParam(method, name),
        severity: "warning",
      };
    }
  }
}

/** Two spellings are one cause, whichever of them is wrong. */
function pairOf(a: string, b: string): string {
  return [a, b].sort().join(" ");
}

function differInNumber(a: string, b: string): boolean {
  return a === `${b}s` || b === `${a}s`;
}

/** Only names of several words: `label` and `labels` can both be right. */
function* checkProse({ document, fieldTables, members, typeMembers }: Spec): Iterable<Problem> {
  const namesOf = ({ fields }: FieldTable) => [...fields.keys()];
  const isCompound = (name: string) => /^[a-z]+(?:[A-Z]|_[a-z])/.test(name);
  const settings = fieldTables.filter(({ isSettings }) => isSettings).flatMap(namesOf);
  const nearSettings = new NearMisses(settings.filter(isCompound));
  const fields = [
    ...members.map(({ key }) => key.name),
    ...typeMembers,
    ...fieldTables.flatMap(namesOf),
  ];
  const byFold = new Map([...new Set(fields)].filter(isCompound).map((name) => [fold(name), name]));
  const inCode = document.fences.flatMap(({ text }) => text.match(/[\w-]+/g) ?? []);
  const speaksOfOAuth = document.text.includes("OAuth");
  const known = new Set([...fields, ...inCode]);
  for (const block of document.prose) {
    // An implementation names things in the way of its own language.
    if (lineage(block.section).some(({ title }) => /reference implementation/i.test(title)))
      continue;
    for (const span of block.codeSpans) {
      const name = fieldNameIn(textOf(block, span));
      if (!name || known.has(name)) continue;
      // OAuth's `client_id` rightly appears beside a `clientId` of MCP's.
      const mayBeForeign = name.includes("-") || (speaksOfOAuth && name.includes("_"));
      const meant = nearSettings.of(name)[0] ?? (mayBeForeign ? undefined : byFold.get(fold(name)));
      if (!meant || isAside(block, span)) continue;
      // A sentence with both spellings tells them apart.
      if (statementAround(block, span).includes(meant)) continue;
      yield {
        at: block.offsetAt(span.start),
        cause: pairOf(name, meant),
        message: say.inText(name, { meant }),
        severity: "warning",
      };
    }
  }
}

/**
 * A path such as `receipt.totals.net` in the text, where the examples' `totals` has no `net` but
 * has a member that the text never names: each side has a name that the other lacks.
 */
function* checkPaths({ document, members, typeMembers }: Spec): Iterable<Problem> {
  const spans = document.prose.flatMap((block) =>
    block.codeSpans.map((span) => ({ block, span, code: textOf(block, span) })),
  );
  const named = new Set(spans.flatMap(({ code }) => code.match(/[\w$-]+/g) ?? []));
  const objects = new Map(
    [...groupBy(members, ({ parent }) => parent.key?.name)].map(([name, children]) => {
      const names = new Set(children.map(({ key }) => key.name));
      const unnamed = [...names].find((each) => !named.has(each) && !typeMembers.has(each));
      return [
        name,
        { names, unnamed, isAbridged: children.every(({ parent }) => parent.isAbridged) },
      ];
    }),
  );
  for (const { block, span, code } of spans) {
    const [last = "", outer = "", above] = /^[\w.]+$/.test(code) ? code.split(".").reverse() : [];
    // What a `_meta` key holds depends on the message that carries it.
    if (above === "_meta") continue;
    const object = objects.get(outer);
    if (!object?.unnamed || object.isAbridged || object.names.has(last) || typeMembers.has(last))
      continue;
    if (OPEN_OBJECTS.test(outer) || CORE_CAPABILITIES.has(outer) || isAside(block, span)) continue;
    yield {
      at: block.offsetAt(span.start),
      cause: `${outer}.${last}`,
      message: say.inPath(code, { outer, last, unnamed: object.unnamed }),
      severity: "warning",
    };
  }
}
