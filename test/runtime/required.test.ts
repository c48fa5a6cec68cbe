import { Client, fromJsonSchema, InMemoryTransport } from "@modelcontextprotocol/client";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { describe, expect, onTestFinished, test } from "vitest";
import { bindClient } from "../../src/runtime/core/client-extension.js";
import { serveExtension } from "../../src/runtime/core/server-extension.js";
import { connectClient, REVISIONS } from "../snapshot/src/generated/harness/client.js";

const [ID, BASE] = ["com.example/top", "com.example/base"];
const info = { name: "peer", version: "1.0.0" };
const bare = (id) => ({ id, setup() {} });

const extension = (serverOnly) => ({
  id: ID,
  schema: { $defs: { ClientSettings: {}, ServerSettings: {}, Any: {} } },
  required: [{ id: BASE, serverOnly }],
  methods: { ask: { method: `${ID}/ask`, request: "Any", result: "Any" } },
  notifications: {},
});
const serving = (serverOnly) =>
  serveExtension(extension(serverOnly), { methods: { ask: () => ({ answered: true }) } });

async function connect(revision, ofServer, ofClient) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  serveStdio(() => new McpServer(info, { extensions: ofServer }), { transport: far });
  const client = await connectClient(near, ofClient, revision);
  onTestFinished(() => client.close());
  return client;
}

test("a peer does not start without an extension that it needs", () => {
  for (const serverOnly of [true, false]) {
    expect(() => new McpServer(info, { extensions: [serving(serverOnly)] })).toThrow(BASE);
  }
  const extensions = [bindClient(extension(false), {}).extension];
  expect(() => new Client(info, { extensions })).toThrow(BASE);
});

describe.each(REVISIONS)("%s", (revision) => {
  test.each([true, false])("with serverOnly %s, peers that have it talk", async (serverOnly) => {
    const link = bindClient(extension(serverOnly), {});
    const ofClient = serverOnly ? [link.extension] : [link.extension, bare(BASE)];
    await connect(revision, [serving(serverOnly), bare(BASE)], ofClient);
    expect(await link.request("ask", {})).toMatchObject({ answered: true });
  });

  test("a server refuses a client that lacks it, and names both", async () => {
    const client = await connect(revision, [serving(false), bare(BASE)], [bare(ID)]);
    const asking = client.request({ method: `${ID}/ask` }, fromJsonSchema({ type: "object" }));
    await expect(asking).rejects.toMatchObject({
      code: -32021,
      data: { requiredCapabilities: { extensions: { [ID]: {}, [BASE]: {} } } },
    });
  });

  test("a client does not use the extension with a server that lacks it", async () => {
    const link = bindClient(extension(false), {});
    await connect(revision, [bare(ID)], [link.extension, bare(BASE)]);
    await expect(link.request("ask", {})).rejects.toThrow(BASE);
  });
});
