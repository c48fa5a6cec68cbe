import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { z } from "zod";
import { readJson, readText } from "../../support/created.js";
import { cli, repositoryRoot, tempFolder } from "../../support/run.js";
import { changesNothing, editJson, SCHEMA } from "../project/support.js";

const NAMED = ["--vendor", "com.example", "--name", "shelves"];

async function createFrom(files, flags = NAMED) {
  const cwd = tempFolder(files);
  const args = ["create", "p", "--from", Object.keys(files)[0], "--no-install", "--no-git"];
  const result = await cli([...args, "--tool-spec=*", ...flags], { cwd });
  return { ...result, root: join(cwd, "p") };
}

async function expectClean(root, ...commands) {
  for (const command of commands) {
    const { code, stdout, stderr } = await cli(command.split(" "), { cwd: root });
    expect(code, `${command}\n${stdout}${stderr}`).toBe(0);
  }
}

/** Connects the project's own handlers, and gives the client's. */
async function connect(root) {
  symlinkSync(join(repositoryRoot, "node_modules"), join(root, "node_modules"), "junction");
  const [{ createClientExtension }, { connectClient }, { serveInMemory }, server] =
    await Promise.all(
      [
        "src/client.ts",
        "src/generated/harness/client.ts",
        "src/generated/harness/example-server.ts",
        "examples/server.ts",
      ].map((path) => import(join(root, path))),
    );
  const extension = createClientExtension();
  await connectClient(serveInMemory(server.createServerFactory()), [extension]);
  return extension;
}

const definitionsOf = (root) => readJson(root, "schema/draft/schema.json").$defs;
const message = (method, params) => ({ properties: { method: { const: method }, params } });

test.each([
  ["zod", "listShelves", { room: "attic" }, "shelves"],
  ["pydantic", "listShelves", { room: "attic" }, "shelves"],
  ["ts-json-schema-generator", "take", { id: "a" }, "taken"],
])("a schema from %s is kept, and its handlers answer", async (style, key, params, field) => {
  const text = readText(import.meta.dirname, `from-fixtures/${style}.json`);
  const { root, stdout } = await createFrom({ "in.json": text });
  expect(stdout).toContain("Added to schema/draft/schema.json:");
  expect(readJson(root, "schema/draft/schema.json")).toMatchObject(JSON.parse(text));
  expect(readText(root, "specification/draft/shelves.md")).toContain("### `shelves/list`");
  expect(readText(root, "test/list-shelves-method.test.ts")).toContain("extension.listShelves(");
  await expectClean(root, "lint", "generate --check");
  expect(await (await connect(root))[key](params)).toHaveProperty(field);
});

test("messages and results are found in other files, and may declare what the SDK moves", async () => {
  const version = "io.modelcontextprotocol/protocolVersion";
  const params = {
    $ref: "../schema.json#/$defs/RequestParams",
    properties: { inputResponses: { type: "object" } },
    required: ["inputResponses"],
  };
  const result = { $ref: "../schema.json#/$defs/Count" };
  const { root, stdout } = await createFrom({
    "own/main.json": JSON.stringify({ oneOf: [{ $ref: "get.json#/$defs/GetRequest" }] }),
    "own/get.json": JSON.stringify({
      $defs: {
        GetRequest: message("shelves/get", params),
        GetResponse: { properties: { jsonrpc: { const: "2.0" }, result } },
      },
    }),
    "schema.json": JSON.stringify({
      $defs: {
        Count: {
          properties: { _meta: { type: "object" } },
          allOf: [{ properties: { count: { const: 7 } }, additionalProperties: false }],
        },
        RequestParams: {
          properties: { _meta: { properties: { [version]: {} }, required: [version] } },
          required: ["_meta"],
        },
      },
    }),
  });
  expect(stdout).toContain("references to ../schema.json now name other-schema.json");
  expect(definitionsOf(root).GetResult.$ref).toBe("get.json#/$defs/GetResponse/properties/result");
  await expectClean(root, "lint", "generate --check");
  expect(await (await connect(root)).get({ inputResponses: {} })).toMatchObject({ count: 7 });
});

test("an object at the root is the settings, and a required one gets a default", async () => {
  const settings = { properties: { limit: { type: "integer" } }, required: ["limit"] };
  const { root } = await createFrom({ "in.json": JSON.stringify(settings) });
  expect(readText(root, "src/server.ts")).toContain("options.settings ?? { limit: 3 }");
  expect(readText(root, "src/generated/examples.ts")).toContain("clientSettings = { limit: 3 }");
  expect(readText(root, "src/generated/types.ts")).toContain("limit: number");
});

test("in draft-07, settings that refer to another definition can get a member", async () => {
  const $schema = "http://json-schema.org/draft-07/schema#";
  const { root } = await createFrom({
    "in.json": JSON.stringify({ $schema, properties: { limit: {} } }),
  });
  await expectClean(root, "add setting extra");
  expect(readText(root, "src/generated/types.ts").match(/extra\?: string/g)).toHaveLength(1);

  editJson(root, SCHEMA, ({ $defs }) => Object.assign($defs, { ServerSettings: { $ref: "#" } }));
  const output = await changesNothing(root, 2, "add", "setting", "more", "--side", "server");
  expect(output).toContain("draft-07 ignores");
});

test("the schema's names stay text in code and Markdown", async () => {
  const { root, stderr } = await createFrom(
    schemaWith({
      ClientSettings: { properties: { 'a"b`c\nd': { type: "integer" } } },
      "3dRequest": message("x/`<b>|", { properties: { optional: { required: ["inner"] } } }),
    }),
  );
  expect(stderr).toBe("");
  expect(readText(root, "src/client.ts")).toContain('give ``a"b`c d`` a default');
  expect(readText(root, "test/a-b-c-d-client-setting.test.ts")).toContain(
    'test("the server receives a\\"b`c\\nd"',
  );
  expect(readText(root, "test/3d-method.test.ts")).toContain('extension["3d"](');
  expect(readText(root, "README.md")).toMatch(/``x\/`<b>\\\|`` +\| `extension\["3d"\]\(\)`/);
  expect(readText(root, "specification/draft/shelves.md")).toContain("### ``x/`<b>|``");
});

test("TypeScript is translated, and what it does not declare is named with its line", async () => {
  const { root, stdout } = await createFrom({
    "schema.ts": `\nexport interface DustRequest extends Base { method: "shelves/dust" }\n`,
  });
  expect(stdout).toContain("schema.ts:2 Base");
  expect(definitionsOf(root).DustResult.type).toBe("object");
  expect(readText(root, "src/server.ts")).toContain("dust: (_params, _call)");
});

const schemaWith = ($defs) => ({ "in.json": JSON.stringify({ $defs }) });

test("a schema's message keeps its usual sender, which is named as assumed if in doubt", async () => {
  const described = (description, method) => ({ description, ...message(method) });
  const { root, stdout } = await createFrom(
    schemaWith({
      GetRequest: described("Sent from the client to the server.", "a/get"),
      StopRequest: described("Server-initiated jobs end with this.", "a/stop"),
      ClientRequest: { $ref: "#/$defs/StopRequest" },
      RestartServerRequest: described("Answers a server-to-client request.", "a/restart"),
      AskRequest: described("The server asks the client.", "a/ask"),
    }),
  );
  const checks = readText(root, "specification/draft/shelves.checks.yaml");
  expect(checks.match(/(?<=refuses-invalid-params\s+about: ").*(?=")/g)).toEqual([
    "a/get",
    "a/stop",
    "a/restart",
    "a/ask",
  ]);
  expect(stdout.match(/\S+(?=, sent by the client \(assumed)/g)).toEqual(["a/ask"]);
});

test("types that no message has are listed, and no comment makes a message", async () => {
  const { root, stdout } = await createFrom({
    "schema.ts": "/** For `boxes/list`. */\nexport interface ListParams { prefix?: string }\n",
  });
  expect(stdout).toContain("schema.ts:2 the type ListParams: it is in the schema, but no feature");
  expect(readText(root, "src/server.ts")).not.toContain("boxes/list");
});

test.each([
  [
    { AskRequest: message("a/ask"), ServerRequest: { $ref: "#/$defs/AskRequest" } },
    "server",
    "a/ask, sent by the server (it is in ServerRequest)",
  ],
  [{ ServerRequest: { oneOf: [message("a/ask")] } }, "server", "it is in ServerRequest"],
  [{ ClientNotification: message("notifications/a") }, "client", "notifications/a (client)"],
  [
    { AskRequest: { description: "Sent by the server to ask.", ...message("a/ask") } },
    "server",
    'the server ("Sent by the server")',
  ],
  [
    {
      AskRequest: { "x-mcp-sender": "server", description: "Client → Server", ...message("a/ask") },
    },
    "server",
    "only types for these requests of the server:\n  a/ask",
  ],
])("takes the sender that %j names", async (definitions, sender, note) => {
  const { root, stdout } = await createFrom(schemaWith(definitions));
  const stated = Object.values(definitionsOf(root)).flatMap((each) => each["x-mcp-sender"] ?? []);
  expect(stated).toEqual([sender]);
  expect(stdout).toContain(note);
  await expectClean(root, "generate --check", "lint");
});

const count = { type: "object", properties: { count: { type: "integer" } } };
const node = z.object({ id: z.string(), extra: z.json() });
const registry = z
  .registry()
  .add(node, { id: "Node" })
  .add(z.object({ method: z.literal("a/count"), params: node }), { id: "GetRequest" })
  .add(z.object({ count: z.int(), node }), { id: "GetResult" });

test.each([
  ["a zod registry", z.toJSONSchema(registry)],
  ["a zod registry with addresses", z.toJSONSchema(registry, { uri: (id) => `#/$defs/${id}` })],
  ["an index", { properties: { GetRequest: message("a/count"), GetResult: count } }],
  [
    "pydantic's two modes",
    {
      $defs: {
        "GetRequest-Input": message("a/count"),
        "GetRequest-Output": message("a/count"),
        "GetResult-Input": count,
        "GetResult-Output": count,
      },
    },
  ],
])("a request in %s keeps its name and its result", async (_style, schema) => {
  const { root, stderr } = await createFrom({ "in.json": JSON.stringify(schema) });
  expect(stderr).toBe("");
  expect(readText(root, "src/server.ts")).toContain(" get: (_params, _call) => EXAMPLES.");
  expect(readText(root, "src/generated/examples.ts")).toMatch(/\bcount: /);
});

test.each([
  [schemaWith({ ListRequest: message("tools/list") }), /in\.json:1:\d+: .*core method/],
  [{ "in.ts": 'import { z } from "zod";\nexport type A = z.infer<typeof a>;' }, /z\.toJSONSchema/],
  [schemaWith({ AskRequest: message("a/ask"), AskResult: { type: "array" } }), /is an object/],
  [schemaWith({ A: { $ref: "gone.json" } }), /in\.json:1:\d+: .*not found/],
  [schemaWith({ PayloadRequest: message("tasks/result") }), /core method of an earlier/],
  [schemaWith({ GoneError: { "x-mcp-error": { code: -32002, message: "Gone" } } }), /-32002 was/],
  [{ "in.json": '{ "name": "x" }' }, /defines no type/],
  [{ "in.yaml": "a: 1" }, /--from takes a JSON Schema/],
])("refuses %j, and writes nothing", async (files, reason) => {
  const { code, stderr, root } = await createFrom(files);
  expect([code, stderr, existsSync(root)]).toEqual([2, expect.stringMatching(reason), false]);
});

const fence = (language, text) => `\`\`\`${language}\n${text}\n\`\`\``;
const example = (members) => fence("json", JSON.stringify({ jsonrpc: "2.0", id: 1, ...members }));

const SPEC = [
  "# Shelves",
  "**Extension Identifier**: `org.example/shelving`",
  "## 1. Introduction",
  "Shelves hold things.",
  "## 2. Server Settings",
  "| Setting | Type | Required | Description |\n|-|-|-|-|\n| `rooms` | string[] | Yes | Where. |\n| `mood` | vibes | No | How. |",
  "## 3. Messages",
  fence("ts", 'interface DustRequest { method: "shelves/dust"; params: { cloth: Cloth } }'),
  fence("json", '{ "title": "DustResult", "type": "object", "properties": { "grams": {} } }'),
  "### `shelves/count`",
  "| Parameter | Type | Required |\n|-|-|-|\n| `room` | string | Yes |\n| `near` | Spot[] | No |",
  example({ method: "shelves/count", params: { room: "attic" } }),
  example({ result: { count: 2 } }),
  example({ method: "tools/call", params: { name: "a", _meta: { "org.example/room": "attic" } } }),
  example({ error: { code: 4100, message: "Shelf full", data: { free: 0 } } }),
  "### The `Spot` object",
  "| Field | Type |\n|-|-|\n| `row` | integer |",
  "### Errors",
  "| Field | Type |\n|-|-|\n| `free` | integer |",
  "## 4. Security",
  "Do not climb.\n",
].join("\n\n");

test("a spec is kept byte for byte, and gives the identifier, the schema and the SEP", async () => {
  const text = `\uFEFF${SPEC.replaceAll("\n", "\r\n")}`;
  const { root, stdout } = await createFrom({ "in.mdx": text }, []);
  expect(stdout).toContain("Created org.example/shelving");
  expect(stdout).toContain("in.mdx:13 the table of rooms, mood");
  expect(stdout).toContain("in.mdx:19 Cloth, which is not declared");
  expect(definitionsOf(root)).toMatchObject({
    DustResult: { properties: { grams: {} } },
    ShelvesCountRequest: { properties: { params: { properties: { room: { type: "string" } } } } },
    ShelvesCountResult: {
      $comment: expect.stringContaining("From the example at line"),
      properties: { count: { type: "number" } },
    },
    RoomRequestMeta: { "x-mcp-meta": { key: "org.example/room", on: ["tools/call"] } },
    ShelfFullError: { "x-mcp-error": { code: 4100 }, properties: { free: { type: "number" } } },
  });
  expect(JSON.stringify(definitionsOf(root))).not.toMatch(/rooms|near|Spot/);
  expect(readText(root, "seps/0000-shelving.md")).toMatch(
    /## Abstract[\s\S]*Shelves hold things[\s\S]*## Motivation[\s\S]*## Security Implications[\s\S]*Do not climb/,
  );
  await expectClean(root, "generate --check", "generate", "check");
  expect(readFileSync(join(root, "specification/draft/shelving.mdx"))).toEqual(Buffer.from(text));
  expect(existsSync(join(root, "specification/draft/shelving.md"))).toBe(false);
  expect(readText(root, ".gitattributes")).toContain("specification/** -text");
});

test("a spec's examples give the _meta entries of what a server sends", async () => {
  const methods = ["tools/call", "elicitation/create", "notifications/progress"];
  const params = { _meta: { "org.example/room": "attic" } };
  const text = ["# Shelves", ...methods.map((method) => example({ method, params }))].join("\n\n");
  const { root } = await createFrom({ "in.md": text });
  const entries = Object.values(definitionsOf(root)).flatMap((each) => each["x-mcp-meta"] ?? []);
  expect(entries).toMatchObject([
    { on: ["tools/call"], in: "request" },
    { on: ["elicitation/create"], in: "request" },
    { on: ["notifications/progress"], in: "notification" },
  ]);
  await expectClean(root, "generate --check");
});

test("an example in doubt does not change the type of an entry that another shows", async () => {
  const params = (value) => ({ name: "a", arguments: {}, _meta: { "org.example/room": value } });
  const text = [
    "# Shelves",
    example({ method: "tools/call", params: params("attic") }),
    fence("json", JSON.stringify({ params: params(3) })),
  ].join("\n\n");
  const { root, stdout } = await createFrom({ "in.md": text });
  expect(definitionsOf(root).RoomRequestMeta.type).toBe("string");
  expect(stdout).toContain("in.md:8 the key org.example/room");
});

test("a spec's JSON Schemas are taken whole, and a second declaration is named", async () => {
  const text = [
    "# Shelves",
    fence("ts", "export interface Item { id: number }"),
    fence("json", '{ "$defs": { "Item": { "type": "null" }, "Label": { "type": "string" } } }'),
    fence("json", '{ "$defs": { "Box": { "type": "object", "properties": { ... } } } }'),
  ].join("\n\n");
  const { root, stdout } = await createFrom({ "in.md": text });
  expect(definitionsOf(root)).toMatchObject({
    Item: { type: "object" },
    Label: { type: "string" },
  });
  expect(stdout).toContain("in.md:8 another declaration of Item");
  expect(stdout).toContain("in.md:12 a JSON Schema with parts left out");
});

test("the SEP takes the title, the sections and the links of a spec that is one", async () => {
  const text = [
    "# SEP-12: ISBN Shelves Extension",
    "## Specification",
    "It builds on [SEP-2133](./2133-extensions.md).",
    "### `shelves/ask`",
    "## Open Questions",
  ].join("\n\n");
  const { root } = await createFrom({ "in.md": text });
  const sep = readText(root, "seps/0000-shelves.md");
  expect(sep).toMatch(/^# SEP-0000: ISBN Shelves Extension\n/);
  expect(sep.match(/^#+ (Specification|`shelves\/ask`|Open Questions)$/gm)).toEqual([
    "## Specification",
    "### `shelves/ask`",
    "### Open Questions",
  ]);
  expect(sep).toContain("[SEP-2133](./2133-extensions.md)");
});

const [MIN, MAX] = ["-9223372036854775808", "9223372036854775807"];
const boundedType = (maximum = MAX) =>
  `export interface ClientSettings {\n  /**\n   * @minimum ${MIN}\n   * @maximum ${maximum}\n   */\n  offset?: number;\n}\n`;
const boundedSchema = `"type": "object", "properties": { "offset": { "type": "integer", "minimum": ${MIN}, "maximum": ${MAX} } }`;
const specWith = (language, code) => `# Shelves\n\n## Settings\n\n~~~${language}\n${code}\n~~~\n`;

test.each([
  ["TypeScript", { "schema.ts": boundedType() }],
  ["an imported file", { "schema.ts": 'export * from "./more.js";', "more.ts": boundedType() }],
  [
    "a registry of zod's",
    { "all.json": `{ "schemas": { "ClientSettings": { ${boundedSchema} } } }` },
  ],
  ["a spec's TypeScript", { "spec.md": specWith("ts", boundedType()) }],
  [
    "a spec's JSON Schema",
    {
      "spec.md": specWith(
        "json",
        `{ "$schema": "https://json-schema.org/draft/2020-12/schema", "title": "ClientSettings", ${boundedSchema} }`,
      ),
    },
  ],
])("64-bit bounds in %s keep their digits", async (_, files) => {
  const { root, code, stderr } = await createFrom(files);
  expect(code, stderr).toBe(0);
  expect(readText(root, SCHEMA).match(/(?<=imum": )-?\d+/g)).toEqual([MIN, MAX]);
});

test("two bounds that are the same double are refused, and not guessed at", async () => {
  const other = boundedType("9223372036854775806").replace("Client", "Server");
  const { root, code, stderr } = await createFrom({ "schema.ts": boundedType() + other });
  expect(code).toBe(2);
  expect(stderr).toContain(`${MAX} and 9223372036854775806, which are the same number`);
  expect(existsSync(root)).toBe(false);
});
