import { describe, expect, test } from "vitest";
import { diffSchemas } from "../../../src/compare/schemas.js";
import {
  array,
  closed,
  DRAFT_07,
  fields,
  integer,
  number,
  object,
  readCases,
  ref,
  string,
  tagged,
  times,
  when,
} from "./support/cases.js";
import { oracleFor } from "./support/oracle.js";

async function expectFacts(older, newer, relation) {
  const [{ narrowed, widened }] = diffSchemas(older, newer).definitions;
  const expected = {
    same: ["no", "no"],
    narrower: ["yes", "no"],
    wider: ["no", "yes"],
    other: ["yes", "yes"],
  };
  expect([narrowed.reason ?? narrowed.result, widened.reason ?? widened.result]).toEqual(
    expected[relation],
  );
  const accepts = [await oracleFor(older), await oracleFor(newer)];
  if (narrowed.result === "yes") {
    expect(accepts.map((check) => check(narrowed.witness))).toEqual([true, false]);
  }
  if (widened.result === "yes") {
    expect(accepts.map((check) => check(widened.witness))).toEqual([false, true]);
  }
}

test.each(readCases("blind-pairs"))("decides $id", ({ old: older, new: newer, relation }) =>
  expectFacts(older, newer, relation),
);

const matching = (pattern, more) => string({ pattern, ...more });
const unique = (items, more) => array({ items, uniqueItems: true, ...more });
const boolean = { type: "boolean" };
const list = (element) => ({
  $id: "https://example.com/typed",
  $ref: "list",
  $defs: {
    element: { $dynamicAnchor: "element", ...element },
    list: {
      $id: "list",
      ...array({ items: { $dynamicRef: "#element" } }),
      $defs: { any: { $dynamicAnchor: "element" } },
    },
  },
});
const ring = (size, name, last = integer()) => ({
  ...ref(`${name}0`),
  $defs: fields(size, (n) => [
    `${name}${n}`,
    object({
      next: ref(`${name}${(n + 1) % size}`),
      back: ref(`${name}${(n * 7) % size}`),
      value: n === size - 1 ? last : integer(),
    }),
  ]),
});
const rules = (size, last) =>
  object(
    {},
    {
      allOf: times(size, (n) => ({
        dependentSchemas: { [`on${n}`]: { required: [n === size - 1 ? last : `with${n}`] } },
      })),
    },
  );

// Each row says what the second schema is to the first.
const GROUPS = {
  numbers: [
    [
      "tenths within hundredths",
      number({ multipleOf: 0.1 }),
      "wider",
      number({ multipleOf: 0.01 }),
    ],
    [
      "a step that doubles blur",
      number({ multipleOf: 0.1, minimum: 0.25, maximum: 0.35 }),
      "same",
      { const: 0.3 },
    ],
    ["halves that are whole", integer({ multipleOf: 1.5 }), "same", integer({ multipleOf: 3 })],
    [
      "an open range without integers",
      integer({ exclusiveMinimum: 1, exclusiveMaximum: 2 }),
      "same",
      false,
    ],
    ["a sliver", number({ maximum: 1 }), "wider", number({ maximum: 1.0000001 })],
    [
      "odd numbers",
      integer({ minimum: 1, maximum: 6, not: { multipleOf: 2 } }),
      "same",
      { enum: [1, 3, 5] },
    ],
    [
      "ranges that meet",
      { anyOf: [integer({ maximum: 4 }), integer({ minimum: 5 })] },
      "same",
      integer(),
    ],
    [
      "ranges with a gap",
      { anyOf: [number({ maximum: 4 }), number({ minimum: 5 })] },
      "wider",
      number(),
    ],
    ["a huge bound", integer({ maximum: 1e300 }), "wider", integer()],
    [
      "a long run of constants",
      integer({ minimum: 1, maximum: 500 }),
      "same",
      { enum: times(500, (n) => n + 1) },
    ],
  ],
  strings: [
    [
      "a password's look-aheads",
      matching("^(?=.*\\d)(?=.*[a-z]).{8,}$"),
      "narrower",
      matching("^(?=.*\\d)(?=.*[a-z])(?=.*[A-Z]).{8,}$"),
    ],
    ["a look-ahead as `not`", matching("^(?!x-)"), "same", string({ not: { pattern: "^x-" } })],
    ["a look-behind as a class", matching("^[a-z-]+(?<!-)$"), "same", matching("^[a-z-]*[a-z]$")],
    ["a boundary that an anchor implies", matching("^\\bcat$"), "same", { const: "cat" }],
    [
      "a long count as a length",
      matching("^[a-z]{1,4096}$"),
      "same",
      matching("^[a-z]+$", { maxLength: 4096 }),
    ],
    ["a long count lowered", matching("^.{1,2000}$"), "narrower", matching("^.{1,1999}$")],
    [
      "a large length under a pattern",
      matching("^(ab)+$", { maxLength: 100000 }),
      "narrower",
      matching("^(ab)+$", { maxLength: 65535 }),
    ],
    [
      "even lengths",
      matching("^(aa)*$", { maxLength: 5 }),
      "same",
      matching("^(aa)*$", { maxLength: 4 }),
    ],
    ["a dot and a line break", matching("^.*$"), "wider", string()],
    [
      "an astral character's length",
      { const: "😀" },
      "same",
      { const: "😀", maxLength: 1, pattern: "^.$" },
    ],
    ["Unicode letters", matching("^\\p{L}+$"), "narrower", matching("^[A-Za-z]+$")],
    ["escapes", matching("^\\u0041\\x42\\u{43}$"), "same", { const: "ABC" }],
    ["a nested repetition", matching("^(a+)+$"), "same", matching("^a+$")],
    ["an empty loop", matching("^(a*|b?)*$"), "same", matching("^[ab]*$")],
    ["many states to determinise", matching("a[ab]{24}$"), "other", matching("a[ab]{25}$")],
    ["a back-reference added", matching("^[a-z]{2}$"), "narrower", matching("^([a-z])\\1$")],
    [
      "every two-letter code",
      matching("^[A-Z]{2}$"),
      "same",
      { enum: times(676, (n) => String.fromCharCode(65 + Math.floor(n / 26), 65 + (n % 26))) },
    ],
    [
      "a host name's length",
      matching(
        "^(?=.{1,253}$)[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?(\\.[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?)*$",
      ),
      "wider",
      matching("^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?(\\.[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?)*$"),
    ],
  ],
  arrays: [
    ["unique booleans are few", unique(boolean), "same", unique(boolean, { maxItems: 2 })],
    [
      "unique constants counted",
      unique({ enum: [1, 2, 3] }, { minItems: 3 }),
      "same",
      unique({ enum: [1, 2, 3] }, { minItems: 3, contains: { const: 2 } }),
    ],
    [
      "a unique item is contained once",
      unique(true, { contains: { const: 1 } }),
      "same",
      unique(true, { contains: { const: 1 }, maxContains: 1 }),
    ],
    ["one item is unique", array({ maxItems: 1 }), "same", unique(true, { maxItems: 1 })],
    [
      "slots of different types are unique",
      array({ prefixItems: [string(), integer()], items: false }),
      "same",
      unique(false, { prefixItems: [string(), integer()] }),
    ],
    [
      "overlapping slots",
      unique(true, { prefixItems: [{ enum: [1, 2] }, { const: 1 }], minItems: 2, maxItems: 2 }),
      "same",
      { const: [2, 1] },
    ],
    [
      "many unique objects",
      unique(object({ id: string() }, { required: ["id"] }), { maxItems: 500 }),
      "narrower",
      unique(object({ id: string() }, { required: ["id"] }), { maxItems: 300 }),
    ],
    [
      "many unique patterned strings",
      unique(matching("^id_[0-9a-f]{4}$")),
      "narrower",
      unique(matching("^id_[0-9a-f]{4}$"), { maxItems: 200 }),
    ],
    [
      "unique closed objects are few",
      unique(closed({ on: boolean })),
      "same",
      unique(closed({ on: boolean }), { maxItems: 3 }),
    ],
    [
      "counting as a length",
      array({ contains: true, minContains: 3 }),
      "same",
      array({ minItems: 3 }),
    ],
    [
      "two things contained",
      array({ allOf: [{ contains: string() }, { contains: integer() }] }),
      "same",
      array({ allOf: [{ contains: string() }, { contains: integer() }], minItems: 2 }),
    ],
    [
      "a union of lists",
      { anyOf: [array({ items: string() }), array({ items: integer() })] },
      "wider",
      array({ items: { type: ["string", "integer"] } }),
    ],
    ["a large limit", array({ maxItems: 10000 }), "narrower", array({ maxItems: 5000 })],
  ],
  objects: [
    [
      "finitely many names",
      object({}, { propertyNames: { pattern: "^[ab]$" } }),
      "same",
      object({}, { propertyNames: { enum: ["a", "b"] }, maxProperties: 2 }),
    ],
    [
      "all of few names",
      object({}, { propertyNames: { enum: ["a", "b"] }, minProperties: 2 }),
      "same",
      closed({ a: true, b: true }, { required: ["a", "b"] }),
    ],
    [
      "only the empty name",
      object({}, { propertyNames: { maxLength: 0 } }),
      "same",
      closed({ "": true }),
    ],
    [
      "a large limit",
      object({}, { maxProperties: 1000 }),
      "narrower",
      object({}, { maxProperties: 999 }),
    ],
    [
      "overlapping patterns",
      object({}, { patternProperties: { "^a": { minimum: 1 }, b$: { maximum: 0 } } }),
      "narrower",
      object(
        {},
        { patternProperties: { "^a": { minimum: 1 }, b$: { maximum: 0 }, "^a.*b$": false } },
      ),
    ],
    [
      "a chain of dependencies",
      object({}, { dependentRequired: { a: ["b"], b: ["c"] } }),
      "same",
      object({}, { dependentRequired: { a: ["b", "c"], b: ["c"] } }),
    ],
    [
      "a constant spelled out",
      { const: { a: [1] } },
      "same",
      closed({ a: array({ items: { const: 1 }, minItems: 1, maxItems: 1 }) }, { required: ["a"] }),
    ],
    [
      "a product of enums",
      closed({ a: boolean, b: boolean }, { required: ["a", "b"] }),
      "same",
      { enum: [true, false].flatMap((a) => [true, false].map((b) => ({ a, b }))) },
    ],
    [
      "a union pushed into a field",
      { anyOf: [tagged("a"), tagged("b")] },
      "same",
      object({ kind: { enum: ["a", "b"] } }, { required: ["kind"] }),
    ],
    [
      "a chain of conditions as a union",
      object(
        { kind: { enum: times(40, (n) => n) } },
        { required: ["kind"], allOf: times(40, (n) => when(n, { required: [`f${n}`] })) },
      ),
      "same",
      { oneOf: times(40, (n) => ({ ...tagged(n), required: ["kind", `f${n}`] })) },
    ],
    ["many independent rules", rules(40, "this"), "other", rules(40, "that")],
  ],
  unevaluated: [
    [
      "through allOf",
      {
        ...object(),
        allOf: [object({ a: string() }), object({ b: string() })],
        unevaluatedProperties: false,
      },
      "same",
      closed({ a: string(), b: string() }),
    ],
    [
      "through a tagged oneOf",
      { oneOf: times(30, (n) => tagged(n, { [`f${n}`]: string() })), unevaluatedProperties: false },
      "same",
      {
        oneOf: times(30, (n) => ({
          ...tagged(n, { [`f${n}`]: string() }),
          additionalProperties: false,
        })),
      },
    ],
    [
      "through anyOf, where both may hold",
      { anyOf: [object({ a: string() }), object({ b: string() })], unevaluatedProperties: false },
      "narrower",
      { anyOf: [closed({ a: string() }), closed({ b: string() })] },
    ],
    [
      "not through not",
      object({}, { not: { not: object({ a: true }) }, unevaluatedProperties: false }),
      "same",
      closed(),
    ],
    [
      "through dependentSchemas",
      object(
        { a: true },
        { dependentSchemas: { a: object({ b: true }) }, unevaluatedProperties: false },
      ),
      "same",
      closed({ a: true, b: true }, { dependentRequired: { b: ["a"] } }),
    ],
    [
      "not from a cousin",
      { allOf: [object({ a: true }), { unevaluatedProperties: false }] },
      "same",
      closed(),
    ],
    [
      "items through contains",
      array({ contains: string(), unevaluatedItems: false }),
      "same",
      array({ items: string(), minItems: 1 }),
    ],
    [
      "items through a branch",
      array({
        anyOf: [{ prefixItems: [string()] }, { prefixItems: [integer(), integer()] }],
        unevaluatedItems: false,
      }),
      "same",
      {
        anyOf: [array({ items: string(), maxItems: 1 }), array({ items: integer(), maxItems: 2 })],
      },
    ],
  ],
  references: [
    ["a dynamic anchor overridden", list(string()), "same", array({ items: string() })],
    ["the overriding anchor edited", list(integer()), "wider", list(number())],
    ["a renamed ring", ring(60, "a"), "same", ring(60, "b")],
    ["an edit far round a ring", ring(60, "a"), "wider", ring(60, "b", number())],
    [
      "recursion with no way out",
      object({ next: { $ref: "#" } }, { required: ["next"] }),
      "same",
      false,
    ],
    [
      "recursion through not",
      object({ next: { not: { $ref: "#" } } }),
      "same",
      object({ next: { not: object({ next: { not: { $ref: "#" } } }) } }),
    ],
    [
      "any JSON value",
      {
        anyOf: [
          { type: ["string", "number", "boolean", "null"] },
          array({ items: { $ref: "#" } }),
          object({}, { additionalProperties: { $ref: "#" } }),
        ],
      },
      "same",
      true,
    ],
  ],
  dialects: [
    [
      "dependencies",
      { $schema: DRAFT_07, dependencies: { a: ["b"], c: { required: ["d"] } } },
      "same",
      { dependentRequired: { a: ["b"], c: ["d"] } },
    ],
    [
      "dependencies in 2020-12",
      { type: "object", dependencies: { a: ["b"] } },
      "same",
      { type: "object" },
    ],
    [
      "a tuple",
      { $schema: DRAFT_07, items: [string()], additionalItems: integer() },
      "same",
      { prefixItems: [string()], items: integer() },
    ],
    [
      "additionalItems without a tuple",
      { $schema: DRAFT_07, items: string(), additionalItems: false },
      "same",
      { items: string() },
    ],
    [
      "the siblings of $ref wake up",
      {
        $schema: DRAFT_07,
        ...object({ a: { $ref: "#/definitions/a", maximum: 1 } }),
        definitions: { a: integer() },
      },
      "narrower",
      { ...object({ a: { ...ref("a"), maximum: 1 } }), $defs: { a: integer() } },
    ],
  ],
};

for (const [group, rows] of Object.entries(GROUPS)) {
  describe(group, () => {
    test.each(rows)("decides %s", (_, older, relation, newer) =>
      expectFacts(older, newer, relation),
    );
  });
}

test.each(readCases("schema-pairs"))(
  "decides $id",
  ({ old: older, new: newer, narrowed, widened }) =>
    expectFacts(
      older,
      newer,
      narrowed ? (widened ? "other" : "narrower") : widened ? "wider" : "same",
    ),
);
