import { describe, expect, test } from "vitest";
import { diffSchemaSources, diffSchemas } from "../../../src/compare/schemas.js";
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
  verdictsOf,
} from "./support/cases.js";
import { oracleFor } from "./support/oracle.js";

const findingsOf = (older, newer) =>
  verdictsOf(diffSchemaSources(sourceOf(older, "old.json"), sourceOf(newer, "new.json")));

test("a finding says what changed, where, who fails and on which value", () => {
  const newer = bag({ ClientSettings: object({ region: string() }, { required: ["region"] }) });
  expect(findingsOf(bag({ ClientSettings: object() }), newer)).toEqual([
    {
      rule: "required-added",
      severity: "error",
      message:
        "`ClientSettings.region` is new, and required. A new peer rejects an old one that leaves it out.",
      hint: "Make it optional, put it behind a settings flag, or move to a new extension identifier.",
      file: "new.json",
      line: 6,
      column: 9,
      definition: "ClientSettings",
      pointer: "/$defs/ClientSettings/properties/region",
      witness: { value: {}, validUnder: "old" },
      change: expect.stringMatching(/^[0-9a-f]{16}$/),
    },
  ]);
});

test("a removed field is placed at its parent in the new file", () => {
  const [finding] = findingsOf(object({ a: string(), b: integer() }), object({ b: integer() }));
  expect(finding).toMatchObject({ file: "new.json", line: 3, column: 3, pointer: "/properties/a" });
});

test("an edit of a helper is told in the helper, and names the definitions that it reaches", () => {
  const make = (id) =>
    bag({
      List: array({ items: ref("Message") }),
      Message: { oneOf: [tagged("a", { id: ref("Id") }), { allOf: [ref("Base"), tagged("b")] }] },
      Base: object({ id: ref("Id") }),
      Id: id,
      Other: object({ id: string() }),
    });
  expect(findingsOf(make(string()), make(string({ minLength: 1 })))).toMatchObject([
    {
      definition: "Id",
      pointer: "/$defs/Id",
      reaches: ["Base", "List", "Message"],
      witness: { value: "" },
    },
  ]);
});

test("a reference that is pointed elsewhere is the place of the edit", () => {
  const make = (target) =>
    bag({ A: object({ id: ref(target) }), Text: string(), Count: integer() });
  expect(findingsOf(make("Text"), make("Count"))).toMatchObject([
    { rule: "type-changed", pointer: "/$defs/A/properties/id" },
  ]);
});

test("an edit that a generator inlined twenty times is one finding", async () => {
  const make = (status) =>
    bag({
      ...fields(20, (n) => [`Message${n}`, object({ [`field${n}`]: status })]),
      Status: status,
    });
  const [older, newer] = [
    make({ enum: ["open", "done"] }),
    make({ enum: ["open", "done", "lost"] }),
  ];
  const findings = findingsOf(older, newer);
  expect(findings).toMatchObject([
    { rule: "values-widened", definition: "Status", witness: { value: "lost" } },
  ]);
  expect(findings[0].reaches).toHaveLength(20);
});

test("like edits of different fields stay apart, each with a whole value of its definition", async () => {
  const make = (limit) =>
    bag({
      A: object(
        { id: string(), width: limit, sizes: array({ items: limit }) },
        { required: ["id"] },
      ),
    });
  const [older, newer] = [make(integer()), make(integer({ maximum: 9 }))];
  const values = findingsOf(older, newer).map(({ witness }) => witness.value);
  expect(values).toEqual([
    { id: "a", width: 10 },
    { id: "a", sizes: [10] },
  ]);
  expect(values.map(await oracleFor(older, "/$defs/A"))).toEqual([true, true]);
  expect(values.map(await oracleFor(newer, "/$defs/A"))).toEqual([false, false]);
});

test("parsed schemas give pointers and no positions", () => {
  const [finding] = diffSchemas(string(), integer()).findings;
  expect(finding.pointer).toBe("");
  expect(finding).not.toHaveProperty("line");
});

describe("the digest of a change", () => {
  const digestOf = (older, newer) =>
    findingsOf(older, newer).find(({ pointer }) => pointer === "/properties/mode").change;
  const older = object({ mode: { enum: ["a", "b"] }, n: integer() });
  const digest = digestOf(older, object({ mode: { enum: ["a", "b", "c"] }, n: integer() }));

  test("outlives wording, order and other edits", () => {
    const newer = object({
      note: string(),
      n: string(),
      mode: { description: "The mode.", enum: ["c", "b", "a"] },
    });
    expect(digestOf(older, newer)).toBe(digest);
  });

  test("differs for another edit at the same place", () => {
    expect(digestOf(older, object({ mode: { enum: ["a", "b", "d"] }, n: integer() }))).not.toBe(
      digest,
    );
    expect(
      digestOf(older, object({ mode: { enum: ["a", "b", "c", "d"] }, n: integer() })),
    ).not.toBe(digest);
  });
});

test.each([
  [
    { type: "number" },
    integer({ minimum: 0, maximum: 9 }),
    'The root has `type: "integer"` instead of `type: "number"`, and now has `minimum: 0` and `maximum: 9`.',
  ],
  [
    object(),
    { anyOf: [tagged("a"), tagged("b")] },
    "The root must now match one of several variants.",
  ],
  [string(), ref("Missing"), "The root changed from string to a schema that cannot be read."],
])("words the change from %j to %j plainly", (older, newer, sentence) => {
  expect(findingsOf(older, newer)[0].message).toContain(sentence);
});

test.each([
  [
    "tagged",
    (method, params) => object({ method: { const: method }, params }, { required: ["method"] }),
  ],
  ["untagged", (name, part) => object({ _meta: object(), [name]: part }, { required: [name] })],
])("a %s message that gives way to another is not taken for an edit of it", (_, message) => {
  const make = (name, part) => ({
    anyOf: [ref("Kept"), ref(name)],
    $defs: { Kept: message("kept", object()), [name]: message(name.toLowerCase(), part) },
  });
  const findings = findingsOf(
    make("Ping", object({ a: string() })),
    make("Listen", object({ b: integer() })),
  );
  expect(findings.map(({ message }) => message.split(".")[0]).sort()).toEqual([
    "The root has gained the variant `Listen`",
    "The root has lost the variant `Ping`",
  ]);
});

test.each([1, 2, 3])(
  "a union that stands %i deep in the variants of others is decided",
  (depth) => {
    const needs = (name) => ({ required: [name] });
    const nest = (level) => ({
      anyOf: [
        level === 0 ? needs("id") : { ...needs("id"), ...nest(level - 1) },
        ...["a", "b", "c", "d"].map((name) => needs(name + level)),
      ].map((variant) => (level === 0 ? { ...variant, minProperties: 2 } : variant)),
    });
    const older = object({}, { required: ["id", "a0"] });
    expect(findingsOf(older, { ...older, ...nest(depth) })).toEqual([]);
  },
);
