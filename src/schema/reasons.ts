import { count } from "../base/count.js";
import type { JsonValue } from "../base/json.js";
import { defineMessages, type FindingMessage, quote } from "../report/message.js";
import { listOf, show } from "./values.js";

const properties = (limit: number) => `${limit} ${limit === 1 ? "property" : "properties"}`;

const BOUNDS = {
  minimum: (limit) => `must be at least ${limit}`,
  maximum: (limit) => `must be at most ${limit}`,
  exclusiveMinimum: (limit) => `must be above ${limit}`,
  exclusiveMaximum: (limit) => `must be below ${limit}`,
  multipleOf: (limit) => `must be a multiple of ${limit}`,
  minLength: (limit) => `must have at least ${count(limit, "character")}`,
  maxLength: (limit) => `must have at most ${count(limit, "character")}`,
  minItems: (limit) => `must have at least ${count(limit, "item")}`,
  maxItems: (limit) => `must have at most ${count(limit, "item")}`,
  minProperties: (limit) => `must have at least ${properties(limit)}`,
  maxProperties: (limit) => `must have at most ${properties(limit)}`,
  minContains: (limit) => `needs ${limit} or more items that match \`contains\``,
  maxContains: (limit) => `allows ${limit} or fewer items that match \`contains\``,
} satisfies Record<string, (limit: number) => string>;

/** Why a value is invalid. Each completes a sentence about that value. */
export const reasons = defineMessages({
  never: () => "is not allowed",
  type: ({ types, found }: { types: readonly string[]; found: string }) =>
    `must be of type ${listOf(types, "or")}, not ${found}`,
  value: ({ values }: { values: readonly JsonValue[] }) => {
    const shown = values.map((value) => show(value));
    return `must be ${listOf(shown, "or")}`;
  },
  bound: (keyword: keyof typeof BOUNDS, { limit }: { limit: number }) => BOUNDS[keyword](limit),
  pattern: (pattern: string) => `must match \`${pattern}\``,
  format: (format: string) => `must have the format \`${format}\``,
  repeated: () => "must not repeat an item",
  required: (name: string) => `must have the property \`${name}\``,
  severalRequired: (names: string[]) => `must have the properties ${listOf(names.map(quote))}`,
  misspelled: (written: string, name: string) =>
    `has ${quote(written)} for the required ${quote(name)}`,
  dependent: (name: string, trigger: string) =>
    `must have \`${name}\` because it has \`${trigger}\``,
  name: (reason: FindingMessage) => `has a name that ${reason.text}`,
  not: () => "is ruled out by `not`",
  noAlternative: (keyword: "anyOf" | "oneOf") => `matches no alternative of \`${keyword}\``,
  severalAlternatives: () => "matches more than one alternative of `oneOf`",
});
