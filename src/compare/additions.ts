import { capitalize } from "../base/casing.js";
import { groupBy } from "../base/group-by.js";
import { byKind, type Feature, type KindTable, listFeatures } from "../extension/features.js";
import { contentOf, listFields } from "../extension/fields.js";
import { type Definition, type ExtensionSchema, wireDefinitionsOf } from "../extension/schema.js";
import { codeSpan } from "../report/markdown-text.js";
import type { SchemaNode } from "../schema/load/node.js";
import { findKeyword, withConjuncts } from "../schema/structure.js";

export interface SchemaAddition {
  /** What a spec calls it: the method, the definition, or the field's dotted name. */
  name: string;
  /** Markdown. */
  label: string;
  description?: string;
}

const ADDITIONS: KindTable<SchemaAddition[], [identifier: string]> = {
  // A setting is a field of its definition.
  setting: () => [],
  method: ({ carrier: { method } }) => [{ name: method, label: `Method ${codeSpan(method)}` }],
  notification: ({ carrier: { method } }) => [
    { name: method, label: `Notification ${codeSpan(method)}` },
  ],
  meta: ({ definition, carrier }, identifier) => {
    const { key = identifier, part, methods } = carrier;
    const label = `\`_meta\` entry ${codeSpan(key)} in the ${part} of ${methods.map((method) => codeSpan(method)).join(", ")}`;
    return [{ name: definition.name, label }];
  },
  error: ({ definition, carrier: { code, message } }) => [
    { name: definition.name, label: `Error ${code}, ${codeSpan(message)}` },
  ],
};

/**
 * What a comparison passes in silence because it is safe: new features and optional fields.
 * Without an `old` schema, every feature is new.
 */
export function listAdditions(
  old: ExtensionSchema | undefined,
  now: ExtensionSchema,
  identifier: string,
): SchemaAddition[] {
  const additionsOf = (feature: Feature) => byKind(ADDITIONS, feature, identifier);
  // A label has all that peers know a feature by, so a renamed definition adds nothing.
  const known = new Set(
    (old ? listFeatures(old) : []).flatMap(additionsOf).map(({ label }) => label),
  );
  const features = groupBy(listFeatures(now), ({ definition }) => definition.name);
  const wire = new Map(wireDefinitionsOf(now).map((definition) => [definition.name, definition]));
  const isNew = (name: string) => !old?.graph.definitions.has(name);
  // A new feature's fields, and its result, come with it.
  const newResults = new Set(
    [...now.messages.values()].flatMap(({ name, result }) => (isNew(name) && result?.name) || []),
  );
  return [...now.graph.definitions].flatMap(([name, node]) => {
    const definition = wire.get(name);
    const added = isNew(name) ? (features.get(name) ?? []).flatMap(additionsOf) : [];
    if (added.length > 0) {
      const description = describe([node]);
      return added.flatMap((each) => (known.has(each.label) ? [] : { ...each, description }));
    }
    return definition && !newResults.has(name) ? listNewFields(old, now, definition) : [];
  });
}

function listNewFields(
  old: ExtensionSchema | undefined,
  now: ExtensionSchema,
  definition: Definition,
): SchemaAddition[] {
  const node = old?.graph.definitions.get(definition.name);
  const before = old && node ? listFields(contentOf(old, { ...definition, node })) : [];
  const known = new Set(before.map(({ name }) => name));
  const added = listFields(contentOf(now, definition)).filter(({ name }) => !known.has(name));
  const settings = now.settings.find(({ name }) => name === definition.name);
  return added
    .filter(({ name }) => !added.some((parent) => isInside(name, parent.name)))
    .filter(({ required }) => !old || required !== "always")
    .map(({ name, nodes }) => ({
      name,
      label: settings
        ? `${capitalize(`${settings.peer ?? ""} setting`.trim())} ${codeSpan(name)}`
        : `Field ${codeSpan(name)} of ${codeSpan(definition.name)}`,
      description: describe(nodes),
    }));
}

function describe(nodes: SchemaNode[]): string | undefined {
  const text = findKeyword(withConjuncts(nodes), "description");
  return typeof text === "string" ? text : undefined;
}

function isInside(field: string, parent: string): boolean {
  return field.startsWith(`${parent}.`) || field.startsWith(`${parent}[]`);
}
