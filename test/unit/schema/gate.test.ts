import { describe, expect, test } from "vitest";
import { InputError } from "../../../src/base/errors.js";
import { diffSchemas } from "../../../src/compare/schemas.js";
import { loadSchema } from "../../../src/schema/load/load.js";
import { createValidator } from "../../../src/schema/validate.js";
import {
  array,
  bag,
  closed,
  integer,
  number,
  object,
  readCases,
  ref,
  sourceOf,
  string,
  tagged,
  verdictsOf,
} from "./support/cases.js";

const brief = (older, newer) =>
  verdictsOf(diffSchemas(older, newer)).map(({ rule, severity }) =>
    severity === "error" ? rule : `${severity} ${rule}`,
  );
const needs = (...required) => ({ required });
const anyOf = (...branches) => ({ anyOf: branches });
const map = (values, more) => ({ type: "object", additionalProperties: values, ...more });
const request = (method, fields = {}, ...required) =>
  object({ method: { const: method }, ...fields }, needs("method", ...required));
const ENVELOPE = { jsonrpc: { const: "2.0" }, id: { type: ["string", "integer"] } };
const spelled = (method, fields) => request(method, { ...ENVELOPE, ...fields }, "jsonrpc", "id");
/** Gives the old and the new schema, from what differs between them. */
const edit = (make, before, after) => [make(before), make(after)];
const setting = (before, after) => edit((x) => bag({ Settings: object({ x }) }), before, after);
const described = (before, after) =>
  setting(string({ description: before }), string({ description: after }));

test.each(readCases("gate-pairs"))("judges $id", ({ old: older, new: newer, expect: verdict }) => {
  const severities = verdictsOf(diffSchemas(older, newer)).map(({ severity }) => severity);
  expect(severities).toEqual(verdict === "error" ? expect.arrayContaining(["error"]) : []);
});

describe("definitions", () => {
  test("are compared by name under a root that asserts something", () => {
    const older = { type: "object", $defs: { A: object({ n: string() }), BRequest: object() } };
    const report = diffSchemas(older, { type: "object", $defs: { A: object({ n: integer() }) } });
    expect(report.findings.map(({ rule, definition }) => `${rule} ${definition}`)).toEqual([
      "type-changed A",
      "definition-removed BRequest",
    ]);
    expect(report.definitions.map(({ name }) => name)).toEqual(["#", "A"]);
    expect(report.compared).toEqual({ definitions: 2 });
  });

  test("that the root uses are listed with it, and their edit is told once", () => {
    const make = (Id) => ({
      ...object({ a: ref("Id"), b: anyOf(ref("Id"), { type: "null" }) }),
      $defs: { Id },
    });
    const report = diffSchemas(make(string()), make(string({ minLength: 1 })));
    expect(report.findings).toMatchObject([{ definition: "#", pointer: "/$defs/Id" }]);
    expect(report.definitions.map(({ name }) => name)).toEqual(["#"]);
  });

  test("count in a file that the root takes in whole, and not in a library", () => {
    const readFile = (_, side) =>
      bag({ Used: string(), Other: side === "old" ? string() : integer() });
    const compare = (root) => diffSchemas(root, root, { readFile }).findings;
    expect(compare({ $ref: "parts.json" })).toMatchObject([{ definition: "parts.json/Other" }]);
    expect(compare({ $ref: "parts.json#/$defs/Used" })).toMatchObject([{ severity: "info" }]);
  });

  test.each([
    ["a tools/list result", { tools: [{ name: "find", inputSchema: object() }] }, "`tools`"],
    [
      "an OpenAPI file",
      { openapi: "3.1.0", components: { schemas: {} } },
      "`openapi` and `components`",
    ],
  ])("are missing from %s, which is refused", (_, json, keys) => {
    expect(() => diffSchemas(json, json)).toThrow(InputError);
    expect(() => diffSchemas(json, bag({ A: object() }))).toThrow(`does not know ${keys}`);
  });

  test("are not needed by a schema that allows everything", () => {
    expect(brief({}, { description: "Anything.", "x-owner": "us" })).toEqual([]);
    expect(brief(true, string())).toEqual(["values-narrowed"]);
    expect(brief(bag({}), bag({ A: object() }))).toEqual([]);
  });
});

const besideOpen = (before, after) =>
  edit((variant) => anyOf(variant, object({ retries: integer() })), before, after);
const url = (fields, ...required) =>
  object({ url: string(), ...fields }, needs("url", ...required));
const union = (...names) => anyOf(...names.map(ref));
const [Get, Put] = [request("labels/get"), request("labels/put")];

test.each([
  [
    "a nested definition removed",
    edit((ns) => bag({ ns: bag(ns) }), { A: object(), B: string() }, { A: object() }),
    "definition-removed",
  ],
  [
    "an unreferenced definition removed that equals an inlined schema",
    [bag({ A: object({ l: url() }), Link: url() }), bag({ A: object({ l: url() }) })],
    "definition-removed",
  ],
  [
    "a field required beside an open variant",
    besideOpen(url({ n: string() }), url({ n: string() }, "n")),
    "required-added",
  ],
  [
    "a field made optional beside an open variant",
    besideOpen(url({ n: string() }, "n"), url({ n: string() })),
    "required-removed",
  ],
  [
    "an enum grown deep beside an open variant",
    besideOpen(
      ...edit(
        (values) => url({ modes: array({ items: object({ mode: { enum: values } }) }) }),
        ["a"],
        ["a", "b"],
      ),
    ),
    "values-widened",
  ],
  [
    "a variant closed beside an open one",
    besideOpen(url(), { ...url(), additionalProperties: false }),
    "object-closed",
  ],
  [
    "a tag renamed beside a fallback",
    edit((kind) => anyOf(tagged(kind, { n: string() }), object({ kind: string() })), "a", "b"),
    "values-narrowed",
  ],
  [
    "a field retyped beside `{}`",
    edit((n) => anyOf(object({ n }), {}), string(), integer()),
    "type-changed",
  ],
  [
    "a value retyped beside `{}`",
    edit((value) => anyOf(value, {}), number(), string()),
    "type-changed",
  ],
  [
    "items retyped beside any array",
    edit((items) => anyOf(array({ items }), array()), number(), string()),
    "type-changed",
  ],
  [
    "a field of any type that an overlapping variant still declares",
    edit(
      (more) => anyOf(url(more), object({ blob: string(), extra: {} }, needs("blob"))),
      { extra: {} },
      {},
    ),
    "field-removed",
  ],
  [
    "a map with fields that loses its value type",
    setting(map(string(), { properties: { a: string() } }), object({ a: string() })),
    "values-widened",
  ],
  [
    "a record that becomes a loose model",
    setting(
      map({}, { propertyNames: string() }),
      object({ a: string() }, { additionalProperties: {} }),
    ),
    "values-narrowed",
  ],
  [
    "a limit on the names of unnamed properties",
    setting(url(), { ...url(), propertyNames: { maxLength: 8 } }),
    "object-closed",
  ],
  ["`nullable` added", setting(string(), string({ nullable: true })), "values-widened"],
  [
    "`nullable` switched off",
    setting(url({ n: integer({ nullable: true }) }), url({ n: integer({ nullable: false }) })),
    "values-narrowed",
  ],
  [
    "a media type added",
    setting(string(), string({ contentMediaType: "image/png" })),
    "content-changed",
  ],
  [
    "another `contentSchema`",
    setting(...edit((n) => string({ contentSchema: object({ n }) }), string(), integer())),
    "content-changed",
  ],
  [
    "a known value dropped from a list of constants",
    setting(anyOf({ const: "a" }, { const: "b" }, string()), anyOf({ const: "a" }, string())),
    "warning known-value-removed",
  ],
  [
    "an open enum that becomes any string",
    setting(anyOf({ enum: ["a"] }, string()), string()),
    "warning known-value-removed",
  ],
  [
    "a new message in a union that a field carries",
    [
      bag({ Get, In: union("Get"), R: object({ ask: ref("In") }) }),
      bag({ Get, Put, In: union("Get", "Put"), R: object({ ask: ref("In") }) }),
    ],
    "values-widened",
  ],
  [
    "an old message that joins a union",
    [bag({ Get, Put, In: union("Get") }), bag({ Get, Put, In: union("Get", "Put") })],
    "values-widened",
  ],
  [
    "a field retyped as the envelope is spelled out",
    [bag({ A: request("a/b", { n: string() }) }), bag({ A: spelled("a/b", { n: integer() }) })],
    "type-changed",
  ],
  [
    "an `id` that only strings meet",
    [bag({ Get }), bag({ Get: request("labels/get", { id: string() }, "id") })],
    "required-added",
  ],
  [
    "an `id` on a notification",
    edit(
      (DoneNotification) => bag({ DoneNotification }),
      request("notifications/done"),
      spelled("notifications/done"),
    ),
    "required-added",
  ],
  ["an `id` on data", setting(url(), url({ id: ENVELOPE.id }, "id")), "required-added"],
  [
    "the default of a helper that an optional field uses",
    edit(
      (n) =>
        bag({ A: object({ a: ref("N"), b: ref("N") }, needs("a")), N: integer({ default: n }) }),
      1,
      2,
    ),
    "default-changed",
  ],
  [
    "a number in one sentence of a rewritten description",
    described("Its age. At most 30 days.", "How old it is. At most 7 days."),
    "warning description-changed",
    "description-changed",
  ],
  [
    "a negation in a description",
    described("It is retried.", "It is never retried."),
    "description-changed",
  ],
  [
    "a MUST reworded",
    described("Servers MUST use the token.", "Servers MUST revoke the token."),
    "description-changed",
  ],
  [
    "a MUST weakened",
    described("It MUST be unique.", "It SHOULD be unique."),
    "description-changed",
  ],
  [
    "a SHOULD raised",
    described("It SHOULD be unique.", "It MUST be unique."),
    "description-changed",
  ],
  [
    "a MUST deleted with its description",
    described("It MUST be unique.", undefined),
    "description-changed",
  ],
  [
    "a name in a MUST that became a link, beside a new sentence",
    described("It MUST match Tool.", "It MUST match {@link Tool}. Ask {@link Other | them}."),
    "warning description-changed",
  ],
  [
    "a SHOULD turned into a MUST NOT",
    described("It SHOULD be HTML.", "It MUST NOT be HTML."),
    "description-changed",
  ],
  ["a MUST added", described(undefined, "It MUST be unique."), "warning description-changed"],
  [
    "a SHOULD reworded beside a MUST",
    described(
      "It SHOULD be short, and it MUST be unique.",
      "It SHOULD be brief, and it MUST be unique.",
    ),
    "warning description-changed",
  ],
  [
    "units swapped between two fields",
    edit(
      ([a, b]) => object({ a: { description: `In ${a}.` }, b: { description: `In ${b}.` } }),
      ["days", "hours"],
      ["hours", "days"],
    ),
    "description-changed",
    "description-changed",
  ],
  [
    "a description copied to several definitions",
    edit(
      (description) =>
        bag({ A: object({ t: { description } }), B: object({ t: { description } }) }),
      "In days.",
      "In hours.",
    ),
    "description-changed",
  ],
])("finds %s", (_, [older, newer], ...rules) => {
  expect(brief(older, newer).sort()).toEqual(rules.sort());
});

test.each([
  ["a definition moved to another `$defs`", [bag({ ns: bag({ A: url() }) }), bag({ A: url() })]],
  [
    "helpers that zod numbered anew",
    edit(
      ([a, b]) => ({
        ...object({ a: ref(a), b: ref(b) }),
        $defs: { [a]: string(), [b]: integer() },
      }),
      ["__schema0", "__schema1"],
      ["__schema1", "__schema0"],
    ),
  ],
  ["an optional field beside an open variant", besideOpen(url(), url({ retries: string() }))],
  [
    "a new variant beside a fallback",
    edit(
      (kinds) =>
        anyOf(...kinds.map((kind) => tagged(kind, { n: string() })), object({ kind: string() })),
      ["a"],
      ["a", "b"],
    ),
  ],
  [
    "two variants merged",
    [
      anyOf(url({ n: string() }), url({ n: integer() })),
      url({ n: { type: ["string", "integer"] } }),
    ],
  ],
  [
    "a free map that gives one key a meaning",
    setting(map({}), map({}, { properties: { a: string() } })),
  ],
  [
    "an encoding in another letter case",
    setting(string({ contentEncoding: "base64" }), string({ contentEncoding: "BASE64" })),
  ],
  [
    "a `contentSchema` extracted",
    [
      string({ contentSchema: url() }),
      { ...string({ contentSchema: ref("U") }), $defs: { U: url() } },
    ],
  ],
  [
    "a known value added to an open enum",
    setting(anyOf({ enum: ["a"] }, string()), anyOf({ enum: ["a", "b"] }, string())),
  ],
  [
    "a default moved onto a helper",
    [
      bag({ A: object({ a: { ...ref("N"), default: 1 } }), N: integer() }),
      bag({ A: object({ a: ref("N") }), N: integer({ default: 1 }) }),
    ],
  ],
  [
    "a description moved onto a helper",
    [
      bag({ A: object({ a: { ...ref("N"), description: "It MUST be odd." } }), N: integer() }),
      bag({ A: object({ a: ref("N") }), N: integer({ description: "It MUST be odd." }) }),
    ],
  ],
  [
    "a description wrapped anew",
    described("The wait, in seconds. It MUST be odd.", "The wait\nin seconds.\n\nIt MUST be\nodd."),
  ],
  ["a MUST on a new field", [object(), object({ a: string({ description: "It MUST be odd." }) })]],
])("passes %s", (_, [older, newer]) => {
  expect(brief(older, newer)).toEqual([]);
});

test.each([
  ["new-property", { T: url() }, { T: url({ n: string() }) }],
  ["object-opened", { T: closed({ a: string() }) }, { T: object({ a: string() }) }],
  ["nullable", { T: { type: ["string", "null"] } }, { T: string({ nullable: true }) }],
  ["new-message", { Get, T: union("Get") }, { Get, Put, T: union("Get", "Put") }],
  ["envelope", { Get, T: union("Get") }, { Get: spelled("labels/get"), T: union("Get") }],
  ["envelope", { T: spelled("labels/get") }, { T: Get }],
  [
    "envelope",
    { T: Get },
    { T: { allOf: [ref("Base"), Get] }, Base: object(ENVELOPE, needs("jsonrpc", "id")) },
  ],
  [
    "base-only",
    { T: url(), A: { allOf: [ref("T"), object()] } },
    { T: object(), A: { allOf: [ref("T"), url()] } },
  ],
])("a definition that differs and passes gives the reason %s", (reason, older, newer) => {
  const { findings, definitions } = diffSchemas(bag(older), bag(newer));
  expect(verdictsOf({ findings })).toEqual([]);
  expect(definitions.find(({ name }) => name === "T").allowed).toEqual([reason]);
});

test.each([
  [string({ nullable: true }), true],
  [string({ nullable: true, enum: ["a"] }), false],
  [{ nullable: true, allOf: [string()] }, false],
])("validation of null against %j is %s, as in the SDK", (schema, isValid) => {
  expect(createValidator()(loadSchema(sourceOf(schema)).root, null).length === 0).toBe(isValid);
});

test("a recursive union under two negations is the same union", () => {
  const withField = (a) => ({
    type: "object",
    anyOf: [{ properties: { a } }, { not: { const: { b: true } } }],
    not: { minProperties: 2, additionalProperties: false, properties: { b: {}, c: {} } },
  });
  const [plain, negated] = [{ $ref: "#" }, { not: { not: { $ref: "#" } } }].map(withField);
  expect(verdictsOf(diffSchemas(plain, negated))).toEqual([]);
});

test("a `then` under two negations still declares its fields", () => {
  const fields = { properties: { a: { type: "string" } } };
  const [plain, negated] = [fields, { not: { not: fields } }].map((then) => ({
    type: "object",
    oneOf: [{ minProperties: 1 }],
    if: { required: ["b"] },
    then,
  }));
  expect(verdictsOf(diffSchemas(plain, negated))).toEqual([]);
});
