import { FORMATS } from "./json-formats.js";

/** The keywords of JSON Schema that hold no subschema. */
interface Assertions {
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  multipleOf?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  format?: string;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;
  minProperties?: number;
  maxProperties?: number;
  required?: string[];
  dependentRequired?: Record<string, string[]>;
}

/** Completes a sentence about the value: "must be at least 1". */
export function findBrokenAssertion(
  schema: Assertions | object,
  value: unknown,
): string | undefined {
  const rules: Assertions = schema;
  const types = rules.type === undefined ? undefined : [rules.type].flat();
  if (types && !types.some((type) => hasType(value, type))) return `must be ${types.join(" or ")}`;
  for (const choices of ["const" in rules ? [rules.const] : undefined, rules.enum]) {
    const allowed = choices?.map(canonical);
    if (allowed && !allowed.includes(canonical(value))) return `must be ${allowed.join(" or ")}`;
  }
  if (typeof value === "number") return checkNumber(rules, value);
  if (typeof value === "string") return checkString(rules, value);
  if (Array.isArray(value)) return checkArray(rules, value);
  return isObject(value) ? checkObject(rules, value) : undefined;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A member that is undefined is not sent. */
export function keysOf(object: Record<string, unknown>): string[] {
  return Object.keys(object).filter((name) => object[name] !== undefined);
}

const expressions = new Map<string, RegExp>();

export function matches(pattern: string, text: string): boolean {
  const expression = expressions.get(pattern) ?? compile(pattern);
  expressions.set(pattern, expression);
  return expression.test(text);
}

/** Unicode mode refuses common escapes such as `\_`. Those get the older mode. */
function compile(pattern: string): RegExp {
  try {
    return new RegExp(pattern, "u");
  } catch {
    return new RegExp(pattern);
  }
}

function hasType(value: unknown, type: string): boolean {
  if (type === "integer") return Number.isInteger(value);
  if (type === "number") return Number.isFinite(value);
  if (type === "object") return isObject(value);
  if (type === "array") return Array.isArray(value);
  return type === "null" ? value === null : typeof value === type;
}

function checkNumber(rules: Assertions, value: number): string | undefined {
  const { minimum, maximum, exclusiveMinimum: above, exclusiveMaximum: below, multipleOf } = rules;
  if (minimum !== undefined && value < minimum) return `must be at least ${minimum}`;
  if (maximum !== undefined && value > maximum) return `must be at most ${maximum}`;
  if (above !== undefined && value <= above) return `must be above ${above}`;
  if (below !== undefined && value >= below) return `must be below ${below}`;
  if (multipleOf && !isMultiple(value, multipleOf)) return `must be a multiple of ${multipleOf}`;
  return undefined;
}

function checkString(rules: Assertions, text: string): string | undefined {
  const { minLength, maxLength, pattern, format = "" } = rules;
  const wrongSize =
    (minLength ?? maxLength) === undefined
      ? undefined
      : checkSize([...text].length, minLength, maxLength, "characters");
  if (wrongSize) return wrongSize;
  if (FORMATS.get(format)?.(text) === false) return `must have the format ${format}`;
  return pattern === undefined || matches(pattern, text) ? undefined : `must match ${pattern}`;
}

function checkArray(rules: Assertions, items: unknown[]): string | undefined {
  if (rules.uniqueItems && new Set(items.map(canonical)).size < items.length) {
    return "must not repeat an item";
  }
  return checkSize(items.length, rules.minItems, rules.maxItems, "items");
}

function checkObject(rules: Assertions, object: Record<string, unknown>): string | undefined {
  const present = new Set(keysOf(object));
  const dependent = Object.entries(rules.dependentRequired ?? {}).flatMap(([trigger, names]) =>
    present.has(trigger) ? names : [],
  );
  const missing = [...(rules.required ?? []), ...dependent].find((name) => !present.has(name));
  if (missing !== undefined) return `must have the property ${missing}`;
  return checkSize(present.size, rules.minProperties, rules.maxProperties, "properties");
}

function checkSize(size: number, least = 0, most = size, unit = ""): string | undefined {
  if (size < least) return `must have at least ${least} ${unit}`;
  return size > most ? `must have at most ${most} ${unit}` : undefined;
}

/** In decimal: binary floating point would deny that 0.07 is a multiple of 0.01. */
function isMultiple(value: number, divisor: number): boolean {
  if (!Number.isFinite(value)) return false;
  const [a, b] = [toDecimal(value), toDecimal(divisor)];
  const unit = Math.min(a.exponent, b.exponent);
  const scale = ({ digits, exponent }: typeof a) => digits * 10n ** BigInt(exponent - unit);
  return scale(a) % scale(b) === 0n;
}

function toDecimal(number: number) {
  const [mantissa = "", power = "0"] = String(number).split("e");
  const [whole = "", fraction = ""] = mantissa.split(".");
  return { digits: BigInt(whole + fraction), exponent: Number(power) - fraction.length };
}

/** The same text for equal values, whatever the order of their members. */
function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = keysOf(value).sort();
  return `{${members.map((name) => `${JSON.stringify(name)}:${canonical(value[name])}`)}}`;
}
