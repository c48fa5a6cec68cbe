import { NearMisses } from "../../base/near-miss.js";
import { membersOf } from "../../extension/document/json-node.js";
import { type Definition, type ExtensionSchema, settingsOf } from "../../extension/schema.js";
import { namespaceOf } from "../../mcp/methods.js";
import { OFFICIAL_METHODS } from "../../mcp/names.js";
import { defineMessages, quote } from "../../report/message.js";
import type { Problem } from "../../report/problem.js";
import { fieldsOf, withConjuncts } from "../../schema/structure.js";
import { mismatchesOf } from "../examples/find-mismatches.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";
import type { Spec } from "../spec.js";

const table = (...names: string[]) =>
  ["| Setting |", "| --- |", ...names.map((name) => `| \`${name}\` |`)].join("\n");

const say = defineMessages({
  methodNotInSpec: (method: string, { definition }: { definition: string }) => ({
    message: `The schema defines the method ${quote(method)}, which the spec never names.`,
    hint: `Describe it, or remove ${quote(definition)} from the schema.`,
  }),
  methodNotInSchema: (method: string, { meant }: { meant?: string }) => ({
    message: `The schema does not define the method ${quote(method)}.`,
    hint: meant
      ? `Spell it alike in both: the schema has ${quote(meant)}.`
      : "Add its definition to the schema, or remove it here.",
  }),
  settingNotInSpec: (definition: string, name: string) => ({
    message: `${quote(definition)} has the setting ${quote(name)}, which the spec never names.`,
    hint: "Describe it; in a project, `mcp-extension generate` adds its row.",
  }),
  settingNotInSchema: (name: string, { definitions }: { definitions: string[] }) => ({
    message: `The setting ${quote(name)} is not in ${definitions.map(quote).join(" or ")}.`,
    hint: "Add it to the schema, or remove it here.",
  }),
});

export const specSchemaMismatch: SpecRule = {
  id: "spec-schema-mismatch",
  severity: "error",
  summary: "A setting, method or field is in the spec or the schema, but not in both.",
  reason:
    "Some implementers work from the text and some generate code from the schema. What only the schema has is a warning: it works, but nothing says what it means. So is a member of an example that its definition lacks, in the schema or in the document's own types, and a table's row that disagrees with such a type.",
  source: SOURCES.negotiation,
  example: {
    language: "markdown",
    schema: '{ "$defs": { "ServerSettings": { "properties": { "maxRows": {} } } } }',
    bad: table("maxRows", "maxShelves"),
    good: table("maxRows"),
  },
  *check(spec) {
    yield* [...mismatchesOf(spec).byOffset.values()].filter(({ isAboutText }) => isAboutText);
    if (!spec.schema) return;
    yield* checkMethods(spec, spec.schema);
    yield* checkSettings(spec, spec.schema);
  },
};

function* checkMethods(
  { methodUses, identifier }: Spec,
  schema: ExtensionSchema,
): Iterable<Problem> {
  const named = new Set(methodUses.map(({ name }) => name));
  // Schemas embed the core messages that their own ones can hold.
  const own = [...schema.messages].filter(
    ([method]) => named.has(method) || !OFFICIAL_METHODS.has(method),
  );
  for (const [method, { name }] of own) {
    if (named.has(method) || !method.includes("/")) continue;
    yield {
      at: "document",
      message: say.methodNotInSpec(method, { definition: name }),
      severity: "warning",
    };
  }

  const namespaces = new Set([
    ...own.map(([method]) => namespaceOf(method)),
    namespaceOf(identifier ?? ""),
  ]);
  const called = new Set(
    methodUses.filter(({ place }) => place === "call").map(({ name }) => name),
  );
  const nearMisses = new NearMisses(schema.messages.keys());
  const reported = new Set<string>();
  for (const { name, place, start } of methodUses) {
    // A name of one slash under the extension's prefix is a `_meta` key, unless something calls it.
    const isMethod = called.has(name) || !/^[^/]+\.[^/]+\/[^/]+$/.test(name);
    if (
      !isMethod ||
      (place !== "definition" && place !== "call") ||
      !namespaces.has(namespaceOf(name))
    )
      continue;
    if (schema.messages.has(name) || OFFICIAL_METHODS.has(name) || reported.has(name)) continue;
    reported.add(name);
    const [meant] = nearMisses.of(name);
    // `method-mismatch` reports a typo in a spec that also has the right spelling.
    if (meant && named.has(meant)) continue;
    yield { at: start, message: say.methodNotInSchema(name, { meant }) };
  }
}

function* checkSettings(spec: Spec, schema: ExtensionSchema): Iterable<Problem> {
  if (schema.settings.length === 0) return;
  const namesOf = ({ node }: Definition) => fieldsOf(withConjuncts([node]));
  const declared = new Map(schema.settings.map((own) => [own, namesOf(own)]));
  for (const [{ name: definition }, names] of declared) {
    for (const name of names.keys()) {
      if (spec.documentedWords.has(name) || (/[^\w$-]/.test(name) && spec.proseText.includes(name)))
        continue;
      yield {
        at: "document",
        message: say.settingNotInSpec(definition, name),
        severity: "warning",
      };
    }
  }

  const inTables = spec.fieldTables
    .filter(({ isSettings }) => isSettings)
    .flatMap(({ fields, side }) =>
      [...fields.values()].map((field) => ({ ...field, side: field.side ?? side })),
    );
  const listed = new Set(inTables.map(({ name }) => name));
  const defined = new Set([...declared.values()].flatMap((names) => [...names.keys()]));
  const inExamples = spec.settings
    .filter(({ showsUnknown }) => !showsUnknown)
    .flatMap(({ node, side }) =>
      membersOf(node).map(({ key }) => ({ name: key.name, at: key.start, side })),
    )
    // A table's row is reported already, and so is a typo, by `field-mismatch`.
    .filter(
      ({ name }) =>
        defined.has(name) || (!listed.has(name) && spec.documentedFields.of(name).length === 0),
    );
  for (const { name, at, side } of [...inTables, ...inExamples]) {
    const candidates = settingsOf(schema, side);
    if (candidates.length === 0 || candidates.some((own) => declared.get(own)?.has(name))) continue;
    yield {
      at,
      message: say.settingNotInSchema(name, { definitions: candidates.map((own) => own.name) }),
    };
  }
}
