import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { appendPointer, valueAt } from "../../base/json-pointer.js";

/** The values that steps have captured, by name. */
export type Variables = Map<string, JsonValue>;

/** A step needs a value that the server did not give, or that cannot be worked out. */
export class MissingValue extends Error {}

/** The name and path of a reference such as `$server.limit`. Undefined for any other value. */
export function referenceIn(value: JsonValue): string[] | undefined {
  return typeof value === "string" && /^\$(?!\$)/.test(value)
    ? value.slice(1).split(".")
    : undefined;
}

const OPERATORS = [
  "$absent",
  "$anyOf",
  "$atLeast",
  "$atMost",
  "$capture",
  "$contains",
  "$equals",
  "$every",
  "$keys",
  "$length",
  "$matches",
  "$not",
  "$type",
  "$valid",
] as const;

export type Operator = (typeof OPERATORS)[number];

export function isOperator(key: string): key is Operator {
  return OPERATORS.includes(key as Operator);
}

/** A member's name, which may be a captured one. */
export function resolveKey(key: string, variables: Variables): string {
  const name = resolveValue(key, variables);
  if (typeof name === "string") return name;
  throw missing("text", key);
}

function unescapeDollar(text: string): string {
  return text.replace(/^\$\$/, "$");
}

/** The value with its references and sums worked out. */
export function resolveValue(value: JsonValue, variables: Variables): JsonValue {
  if (Array.isArray(value)) return value.map((item) => resolveValue(item, variables));
  if (isJsonObject(value)) {
    if (Array.isArray(value.$sum)) {
      return value.$sum.reduce<number>((sum, term) => sum + resolveNumber(term, variables), 0);
    }
    return Object.fromEntries(
      Object.entries(value).map(([key, member]) => [
        resolveKey(key, variables),
        resolveValue(member, variables),
      ]),
    );
  }
  const [name, ...path] = referenceIn(value) ?? [];
  if (name === undefined) return typeof value === "string" ? unescapeDollar(value) : value;
  const whole = variables.get(name);
  const found = whole === undefined ? undefined : valueAt(whole, path.reduce(appendPointer, ""));
  if (found === undefined) throw missing("valid value", value);
  return found;
}

export function resolveObject(value: JsonObject, variables: Variables): JsonObject {
  const resolved = resolveValue(value, variables);
  return isJsonObject(resolved) ? resolved : {};
}

export function resolveNumber(value: JsonValue, variables: Variables): number {
  const number = resolveValue(value, variables);
  if (typeof number === "number") return number;
  throw missing("number", value);
}

function missing(what: string, reference: JsonValue): MissingValue {
  const [name, ...path] = referenceIn(reference) ?? [];
  const member = path.length > 0 ? ` for \`${path.join(".")}\`` : "";
  const place = name === "server" ? "its settings" : "an earlier message";
  return new MissingValue(`The server gave no ${what}${member} in ${place}.`);
}
