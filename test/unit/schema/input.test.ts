import { describe, expect, test } from "vitest";
import { readSource } from "../../../src/base/disk.js";
import { InputError } from "../../../src/base/errors.js";
import { diffSchemaSources, diffSchemas } from "../../../src/compare/schemas.js";
import { loadSchema } from "../../../src/schema/load/load.js";
import { createValidator } from "../../../src/schema/validate.js";
import { tempFolder } from "../../support/run.js";
import {
  array,
  bag,
  fields,
  integer,
  object,
  ref,
  sourceOf,
  string,
  tagged,
  times,
} from "./support/cases.js";

const MODERN = "https://json-schema.org/draft/2020-12/schema";
const diffTexts = (older, newer) =>
  diffSchemaSources({ name: "old.json", text: older }, { name: "new.json", text: newer });
const brief = ({ findings }) => findings.map(({ rule, severity }) => `${severity} ${rule}`);

describe("bad input", () => {
  test.each([
    ["an empty file", "", "1:1: This is not valid JSON: it is empty."],
    [
      "a trailing comma",
      '{\r\n  "type": "string",\r\n}',
      "3:1: This is not valid JSON: expected a name",
    ],
    ["a comment", "// note\n{}", "1:1: This is not valid JSON: JSON has no comments."],
    ["a repeated key", '{"type": "string", "type": "null"}', "1:20: The key `type` appears twice"],
    [
      "deep nesting",
      '{"not":'.repeat(100_000),
      "1:3585: The nesting is deeper than the limit of 512",
    ],
    [
      "deep nesting in a value",
      `{"const":${"[".repeat(9999)}${"]".repeat(9999)}}`,
      "1:521: The nesting",
    ],
    ["a value that is no schema", "[]", "1:1: A schema is an object or a boolean, not []."],
    ["an unknown type", '{"items": {"type": "text"}}', "1:12: `type` must be one of"],
    [
      "a draft-04 bound",
      '{"exclusiveMinimum": true}',
      "1:2: `exclusiveMinimum` must be a number, not true.",
    ],
    ["a broken pattern", '{"pattern": "("}', "1:2: The pattern is not a regular expression"],
    [
      "an unknown dialect",
      '{"$schema": "http://json-schema.org/draft-04/schema#"}',
      "1:2: The dialect",
    ],
    ["a reference to itself", '{"anyOf": [{"$ref": "#"}]}', "1:12: This schema refers to itself"],
  ])("refuses %s with the place and the cause", (_, text, message) => {
    expect(() => diffTexts("{}", text)).toThrow(InputError);
    expect(() => diffTexts("{}", text)).toThrow(`new.json:${message}`);
  });

  test("refuses a parsed value that is not JSON", () => {
    const cyclic = {};
    cyclic.not = cyclic;
    expect(() => diffSchemas(cyclic, {})).toThrow(InputError);
    expect(() => diffSchemas({}, undefined)).toThrow(InputError);
  });
});

describe("faults of published schemas", () => {
  const make = (limit) =>
    bag({
      Context: {
        $schema: MODERN,
        ...object({ limit: ref("__schema0") }),
        $defs: { __schema0: limit },
      },
    });

  test("are noted, and the rest is judged", () => {
    const report = diffSchemas(make(integer()), make(string()));
    expect(brief(report)).toEqual(["error type-changed", "info schema-fault", "info schema-fault"]);
    expect(report.findings[2].pointer).toBe("/$defs/Context/properties/limit/$ref");
  });

  test("a reference to nowhere fails its own definition only", () => {
    const schema = (id) => bag({ A: object({ a: ref("Gone") }), B: object({ id }) });
    const report = diffSchemas(schema(string()), schema(integer()));
    expect(brief(report).sort()).toEqual([
      "error type-changed",
      "error unproven",
      "info schema-fault",
    ]);
    expect(report.definitions.map(({ narrowed }) => narrowed.result)).toEqual(["unknown", "yes"]);
  });

  test("a remote reference is trusted only while its address stays", () => {
    const schema = (version, id) =>
      object(
        { user: { $ref: `https://example.com/user-${version}.json` }, id },
        { required: ["user"] },
      );
    expect(brief(diffSchemas(schema(1, string()), schema(1, string())))).toEqual([
      "info schema-fault",
    ]);
    expect(brief(diffSchemas(schema(1, string()), schema(2, string())))).toContain(
      "error unproven",
    );
    expect(brief(diffSchemas(schema(1, string()), schema(1, integer())))).toContain(
      "error type-changed",
    );
  });

  test("a number that no double holds is never proved equal to its neighbour", () => {
    const upTo = (bound) => `{"type": "integer", "maximum": ${bound}}`;
    const narrowed = (a, b) => diffTexts(upTo(a), upTo(b)).definitions[0].narrowed.result;
    expect(narrowed("9223372036854775807", "9223372036854775807")).toBe("no");
    expect(narrowed("9223372036854775807", "9223372036854775806")).toBe("unknown");
    expect(narrowed("9223372036854775807", "2147483647")).toBe("yes");
    expect(narrowed("2147483647", "9223372036854775807")).toBe("no");
  });

  test.each([
    ["maximum", "`maximum: 9` instead of `maximum: 9223372036854775807`"],
    ["default", "the `default` 9 instead of 9223372036854775807"],
  ])("a finding quotes every digit of a %s", (keyword, quoted) => {
    const schema = (value) => `{"properties": {"a": {"type": "integer", "${keyword}": ${value}}}}`;
    const { findings } = diffTexts(schema("9223372036854775807"), schema("9"));
    expect(findings.map(({ message }) => message).join()).toContain(quoted);
  });
});

describe("references to other files", () => {
  const main = object({ id: { $ref: "types/common.json#/$defs/Id" } });
  const files = (folder, id) => ({
    [`${folder}/schema.json`]: JSON.stringify(main),
    [`${folder}/types/common.json`]: JSON.stringify(bag({ Id: { $ref: "../id.json" } })),
    [`${folder}/id.json`]: JSON.stringify(id),
  });

  test("are read beside each version, and the finding is placed in the file that changed", () => {
    const root = tempFolder({ ...files("v1", string()), ...files("v2", integer()) });
    const { findings } = diffSchemaSources(
      readSource("v1/schema.json", root),
      readSource("v2/schema.json", root),
    );
    expect(findings).toMatchObject([
      { rule: "type-changed", file: "v2/id.json", line: 1, column: 2 },
    ]);
  });

  test("come from `readFile` for parsed schemas", () => {
    const texts = { ...files("old", string()), ...files("new", integer()) };
    const readFile = (path, side) => JSON.parse(texts[`${side}/${path}`]);
    expect(brief(diffSchemas(main, main, { readFile }))).toEqual(["error type-changed"]);
  });
});

describe("hard schemas end with an answer or an admission", () => {
  const nested = (depth, leaf) =>
    times(depth, () => 0).reduce((inner) => object({ a: inner }), leaf);
  const chain = (length, leaf, link) => ({
    ...ref("D0"),
    $defs: { ...fields(length, (n) => [`D${n}`, link(ref(`D${n + 1}`), n)]), [`D${length}`]: leaf },
  });
  const pigeons = (count) =>
    object(
      fields(count, (n) => [`p${n}`, { enum: times(count - 1, (hole) => hole) }]),
      {
        required: times(count, (n) => `p${n}`),
        allOf: times(count, (a) =>
          times(a, (b) =>
            times(count - 1, (hole) => ({
              not: { properties: { [`p${a}`]: { const: hole }, [`p${b}`]: { const: hole } } },
            })),
          ),
        ).flat(2),
      },
    );

  test.each([
    ["nesting near the limit", (leaf) => nested(250, leaf)],
    [
      "nested unions",
      (leaf) =>
        times(200, (n) => n).reduce((inner, n) => ({ anyOf: [inner, { const: [n] }] }), leaf),
    ],
    ["nested negations", (leaf) => times(500, () => 0).reduce((inner) => ({ not: inner }), leaf)],
    [
      "a large nullable union",
      (leaf) => ({
        anyOf: [
          { oneOf: times(400, (n) => tagged(n, { a: n === 300 ? leaf : true })) },
          { type: "null" },
        ],
      }),
    ],
    ["a diamond", (leaf) => chain(30, leaf, (next) => object({ a: next, b: next }))],
    [
      "a diamond of required fields",
      (leaf) => chain(30, leaf, (next) => object({ a: next, b: next }, { required: ["a", "b"] })),
    ],
    [
      "a diamond of allOf",
      (leaf) => chain(40, leaf, (next, n) => ({ allOf: [next, { ...next, minLength: n }] })),
    ],
    [
      "a diamond of anyOf",
      (leaf) =>
        chain(40, leaf, (next, n) => ({
          anyOf: [
            { ...next, minLength: n },
            { ...next, maximum: n },
          ],
        })),
    ],
    [
      "a diamond of tagged variants",
      (leaf) =>
        chain(30, leaf, (next) => ({ oneOf: [tagged("a", { next }), tagged("b", { next })] })),
    ],
    ["a long chain", (leaf) => chain(3000, leaf, (next) => array({ items: next }))],
    [
      "many unions on one value",
      (leaf) =>
        object(
          { x: leaf },
          {
            allOf: times(30, (n) => ({
              anyOf: [
                object({ [`a${n}`]: string() }, { required: [`a${n}`] }),
                object({ [`b${n}`]: string() }, { required: [`b${n}`] }),
              ],
            })),
          },
        ),
    ],
  ])("an edit behind %s is found", (_, make) => {
    const { findings } = diffSchemas(make(string()), make(integer()));
    expect(findings.map(({ rule }) => rule)).toEqual(["type-changed"]);
  });

  test.each([
    ["a puzzle", pigeons(12), false],
    [
      "a pattern that backtracks",
      { const: `${"a".repeat(60)}!` },
      string({ pattern: "^((a+)+)\\1$|!$x" }),
    ],
    ["back-references", string({ pattern: "^(\\w+)-\\1$" }), string({ pattern: "^(\\w+)[-]\\1$" })],
    ["a huge count", string({ pattern: "^a{999999999}$" }), string({ pattern: "^a{999999998}$" })],
    ["a huge size", array({ maxItems: 1e12 }), array({ maxItems: 1e11 })],
  ])("%s never passes", (_, older, newer) => {
    expect(brief(diffSchemas(older, newer)).join()).toMatch(/^error /);
  });
});

describe("validation", () => {
  const schema = loadSchema(
    sourceOf(
      bag({
        Message: { oneOf: [tagged("a", { "x/y": integer({ minimum: 1 }) }), tagged("b")] },
        Bad: { type: 1 },
      }),
    ),
  );

  test("gives the part at fault, in the variant that was meant", () => {
    expect(
      createValidator()(schema.definitions.get("Message"), { kind: "a", "x/y": 0 }),
    ).toMatchObject([
      { instancePath: "/x~1y", reason: { text: "must be at least 1" }, keyword: "minimum" },
    ]);
  });

  test("lists faults with their positions", () => {
    const located = schema.faults.map((fault) => ({
      ...fault,
      ...fault.file.json.locate(fault.pointer),
    }));
    expect(located).toMatchObject([
      { kind: "invalid", pointer: "/$defs/Bad/type", line: 34, column: 7 },
    ]);
  });
});
