import fc from "fast-check";
import { expect, test } from "vitest";
import {
  findMessageProblem,
  findResultProblem,
  validatorFor,
} from "../../src/runtime/core/validation.js";
import { bundleDefinitions } from "../../src/schema/bundle.js";
import { Examples } from "../../src/schema/example.js";
import { loadSchema } from "../../src/schema/load/load.js";
import { createValidator } from "../../src/schema/validate.js";
import { anySchema, anyValue } from "../unit/schema/support/random-schemas.js";

/** `schema` as another file that the definition T refers to, loaded and bundled. */
function bundle(schema) {
  const other = { name: "other.json", text: JSON.stringify(schema) };
  const text = '{ "$defs": { "T": { "$ref": "other.json" } } }';
  const graph = loadSchema({ name: "schema.json", text, openRelative: () => other });
  const findProblem = validatorFor({ $defs: Object.fromEntries(bundleDefinitions(graph)) });
  return { node: graph.definitions.get("T"), accepts: (value) => !findProblem("T", value) };
}

test("the runtime agrees with the tool's validator, and takes the tool's examples", () => {
  const values = fc.sample(anyValue, { seed: 1, numRuns: 80 });
  const validate = createValidator();
  const counts = { valid: 0, invalid: 0 };
  const property = fc.property(anySchema, (schema) => {
    const { node, accepts } = bundle(schema);
    const isValid = (value) => validate(node, value).length === 0;
    for (const value of values) counts[isValid(value) ? "valid" : "invalid"]++;
    expect(values.filter((value) => accepts(value) !== isValid(value))).toEqual([]);
    const example = new Examples().full([node]);
    if (values.some(isValid)) expect(example).toBeDefined();
    if (example !== undefined) expect(accepts(example)).toBe(true);
  });
  fc.assert(property, {
    seed: Number(process.env.PROPERTY_SEED ?? 1),
    numRuns: Number(process.env.PROPERTY_CASES ?? 150),
  });
  expect(Math.min(counts.valid, counts.invalid)).toBeGreaterThan(1000);
});

test.each([
  [{ multipleOf: 0.01 }, 19.99, 0.015],
  [{ pattern: "^a\\_b$" }, "a_b", "ab"],
  [{ pattern: "^(?P<word>\\p{L}+)$" }, "é", "1"],
  [{ type: "string", nullable: true }, null, 1],
  [{ type: "string", format: "color" }, "only an annotation", 1],
  [{ format: "date" }, "2024-02-29", "2100-02-29"],
  [{ format: "time" }, "23:59:60.5+01:00", "09:30:00"],
  [{ format: "date-time" }, "2026-01-15T09:30:00Z", "2026-13-15T09:30:00Z"],
  [{ format: "duration" }, "P1DT5M", "P1DT"],
  [{ format: "email" }, "a.b+c@example.com", "a..b@example.com"],
  [{ format: "hostname" }, "a-b.example.com", "-a.example.com"],
  [{ format: "ipv4" }, "192.0.2.1", "192.0.2.256"],
  [{ format: "ipv6" }, "2001:db8::1", "2001::db8::1"],
  [{ format: "uri" }, "ui://shelf/a%20b#top", "shelf/a"],
  [{ format: "uri-reference" }, "../a?b", "a b"],
  [{ format: "uuid" }, "3f2b8c1e-7a4d-4e9b-9c55-1d2e3f4a5b6c", "3f2b8c1e"],
  [{ $id: "https://example.com/s", $ref: "#n", $defs: { a: { $anchor: "n", minimum: 2 } } }, 2, 1],
  [
    {
      $schema: "http://json-schema.org/draft-07/schema#",
      items: [{ $ref: "#/definitions/a" }],
      additionalItems: false,
      definitions: { a: { const: 1 } },
    },
    [1],
    [1, 1],
  ],
  [{ required: ["constructor"] }, { constructor: 1 }, {}],
  [{ required: ["a"] }, { a: null }, { a: undefined }],
])("%j takes %j and not %j", (schema, valid, invalid) => {
  const { accepts } = bundle(schema);
  expect([accepts(valid), accepts(invalid)]).toEqual([true, false]);
});

test("a definition may describe the envelope, or be closed to the core protocol's members", () => {
  const closed = { properties: { a: {} }, additionalProperties: false };
  const $defs = {
    Whole: { properties: { jsonrpc: {}, id: {}, params: closed }, required: ["jsonrpc", "id"] },
    Typed: { properties: { resultType: { const: "complete" } }, required: ["resultType"] },
    Closed: closed,
  };
  expect(findMessageProblem({ $defs }, "Whole", "x/y", { a: 1, _meta: {} })).toBeUndefined();
  expect(findMessageProblem({ $defs }, "Whole", "x/y", { b: 1 })).toContain("params.b");
  expect(findResultProblem({ $defs }, "Typed", {})).toBeUndefined();
  expect(findResultProblem({ $defs }, "Closed", { a: 1, _meta: {} })).toBeUndefined();
});

test.each([
  [{ type: "string", examples: [1, "shelf"], default: "rack" }, "shelf"],
  [{ type: "integer", minimum: 10 }, 10],
  [{ type: "string", format: "uri", default: "" }, "https://example.com/"],
  [{ anyOf: [{ type: "null" }, { type: "string", format: "date" }], default: null }, "2026-01-15"],
  [{ properties: { tags: { items: { enum: ["a"] } }, next: { $ref: "#" } } }, { tags: ["a"] }],
  [{ type: "string", pattern: "^[0-9a-f]{32}$" }, expect.stringMatching(/^[0-9a-f]{32}$/)],
  [{ type: "integer", minimum: 2, maximum: 1 }, undefined],
])("the example of %j is %j", (schema, expected) => {
  const { root } = loadSchema({ name: "schema.json", text: JSON.stringify(schema) });
  expect(new Examples().full([root])).toEqual(expected);
});
