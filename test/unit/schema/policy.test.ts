import { describe, expect, test } from "vitest";
import { diffSchemas } from "../../../src/compare/schemas.js";
import { schemaRules } from "../../../src/schema/rules.js";
import {
  array,
  bag,
  closed,
  DRAFT_07,
  integer,
  number,
  object,
  readCases,
  ref,
  string,
  tagged,
  verdictsOf,
  when,
} from "./support/cases.js";

const rulesOf = (older, newer) =>
  diffSchemas(older, newer).findings.flatMap(({ rule, severity }) =>
    severity === "info" ? [] : rule,
  );

const map = (values) => ({ type: "object", additionalProperties: values });
const needs = (...required) => ({ required });
const request = (method, params = object()) =>
  object({ method: { const: method }, params }, needs("method"));

test.each(readCases("schema-policy"))("judges $id", ({ old: older, new: newer, verdict, rule }) => {
  expect(rulesOf(older, newer)).toEqual(verdict === "safe" ? [] : [rule ?? expect.any(String)]);
});

test.each(readCases("blind-policy"))("judges $id", ({ old: older, new: newer, verdict, rule }) => {
  const expected = rule ?? expect.not.stringMatching("unproven");
  expect([...new Set(rulesOf(older, newer))]).toEqual(verdict === "safe" ? [] : [expected]);
});

test.each(schemaRules)("the example of $id shows the rule", ({ id, example, ...info }) => {
  const [before, bad, good] = [example.before, example.bad, example.good].map((text) =>
    JSON.parse(text),
  );
  const shown = (newer) =>
    diffSchemas(before, newer).findings.flatMap(({ rule, severity }) =>
      severity !== "info" || (rule === id && info.severity === "info") ? rule : [],
    );
  expect(shown(bad)).toEqual([id]);
  expect(shown(good)).toEqual([]);
});

const remote = { $ref: "https://example.com/base.json" };

const BREAKS = [
  ...[
    ["a map with a size limit", { ...map(string()), minProperties: 1 }],
    ["a map with a default", { ...map(string()), default: {} }],
    ["unevaluatedProperties", { unevaluatedProperties: string() }],
    ["required", needs("a")],
    ["dependentRequired", { dependentRequired: { a: ["b"] } }],
  ].map(([name, rest]) => [
    `a field left to ${name}`,
    object({ a: name.endsWith("equired") ? true : string(), b: string() }, rest),
    object({ b: string() }, rest),
    "field-removed",
  ]),
  [
    "a default changed in the second of two conjuncts",
    { allOf: [object({ n: integer({ default: 1 }) }), object({ n: { default: 2 } })] },
    { allOf: [object({ n: integer({ default: 1 }) }), object({ n: { default: 3 } })] },
    "default-changed",
  ],
  [
    "another format for the keys of a map",
    { ...map(string()), propertyNames: { format: "uri" } },
    { ...map(string()), propertyNames: { format: "uuid" } },
    "format-changed",
  ],
  ["any value limited to a union", true, { anyOf: [tagged("a"), tagged("b")] }, "values-narrowed"],
  [
    "a field left to a map",
    { ...map(string()), properties: { a: string() } },
    map(string()),
    "field-removed",
  ],
  [
    "a field removed from a named base",
    bag({ A: { allOf: [ref("Base"), object({ b: true })] }, Base: object({ id: string() }) }),
    bag({ A: { allOf: [ref("Base"), object({ b: true })] }, Base: object() }),
    "field-removed",
  ],
  [
    "a field retyped in a named base",
    bag({ A: { ...ref("Base"), ...object({ b: true }) }, Base: object({ id: string() }) }),
    bag({ A: { ...ref("Base"), ...object({ b: true }) }, Base: object({ id: integer() }) }),
    "type-changed",
  ],
  [
    "a field removed beside a remote reference",
    object({ a: string() }, remote),
    object({}, remote),
    "field-removed",
  ],
  [
    "a field removed from items",
    array({ items: object({ a: string() }) }),
    array({ items: object() }),
    "field-removed",
  ],
  [
    "a field removed from a map's values",
    map(object({ a: string() })),
    map(object()),
    "field-removed",
  ],
  [
    "a field removed from a base",
    { allOf: [object({ a: string(), b: true }), object({ c: true })] },
    { allOf: [object({ b: true }), object({ c: true })] },
    "field-removed",
  ],
  ["a field of any type removed", object({ a: {}, b: {} }), object({ b: {} }), "field-removed"],
  [
    "a field removed from a then",
    when("a", object({ x: string(), y: string() })),
    when("a", object({ x: string() })),
    "field-removed",
  ],
  [
    "a field removed from one of two overlapping variants",
    {
      anyOf: [
        object({ text: string(), mime: string() }, needs("text")),
        object({ blob: string(), mime: string() }, needs("blob")),
      ],
    },
    {
      anyOf: [
        object({ text: string() }, needs("text")),
        object({ blob: string(), mime: string() }, needs("blob")),
      ],
    },
    "field-removed",
  ],
  [
    "a variant left to a catch-all",
    { anyOf: [object(), object({ a: string() })] },
    { anyOf: [object()] },
    "field-removed",
  ],
  [
    "a pattern of fields removed",
    object({}, { patternProperties: { "^x-": string() } }),
    object(),
    "field-removed",
  ],
  [
    "a field removed from a nullable object",
    { anyOf: [object({ a: string() }), { type: "null" }] },
    { anyOf: [object(), { type: "null" }] },
    "field-removed",
  ],
  [
    "a rename that also changes the schema",
    object({ ttl: integer() }),
    object({ ttl_ms: integer({ minimum: 0 }) }),
    "field-renamed",
  ],
  [
    "a rename of a field with an edited description",
    object({ a: string({ description: "x" }) }),
    object({ b: string({ description: "y" }) }),
    "field-renamed",
  ],
  ["a map's values retyped", map(string()), map(integer()), "type-changed"],
  [
    "a field required under a condition",
    when("a", needs("x")),
    when("a", needs("x", "y")),
    "required-added",
  ],
  [
    "a field required by a new base",
    object({ a: string() }),
    { allOf: [object({ a: string() }), needs("a")] },
    "required-added",
  ],
  [
    "a combination ruled out",
    object({ a: true, b: true }),
    object({ a: true, b: true }, { not: needs("a", "b") }),
    "values-narrowed",
  ],
  [
    "an old field that now needs a new one",
    object({ a: true }),
    object({ a: true, b: true }, { dependentRequired: { a: ["b"] } }),
    "values-narrowed",
  ],
  [
    "a required name that gains a type",
    object({}, needs("a")),
    object({ a: string() }, needs("a")),
    "values-narrowed",
  ],
  ["a record of anything that gains a type", map({}), map(string()), "values-narrowed"],
  [
    "a number that becomes a bounded integer",
    object({ n: number() }),
    object({ n: integer({ minimum: 0, maximum: 255 }) }),
    "values-narrowed",
  ],
  [
    "a map's names limited",
    map(string()),
    { ...map(string()), propertyNames: { maxLength: 8 } },
    "values-narrowed",
  ],
  [
    "a field that becomes nullable",
    object({ a: string() }),
    object({ a: { type: ["string", "null"] } }),
    "values-widened",
  ],
  [
    "a rule under not dropped",
    object({ a: { not: { const: 1 } } }),
    object({ a: {} }),
    "values-widened",
  ],
  [
    "a field added under unevaluatedProperties",
    { allOf: [object({ a: true })], unevaluatedProperties: false },
    { allOf: [object({ a: true, b: true })], unevaluatedProperties: false },
    "closed-object-extended",
  ],
  [
    "a field added as the object is opened",
    closed({ a: true }),
    object({ a: true, b: true }),
    "closed-object-extended",
  ],
  [
    "an object closed by unevaluatedProperties",
    object({ a: true }),
    object({ a: true }, { unevaluatedProperties: false }),
    "object-closed",
  ],
  [
    "an object closed by propertyNames",
    object({ a: true }),
    object({ a: true }, { propertyNames: { const: "a" } }),
    "object-closed",
  ],
  ["a nested object closed", object({ a: object() }), object({ a: closed() }), "object-closed"],
  [
    "a default changed beside a $ref",
    { ...object({ a: { ...ref("n"), default: 1 } }), ...bag({ n: integer() }) },
    { ...object({ a: { ...ref("n"), default: 2 } }), ...bag({ n: integer() }) },
    "default-changed",
  ],
  [
    "a default removed",
    object({ a: integer({ default: 1 }) }),
    object({ a: integer() }),
    "default-changed",
  ],
  [
    "a default changed in a variant",
    { oneOf: [tagged("a", { n: integer({ default: 1 }) }), tagged("b")] },
    { oneOf: [tagged("b"), tagged("a", { n: integer({ default: 2 }) })] },
    "default-changed",
  ],
  [
    "a format changed in a nullable string",
    { anyOf: [string({ format: "date" }), { type: "null" }] },
    { anyOf: [string({ format: "uri" }), { type: "null" }] },
    "format-changed",
  ],
  [
    "a message removed with its helper",
    bag({ A: object(), B: request("b", ref("P")), P: object() }),
    bag({ A: object() }),
    "definition-removed",
  ],
  [
    "settings renamed",
    bag({ ClientSettings: object() }),
    bag({ Settings: object() }),
    "definition-removed",
  ],
  [
    "a recursive message removed",
    bag({ A: object(), Tree: object({ left: ref("Tree") }) }),
    bag({ A: object() }),
    "definition-removed",
  ],
];

const SAFE = [
  [
    "a default kept over that of a new base",
    object({ n: integer({ default: 2 }) }),
    {
      allOf: [ref("Base"), object({ n: { default: 2 } })],
      $defs: { Base: object({ n: integer({ default: 1 }) }) },
    },
  ],
  [
    "fields moved under two negations",
    object({}, { patternProperties: { "^x-": string() } }),
    { not: { oneOf: [{ not: object({}, { patternProperties: { "^x-": string() } }) }] } },
  ],
  [
    "an optional field beside a ruled-out string",
    { properties: { a: true }, not: { const: "" } },
    { properties: { a: true, b: string() }, not: { const: "" } },
  ],
  [
    "a field moved into a base",
    bag({
      A: { allOf: [ref("Base"), object({ id: string() }, needs("id"))] },
      Base: object({ n: integer() }),
    }),
    bag({
      A: { allOf: [ref("Base"), object()] },
      Base: object({ n: integer(), id: string() }, needs("id")),
    }),
  ],
  [
    "a field moved out of a base",
    bag({ A: { allOf: [ref("Base"), object()] }, Base: object({ id: string() }) }),
    bag({ A: { allOf: [ref("Base"), object({ id: string() })] }, Base: object() }),
  ],
  [
    "an optional field that is a closed object",
    object({ a: true }),
    object({ a: true, b: closed({ c: closed() }) }),
  ],
  [
    "an optional field that is a map, with a default",
    object({}, { additionalProperties: {} }),
    object({ b: { ...map(string()), default: {} } }, { additionalProperties: {} }),
  ],
  [
    "an optional field in items",
    array({ items: object({ a: true }) }),
    array({ items: object({ a: true, b: string() }) }),
  ],
  [
    "an optional field in a recursive object",
    object({ next: { $ref: "#" } }),
    object({ next: { $ref: "#" }, id: string() }),
  ],
  [
    "an optional field in a then",
    when("a", object({ x: true })),
    when("a", object({ x: true, y: string() })),
  ],
  [
    "an optional field in one of two overlapping variants",
    { anyOf: [object({ a: string() }, needs("a")), object({ b: string() }, needs("b"))] },
    {
      anyOf: [
        object({ a: string(), c: string() }, needs("a")),
        object({ b: string() }, needs("b")),
      ],
    },
  ],
  [
    "an optional field that another variant has",
    { oneOf: [tagged("a", { x: string() }), tagged("b")] },
    { oneOf: [tagged("a", { x: string() }), tagged("b", { x: integer() })] },
  ],
  [
    "a rule that only new fields set off",
    object({ a: true }),
    object({ a: true, kind: string(), x: true }, when("a", needs("x"))),
  ],
  [
    "a pattern of new fields",
    object({ a: true }),
    object({ a: true }, { patternProperties: { "^x-": string() } }),
  ],
  [
    "a map that names a field of its own type",
    map(string()),
    { ...map(string()), properties: { a: string() } },
  ],
  [
    "a dead branch edited",
    { anyOf: [string(), object({ k: false, v: string() }, needs("k"))] },
    { anyOf: [string(), object({ k: false }, needs("k"))] },
  ],
  [
    "a union rewritten as a condition",
    { oneOf: [tagged("a", { x: object({ y: string({ default: "" }) }) }), tagged("b")] },
    object(
      { kind: { enum: ["a", "b"] } },
      { ...needs("kind"), ...when("a", object({ x: object({ y: string({ default: "" }) }) })) },
    ),
  ],
  [
    "a variant split by its tag",
    object({ kind: { enum: ["a", "b"] }, x: string() }, needs("kind")),
    { oneOf: [tagged("a", { x: string() }), tagged("b", { x: string() })] },
  ],
  [
    "shared fields pulled out of the variants",
    { oneOf: [tagged("a", { id: string() }), tagged("b", { id: string() })] },
    object({ id: string() }, { oneOf: [tagged("a"), tagged("b")] }),
  ],
  [
    "a default moved into a helper",
    object({ a: integer({ default: 1 }) }),
    { ...object({ a: ref("n") }), ...bag({ n: integer({ default: 1 }) }) },
  ],
  [
    "a generator's null default",
    object({ a: { type: ["string", "null"] } }),
    object({ a: { anyOf: [string(), { type: "null" }], default: null } }),
  ],
  [
    "a helper inlined",
    bag({ A: object({ p: ref("ProxySettings") }), ProxySettings: object({ n: integer() }) }),
    bag({ A: object({ p: object({ n: integer() }) }) }),
  ],
  [
    "a generator's copied helper renamed",
    bag({ A: object({ l: object({ n: integer() }) }), Limits: object({ n: integer() }) }),
    bag({ A: object({ l: object({ n: integer() }) }), Quota: object({ n: integer() }) }),
  ],
  [
    "a required field's declaration put under two negations",
    { required: ["a"], ...object({ a: true }) },
    { required: ["a"], type: "object", not: { allOf: [{ not: { properties: { a: true } } }] } },
  ],
  [
    "a bag moved to 2020-12",
    {
      $schema: DRAFT_07,
      definitions: { A: object({ b: { $ref: "#/definitions/B" } }), B: string() },
    },
    bag({ A: object({ b: ref("B") }), B: string() }),
  ],
];

describe("breaking changes", () => {
  test.each(BREAKS)("finds %s, once", (_, older, newer, rule) => {
    expect(rulesOf(older, newer)).toEqual([rule]);
  });
});

describe("safe changes", () => {
  test.each(SAFE)("passes %s", (_, older, newer) => {
    expect(verdictsOf(diffSchemas(older, newer))).toEqual([]);
  });
});
