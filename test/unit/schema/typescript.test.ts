import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "../../../src/base/errors.js";
import type { JsonObject } from "../../../src/base/json.js";
import { compareEditions } from "../../../src/compare/editions.js";
import { diffSchemaSources } from "../../../src/compare/schemas.js";
import { Extension } from "../../../src/extension/extension.js";
import { readSchema } from "../../../src/extension/schema.js";
import { loadTypeScript } from "../../../src/schema/typescript/load.js";

const file = (text, others = {}, name = "schema.ts") => ({
  name,
  text,
  openRelative(path) {
    const other = path.replace("./", "");
    return others[other] === undefined ? undefined : file(others[other], others, other);
  },
});
const definitionsOf = (text, others?) =>
  loadTypeScript(file(text, others)).json.$defs as JsonObject;
const findingsOf = (old, now) => diffSchemaSources(file(old), file(now)).findings;
const errorsOf = (old, now) => findingsOf(old, now).filter(({ severity }) => severity === "error");

const text = { type: "string" };
const number = { type: "number" };
const tag = (value) => ({ type: typeof value, const: value });
const words = (...values) => ({ type: "string", enum: values });
const object = (properties, ...required) => ({
  type: "object",
  properties,
  ...(required.length > 0 && { required }),
});

const HELPERS = `
  interface Point { x: number; label?: string }
  type Side = "left" | "right";
  interface Page<Item = string> { items: Item[] }
  const VERSION = "2.0", other = 1;
  const KEY = "com.example/tag" as const;
  const MODES = ["fast", "safe"] as const;
  const CODES = { Gone: -31001 } as const;
  const LOOSE = { mode: "fast", sizes: [1, 2] };
  const DECLARED: string = "a";
  type Maybe<T> = T | undefined;
  enum Level { Low, High = 5, Top }
  namespace Geo { export type Unit = "m"; export type Alias = Unit }
`;

describe("types", () => {
  it.each([
    [`"a" | 'b' | "\\u0063"`, words("a", "b", "c")],
    [`"a" | (string & {})`, { anyOf: [tag("a"), text] }],
    ["string | null", { anyOf: [text, { type: "null" }] }],
    ["-1_000", tag(-1000)],
    ["readonly string[]", { type: "array", items: text }],
    ["Array<Point>", { type: "array", items: { $ref: "#/$defs/Point" } }],
    [
      "[a: string, b?: number]",
      { type: "array", prefixItems: [text, number], minItems: 1, maxItems: 2 },
    ],
    ["[string, ...number[]]", { type: "array", prefixItems: [text], minItems: 1, items: number }],
    ["{ [key: string]: number }", { type: "object", additionalProperties: number }],
    ["Record<string, never>", { type: "object", additionalProperties: false }],
    ["Record<Side, number>", object({ left: number, right: number }, "left", "right")],
    ["Record<Side, number | undefined>", object({ left: number, right: number })],
    ["{ [Key in Side]?: Key }", object({ left: tag("left"), right: tag("right") })],
    ["{ [Key in keyof Point]: string }", object({ x: text, label: text }, "x")],
    ["{ [KEY]: string }", object({ "com.example/tag": text }, "com.example/tag")],
    ["Partial<Point>", object({ x: number, label: text })],
    ["Required<Readonly<Point>>", object({ x: number, label: text }, "x", "label")],
    [`Pick<Point, "x">`, object({ x: number }, "x")],
    [`Omit<Point & { y: number }, "x" | "label">`, object({ y: number }, "y")],
    [`Exclude<Side, "left">`, tag("right")],
    ["NonNullable<string | null>", text],
    ["Page<number>", object({ items: { type: "array", items: number } }, "items")],
    [`Point["x"]`, number],
    ["keyof Point", words("x", "label")],
    ["typeof VERSION", tag("2.0")],
    ["(typeof MODES)[number]", words("fast", "safe")],
    ["typeof CODES.Gone", tag(-31001)],
    ["Level.Top", tag(6)],
    ["Geo.Alias[]", { type: "array", items: { $ref: "#/$defs/Geo.Alias" } }],
    [`\`to-\${Side}\``, words("to-left", "to-right")],
    [`\`ui://\${string}.html\``, { type: "string", pattern: "^ui://[\\s\\S]*\\.html$" }],
    ["{ a: string, ...\n b?: number\n // ...\n}", object({ a: text, b: number }, "a")],
    ["{ a: never }", object({ a: { not: {} } })],
    ["“curly”", tag("curly")],
    ["{ a: Maybe<string>; b: Point['label'] }", object({ a: text, b: text })],
    ["Required<{ a?: Maybe<1>; b: Maybe<2> }>", object({ a: tag(1), b: tag(2) }, "a")],
    ["Partial<[string]>", { type: "array", prefixItems: [text], maxItems: 1 }],
    ["Pick<{ a: 1; [key: string]: 1 }, 'a'>", object({ a: tag(1) }, "a")],
    ["Omit<{ a: 1; [key: string]: 1 }, 'b'>", { type: "object", additionalProperties: tag(1) }],
    ["Omit<{ k: 'a'; a: 1 } | { k: 'b' }, 'id'>", object({ k: words("a", "b") }, "k")],
    ["(Side | null) & { brand: 1 }", words("left", "right")],
    [
      "typeof LOOSE",
      object({ mode: text, sizes: { type: "array", items: number } }, "mode", "sizes"),
    ],
    ["typeof DECLARED", text],
    ["keyof typeof Level", words("Low", "High", "Top")],
    ["Tool<Point>", { "x-typescript": "Tool<Point>" }],
  ])("reads %s", (type, expected) => {
    expect(definitionsOf(`${HELPERS}\ntype Subject = ${type};`).Subject).toEqual(expected);
  });

  it("overrides inherited members, and merges the declarations of one name", () => {
    const { Ping } = definitionsOf(`
      interface Ping extends Base { method: "ping" }
      interface Base { method: string; id?: number }
      interface Ping { params: { a: string } }
      interface Ping { params: { b?: number } }`);
    const params = object({ a: text, b: number }, "a");
    expect(Ping).toEqual(object({ method: tag("ping"), id: number, params }, "method", "params"));
  });

  it("reads comments and tags", () => {
    const { Query } = definitionsOf(`
      /** A search. See {@link Other}.\r\n * @deprecated Use Find. */
      interface Query {
        /**
         * How many.
         * @minimum 1
         * @TJS-type integer
         * @default 10
         */
        limit?: number;
        /** @format uri @nullable */
        link?: string;
        cursor?: string; // Where to go on.
      }`);
    expect(Query).toEqual({
      ...object({
        limit: { type: "integer", minimum: 1, default: 10, description: "How many." },
        link: { anyOf: [{ ...text, format: "uri" }, { type: "null" }] },
        cursor: { ...text, description: "Where to go on." },
      }),
      description: "A search. See {@link Other}.",
      deprecated: true,
    });
  });

  it("steps over code, and the brackets and quotes in it", () => {
    const code = `function f(a: { b: 1 }) { type Local = 1; return /['{]/.test(\`}\${"{"}\`) }
      class Client { type = 1 }
      await run({ type: "x" });
      type After = string`;
    expect(definitionsOf(code)).toEqual({ After: text });
  });

  it("keeps a field called __proto__", () => {
    const { A } = definitionsOf("interface A { __proto__: string }");
    expect(Object.keys((A as JsonObject).properties as JsonObject)).toEqual(["__proto__"]);
  });
});

it("gives the model its messages and settings", () => {
  const { messages, settings } = readSchema(
    file(`import type { JSONRPCRequest } from "@modelcontextprotocol/core";
      export type ListRequest = JSONRPCRequest & { method: "labels/list" };
      export interface ListResult { labels: string[] }
      export interface ServerSettings { limit?: number }`),
  );
  expect(messages.get("labels/list")?.result?.name).toBe("ListResult");
  expect(settings.map(({ peer }) => peer)).toEqual(["server"]);
});

describe("imports", () => {
  const entry = `import type { Id as Key } from "./id.js"; export * from "./more";
    export interface Label { id: Key }`;
  const others = (id) => ({
    "id.ts": `export * from "./schema.js";\nexport type Id = ${id};\nexport type Unused = 1;`,
    "more.ts": "export interface More {}",
  });

  it("reads what is used or passed on", () => {
    expect(Object.keys(definitionsOf(entry, others("string")))).toEqual(["Label", "More", "Id"]);
  });

  it("points into the file that changed", () => {
    const [old, now] = [file(entry, others("string")), file(entry, others("number"))];
    expect(diffSchemaSources(old, now).findings).toMatchObject([
      { rule: "type-changed", file: "id.ts", line: 2, column: 13 },
    ]);
  });

  it("says which import is not followed, and warns if a name comes from elsewhere", () => {
    const code = (path) =>
      `import type { Owner } from "${path}";\nimport type { Unused } from "other"; type A = Owner;`;
    const note = {
      rule: "schema-fault",
      line: 1,
      message: expect.stringMatching(/`@\/a`.*`Owner`/),
    };
    expect(findingsOf(code("@/a"), code("@/a"))).toMatchObject([{ ...note, severity: "info" }]);
    expect(findingsOf(code("@/b"), code("@/a"))).toMatchObject([
      { rule: "schema-edited" },
      { ...note, severity: "warning" },
    ]);
  });

  it("says so between editions too, although no file that it reads has changed", async () => {
    const schema = file(entry, {
      "id.ts": "export type Id = 1;",
      "more.ts": `export * from "@/more";`,
    });
    const edition = () => new Extension({ schema }, { identifier: "com.example/tags" });
    const { findings } = await compareEditions(edition(), edition());
    expect(findings.map(({ message }) => message.text)).toEqual([expect.stringMatching("@/more")]);
  });

  it("says which file is missing", () => {
    const messages = loadTypeScript(file(entry)).faults.map(({ message }) => message.text);
    expect(messages.join()).toMatch(/`.\/more` was not found.*`.\/id.js` was not found/);
  });
});

describe("what is known only as text", () => {
  it("equals itself, however it is laid out", () => {
    const old = "interface A extends Result { tool: Tool; pick: B extends 'x' ? 1 : 2 }";
    const now = `interface A extends Result {\n tool: Tool\n pick: B extends "x"\n ? 1\n : 2\n note?: string }`;
    expect(errorsOf(old, now)).toEqual([]);
  });

  it.each([
    ["interface A { tool: % }", "Tool", "Prompt"],
    ["interface A { tool: % }", "Tool", "unknown"],
    ["interface A extends % { id: string }", "Request", "Notification"],
    ["type A = Omit<Tool, '%'>", "name", "title"],
    ["type A = Wrapped<{ id: % }>", "string", "number"],
    ["type A = B extends string ? % : 0", "1", "2"],
    ["type If<T> = T extends 1 ? 1 : 0; type A = If<%>", "1", "2"],
    [
      "const Id = z.%(); const S = z.object({ id: Id }); type A = z.infer<typeof S>",
      "string",
      "number",
    ],
    ["const a = 1, b = %; type A = typeof b", "1", "2"],
    ["let a, b = %; type A = typeof b", "1", "'x'"],
    ["const a = f(1, 2), b = z.%(); type A = z.infer<typeof b>", "string", "number"],
    ["const { a } = { a: % }; type A = typeof a", "1", "'x'"],
    ["const all = { a: % }; const { a: b = 0, ...rest } = all; type A = typeof b", "1", "'x'"],
    ["export const n = 1, [, { a }] = load(%); type A = keyof typeof a", "1", "2"],
    ["interface A { run(id: %): void }", "string", "number"],
    ["interface A { /** @minimum % */ id: number }", "one", "two"],
    ["type A = %", "Tool", "NonNullable<Tool>"],
    ["enum A { Both = % }", "1 | 2", "1 & 2"],
    ["interface B { b: C } interface C { %: 1 } type A = Deep<B>", "c?", "c?: 1; d?"],
    ["interface B { %: 1 } type If<T> = T extends 1 ? 1 : T; type A = If<B>", "c?", "c?: 1; d?"],
    ["type A = B | %; type B = A", "string", "number"],
  ])("fails on a change in %s", (code, old, now) => {
    expect(errorsOf(code.replace("%", old), code.replace("%", now))).not.toEqual([]);
  });

  it("is part of a finding's digest", () => {
    const change = (name) => errorsOf("type A = Tool", `type A = ${name}`)[0].change;
    expect(change("Prompt")).not.toBe(change("Resource"));
  });

  it("is listed with its place", () => {
    const { unread, undeclared } = loadTypeScript(
      file("interface A {\n  a: string or number;\n  b: Tool;\n}\n/* open\ntype B = 1"),
    );
    expect(unread).toMatchObject([
      { line: 2, column: 6, text: "string or number" },
      { line: 5, column: 1 },
    ]);
    expect(undeclared).toEqual([{ file: "schema.ts", line: 3, column: 6, text: "Tool" }]);
  });
});

it("judges exported constants that no type uses", () => {
  const code = (gone, version) =>
    `export const GONE = ${gone}; export const V = ${version}; type A = 1;`;
  expect(findingsOf(code(-31001, 1), code(-31002, 2))).toMatchObject([
    { rule: "constant-changed", severity: "error", column: 14 },
    { rule: "constant-changed", severity: "warning" },
  ]);
});

it.each([
  ["Low, High", "High, Low", ["constant-changed"]],
  ["Low = 'l', High = 'h'", "Low = 'h', High = 'l'", ["constant-changed"]],
  ["None = FIRST, Low, High", "None = FIRST, High, Low", ["constant-changed"]],
  ["Low, High", "High = 1, Low = 0", []],
  ["Low, High", "Least, High", []],
])("judges an enum that goes from %s to %s", (old, now, rules) => {
  const errors = errorsOf(`enum Level { ${old} }`, `enum Level { ${now} }`);
  expect(errors.map(({ rule }) => rule)).toEqual(rules);
});

it("finds `undefined` behind an alias that refers back to the type", () => {
  const code = (rest) => `interface A { next: Next } type Next = Partial<A> | null ${rest}`;
  expect(errorsOf(code("| undefined"), code(""))).toMatchObject([{ rule: "required-added" }]);
});

it("refuses to compare files that declare no type", () => {
  const code = "export const Label = z.string();";
  expect(() => findingsOf(code, code)).toThrow(/Nothing was compared: schema.ts/);
});

describe("limits", () => {
  const chain = (first, next, length) =>
    [first, ...Array.from({ length }, (_, at) => next(at + 1, at))].join("\n");

  it.each([
    ["nesting", `type A = ${"{ a: ".repeat(5000)}`],
    ["array suffixes", `type A = string${"[]".repeat(5000)}`],
    ["open brackets", `interface A {\n${"a: [{]\n".repeat(60)}`],
    ["doubled objects", chain("type T0<X> = X", (n, m) => `type T${n}<X> = T${m}<[X, X]>`, 60)],
    ["doubled text", chain("type T0 = 'a'", (n, m) => `type T${n} = \`\${T${m}}\${T${m}}\``, 60)],
  ])("refuses %s, and says where", (_, code) => {
    expect(() => definitionsOf(code)).toThrow(/^schema\.ts:\d+:\d+: /);
  });

  it("reads or refuses any run of tokens", () => {
    const pieces =
      `interface type enum const import extends keyof typeof in A B A B Partial Record Omit string
      { } { } [ ] ( ) < > = = : : ; , | & ? . ... => "a" 1 \` ' /* // * -`.split(/\s+/);
    const soup = fc.array(fc.constantFrom(...pieces, "\n"), { maxLength: 40, size: "max" });
    const start = fc.constantFrom("type A =", "interface A {", "type B = A; interface A extends");
    const property = fc.property(start, soup, (first, rest) => {
      try {
        const { faults } = loadTypeScript(file(`${first} ${rest.join(" ")}`));
        expect(faults.filter(({ kind }) => kind !== "irregular")).toEqual([]);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

it("a base that is imported from MCP is an open object while the type keeps it", () => {
  const ack = (type) =>
    `import type { Notification, Result } from "sdk"; export type Ack = ${type};`;
  const rules = (type) => findingsOf(ack("Result"), ack(type)).map(({ rule }) => rule);
  expect(rules("Result & { note?: string }")).toEqual([
    "schema-edited",
    "schema-added",
    "schema-fault",
  ]);
  expect(rules("Result & { note: string }")).toEqual([
    "schema-edited",
    "required-added",
    "schema-fault",
  ]);
  expect(rules("Notification")).toEqual(["unproven", "schema-fault"]);
});

it("cannot prove an unreadable type equal once a type in it has lost `undefined`", () => {
  const spell = (input) => `type Input = ${input}; type Root = { field: Unknown<Input> };`;
  const rules = errorsOf(spell("string | undefined"), spell("string")).map(({ rule }) => rule);
  expect(rules).toContain("unproven");
});

it("knows what `Exclude` does to `undefined` beside a type that cannot be read", () => {
  const requiredWith = (excluded) =>
    definitionsOf(`type Root = { field: Exclude<Unknown | undefined, ${excluded}> };`).Root
      .required;
  expect(requiredWith("number")).toBeUndefined();
  expect(requiredWith("undefined")).toEqual(["field"]);
});
