import type { JsonObject, JsonValue } from "../base/json.js";
import { listFields } from "../emit/spec/fields-table.js";
import { conjunctsOf, definitionsOf, messagesOf, methodOf } from "../extension/definitions.js";
import { codeSpan } from "../report/markdown-text.js";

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
export function listAdditions(old: JsonObject | undefined, now: JsonObject): SchemaAddition[] {
  const before = definitionsOf(old ?? {});
  const results = new Set(
    messagesOf(now, "Request").map(({ definition }) => definition.replace(/Request$/, "Result")),
  );
  const describe = (schema: JsonValue) =>
    conjunctsOf(now, schema)
      .map(({ description }) => description)
      .find((text) => typeof text === "string");

  return [...definitionsOf(now)].flatMap(([definition, schema]) => {
    const earlier = before.get(definition);
    const method = methodOf(now, schema);
    if (method && earlier === undefined) {
      const kind = definition.endsWith("Notification") ? "Notification" : "Method";
      return { name: method, label: `${kind} ${codeSpan(method)}`, description: describe(schema) };
    }
    // A helper shows as the nested fields of what uses it, and a new result comes with its method.
    const side = definition.match(/^(Client|Server)Settings$/)?.[1];
    const isKnownResult = results.has(definition) && earlier !== undefined;
    if (!side && !method && !isKnownResult && definition !== "ToolResultMeta") return [];

    const known = new Set(listFields(old ?? {}, earlier ?? {}).map(({ name }) => name));
    const added = listFields(now, schema).filter(({ name }) => !known.has(name));
    return added
      .filter(({ name }) => !added.some((parent) => isInside(name, parent.name)))
      .filter(({ required }) => !old || required !== "Yes")
      .map(({ name, schema: field }) => ({
        name,
        label: side
          ? `${side} setting ${codeSpan(name)}`
          : `Field ${codeSpan(name)} of ${codeSpan(definition)}`,
        description: describe(field),
      }));
  });
}

function isInside(field: string, parent: string): boolean {
  return field.startsWith(`${parent}.`) || field.startsWith(`${parent}[]`);
}
