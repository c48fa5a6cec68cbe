import { capitalize } from "../base/casing.js";
import { contentOf, listFields } from "../extension/fields.js";
import { type Definition, type ExtensionSchema, wireDefinitionsOf } from "../extension/schema.js";
import { codeSpan } from "../report/markdown-text.js";
import type { SchemaNode } from "../schema/load/node.js";
import { findKeyword, withConjuncts } from "../schema/structure.js";

export interface SchemaAddition {
  /** The method, or the field's dotted name. */
  name: string;
  /** Markdown. */
  label: string;
  description?: string;
}

/**
 * What a comparison passes in silence because it is safe: new messages and optional fields.
 * Without an `old` schema, every message and setting is new.
 */
export function listAdditions(
  old: ExtensionSchema | undefined,
  now: ExtensionSchema,
): SchemaAddition[] {
  const messages = [...now.messages.values()].filter(
    ({ name }) => !old?.graph.definitions.has(name),
  );
  // A new message's fields, and its result, come with it.
  const whollyNew = new Set(messages.flatMap(({ name, result }) => [name, result?.name]));
  const wire = new Map(wireDefinitionsOf(now).map((definition) => [definition.name, definition]));
  return [...now.graph.definitions.keys()].flatMap((name) => {
    const message = messages.find((candidate) => candidate.name === name);
    if (message) {
      const { kind, method, node } = message;
      const label = `${kind === "request" ? "Method" : "Notification"} ${codeSpan(method)}`;
      return { name: method, label, description: describe([node]) };
    }
    const definition = wire.get(name);
    return definition && !whollyNew.has(name) ? listNewFields(old, now, definition) : [];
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
