import { NearMisses } from "../../base/near-miss.js";
import { type FieldTable, fieldNameIn } from "../../extension/document/field-tables.js";
import { isMember, membersOf } from "../../extension/document/json-node.js";
import { isAside, textOf } from "../../extension/document/prose.js";
import { COMMON_FIELDS, OFFICIAL_METHODS } from "../../mcp/names.js";
import { type Problem, quote } from "../../report/problem.js";
import { jsonFence, replace, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";
import type { Spec } from "../spec.js";

const withSetting = (name: string) =>
  `\`com.example/shelves\` has one setting, \`maxRows\`.\n\n${jsonFence(`{ "extensions": { "com.example/shelves": { "${name}": 8 } } }`)}`;

export const fieldMismatch: SpecRule = {
  id: "field-mismatch",
  severity: "error",
  summary: "A setting or field is spelled differently in text, tables and examples.",
  reason:
    "Receivers ignore members that they do not know, so a misspelled one is dropped without any error.",
  source: SOURCES.negotiation,
  example: { language: "markdown", bad: withSetting("max_rows"), good: withSetting("maxRows") },
  *check(spec) {
    yield* checkExamples(spec);
    yield* checkParams(spec);
    yield* checkProse(spec);
  },
};

function* checkExamples(spec: Spec): Iterable<Problem> {
  const inExamples = new Set(
    spec.examples.flatMap(({ nodes }) => nodes.filter(isMember).map(({ key }) => key.name)),
  );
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
        message: `The example has ${quote(key.name)} where the text has ${quote(meant)}.`,
        hint: `Write ${quote(meant)}, or correct the text if the example is right.`,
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
    const names = new Set(block.codeSpans.map((span) => textOf(block, span)));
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
        message: `The text names params of ${quote(method)}, but never ${quote(name)}.`,
        hint: "Use the name that the text has, or describe this one.",
        severity: "warning",
      };
    }
  }
}

function differInNumber(a: string, b: string): boolean {
  return a === `${b}s` || b === `${a}s`;
}

/** Only settings of several words: `label` and `labels` can both be right. */
function* checkProse({ document, fieldTables }: Spec): Iterable<Problem> {
  const namesOf = ({ fields }: FieldTable) => [...fields.keys()];
  const settings = fieldTables.filter(({ isSettings }) => isSettings).flatMap(namesOf);
  if (settings.length === 0) return;
  const nearMisses = new NearMisses(settings.filter((name) => /^[a-z]+[A-Z_]/.test(name)));
  const inCode = document.fences.flatMap(({ text }) => text.match(/[\w-]+/g) ?? []);
  const known = new Set([...fieldTables.flatMap(namesOf), ...inCode]);
  for (const block of document.prose) {
    for (const span of block.codeSpans) {
      const name = fieldNameIn(textOf(block, span));
      const [meant] = name && !known.has(name) ? nearMisses.of(name) : [];
      if (!name || !meant || isAside(block, span)) continue;
      yield {
        at: block.offsetAt(span.start),
        message: `The text has ${quote(name)} where the table has ${quote(meant)}.`,
        hint: `Write ${quote(meant)}, or add a row if this is another setting.`,
        severity: "warning",
      };
    }
  }
}
