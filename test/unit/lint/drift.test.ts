import { describe, expect, it } from "vitest";
import { readSchema } from "../../../src/extension/schema.js";
import { applyBaseline, baselineOf } from "../../../src/lint/baseline.js";
import { checkSpec } from "../../../src/lint/check.js";
import { checkGenerated } from "../../../src/lint/drift/generated.js";

const fence = (code, language = "typescript") => `\`\`\`${language}\n${code}\n\`\`\`\n`;
const said = (findings) => findings.map(({ severity, message }) => `${severity} ${message.text}`);
const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const [STRING, NUMBER] = [{ type: "string" }, { type: "number" }];

function lint(rule, text, source) {
  const schema = source && readSchema({ name: "schema.ts", text: source });
  return checkSpec(`# Tags\n\n${text}`, { schema })
    .map(({ finding }) => finding)
    .filter((finding) => finding.rule === rule);
}
const drift = (code, source) => lint("declaration-drift", fence(code), source);

function stale(source, $defs) {
  const { graph } = readSchema({ name: "schema.json", text: JSON.stringify({ $defs }) });
  return checkGenerated({ name: "schema.ts", text: source }, graph).findings;
}

describe("a spec's blocks", () => {
  const TAG = 'interface Tag { name: string; kind?: "a" | "b" }';

  it.each([
    ['name: string; kind?: "a" | "b"; size?: number', /`Tag.size` is in the spec, .*"size":"a"/],
    ["name: string", /`Tag.kind` is in `schema.ts`, but not in the spec/],
    ['name?: string; kind?: "a" | "b"', /`Tag.name` is required in `schema.ts`.* accepts `{}`/],
    ['name: string; kind?: "a"', /`Tag.kind` can be `"b"` in `schema.ts`/],
    ['name: string | null; kind?: "a" | "b"', /`Tag.name` can be `null` in the spec/],
    ['name: string; kind?: "a" | "b"; [key: string]: string', /`Tag.\*` can be /],
  ])("differ with { %s }", (members, message) => {
    expect(said(drift(`interface Tag { ${members} }`, TAG))).toEqual([
      expect.stringMatching(message),
    ]);
  });

  it("report an inherited member once, on its line", () => {
    const heir = "interface Big extends Tag { size: number }\n";
    const found = drift(`${heir}interface Tag {\n  color?: string;\n}`, `${heir}interface Tag {}`);
    expect(found).toMatchObject([{ line: 6, message: { subject: ["Tag.color", "0"] } }]);
  });

  it("need not repeat tags, aliases or the members of MCP's base types", () => {
    const source = `type Name = string;
      interface GetRequest { jsonrpc: "2.0"; id: number; method: "tags/get"; params: {
        /** @maxLength 5 */ name: Name;
        /** @TJS-type integer */ size: number } }`;
    const code =
      'interface Get extends Request { method: "tags/get"; params: { name: string; size: number } }';
    expect(drift(code, source)).toEqual([]);
  });

  it("are held only for what an excerpt shows", () => {
    expect(drift("interface Tag {\n  name: string;\n  // ...\n}", TAG)).toEqual([]);
    expect(drift("interface Tag { name: string; color: string; ... }", TAG)).toHaveLength(1);
    expect(
      drift("interface Tag {\n  /** If omitted, none. */\n  name: string;\n}", TAG),
    ).toHaveLength(1);
  });

  it("are compared alternative by alternative", () => {
    const [a, b] = ['{ type: "a"; x: string }', '{ type: "b"; y: string }'];
    const source = `type Event = ${a} | ${b}`;
    expect(drift(`type Event = ${b} | ${a}`, source)).toEqual([]);
    expect(said(drift(`type Event = ${a}`, source))).toEqual([
      expect.stringContaining('`{ type: "b" }`'),
    ]);
    expect(
      drift('type Event = { type: "a"; y: string } | { type: "b"; x: string }', source),
    ).toHaveLength(4);
  });

  it("list what cannot be compared", () => {
    const found = drift(
      "interface Tag { name: Unknown }\ninterface Own {}",
      "interface Tag { name: string }",
    );
    expect(said(found)).toEqual([expect.stringMatching(/^info .*: `Own`, `Tag.name`\.$/)]);
  });

  it("know MCP's own types", () => {
    const result = (base, type) => `interface GetResult extends ${base} { item: ${type} }`;
    const source = result("CacheableResult", "Tool");
    expect(drift(source, source)).toEqual([]);
    expect(
      drift(result("Result", "Prompt"), source)
        .map(({ message }) => message.subject[0])
        .sort(),
    ).toEqual(["GetResult.cacheScope", "GetResult.item", "GetResult.ttlMs"]);
  });

  it("may be JSON Schema", () => {
    const schema = {
      title: "Tag",
      ...object({ name: STRING, kind: { enum: ["a"] } }, { required: ["name"] }),
    };
    expect(said(lint("declaration-drift", fence(JSON.stringify(schema), "json"), TAG))).toEqual([
      expect.stringContaining('`Tag.kind` can be `"b"`'),
    ]);
  });

  it("fail on a new drift beside one in the baseline", () => {
    const withKinds = (kinds) => drift(`interface Tag { name: string; kind?: ${kinds} }`, TAG);
    const baseline = baselineOf(withKinds('"a" | "b" | "c"'));
    expect(applyBaseline(withKinds('"c" | "b" | "a"'), baseline).findings).toEqual([]);
    expect(said(applyBaseline(withKinds('"a" | "b" | "c" | "d"'), baseline).findings)).toEqual([
      expect.stringContaining('`"d"`'),
    ]);
  });
});

describe("generated JSON", () => {
  const SOURCE = `/** A tag. */
    export interface Tag {
      /** Its name.
       * @maxLength 9 */
      name: string;
      /** Its page.
       * @format uri */
      page?: string;
      size?: number; // a remark
      owner?: Owner;
    }
    interface Owner { id?: string }`;
  const JSON_DEFINITIONS = {
    Tag: object(
      {
        name: { ...STRING, description: "Its\nname.", maxLength: 9 },
        page: { ...STRING, description: "Its page.", format: "uri" },
        size: { type: "integer" },
        owner: object({ id: STRING }, { additionalProperties: false }),
      },
      { description: "A tag.", required: ["name"], additionalProperties: false },
    ),
  };

  it("may close objects, inline types and make numbers whole", () => {
    expect(stale(SOURCE, JSON_DEFINITIONS)).toEqual([]);
  });

  it.each([
    ["Its name.", "Its label.", "The description of `Tag.name`"],
    ["/** A tag. */", "", "The description of `Tag`"],
    ["size?", "/** How big. */ size?", "The description of `Tag.size`"],
    ["@maxLength 9", "@maxLength 2", '`Tag.name` can be `"aaa"` in `schema.json`'],
    ["@format uri", "@format email", "The `format` of `Tag.page`"],
    ["id?: string", "id?: string; age?: number", "`Tag.owner.age` is in `schema.ts`"],
    [
      "interface Owner",
      "export type Extra = 1;\ninterface Owner",
      "`Extra` is defined in `schema.ts`",
    ],
  ])("is stale once %s is %s", (before, after, message) => {
    const found = stale(SOURCE.replace(before, after), JSON_DEFINITIONS);
    expect(found).toMatchObject([{ severity: "error", file: "schema.ts" }]);
    expect(found[0].message.text).toContain(message);
  });

  it("is stale with a definition that the source has lost", () => {
    expect(stale(SOURCE, { ...JSON_DEFINITIONS, Gone: STRING })).toMatchObject([
      { file: "schema.json" },
    ]);
  });

  it("is held to the source's numbers where Zod wrote it, and needs no comments", () => {
    const size = { type: "integer", maximum: Number.MAX_SAFE_INTEGER };
    const source = (tag) => `export interface Tag { /** Big. ${tag} */ size?: number }`;
    expect(stale(source("@format int"), { Tag: object({ size }) })).toEqual([]);
    expect(stale(source(""), { Tag: object({ size }) })).toHaveLength(1);
  });

  it("may close each part of an intersection, and repeat an overridden member's comment", () => {
    const source = `export interface A { /** The code. */ code?: number }
      export interface B extends A { code?: 1 }
      export type C = A & { [key: string]: unknown };`;
    const withCode = (code) =>
      object({ code: { ...code, description: "The code." } }, { additionalProperties: false });
    const C = { allOf: [withCode(NUMBER), { type: "object", additionalProperties: {} }] };
    expect(stale(source, { A: withCode(NUMBER), B: withCode({ const: 1 }), C })).toEqual([]);
  });

  it("gets a warning for a `null` if it has none anywhere", () => {
    const source = "export type A = number | null; export type B = string | null";
    const severities = (B) => stale(source, { A: NUMBER, B }).map(({ severity }) => severity);
    expect(severities(STRING)).toEqual(["warning", "warning"]);
    expect(severities({ type: ["string", "null"] })).toEqual(["error"]);
  });
});

describe("an example of a CacheableResult", () => {
  const TYPES = `interface GetRequest extends JSONRPCRequest { method: "tags/get" }
    interface GetResult extends CacheableResult { text: string }`;
  const exchange = (members) =>
    [{ method: "tags/get" }, { result: { resultType: "complete", text: "a", ...members } }]
      .map((message) => fence(JSON.stringify({ jsonrpc: "2.0", id: 1, ...message }), "json"))
      .join("\n");

  it.each([
    ["a block", fence(TYPES), undefined],
    ["a schema.ts", "", TYPES],
  ])("needs its members where %s extends it", (_where, block, source) => {
    const found = (members) =>
      said(lint("example-invalid", `${block}\n${exchange(members)}`, source));
    expect(found({})).toEqual([expect.stringContaining("ttlMs")]);
    expect(found({ ttlMs: 0, cacheScope: "all" })).toEqual([expect.stringContaining("cacheScope")]);
    expect(found({ ttlMs: 0, cacheScope: "public" })).toEqual([]);
  });
});
