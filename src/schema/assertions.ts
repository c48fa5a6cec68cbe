import { isMultiple } from "../base/decimal.js";
import { isJsonObject, type JsonObject, type JsonValue } from "../base/json.js";
import type { FindingMessage } from "../report/message.js";
import { type Assertions, type Reading, typesOf } from "./load/node.js";
import { reasons } from "./reasons.js";
import { canonical, kindOf, lengthOf } from "./values.js";

/** Called with a broken keyword, and what the value must be or do. */
export type Complain = (keyword: string, reason: FindingMessage) => void;

const SIZE_KEYWORDS = {
  Length: { min: "minLength", max: "maxLength" },
  Items: { min: "minItems", max: "maxItems" },
  Properties: { min: "minProperties", max: "maxProperties" },
} as const;

const enumSets = new WeakMap<JsonValue[], Set<string>>();

/** Checks the keywords that need neither a subschema nor a pattern. */
export function checkAssertions(
  own: Assertions,
  value: JsonValue,
  reading: Reading,
  complain: Complain,
): void {
  const { enum: choices, const: constant } = own;
  const type = typesOf(own, reading);
  const kind = kindOf(value);
  if (own.never) complain("false", reasons.never());
  if (type && !type.includes(kind) && !(type.includes("integer") && Number.isInteger(value))) {
    complain("type", reasons.type({ types: type, found: kind }));
  }
  if (
    constant !== undefined &&
    constant !== value &&
    (typeof constant !== "object" || canonical(constant) !== canonical(value))
  ) {
    complain("const", reasons.value({ values: [constant] }));
  }
  if (choices) {
    if (!enumSets.has(choices)) enumSets.set(choices, new Set(choices.map(canonical)));
    if (!enumSets.get(choices)?.has(canonical(value))) {
      complain("enum", reasons.value({ values: choices }));
    }
  }
  if (typeof value === "number") checkNumber(own, value, complain);
  else if (typeof value === "string") checkSize(own, "Length", () => lengthOf(value), complain);
  else if (Array.isArray(value)) checkArray(own, value, complain);
  else if (isJsonObject(value)) checkObject(own, value, complain);
}

function checkNumber(own: Assertions, value: number, complain: Complain): void {
  const { minimum, exclusiveMinimum, maximum, exclusiveMaximum, multipleOf } = own;
  if (minimum !== undefined && value < minimum) {
    complain("minimum", reasons.bound("minimum", { limit: minimum }));
  }
  if (maximum !== undefined && value > maximum) {
    complain("maximum", reasons.bound("maximum", { limit: maximum }));
  }
  if (exclusiveMinimum !== undefined && value <= exclusiveMinimum) {
    complain("exclusiveMinimum", reasons.bound("exclusiveMinimum", { limit: exclusiveMinimum }));
  }
  if (exclusiveMaximum !== undefined && value >= exclusiveMaximum) {
    complain("exclusiveMaximum", reasons.bound("exclusiveMaximum", { limit: exclusiveMaximum }));
  }
  if (multipleOf !== undefined && !isMultiple(value, multipleOf)) {
    complain("multipleOf", reasons.bound("multipleOf", { limit: multipleOf }));
  }
}

function checkSize(
  own: Assertions,
  what: keyof typeof SIZE_KEYWORDS,
  measure: () => number,
  complain: Complain,
): void {
  const { min, max } = SIZE_KEYWORDS[what];
  const least = own[min];
  const most = own[max];
  if (least !== undefined && measure() < least) {
    complain(min, reasons.bound(min, { limit: least }));
  }
  if (most !== undefined && measure() > most) {
    complain(max, reasons.bound(max, { limit: most }));
  }
}

function checkArray(own: Assertions, items: JsonValue[], complain: Complain): void {
  checkSize(own, "Items", () => items.length, complain);
  if (own.uniqueItems && new Set(items.map(canonical)).size < items.length) {
    complain("uniqueItems", reasons.repeated());
  }
}

function checkObject(own: Assertions, object: JsonObject, complain: Complain): void {
  checkSize(own, "Properties", () => Object.keys(object).length, complain);
  for (const name of own.required ?? []) {
    if (!Object.hasOwn(object, name)) {
      complain("required", reasons.required(name));
    }
  }
  if (!own.dependentRequired) return;
  for (const [trigger, names] of Object.entries(own.dependentRequired)) {
    for (const name of Object.hasOwn(object, trigger) ? names : []) {
      if (Object.hasOwn(object, name)) continue;
      complain("dependentRequired", reasons.dependent(name, trigger));
    }
  }
}
