import { fold } from "../../base/near-miss.js";
import { type FieldTable, fitsType } from "../../extension/document/field-tables.js";
import {
  describeType,
  type JsonNode,
  membersOf,
  namesAbove,
} from "../../extension/document/json-node.js";
import type { Settings } from "../../extension/document/settings.js";
import { LABEL_LEVEL, type Section } from "../../markdown/model.js";
import { COMMON_FIELDS } from "../../mcp/names.js";
import { defineMessages, quote } from "../../report/message.js";
import type { Problem } from "../../report/problem.js";
import { mismatchesOf } from "../examples/find-mismatches.js";
import { jsonFence, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";
import { captionOf, type Spec } from "../spec.js";

const withValue = (value: string) =>
  [
    "| Setting | Type |\n| --- | --- |\n| `maxRows` | integer |",
    jsonFence(`{ "extensions": { "com.example/shelves": { "maxRows": ${value} } } }`),
  ].join("\n\n");

/** An object is compared with this many tables at most, and this many of their required fields. */
const MAX_COMPARED = 32;

const say = defineMessages({
  unknownSetting: (name: string) => ({
    message: `The example has the setting ${quote(name)}, which the text never names.`,
    hint: "Add it to the table of settings, or remove it.",
  }),
  wrongType: (
    name: string,
    { type, found }: { type: string; found: Pick<JsonNode, "type" | "value"> },
  ) => ({
    message: `The table gives ${quote(name)} the type ${quote(type)}, but the example has ${found.value == null ? describeType(found.type) : quote(JSON.stringify(found.value))}.`,
    hint: "Use a value of that type, or correct the table.",
  }),
  lacksRequired: (name: string) => ({
    message: `The table requires ${quote(name)}, but the example lacks it.`,
    hint: "Add it, mark the omission with `...`, or correct the table.",
  }),
});

export const exampleTableMismatch: SpecRule = {
  id: "example-table-mismatch",
  severity: "error",
  summary: "An example disagrees with the table that describes it.",
  reason:
    "Some implementers follow the table and some the example. Settings are compared with the settings tables, and other objects with the table that shares most of their fields, in their own section or in the one headed by their method.",
  source: SOURCES.negotiation,
  example: { language: "markdown", bad: withValue('"8"'), good: withValue("8") },
  *check(spec) {
    const { byOffset } = mismatchesOf(spec);
    for (const problem of [...checkSettings(spec), ...checkOtherObjects(spec)]) {
      if (!byOffset.has(Number(problem.at))) yield problem;
    }
  },
};

function* checkSettings(spec: Spec): Iterable<Problem> {
  const tables = spec.fieldTables.filter(({ isSettings }) => isSettings).slice(0, MAX_COMPARED);
  const sides = new Map(tables.map((table) => [table, sidesOf(table, spec.settings)]));
  for (const { node, side, showsUnknown } of spec.settings) {
    const own = tables.filter((table) => !side || !table.side || table.side === side);
    yield* checkTypes(node, own);
    // A schema says better what is required and what exists.
    if (spec.schema) continue;
    for (const table of own.filter((table) => side && sides.get(table)?.has(side))) {
      yield* checkRequired(node, table, side);
    }
    for (const { key } of tables.length > 0 && !showsUnknown ? membersOf(node) : []) {
      if (spec.documentedWords.has(key.name) || spec.documentedFields.of(key.name).length > 0)
        continue;
      yield { at: key.start, message: say.unknownSetting(key.name), severity: "warning" };
    }
  }
}

/** A table that names no side is for those whose examples use it. */
function sidesOf({ side, fields }: FieldTable, settings: Settings[]): Set<Settings["side"]> {
  if (side) return new Set([side]);
  const users = settings.filter(({ node }) =>
    membersOf(node).some(({ key }) => fields.has(key.name)),
  );
  return new Set(users.map((user) => user.side));
}

function* checkOtherObjects({
  fieldTables,
  examples,
  settings,
  messages,
  envelopes,
  schema,
}: Spec): Iterable<Problem> {
  const tablesBySection = new Map<Section, FieldTable[]>();
  for (const table of fieldTables) {
    const section = topicOf(table.table.section);
    const tables = tablesBySection.get(section) ?? [];
    if (tables.length < MAX_COMPARED) tablesBySection.set(section, [...tables, table]);
  }
  const tablesByTitle = new Map<unknown, FieldTable[]>(
    [...tablesBySection].map(([{ title }, own]) => [title, own]),
  );
  const methods = new Map(messages.map(({ example, method }) => [example.fence, method]));
  const isSettings = new Set<JsonNode>(settings.map(({ node }) => node));
  const hasSettingsTable = fieldTables.some((table) => table.isSettings);
  const wholeParams = new Set<JsonNode | undefined>(
    messages.filter(({ isWhole }) => isWhole).map(({ params }) => params),
  );

  for (const { fence, nodes, isJson } of examples) {
    const tables =
      tablesBySection.get(topicOf(fence.section)) ?? tablesByTitle.get(methods.get(fence));
    if (!isJson || !tables) continue;
    for (const node of nodes) {
      if ((hasSettingsTable && isSettings.has(node)) || envelopes.has(node)) continue;
      const names = membersOf(node)
        .map(({ key }) => key.name)
        .filter((name) => !COMMON_FIELDS.has(name));
      if (names.length === 0 || [node.key?.name, ...namesAbove(node)].includes("properties"))
        continue;
      const overlapOf = ({ fields }: FieldTable) => names.filter((name) => fields.has(name)).length;
      const best = Math.max(...tables.map(overlapOf));
      const isBody = isSettings.has(node) || !node.parent || envelopes.has(node.parent);
      if (best * 2 <= names.length || (best < 2 && !isBody)) continue;
      const matches = tables.filter((table) => overlapOf(table) === best);
      yield* checkTypes(node, matches);
      const [table, rival] = matches;
      if (
        table &&
        !rival &&
        !schema &&
        wholeParams.has(node) &&
        best === names.length &&
        !/result|response/i.test(captionOf(table.table))
      ) {
        yield* checkRequired(node, table);
      }
    }
  }
}

/** Examples often stand under a label or heading of their own, beside their table. */
function topicOf(section: Section): Section {
  const isPart =
    section.level === LABEL_LEVEL ||
    /^(?:examples?|request|response|result|param\w+|fields)\b/i.test(section.title);
  return isPart && section.parent && section.parent.level > 1 ? topicOf(section.parent) : section;
}

function* checkTypes(object: JsonNode, tables: FieldTable[]): Iterable<Problem> {
  for (const member of membersOf(object)) {
    const types = tables.flatMap(({ fields }) => fields.get(member.key.name)?.type ?? []);
    const [type] = types;
    if (!type || types.some((written) => fitsType(member, written))) continue;
    yield {
      at: member.start,
      message: say.wrongType(member.key.name, {
        type,
        found: { type: member.type, value: member.value },
      }),
    };
  }
}

function* checkRequired(
  object: JsonNode,
  { required }: FieldTable,
  side?: Settings["side"],
): Iterable<Problem> {
  if (object.isAbridged) return;
  const present = new Set(membersOf(object).map(({ key }) => fold(key.name)));
  for (const field of required.slice(0, MAX_COMPARED)) {
    if (present.has(fold(field.name)) || (field.side && field.side !== side)) continue;
    yield { at: object.start, message: say.lacksRequired(field.name), severity: "warning" };
  }
}
