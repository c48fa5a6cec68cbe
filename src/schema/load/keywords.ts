import { isJsonObject, type JsonValue } from "../../base/json.js";
import type { Dialect } from "./node.js";

/** What the meta-schema asks of a keyword's value. */
export interface KeywordShape {
  expected: string;
  test(value: JsonValue): boolean;
}

export interface KeywordInfo extends KeywordShape {
  role:
    | "assertion"
    | "annotation"
    | "single"
    | "list"
    | "map"
    | "definitions"
    | "reference"
    | "dependencies";
}

const TYPES: JsonValue[] = ["string", "number", "integer", "boolean", "null", "object", "array"];

/** `type` in its array form, shared between nodes. */
export const SINGLE_TYPES = new Map(TYPES.map((type) => [type, [type]]));

const isSchema = (value: JsonValue) => typeof value === "boolean" || isJsonObject(value);
const isNames = (value: JsonValue) =>
  Array.isArray(value) &&
  value.every((name) => typeof name === "string") &&
  new Set(value).size === value.length;
const shape = (expected: string, test: KeywordShape["test"]): KeywordShape => ({ expected, test });

const anything = shape("a value", () => true);
const text = shape("a string", (value) => typeof value === "string");
const flag = shape("true or false", (value) => typeof value === "boolean");
const array = shape("an array", Array.isArray);
const object = shape("an object", isJsonObject);
const number = shape("a number", (value) => typeof value === "number");
const positive = shape("a number above 0", (value) => typeof value === "number" && value > 0);
const count = shape(
  "an integer of 0 or more",
  (value) => Number.isInteger(value) && Number(value) >= 0,
);
const schema = shape("a schema: an object or a boolean", isSchema);
const schemas = shape(
  "an array of one schema or more",
  (value) => Array.isArray(value) && value.length > 0,
);
const names = shape("an array of distinct strings", isNames);
const anchor = shape(
  "a name of letters, digits, `-`, `_` and `.`",
  (value) => typeof value === "string" && /^[A-Za-z_][-\w.]*$/.test(value),
);
const types = shape(`one of ${TYPES.join(", ")}, or an array of distinct ones`, (value) =>
  Array.isArray(value)
    ? value.length > 0 && isNames(value) && value.every((type) => TYPES.includes(type))
    : TYPES.includes(value),
);
const objectOf = (expected: string, test: KeywordShape["test"]) =>
  shape(
    `an object of ${expected}`,
    (value) => isJsonObject(value) && Object.values(value).every(test),
  );

type Row = [names: string, role: KeywordInfo["role"], shape: KeywordShape];

const SHARED: Row[] = [
  ["type", "assertion", types],
  ["enum", "assertion", array],
  ["const default", "assertion", anything],
  ["minimum maximum exclusiveMinimum exclusiveMaximum", "assertion", number],
  ["multipleOf", "assertion", positive],
  ["minLength maxLength minItems maxItems minProperties maxProperties", "assertion", count],
  ["pattern format contentEncoding contentMediaType", "assertion", text],
  ["uniqueItems", "assertion", flag],
  ["required", "assertion", names],
  ["not if then else contains additionalProperties propertyNames contentSchema", "single", schema],
  ["allOf anyOf oneOf", "list", schemas],
  ["properties patternProperties", "map", object],
  ["$defs definitions", "definitions", object],
  ["$ref", "reference", text],
  ["$schema $id $comment title description", "annotation", text],
  ["readOnly writeOnly", "annotation", flag],
  ["examples", "annotation", array],
  ["nullable", "annotation", anything],
];

const MODERN: Row[] = [
  ["minContains maxContains", "assertion", count],
  ["dependentRequired", "assertion", objectOf("arrays of distinct strings", isNames)],
  ["items", "single", shape("a schema (a tuple is `prefixItems` in 2020-12)", isSchema)],
  ["unevaluatedItems unevaluatedProperties", "single", schema],
  ["prefixItems", "list", schemas],
  ["dependentSchemas", "map", object],
  ["$dynamicRef", "reference", text],
  ["$anchor $dynamicAnchor", "annotation", anchor],
  // Generators put the reason for a deprecation here, and it validates nothing either way.
  ["deprecated", "annotation", anything],
];

const DRAFT_07: Row[] = [
  [
    "items",
    "single",
    shape("a schema or an array of them", (value) => isSchema(value) || schemas.test(value)),
  ],
  ["additionalItems", "single", schema],
  [
    "dependencies",
    "dependencies",
    objectOf(
      "schemas and arrays of distinct strings",
      (value) => isSchema(value) || isNames(value),
    ),
  ],
];

function tableOf(rows: Row[]): Map<string, KeywordInfo> {
  return new Map(
    rows.flatMap(([names, role, shape]) =>
      names.split(" ").map((name) => [name, { role, ...shape }]),
    ),
  );
}

export const KEYWORDS: Record<Dialect, Map<string, KeywordInfo>> = {
  "2020-12": tableOf([...SHARED, ...MODERN]),
  "draft-07": tableOf([...SHARED, ...DRAFT_07]),
};

export function dialectOf(uri: string): Dialect | undefined {
  const path = /^https?:\/\/json-schema\.org\/(.*)\/schema#?$/.exec(uri)?.[1];
  if (path === "draft/2020-12") return "2020-12";
  return path === "draft-07" ? "draft-07" : undefined;
}
