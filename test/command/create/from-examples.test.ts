import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readJson, readText } from "../../support/created.js";
import { cleanEnv, cli, cliPath, run, tempFolder } from "../../support/run.js";
import {
  DOWN,
  ENTER,
  printedCommands,
  runInTerminal,
  runPrintedCommands,
} from "../../support/terminal.js";
import { SCHEMA } from "../project/support.js";

const ARGS = ["create", "p", "--from=in.md", "--no-install", "--no-git", "--tool-spec=*"];

const fence = (language, text) => `\`\`\`${language}\n${text}\n\`\`\``;
const json = (value) => fence("json", JSON.stringify(value));
const example = (members) => json({ jsonrpc: "2.0", id: 1, ...members });
const notification = (method) => json({ jsonrpc: "2.0", method, params: { id: "a" } });

/** The first part is on line 5. */
const folderWith = (parts) =>
  tempFolder({
    "in.md": ["# Shelves", "**Extension Identifier**: `org.example/shelves`", ...parts].join(
      "\n\n",
    ),
  });

async function createFrom(...parts) {
  const cwd = folderWith(parts);
  const { code, stdout, stderr } = await cli(ARGS, { cwd });
  expect(code, stderr).toBe(0);
  const root = join(cwd, "p");
  expect((await cli(["generate", "--check"], { cwd: root })).code).toBe(0);
  return { root, stdout, unused: stdout.split("Not used.")[1] ?? "" };
}

const definitionsOf = (root) => readJson(root, SCHEMA).$defs;
const declared = (root, keyword) =>
  Object.values(definitionsOf(root)).flatMap((each) => each[keyword] ?? []);

/** Each method, with the sender that the schema gives it. */
const sendersIn = (root) =>
  Object.fromEntries(
    Object.entries(definitionsOf(root))
      .filter(([, { properties }]) => properties?.method)
      .map(([name, each]) => [
        each.properties.method.const,
        each["x-mcp-sender"] ?? (name.endsWith("Request") ? "client" : "server"),
      ]),
  );

async function runListedCommands(root, stdout) {
  const commands = stdout.match(/(?<=^ {4})npm run add .*/gm);
  const script = ["set -e", 'npm() { shift 3; "$NODE" "$CLI" add "$@"; }', ...commands].join("\n");
  const env = { ...cleanEnv, NODE: process.execPath, CLI: cliPath };
  const { code, stderr } = await run("bash", ["-c", script], { cwd: root, env });
  expect(code, stderr).toBe(0);
}

test("headings, sentences and tables make no feature, and each is listed with its line", async () => {
  const { root, stdout, unused } = await createFrom(
    "## The `org.example/shelves` capability",
    "## `shelves/count`",
    "The server MUST put an `org.example/mood` value in the `_meta` of each result.",
    "| Code | Name |\n|-|-|\n| 4100 | Shelf full |",
    "Request:",
    json({ room: "attic" }),
  );
  expect(Object.keys(definitionsOf(root))).toEqual(["ClientSettings", "ServerSettings"]);
  expect(unused.match(/in\.md:[^:]*/g)).toEqual([
    "in.md:7 shelves/count",
    "in.md:9 the key org.example/mood",
    "in.md:13 the error 4100",
  ]);
  expect(unused).toContain("add -- method ShelvesCount --wire shelves/count\n");
  expect(stdout).toContain("code blocks at these lines: 17.");
});

test("entries and members are taken from core messages and objects", async () => {
  const tool = { name: "put", inputSchema: {}, annotations: { readOnlyHint: true, heavy: true } };
  const { root, unused } = await createFrom(
    json({ ...tool, _meta: { "org.example/shelves": { reach: 2 }, "net.other/key": 1 } }),
    example({ method: "tools/call", params: { name: "put", arguments: {}, ladder: { rungs: 3 } } }),
    example({ result: { content: [{ type: "text", text: "", _meta: { "org.example/row": 1 } }] } }),
    json({ uri: "shelf://a", name: "A", depth: 30 }),
  );
  expect(declared(root, "x-mcp-meta")).toEqual([
    { key: "org.example/shelves", on: ["Tool"] },
    { key: "org.example/row", on: ["ContentBlock"] },
  ]);
  expect(declared(root, "x-mcp-member")).toEqual([
    { name: "annotations.heavy", on: ["Tool"] },
    { name: "ladder", on: ["tools/call"], in: "request" },
  ]);
  expect(definitionsOf(root).ShelvesMeta.properties).toEqual({ reach: { type: "number" } });
  expect(unused).toContain('in.md:6 _meta["net.other/key"]: the key lacks');
  expect(unused).toContain("--wire depth --on Resource --type number");
});

test("a setting is taken where the example shows who declares it", async () => {
  const extensions = (settings) => ({ extensions: { "org.example/shelves": settings } });
  const { root, unused } = await createFrom(
    json({ capabilities: { tools: {}, ...extensions({ rooms: ["attic"] }) } }),
    example({ method: "initialize", params: { capabilities: extensions({ reach: 2 }) } }),
    "A client that has one SHOULD declare its ladder:",
    json({ capabilities: extensions({ ladder: true }) }),
    "It tells the server what it can do:",
    json({ capabilities: extensions({ mood: "calm" }) }),
  );
  const { ClientSettings, ServerSettings } = definitionsOf(root);
  expect(Object.keys(ClientSettings.properties)).toEqual(["reach", "ladder"]);
  expect(Object.keys(ServerSettings.properties)).toEqual(["rooms"]);
  expect(unused).toContain("the setting mood: the example does not show who declares it");
});

test("a message gets the sender that a label or a diagram gives it", async () => {
  const { root } = await createFrom(
    "## Messages (Server → Host)",
    example({ method: "shelves/ask" }),
    "### Counting (Client → Server)",
    example({ method: "shelves/count" }),
    "## Other messages",
    example({ method: "shelves/list" }),
    "Server ← Client:",
    notification("notifications/seen"),
    fence("mermaid", "sequenceDiagram\nparticipant S as Server\nS->>Client: notifications/full"),
    notification("notifications/full"),
  );
  expect(sendersIn(root)).toEqual({
    "shelves/ask": "server",
    "shelves/count": "client",
    "shelves/list": "client",
    "notifications/seen": "client",
    "notifications/full": "server",
  });
});

test("a message in doubt is left out, and the listed command puts it in", async () => {
  const { root, stdout } = await createFrom(
    "Servers MAY send a `shelves/ask` request.",
    fence("ts", 'interface AskRequest { method: "shelves/ask"; params: { room: string } }'),
    fence("ts", "interface AskResult { answer: 'yes' | 'no' }"),
    notification("notifications/seen"),
    "## Drawing (View → Host)",
    example({ method: "shelves/draw" }),
    example({ result: {} }),
    example({ error: { code: 4100, message: "No pen" } }),
  );
  expect(Object.keys(definitionsOf(root))).toEqual(["ClientSettings", "ServerSettings"]);
  expect(stdout).toContain('shelves/draw: "View → Host" does not lead from one MCP peer');
  await runListedCommands(root, stdout);
  expect(sendersIn(root)).toEqual({
    "shelves/ask": "server",
    "notifications/seen": "server",
    "shelves/draw": "client",
  });
  const { AskRequest, AskResult } = definitionsOf(root);
  expect(AskRequest.properties.params.required).toEqual(["room"]);
  expect(AskResult.properties.answer.enum).toEqual(["yes", "no"]);
});

test("a foreign example, and what add refuses, is left out and listed", async () => {
  const { root, unused } = await createFrom(
    example({ method: "chain_head", params: ["last"] }),
    example({ method: "shelves/count", params: { room: "attic" } }),
    example({ error: { code: -32002, message: "Shelf locked" } }),
    example({ method: "shelves/names" }),
    example({ result: ["a"] }),
    fence("ts", 'interface SumRequest { method: "shelves/sum"; params: number[] }'),
    fence("ts", 'interface CallRequest { method: "tools/call"; params: { ladder: string } }'),
    json({ $defs: { PingRequest: { properties: { method: { const: "ping" } } } } }),
    json({ $defs: { GoneError: { "x-mcp-error": { code: -32002, message: "Gone" } } } }),
  );
  expect(sendersIn(root)).toEqual({ "shelves/count": "client" });
  expect(declared(root, "x-mcp-error")).toEqual([]);
  expect(unused).toContain("in.md:6 the example of chain_head: it is no MCP message");
  expect(unused).toContain("in.md:14 the error -32002: `add` refuses it. -32002 was MCP's");
  expect(unused).toContain("in.md:18 the request shelves/names: `add` refuses it. In MCP, params");
  expect(unused).toContain("in.md:26 the request shelves/sum: `add` refuses it.");
  expect(unused).toContain("in.md:30 the declaration of tools/call");
  expect(unused).toContain("in.md:34 the JSON Schema of PingRequest: ");
  expect(unused).toContain("in.md:38 the JSON Schema of GoneError: -32002 was");
});

const FOR_REVIEW = [
  example({ method: "shelves/count" }),
  example({ method: "shelves/dust" }),
  notification("notifications/seen"),
  example({ method: "tools/call", params: { name: "a", _meta: { "org.example/room": "a" } } }),
];

test("in a terminal, the author settles doubts and corrects what was found", async () => {
  const cwd = folderWith(FOR_REVIEW);
  const { answer, exitCode, screen } = runInTerminal(cwd, [...ARGS, "--description=Shelves."]);
  await answer("Line 14, the notification notifications/seen", DOWN + ENTER);
  expect(screen()).toContain("in.md:6 the request shelves/count, sent by the client");
  await answer("Is all of that right?", "n");
  await answer("Which are wrong?", `${DOWN} ${DOWN}${DOWN} ${ENTER}`);
  await answer("Line 10, the request shelves/dust", DOWN + DOWN + ENTER);
  await answer("Line 18, _meta", DOWN + ENTER);
  await answer("Language", "\r");
  await answer("with these settings?", "y");
  expect(await exitCode).toBe(0);
  const root = join(cwd, "p");
  expect(sendersIn(root)).toEqual({ "shelves/count": "client", "notifications/seen": "client" });
  expect(readText(root, "src/server.ts")).not.toContain("shelvesDust");
  expect(screen()).toContain("in.md:10 the request shelves/dust: you left it out");
  expect(printedCommands(screen()).slice(1)).toEqual([
    "cd p",
    "npm run remove -- method shelves/dust",
    expect.stringMatching(/add -- notification Seen --wire notifications\/seen .* --side client$/),
    "npm run remove -- meta RoomRequestMeta",
  ]);

  const again = folderWith(FOR_REVIEW);
  await runPrintedCommands(again, screen());
  expect(Object.keys(definitionsOf(join(again, "p"))).sort()).toEqual(
    Object.keys(definitionsOf(root)).sort(),
  );
});

test("cancelling the review writes nothing", async () => {
  const cwd = folderWith(FOR_REVIEW);
  const { answer, exitCode } = runInTerminal(cwd, [...ARGS, "--description=Shelves."]);
  await answer("Line 14", "\x03");
  expect([await exitCode, existsSync(join(cwd, "p"))]).toEqual([130, false]);
});
