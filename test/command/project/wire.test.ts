import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { Edits } from "../../../src/base/edits.js";
import { planFeatures } from "../../../src/commands/add/add.js";
import { readAddition } from "../../../src/commands/add/kinds/index.js";
import { drawSequence } from "../../../src/emit/documents/spec/diagram.js";
import { showFeature } from "../../../src/emit/feature-examples.js";
import { Extension } from "../../../src/extension/extension.js";
import { listFeatures } from "../../../src/extension/features.js";
import { readSchema } from "../../../src/extension/schema.js";
import { projectWithRegions, requireWorkspace } from "../../../src/project/project.js";
import { readDraft } from "../../../src/project/read-extension.js";
import { createProject, readJson, readText } from "../../support/created.js";
import { oldProject } from "../../support/stored.js";
import {
  CHECKS,
  changesNothing,
  editFile,
  editJson,
  ID,
  passes,
  releasedProject,
  SCHEMA,
  SEP,
  SPEC,
  TYPES,
} from "./support.js";

describe("after adding _meta entries, errors and fields", () => {
  let root: string;
  beforeAll(async () => {
    root = await releasedProject();
    for (const line of [
      "meta trace --on tools/call,tools/list --in request --field traceId:string:required",
      "meta span --on tools/call --in request --type enum=a,b --ignore-invalid",
      "error full --code 4001 --field size:integer:required",
      "method find --wire shelves/find --field room:string:required --field result.names:string[]",
    ]) {
      await passes(root, "add", ...line.split(" "));
    }
  });

  it("the schema declares them", () => {
    expect(readJson(root, SCHEMA).$defs).toMatchObject({
      TraceRequestMeta: {
        "x-mcp-meta": { key: ID, on: ["tools/call", "tools/list"], in: "request" },
        required: ["traceId"],
      },
      SpanRequestMeta: {
        "x-mcp-meta": { key: `${ID}.span`, ignoreInvalid: true },
        enum: ["a", "b"],
      },
      FullError: { "x-mcp-error": { code: 4001, message: "Full" } },
      FindRequest: {
        properties: { method: { const: "shelves/find" } },
        required: ["method", "params"],
      },
      FindResult: { properties: { names: { type: "array" } } },
    });
    expect(readText(root, SPEC)).toContain(
      "invalid `SpanRequestMeta` value **MUST** handle the request",
    );
    expect(readText(root, CHECKS)).toMatch(
      /generic: ignores-invalid-meta\n +about: "SpanRequestMeta"\n/,
    );
  });

  it.each([
    ["meta a --on tools/call", "--in request"],
    ["meta a --on subscriptions/listen --in request", "before any extension sees it"],
    ["meta a --on initialize --in request", "Use a setting"],
    ["meta a --on notifications/progress --in result", "has no result"],
    ["meta a --on roots/list --in result", "takes no declared entry"],
    ["meta a --on roots/list,tools/call --in request", "an entry each"],
    ["meta a --on sampling/createMessage --in request", "have no `_meta`"],
    ["meta a --on tasks/get --in result", "`onTask`"],
    ["meta a --on ping --in result --ignore-invalid", "for a client's requests"],
    ["meta a --on tool/call --in request", "not a core request"],
    [`meta a --on tools/list --in request --wire ${ID}`, "TraceRequestMeta already describes"],
    ["meta a --on ping --in request --wire io.modelcontextprotocol/a", "reserves the prefix"],
    ["error a --code -32002", "does not send it"],
    ["error a --code -32602", "--shared-code"],
    ["error a --code 4001", "FullError already has"],
    ["error a --code 1.5", "integer"],
    ["method tools/list", "add meta NAME --on tools/list"],
    ["method a --wire tools/call", "is a core method"],
    ["method a --field b", "is not NAME:TYPE"],
    ["method a --field b:string --field b:integer", "appears twice"],
    ["method a --type string", "params and results are objects"],
    ["method a --field b:string --field b.c:string", "disagree on `b`"],
    ["method a --field b.__proto__:string", "every JavaScript object"],
    ["method a --required", "applies only to a setting"],
    ["setting a --type {type}", "is not JSON"],
    ["setting a --type Missing", "is unknown"],
    ["setting a --type integer --example many", '--example "many" does not fit'],
    ["notification a --field result.b:string", "Only a method"],
  ])("add %s is refused", async (line, reason) => {
    expect(await changesNothing(root, 2, "add", ...line.split(" "))).toContain(reason);
  });

  it("lint and check pass, until an example is wrong", async () => {
    const { findings } = JSON.parse(await passes(root, "lint", "--format", "json"));
    expect(findings.filter(({ file }) => file !== SEP)).toEqual([]);
    await passes(root, "check");

    editFile(root, SPEC, '"traceId": "example"', '"traceId": 1');
    editFile(root, SPEC, '"size": 3', '"size": "big"');
    const output = await changesNothing(root, 1, "lint");
    expect(output).toContain("does not fit `TraceRequestMeta`");
    expect(output).toContain("does not fit `FullError`");
  });
});

it("a required setting reaches every declaration of its side", async () => {
  const root = await createProject();
  for (const line of [
    "setting version --required --example 0.1",
    "setting rooms --required --side server --field [].id:string:required",
  ]) {
    await passes(root, "add", ...line.split(" "));
  }
  expect(readJson(root, SCHEMA).$defs.ClientSettings.required).toEqual(["version"]);
  expect(readText(root, "src/client.ts")).toContain('options.settings ?? { version: "0.1" }');
  expect(readText(root, "src/server.ts")).toContain(
    "?? { rooms: EXAMPLES.serverSettings.rooms, limit",
  );
  expect(readText(root, "src/generated/examples.ts")).toMatch(
    /clientSettings = \{ version: "0.1" \}.*\n.*serverSettings = \{[^;]*rooms: /,
  );
  const declarations = readText(root, CHECKS).match(/declare: \{.*/g);
  expect(declarations.filter((line) => !/version"?: ?"0.1"/.test(line))).toEqual([]);
  const { findings } = JSON.parse(await passes(root, "lint", "--format", "json"));
  expect(findings.filter(({ file }) => file !== SEP)).toEqual([]);
});

it("a type can be nested, a definition or a JSON Schema", () => {
  const schema = { name: "schema.json", text: '{ "definitions": { "Room": {} } }' };
  const field = ["a:object[]:required", "a[].b.c:Room[]:required", 'a[].d:{"pattern":"^a:"}'];
  const addition = readAddition(
    { kind: "method", name: "find", field, result: "Room" },
    new Extension({ schema }, { identifier: ID }),
  );
  const { definitions } = JSON.parse(addition.extendSchema(schema.text));
  const room = { $ref: "#/definitions/Room" };
  const b = { type: "object", properties: { c: { type: "array", items: room } }, required: ["c"] };
  const items = { type: "object", properties: { b, d: { pattern: "^a:" } } };
  expect(definitions.FindRequest.properties.params).toEqual({
    type: "object",
    properties: { a: { type: "array", items } },
    required: ["a"],
  });
  expect(definitions.FindResult).toMatchObject(room);
});

it("--undeclared writes the exception into the fallback, and passes check", async () => {
  const root = await releasedProject();
  await passes(root, "add", "method", "find", "--undeclared");
  await passes(root, "add", ..."meta old --on tools/list --in result --undeclared".split(" "));
  expect(readText(root, SPEC)).toMatch(
    /## Fallback[^#]*As an exception, a server .*find` \*\*MUST\*\* answer it whether[^#]* read `OldResultMeta` values whether/,
  );
  expect(readText(root, CHECKS)).toMatch(/id: answer-undeclared-find\n(.*\n){4} +- declare: false/);
  expect(readText(root, TYPES).match(/undeclared: true/g)).toHaveLength(4);
  await passes(root, "check");
});

it("add takes a reserved code that peers already use, and lint judges it", async () => {
  const root = await createProject("--template=blank");
  const flags = ["--code", "-32001", "--wire", "URL timed out", "--field", "payload:any"];
  expect(await passes(root, "add", "error", "timeout", ...flags)).toContain("error-code-range");
  expect(readJson(root, SCHEMA).$defs.TimeoutError).toMatchObject({
    "x-mcp-error": { code: -32001, message: "URL timed out" },
    properties: { payload: {} },
  });
  expect(await changesNothing(root, 1, "lint")).toContain("error-code-range");
});

it("lint holds the examples of a server's own messages to their _meta entries", async () => {
  const root = await createProject("--template=blank");
  for (const line of [
    "view --on elicitation/create --in request --field uri:string",
    "level --on logging/setLevel,tools/list --in request",
    "scope --on notifications/tools/list_changed --field room:string",
  ]) {
    await passes(root, "add", "meta", ...line.split(" "));
  }
  expect(readText(root, SPEC)).toContain("Server->>Client: elicitation/create with View");
  const { findings } = JSON.parse(await passes(root, "lint", "--format", "json"));
  expect(findings.filter(({ rule }) => rule !== "placeholder")).toEqual([]);
  editFile(root, SPEC, '"uri": "example"', '"uri": 1');
  editFile(root, SPEC, '"room": "example"', '"room": 1');
  const output = await changesNothing(root, 1, "lint");
  expect(output).toContain("does not fit `ViewRequestMeta`");
  expect(output).toContain("does not fit `ScopeNotificationMeta`");
});

describe("a schema", () => {
  let root: string;
  let original: string;
  beforeAll(async () => {
    root = await createProject();
    original = readText(root, SCHEMA);
  });
  function define(definitions) {
    writeFileSync(join(root, SCHEMA), original);
    editJson(root, SCHEMA, ({ $defs }) => {
      Object.assign($defs, definitions);
    });
  }
  const listRequest = { properties: { method: { const: "tools/list" } } };

  it.each([
    [{ ListRequest: listRequest }, "declares the core method `tools/list`"],
    [{ A: { "x-mcp-meta": { on: "tools/call", in: "request" } } }, "`on` must be a list"],
    [{ A: { "x-mcp-undeclared": true } }, "has no effect"],
    [{ A: { "x-mcp-error": { code: "1", message: "A" } } }, "`code` must be an integer"],
  ])("with %j is refused by generate and lint", async (definitions, reason) => {
    define(definitions);
    expect(await changesNothing(root, 2, "generate")).toContain(reason);
    expect(await changesNothing(root, 1, "lint")).toContain(reason);
  });

  it.each([{ $ref: "https://example.com/room.json" }, { pattern: "(?i)room" }])(
    "with %j, which no handler could validate, is refused by generate",
    async (room) => {
      define({ ClientSettings: { properties: { room } } });
      expect(await changesNothing(root, 2, "generate")).toContain("could not validate");
    },
  );

  it("may embed a core request, refer to another file and have conditional fields", async () => {
    writeFileSync(join(root, "schema/draft/common.json"), '{ "maxLength": 4321 }');
    define({
      ListRequest: listRequest,
      Source: {
        type: "object",
        properties: { request: { $ref: "#/$defs/ListRequest" }, room: { $ref: "common.json" } },
        dependentSchemas: { room: { properties: { floor: { type: "integer" } } } },
        ...JSON.parse('{ "if": { "required": ["room"] }, "then": { "required": ["mountPoint"] } }'),
      },
    });
    await passes(root, "generate");
    const types = readText(root, TYPES);
    for (const part of ["maxLength: 4321", "floor?: number", "mountPoint?:"])
      expect(types).toContain(part);
    expect(types).not.toContain('request: "ListRequest"');
  });
});

it("implements every feature of a schema that exists already", async () => {
  const root = await createProject();
  const edits = new Edits(root);
  const schema = readJson(root, SCHEMA);
  const params = {
    properties: { shelf: { type: "string", examples: ["B2"] } },
    required: ["shelf"],
  };
  const definitions = {
    FindRequest: {
      properties: { method: { const: "shelves/find" }, params },
      required: ["params"],
    },
    FindResult: { properties: { count: { type: "integer", minimum: 7 } }, required: ["count"] },
    GoneError: { "x-mcp-error": { code: 410, message: "Gone" } },
  };
  edits.write(SCHEMA, JSON.stringify({ $defs: { ...schema.$defs, ...definitions } }));
  const project = projectWithRegions(requireWorkspace(root));
  const draft = readDraft(project, edits);
  const features = listFeatures(draft.schema)
    .filter(({ definition }) => definition.name in definitions)
    .map((feature) => showFeature(draft, feature));
  await planFeatures(project, features, edits);
  expect(edits.read("src/server.ts")).toContain("find: (_params, _call) => EXAMPLES.methods.find");
  expect(edits.read("src/generated/examples.ts")).toContain("result: { count: 7 }");
  expect(edits.read("src/generated/examples.ts")).toContain('params: { shelf: "B2" }');
  expect(edits.read("test/find-method.test.ts")).toContain("= EXAMPLES.methods.find;");
  expect(edits.read(SPEC)).toMatch(/Client->>Server: shelves\/find.*"shelf": "B2".*"code": 410/s);
});

it("draws each message, with the author's words as text", () => {
  const $defs = {
    TraceMeta: { "x-mcp-meta": { on: ["tools/list"], in: "request" } },
    FullError: { "x-mcp-error": { code: 1, message: "a;b\n```<i>#1" } },
    LowNotification: { properties: { method: { const: "notifications/x/low" } } },
  };
  const lines = drawSequence(readSchema({ name: "", text: JSON.stringify({ $defs }) }));
  expect(lines.map((line) => line.trim())).toEqual(
    expect.arrayContaining([
      "Client->>Server: tools/list with TraceMeta in _meta",
      "Server--)Client: notifications/x/low",
      "Server-->>Client: error 1 (a#59;b#10;#96;#96;#96;#60;i#62;#35;1)",
    ]),
  );
});

it("a spec of 0.1.0 denies having errors only until it gets one", async () => {
  const root = oldProject();
  const DENIAL = "no error codes of its own";
  await passes(root, "upgrade", "--no-install");
  await passes(root, "add", "method", "shelve");
  expect(readText(root, SPEC)).toContain(DENIAL);
  await passes(root, "add", "error", "full", "--code=4001");
  expect(readText(root, SPEC)).not.toContain(DENIAL);
  expect(readText(root, "seps/0000-rate-hints.md")).not.toContain(DENIAL);
});
