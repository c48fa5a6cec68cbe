import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { readJson, readText } from "../support/created.js";
import {
  createFromTarball,
  expectGreenAndClean,
  mustRunScript,
  npm,
  readmeExamples,
} from "../support/packed.js";
import { cleanEnv, git, mustRun, putFiles, tempFolder } from "../support/run.js";

const IDENTIFIER = "com.example/rate-hints";
const SCHEMA = "schema/draft/schema.json";

let root = "";
beforeAll(async () => {
  root = await createFromTarball();
  await mustRunScript(root, "check");
});

test("build, test, lint, check and demo pass untouched, and leave git clean", async () => {
  const { stdout } = await expectGreenAndClean(root);
  expect(stdout).toContain('"method":"server/discover"');
  expect(stdout).toContain('"method":"initialize"');
  expect(stdout).toContain(`"method":"notifications/${IDENTIFIER}/low"`);
});

test("a new optional setting passes check, and a required one fails it with proof", async () => {
  onTestFinished(() => git(root, "checkout", "."));
  const schema = readJson(root, SCHEMA);
  const save = () => putFiles(root, { [SCHEMA]: JSON.stringify(schema, null, 2) });
  schema.$defs.ClientSettings.properties.region = { type: "string" };
  save();
  await mustRunScript(root, "check");

  schema.$defs.ClientSettings.required = ["region"];
  save();
  const { code, stdout } = await npm(root, "run", "--silent", "check", "--", "--format", "json");
  const errors = JSON.parse(stdout).findings.filter(({ severity }) => severity === "error");
  expect({ code, errors }).toMatchObject({
    code: 1,
    errors: [{ rule: "required-added", file: SCHEMA, witness: { value: {}, validUnder: "old" } }],
  });
  expect(readText(root, SCHEMA).split("\n")[errors[0].line - 1]).toContain('"region"');
});

async function expectV1ClientToNegotiate(transport) {
  const extensions = { [IDENTIFIER]: { warnBelow: 1000 } };
  const client = new Client({ name: "v1", version: "1" }, { capabilities: { extensions } });
  const notified = [];
  client.fallbackNotificationHandler = async ({ method }) => notified.push(method);
  await client.connect(transport);
  onTestFinished(() => client.close());

  expect(client.getServerCapabilities().extensions[IDENTIFIER]).toMatchObject({ limit: 100 });
  const { tools } = await client.listTools();
  const result = await client.callTool({ name: tools[0].name });
  expect(result._meta[IDENTIFIER]).toEqual({ remaining: 99 });
  expect(notified).toEqual([`notifications/${IDENTIFIER}/low`]);
}

test("a client on the v1 SDK negotiates over HTTP", async () => {
  const args = ["start", "--", "--http", "0"];
  const server = spawn("npm", args, { cwd: root, env: cleanEnv, detached: true });
  // npm passes no signal on to the script, so end the whole process group.
  onTestFinished(() => process.kill(-server.pid));
  const [line] = await once(server.stderr, "data");
  const url = new URL(String(line).match(/http:\/\/127\.0\.0\.1:\d+\/mcp/)[0]);
  await expectV1ClientToNegotiate(new StreamableHTTPClientTransport(url));
});

test("a client on the v1 SDK negotiates over stdio", async () => {
  const server = { command: "npm", args: ["run", "--silent", "start"], cwd: root, env: cleanEnv };
  await expectV1ClientToNegotiate(new StdioClientTransport(server));
});

test("the README's server and client run on the packed library, with another minor of the SDK", async () => {
  const [server, client] = readmeExamples(root);
  const cwd = tempFolder({
    "package.json": '{ "type": "module" }',
    "server.ts": server,
    "client.ts": client,
  });
  putFiles(root, { "dist/deleted.js": "" });
  await npm(root, "pack", "--pack-destination", cwd);
  const { peerDependencies } = readJson(root, "package.json");
  const oldest = (side) => {
    const name = `@modelcontextprotocol/${side}`;
    return `${name}@${peerDependencies[name].slice(1)}`;
  };
  await npm(cwd, "install", "./mcp-ext-rate-hints-0.1.0.tgz", oldest("server"));
  expect(readdirSync(join(cwd, "node_modules/@modelcontextprotocol"))).toEqual(["core", "server"]);
  expect(readdirSync(join(cwd, "node_modules/mcp-ext-rate-hints/dist"))).not.toContain(
    "deleted.js",
  );

  await npm(cwd, "install", oldest("client"), oldest("node"));
  const options = ["--strict", "--skipLibCheck", "--module", "nodenext", "server.ts", "client.ts"];
  await mustRun(join(root, "node_modules/.bin/tsc"), options, { cwd });
  const { stdout } = await mustRun(process.execPath, ["client.js"], { cwd });
  expect(stdout).toMatch(/^\{ remaining: 99 \}\n.*resetsInMs/s);

  // The package alone, without the project's development tools, serves a 2025 client over HTTP.
  const legacy = `
    import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
    import { McpServer } from "@modelcontextprotocol/server";
    import { createClientExtension } from "mcp-ext-rate-hints/client";
    import { serveHttp } from "mcp-ext-rate-hints/http";
    import { createServerExtension } from "mcp-ext-rate-hints/server";

    const info = { name: "consumer", version: "1.0.0" };
    const extensions = [createServerExtension()];
    const server = await serveHttp(() => new McpServer(info, { extensions }));
    const extension = createClientExtension();
    const client = new Client(info, { extensions: [extension] });
    await client.connect(new StreamableHTTPClientTransport(server.url));
    console.log(client.getNegotiatedProtocolVersion(), (await extension.status()).remaining);
    await client.close();
    await server.close();
  `;
  putFiles(cwd, { "legacy.js": legacy });
  const served = await mustRun(process.execPath, ["legacy.js"], { cwd });
  expect(served.stdout).toBe("2025-11-25 100\n");
});
