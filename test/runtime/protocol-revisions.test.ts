import { Client, fromJsonSchema, InMemoryTransport } from "@modelcontextprotocol/client";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { describe, expect, onTestFinished, test } from "vitest";
import { bindClient } from "../../src/runtime/core/client-extension.js";
import { serveExtension } from "../../src/runtime/core/server-extension.js";
import { connectInProcess, ROUTES } from "./support/connect.js";

const ID = "com.example/some";
const info = { name: "peer", version: "1.0.0" };
const forAll = { key: ID, methods: ["tools/call"], definition: "Any", undeclared: true };

const claiming = (...protocolRevisions) => ({
  id: ID,
  protocolRevisions,
  schema: { $defs: { ClientSettings: {}, ServerSettings: {}, Any: {} } },
  methods: { ask: { method: `${ID}/ask`, request: "Any", result: "Any", undeclared: true } },
  notifications: {},
  requestMeta: { note: forAll },
  resultMeta: { cost: forAll },
});

/** Its tool answers with what the client has declared and sent. */
function serverWith(extensions) {
  const mcp = new McpServer(info, { extensions });
  mcp.registerTool("show", {}, ({ mcpReq: { envelope, _meta } }) => {
    const declared =
      envelope?.["io.modelcontextprotocol/clientCapabilities"] ??
      mcp.server.getClientCapabilities();
    return { content: [], structuredContent: { ...declared.extensions, note: _meta?.[ID] } };
  });
  return mcp;
}

const serving = (extension) =>
  serveExtension(extension, { methods: { ask: () => ({}) }, resultMeta: { cost: () => 1 } });
const declaring = { id: ID, setup: ({ capability }) => capability({}) };
const ask = (client) => client.request({ method: `${ID}/ask` }, fromJsonSchema({ type: "object" }));

describe.each(["2026-07-28", "2025-11-25", "2025-06-18"])("a spec for %s alone", (claimed) => {
  const extension = claiming(claimed);

  test.each(ROUTES)("the server, on $revision over $transport", async (route) => {
    const applies = route.revision === claimed;
    const client = await connectInProcess(route, [declaring], () =>
      serverWith([serving(extension)]),
    );
    expect(ID in client.getServerCapabilities().extensions).toBe(applies);
    expect((await client.callTool({ name: "show" }))._meta?.[ID]).toBe(applies ? 1 : undefined);
    if (applies) await ask(client);
    else
      await expect(ask(client)).rejects.toThrow(`not apply to protocol version ${route.revision}`);
  });

  test.each(ROUTES)("the client, on $revision over $transport", async (route) => {
    const applies = route.revision === claimed;
    const { extension: own } = bindClient(extension, { requestMeta: { note: () => "hi" } });
    const everywhere = serving(claiming(route.revision));
    const client = await connectInProcess(route, [own], () => serverWith([everywhere]));
    expect(own.negotiation()).toEqual(
      applies
        ? { state: "active", settings: {} }
        : { state: "absent", protocolRevision: route.revision },
    );
    const result = await client.callTool({ name: "show" });
    expect(own.metaOf(result, "cost")).toBe(applies ? 1 : undefined);
    expect(result.structuredContent.note).toBe(applies ? "hi" : undefined);
    // `initialize` could have ended in the earlier revision.
    const mayFallBack = route.revision === "2025-11-25" && claimed === "2025-06-18";
    expect(ID in result.structuredContent).toBe(applies || mayFallBack);
  });
});

test("the extension is active when the server falls back to a claimed revision", async () => {
  const extension = claiming("2025-06-18");
  const served = serveExtension(extension, {
    methods: { ask: () => ({}) },
    settingsFor: ({ clientSettings }) => ({ echo: clientSettings }),
    hooks: {
      initialize: async (request, next) => ({ ...(await next(request)), instructions: "Hi" }),
    },
  });
  const [near, far] = InMemoryTransport.createLinkedPair();
  const options = { extensions: [served], supportedProtocolVersions: ["2025-06-18"] };
  serveStdio(() => new McpServer(info, options), { transport: far });
  const own = bindClient(extension, { settings: { size: 1 } });
  const client = new Client(info, { extensions: [own.extension] });
  await client.connect(near);
  onTestFinished(() => client.close());
  expect(own.extension.negotiation()).toEqual({ state: "active", settings: { echo: { size: 1 } } });
  expect(client.getInstructions()).toBe("Hi");
  await own.request("ask", {});
});
