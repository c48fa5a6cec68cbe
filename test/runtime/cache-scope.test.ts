import { McpServer, ResourceTemplate } from "@modelcontextprotocol/server";
import { describe, expect, test } from "vitest";
import { withView } from "../../src/runtime/app/with-view.js";
import { CACHEABLE_METHODS } from "../../src/runtime/core/cache-scope.js";
import { negotiateRequest, serveExtension } from "../../src/runtime/core/server-extension.js";
import { uiSupport } from "../../templates/typescript/app/examples/ui-support.js";
import { connectTo, startHttp } from "./support/connect.js";

const id = "com.example/rooms";
const PLAIN = {
  id,
  schema: { $defs: { ClientSettings: {}, ServerSettings: {}, Text: { type: "string" } } },
  methods: {},
  notifications: {},
};
const DECLARED = { [id]: {} };
const shared = { ttlMs: 60_000, cacheScope: "public" };
const cacheHints = Object.fromEntries(CACHEABLE_METHODS.map((method) => [method, shared]));
const AFTER_DISCOVERY = CACHEABLE_METHODS.filter((method) => method !== "server/discover");

function serverWith(extension) {
  const mcp = new McpServer(
    { name: "test", version: "0" },
    { extensions: [extension], cacheHints },
  );
  const read = (uri, text = "") => ({ contents: [{ uri: uri.href, text }] });
  mcp.registerTool("greet", {}, () => ({ content: [] }));
  mcp.registerPrompt("hello", {}, () => ({ messages: [] }));
  mcp.registerResource("fixed", "room://hall", { cacheHint: shared }, (uri) => read(uri));
  mcp.registerResource("own", "room://mine", {}, (uri, context) =>
    read(uri, negotiateRequest(PLAIN, mcp, context).state),
  );
  mcp.registerResource("any", new ResourceTemplate("floor://{n}", {}), {}, (uri) => read(uri));
  return mcp;
}

/** Reads the wire, since the SDK's client has a cache of its own. */
async function send(url, method, extensions = {}, uri = "room://hall") {
  const named = method === "resources/read" && { uri };
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": { extensions },
  };
  return fetch(url, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      "mcp-protocol-version": "2026-07-28",
      "mcp-method": method,
      ...(named && { "mcp-name": uri }),
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params: { ...named, _meta } }),
  });
}

const resultOf = async (...args) => (await (await send(...args)).json()).result;

/** The methods whose result is private, which must be the same with and without the declaration. */
async function privateMethods(extension) {
  const url = await startHttp(() => serverWith(extension));
  const found = [];
  for (const method of CACHEABLE_METHODS) {
    const { ttlMs, cacheScope } = await resultOf(url, method, DECLARED);
    expect(ttlMs).toBe(shared.ttlMs);
    expect(await resultOf(url, method)).toMatchObject({ ttlMs, cacheScope });
    if (cacheScope === "private") found.push(method);
  }
  return found;
}

test("results that the extension leaves alone stay public", async () => {
  expect(await privateMethods(serveExtension(PLAIN, {}))).toEqual([]);
});

describe.each(AFTER_DISCOVERY)("%s is private for every client", (method) => {
  const table = { room: { key: id, methods: [method], definition: "Text" } };

  test("if its result has a _meta entry", async () => {
    const definition = { resultMeta: { room: (call) => call.caller } };
    const extension = serveExtension({ ...PLAIN, resultMeta: table }, definition);
    expect(await privateMethods(extension)).toEqual([method]);
  });

  test("if its request has one", async () => {
    const extension = serveExtension({ ...PLAIN, requestMeta: table }, {});
    expect(await privateMethods(extension)).toEqual([method]);
  });

  test.each(["hooks", "hooksForAllClients"])("with %s, even if they say public", async (kind) => {
    const hook = async (request, next) => ({ ...(await next(request)), ...shared });
    const extension = serveExtension(PLAIN, { [kind]: { [method]: hook } });
    expect(await privateMethods(extension)).toEqual([method]);
  });
});

test.each([
  { settingsFor: () => ({}) },
  { hooks: { "server/discover": (request, next) => next(request) } },
])("discovery is private with %o", async (definition) => {
  expect(await privateMethods(serveExtension(PLAIN, definition))).toEqual(["server/discover"]);
});

test("a resource whose handler asks what the client declared is private", async () => {
  const url = await startHttp(() => serverWith(serveExtension(PLAIN, {})));
  expect(await resultOf(url, "resources/read", DECLARED, "room://mine")).toMatchObject({
    contents: [{ text: "active" }],
    cacheScope: "private",
  });
  expect(await resultOf(url, "resources/read", DECLARED)).toMatchObject(shared);
});

test("with a view, the tool list is private and the view stays public", async () => {
  const view = { uri: "ui://rooms/view.html", html: async () => "<p>" };
  const extension = withView(view, serveExtension(PLAIN, {}), () => {});
  expect(await privateMethods(extension)).toEqual(["tools/list"]);
  const url = await startHttp(() => serverWith(extension));
  const apps = { [uiSupport.id]: { mimeTypes: ["text/html;profile=mcp-app"] } };
  expect(await resultOf(url, "tools/list", apps)).toMatchObject({ cacheScope: "private" });
  expect(await resultOf(url, "resources/read", apps, view.uri)).toMatchObject(shared);
});

test("a legacy result gets no scope", async () => {
  const hooksForAllClients = { "tools/list": (request, next) => next(request) };
  const url = await startHttp(() => serverWith(serveExtension(PLAIN, { hooksForAllClients })));
  const client = await connectTo(url, [], "2025-11-25");
  expect(await client.listTools()).not.toHaveProperty("cacheScope");
});

test("a method that the server lacks stays unknown", async () => {
  const extensions = [serveExtension(PLAIN, {})];
  const url = await startHttp(() => new McpServer({ name: "test", version: "0" }, { extensions }));
  const response = await send(url, "prompts/list");
  expect([response.status, (await response.json()).error.code]).toEqual([404, -32601]);
});
