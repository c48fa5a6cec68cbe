import { isJsonObject, type JsonValue } from "../base/json.js";

/** The JSON types, in the order in which a witness is sought. */
export const KINDS = ["string", "number", "boolean", "null", "object", "array"] as const;
export type JsonKind = (typeof KINDS)[number];

export function kindOf(value: JsonValue): JsonKind {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : (typeof value as JsonKind);
}

/** A text that two values share exactly when JSON Schema calls them equal. */
export function canonical(value: JsonValue): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (!isJsonObject(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(
    ([name, member]) => `${JSON.stringify(name)}:${canonical(member)}`,
  );
  return `{${members.sort().join(",")}}`;
}

/** JSON Schema measures strings in code points. */
export function lengthOf(text: string): number {
  return text.replace(/[\uD800-\uDBFF][\uDC00-\uDFFF]/g, ".").length;
}

/** A value as JSON, cut to a length that fits in a sentence. */
export function show(value: JsonValue, limit?: number): string {
  return shorten(JSON.stringify(value), limit);
}

export function shorten(text: string, limit = 60): string {
  return text.length > limit
    ? `${text.slice(0, limit - 1).replace(/[\uD800-\uDBFF]$/, "")}…`
    : text;
}

/** "a, b and c", or "a, b, c and 5 more". */
export function listOf(items: readonly string[], conjunction = "and", limit = 6): string {
  const shown =
    items.length > limit
      ? [...items.slice(0, limit - 1), `${items.length - limit + 1} more`]
      : items;
  if (shown.length < 2) return shown.join("");
  return `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`;
}

/** A property as a step in a path: `.name`, or `["a name"]`. */
export function labelOf(name: string): string {
  return /^[\w$\u00a1-\uffff-]+$/.test(name) ? `.${name}` : `[${JSON.stringify(name)}]`;
}
