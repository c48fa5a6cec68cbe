import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { diffSchemaSources, diffSchemas } from "../../../src/compare/schemas.js";
import { bag, closed, integer, object, ref, string, tagged } from "./support/cases.js";

const numRuns = Number(process.env.PROPERTY_CASES ?? 500);
const options = { numRuns, seed: Number(process.env.PROPERTY_SEED ?? 1), endOnFailure: true };
const timeout = 60_000 + numRuns * 20;

const word = fc.constantFrom("red", "green", "blue", "shelf", "label");
const phrase = fc.array(word, { minLength: 1, maxLength: 3 }).map((words) => words.join(" "));
const some = (shape) => fc.record(shape, { requiredKeys: [], noNullPrototype: true });
const merged = (...parts) => fc.tuple(...parts).map((all) => Object.assign({}, ...all));
const annotations = fc.oneof(
  fc.constant({}),
  some({ description: phrase, title: word }),
  some({ $comment: phrase, examples: fc.tuple(word), "x-note": some({ by: word }) }),
  some({ readOnly: fc.boolean(), deprecated: fc.boolean(), default: word }),
);

function schemaUpTo(depth, targets) {
  const leaves = [
    merged(fc.constant(string()), some({ maxLength: fc.nat(9), format: word, pattern: word })),
    merged(fc.constant(integer()), some({ minimum: fc.nat(9), maxLength: fc.nat(9) })),
    fc.uniqueArray(word, { minLength: 1, maxLength: 2 }).map((values) => ({ enum: values })),
    ...targets.map(($ref) => fc.constant({ $ref })),
  ];
  if (depth === 0) return merged(fc.oneof(...leaves), annotations);
  const part = schemaUpTo(depth - 1, targets);
  const fields = fc.dictionary(word, part, { maxKeys: 2, noNullPrototype: true });
  const list = fc.array(part, { minLength: 1, maxLength: 2 });
  const holders = [
    merged(fields.map(object), some({ required: fc.tuple(word), additionalProperties: part })),
    fields.map(object),
    part.map((items) => ({ type: "array", items })),
    ...["anyOf", "allOf", "prefixItems"].map((keyword) => list.map((all) => ({ [keyword]: all }))),
    part.map((not) => ({ not })),
  ];
  return merged(fc.oneof(...leaves.slice(1), ...holders), annotations);
}

const anyFiles = fc.record({
  main: merged(
    annotations,
    fc
      .record({
        First: schemaUpTo(2, ["#/$defs/Shared", "lib.json#/$defs/Used"]),
        Second: fc.constant(object({ used: { $ref: "lib.json#/$defs/Used" } })),
        Shared: schemaUpTo(1, []),
      })
      .map(bag),
  ),
  lib: fc.record({ Used: schemaUpTo(0, []), Unused: schemaUpTo(0, []) }).map(bag),
});

/** Each place in a JSON value, as its holder and key. */
function placesIn(holder) {
  return Object.entries(holder).flatMap(([key, value]) => [
    [holder, key],
    ...(typeof value === "object" ? placesIn(value) : []),
  ]);
}

/** Changes a word or a value, or takes out, renames or adds a member. It knows nothing of schemas. */
function edit([holder, key], how) {
  const value = holder[key];
  const isEmpty = typeof value === "object" && Object.keys(value).length === 0;
  if (how === 0 && !isEmpty)
    return Array.isArray(holder) ? holder.splice(key, 1) : delete holder[key];
  if (how === 1 && !isEmpty && !Array.isArray(holder)) {
    holder[`${key}2`] = value;
    return delete holder[key];
  }
  if (Array.isArray(value)) return value.push(typeof value[0] === "string" ? "null" : { const: 7 });
  if (typeof value === "object") return Object.assign(value, { novel: { title: "novel" } });
  holder[key] = {
    string: key === "type" ? "boolean" : `${value} novel`,
    number: value + 1,
    boolean: !value,
  }[typeof value];
}

const compareFiles = (old, now) =>
  diffSchemas(old.main, now.main, { readFile: (_, side) => (side === "old" ? old : now).lib })
    .findings;

test("any edit of a JSON schema, or of a file that it refers to, is in the report", {
  timeout,
}, () => {
  let refused = 0;
  const property = fc.property(anyFiles, fc.nat(), fc.nat(3), (files, where, how) => {
    const [old, now] = [0, 1].map(() => JSON.parse(JSON.stringify(files)));
    const places = [...placesIn(now.main), ...placesIn(now.lib)];
    edit(places[where % places.length], how);
    let findings = [];
    try {
      findings = compareFiles(old, now);
    } catch (error) {
      // The edit has made it no schema, as with an empty `anyOf`.
      expect(error.message).toMatch(/^In |^Nothing was compared/);
      refused++;
      return;
    }
    if (findings.length === 0) expect.fail(JSON.stringify({ old, now }));
  });
  fc.assert(property, options);
  expect(refused / numRuns).toBeLessThan(0.1);
});

const DECLARATIONS = [
  'import type { Tool } from "some-package";',
  "// The wire of shelves.",
  '/** A shelf of books. @see https://example.com/shelves\n * @example small one */\nexport interface Shelf {\n  /** Its size. @minimum 1 */\n  readonly size: number;\n  // Free data.\n  data?: any;\n  kind: "open" | "locked"; // As set.\n}',
  "export enum Order {\n  /** Oldest first. */\n  Up = 1,\n  Down = 2,\n}",
  'export const LIMIT = 20;\nconst PREFIX = "shelves";',
  'let mode = "fast";\nexport type Mode = typeof mode;',
  "export type Page<Item> = { items: Item[]; /** @deprecated use cursor */ page?: number };\nexport type Names = Page<string>;",
  "function helper(value: string) {\n  return value.length;\n}",
];

const typescript = (old, now) =>
  diffSchemaSources({ name: "old.ts", text: old }, { name: "new.ts", text: now }).findings.filter(
    ({ rule }) => rule !== "schema-fault",
  );

test("any edit of a word of TypeScript is in the report", { timeout }, () => {
  const anyText = fc
    .shuffledSubarray(DECLARATIONS, { maxLength: 3 })
    .map((parts) => [...parts, "export type Id = string;"].join("\n\n"));
  const replacement = fc.constantFrom("", "novel", "7", "unknown", "string", "Up", "size", "Id");
  const property = fc.property(anyText, fc.nat(), replacement, (old, where, other) => {
    const words = [...old.matchAll(/\w+/g)];
    const { 0: word, index } = words[where % words.length];
    const now =
      old.slice(0, index) + (other === word ? "novel" : other) + old.slice(index + word.length);
    if (typescript(old, now).length === 0) expect.fail(`${old}\n---\n${now}`);
  });
  fc.assert(property, options);
});

test.each([
  ["readonly a: string; b?: 1; c: { d: unknown }", /gained `readonly`/],
  ["a: string; b?: 1; c: { d: any; e?: 1 }", /lost `unknown`, and gained `any`/],
  ["a: string; readonly b?: Array<any>; c: { d: unknown }", /^$/],
])("a changed declaration hides none of its other edits: %s", (members, listed) => {
  const old = "interface A { a: string; c: { d: unknown } }";
  const edits = typescript(old, `interface A { ${members} }`).filter(
    ({ rule }) => rule === "schema-edited",
  );
  expect(edits.map(({ message }) => message).join()).toMatch(listed);
});

const messagesOf = (old, now) =>
  diffSchemas(bag(old), bag(now)).findings.map(({ message }) => message);
const request = (method, more = {}) => object({ method: { const: method }, ...more });

describe("the list of other changes", () => {
  test.each([
    [
      "a field",
      { A: object() },
      { A: object({ b: string({ title: "B" }) }) },
      ["The field `b` of `A` is new."],
    ],
    [
      "a setting",
      { ClientSettings: object() },
      { ClientSettings: object({ b: string() }) },
      ["The client setting `b` is new."],
    ],
    [
      "a method with all that it brings",
      { A: string() },
      {
        A: string(),
        GetRequest: request("x/get", { params: ref("P") }),
        GetResult: object(),
        P: object(),
        B: string(),
        C: string(),
      },
      [
        "The method `x/get` is new, with `GetResult` and `P`.",
        "The definitions `B` and `C` are new.",
      ],
    ],
    [
      "a value of an open enum",
      { A: { anyOf: [{ enum: ["a"] }, string()] } },
      { A: { anyOf: [string(), { enum: ["b", "a"] }] } },
      ['The value `"b"` of `A` is new.'],
    ],
    [
      "a variant",
      { A: { anyOf: [{ const: "a" }, string()] } },
      { A: { anyOf: [{ const: "b" }, { const: "a" }, string()] } },
      ['The variant `"b"` of `A` is new.'],
    ],
    [
      "deprecations",
      { A: object({ b: string() }), GetRequest: request("x/get") },
      {
        A: object({ b: string({ deprecated: true }) }),
        GetRequest: { ...request("x/get"), deprecated: true },
      },
      ["The field `b` of `A` is now deprecated.", "The method `x/get` is now deprecated."],
    ],
    [
      "a harmless limit beside a break",
      { A: string({ maxLength: 9 }) },
      { A: string({ maxLength: 5, minLength: 0 }) },
      [expect.stringContaining("`maxLength: 5`"), "`A` gained `minLength`."],
    ],
    [
      "an object that opens beside a break",
      { A: closed({}) },
      { A: { ...object(), type: ["object", "null"] } },
      [expect.stringContaining("null"), "`A` lost `additionalProperties`."],
    ],
    [
      "a limit that comes with another type",
      { A: string({ maxLength: 9 }) },
      { A: integer({ minimum: 1 }) },
      [expect.stringContaining("integer"), "`A` gained `minimum`."],
    ],
    [
      "copies once",
      { A: object(), B: object() },
      { A: object({ c: string() }), B: object({ c: string() }) },
      ["The field `c` of `A` is new. The same edit was made at `B.c`."],
    ],
    [
      "the harmless edits of a definition on one line",
      { A: closed({ b: string({ description: "Text." }), c: string(), d: string() }) },
      { A: object({ b: string(), c: string({ readOnly: true }), d: string({ readOnly: true }) }) },
      [
        "`A` lost `additionalProperties`; `A.b` lost `description`; `A.c` and `A.d` gained `readOnly`.",
      ],
    ],
    [
      "a field that came with an extracted helper",
      { A: object({ b: object({ c: string() }) }) },
      { A: object({ b: ref("B") }), B: object({ c: string(), d: string() }) },
      ["The definition `B` is new.", "The field `b.d` of `A` is new.", "`A.b` gained `$ref`."],
    ],
    [
      "nothing for order and layout",
      {
        A: object(
          { a: { enum: [1, 2], description: "One two." }, b: true },
          { required: ["a", "b"] },
        ),
      },
      {
        A: object(
          { b: {}, a: { description: "One\n two.", enum: [2, 1] } },
          { required: ["b", "a"] },
        ),
      },
      [],
    ],
  ])("has %s", (_, old, now, messages) => expect(messagesOf(old, now)).toEqual(messages));

  test("leaves out what a break tells, and keeps what stands beside it", () => {
    const old = { A: object({ a: string(), b: string(), c: { oneOf: [tagged("x")] } }) };
    const fields = {
      a: integer({ title: "A" }),
      c: { oneOf: [tagged("x"), tagged("y")] },
      d: { enum: [1] },
      e: { enum: [2] },
    };
    const { findings, summary } = diffSchemas(
      bag(old),
      bag({ A: object(fields, { required: ["d"] }) }),
    );
    expect(
      findings.filter(({ severity }) => severity === "info").map(({ message }) => message),
    ).toEqual(["The field `e` of `A` is new.", "`A.a` gained `title`."]);
    const namesOf = (group) => summary[group].map(({ name }) => name).sort();
    expect(["broken", "added"].map(namesOf)).toEqual([["A.a", "A.b", "A.c", "A.d"], ["A.e"]]);
  });

  test("does not take a variant that gave way to another for an edit of it", () => {
    const union = (kind, fields) => bag({ A: { oneOf: [tagged("x"), tagged(kind, fields)] } });
    const { findings } = diffSchemas(union("y", { b: string() }), union("z", { c: integer() }));
    expect(findings.map(({ severity }) => severity)).toEqual(["error", "error"]);
  });

  test("takes a core message that is only embedded for no feature", () => {
    const now = { A: string(), B: ref("RootsRequest"), RootsRequest: request("roots/list") };
    expect(messagesOf({ A: string() }, now)).toEqual([
      "The definitions `B` and `RootsRequest` are new.",
    ]);
  });

  test("has a change in the last digits of a long number", () => {
    const [old, now] = [7, 6].map((digit) => ({
      name: "a.json",
      text: `{"type": "integer", "x-limit": 922337203685477580${digit}}`,
    }));
    expect(diffSchemaSources(old, now).findings).toMatchObject([{ rule: "schema-edited" }]);
  });
});

test.each([
  ["a `let`", "let mode = VALUE;\nexport type Mode = typeof mode;", '"a"', "1"],
  [
    "a function",
    "function make(): VALUE { return load(); }\nexport type Made = ReturnType<typeof make>;",
    "string",
    "number",
  ],
  [
    "a constant's annotation",
    "const mode: VALUE = load();\nexport type Mode = typeof mode extends string ? 1 : 2;",
    "string",
    "number",
  ],
])("an edit of %s that a type depends on is unproven", (_, text, old, now) => {
  expect(typescript(text.replace("VALUE", old), text.replace("VALUE", now))).toContainEqual(
    expect.objectContaining({ rule: "unproven", severity: "error" }),
  );
});
