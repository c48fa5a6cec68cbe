import { isMultiple } from "../base/decimal.js";
import { isJsonObject, type JsonObject, type JsonValue } from "../base/json.js";
import { type Assertions, type Reading, typesOf } from "./load/node.js";
import { canonical, kindOf, lengthOf, listOf, show } from "./values.js";

/** Called with a broken keyword, and what the value must be or do. */
export type Complain = (keyword: string, reason: () => string) => void;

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
  if (own.never) complain("false", () => "is not allowed");
  if (type && !type.includes(kind) && !(type.includes("integer") && Number.isInteger(value))) {
    complain("type", () => `must be of type ${listOf(type, "or")}, not ${kind}`);
  }
  if (
    constant !== undefined &&
    constant !== value &&
    (typeof constant !== "object" || canonical(constant) !== canonical(value))
  ) {
    complain("const", () => `must be ${show(constant)}`);
  }
  if (choices) {
    if (!enumSets.has(choices)) enumSets.set(choices, new Set(choices.map(canonical)));
    if (!enumSets.get(choices)?.has(canonical(value))) {
      complain(
        "enum",
        () =>
          `must be ${listOf(
            choices.map((choice) => show(choice)),
            "or",
          )}`,
      );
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
    complain("minimum", () => `must be at least ${minimum}`);
  }
  if (maximum !== undefined && value > maximum) {
    complain("maximum", () => `must be at most ${maximum}`);
  }
  if (exclusiveMinimum !== undefined && value <= exclusiveMinimum) {
    complain("exclusiveMinimum", () => `must be above ${exclusiveMinimum}`);
  }
  if (exclusiveMaximum !== undefined && value >= exclusiveMaximum) {
    complain("exclusiveMaximum", () => `must be below ${exclusiveMaximum}`);
  }
  if (multipleOf !== undefined && !isMultiple(value, multipleOf)) {
    complain("multipleOf", () => `must be a multiple of ${multipleOf}`);
  }
}

const SIZES = {
  Length: { min: "minLength", max: "maxLength", one: "character", many: "characters" },
  Items: { min: "minItems", max: "maxItems", one: "item", many: "items" },
  Properties: { min: "minProperties", max: "maxProperties", one: "property", many: "properties" },
} as const;

function checkSize(
  own: Assertions,
  what: keyof typeof SIZES,
  measure: () => number,
  complain: Complain,
): void {
  const { min, max, one, many } = SIZES[what];
  const least = own[min];
  const most = own[max];
  const count = (size: number) => `${size} ${size === 1 ? one : many}`;
  if (least !== undefined && measure() < least) {
    complain(min, () => `must have at least ${count(least)}`);
  }
  if (most !== undefined && measure() > most) {
    complain(max, () => `must have at most ${count(most)}`);
  }
}

function checkArray(own: Assertions, items: JsonValue[], complain: Complain): void {
  checkSize(own, "Items", () => items.length, complain);
  if (own.uniqueItems && new Set(items.map(canonical)).size < items.length) {
    complain("uniqueItems", () => "must not repeat an item");
  }
}

function checkObject(own: Assertions, object: JsonObject, complain: Complain): void {
  checkSize(own, "Properties", () => Object.keys(object).length, complain);
  for (const name of own.required ?? []) {
    if (!Object.hasOwn(object, name)) {
      complain("required", () => `must have the property \`${name}\``);
    }
  }
  if (!own.dependentRequired) return;
  for (const [trigger, names] of Object.entries(own.dependentRequired)) {
    for (const name of Object.hasOwn(object, trigger) ? names : []) {
      if (Object.hasOwn(object, name)) continue;
      complain("dependentRequired", () => `must have \`${name}\` because it has \`${trigger}\``);
    }
  }
}
