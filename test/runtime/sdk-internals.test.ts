import { Client } from "@modelcontextprotocol/client";
import { McpServer } from "@modelcontextprotocol/server";
import { describe, expect, test, vi } from "vitest";
import { bindClient } from "../../src/runtime/core/client-extension.js";
import { isModern } from "../../src/runtime/core/revision.js";
import { findMessageProblem } from "../../src/runtime/core/validation.js";
import { callTool, resumeTask } from "./support/client.js";
import { connect } from "./support/connect.js";
import { EXTENSION } from "./support/extension.js";
import { quick, serverWith, withBoth } from "./support/tasks.js";

test("a client with retryMeta is not created if the SDK has no way to change a retry", () => {
  class LaterClient extends Client {}
  LaterClient.prototype._resolveNonCompleteResult = undefined;
  const create = (definition) => {
    const requestMeta = { room: { key: "room", methods: ["tools/call"], definition: "Room" } };
    const extensions = [bindClient({ ...EXTENSION, requestMeta }, definition).extension];
    return new LaterClient({ name: "test", version: "0" }, { extensions });
  };
  expect(() => create({ retryMeta: {} })).toThrow(
    /has no Client._resolveNonCompleteResult, .* for retryMeta. Install a version/,
  );
  expect(create({})).toBeInstanceOf(Client);
});

test("a client with a hook is not created if the SDK has no way to keep a result whole", () => {
  class LaterClient extends Client {}
  LaterClient.prototype._requestWithSchemaViaCodec = undefined;
  const create = (method) => {
    const { extension } = bindClient(EXTENSION, { hooks: { [method]: vi.fn() } });
    return new LaterClient({ name: "test", version: "0" }, { extensions: [extension] });
  };
  expect(() => create("tools/list")).toThrow("has no Client._requestWithSchemaViaCodec, which");
  expect(create("roots/list")).toBeInstanceOf(Client);
});

test.each([
  ["Client._getRequestHandler", (client) => Reflect.set(client, "_getRequestHandler", undefined)],
  ["StreamableHTTPClientTransport._fetch", (client) => delete client.transport._fetch],
])("no task is started or cancelled if the SDK has no %s", async (member, remove) => {
  const route = { revision: "2026-07-28", transport: "http" };
  const peer = await withBoth((both) => connect(route, both, { options: serverWith() }));
  remove(peer.client);
  const send = vi.spyOn(peer.client.transport, "send");
  await expect(callTool(peer, quick)).rejects.toThrow(`has no ${member}, which`);
  await expect(resumeTask(peer, "any")).rejects.toThrow(`has no ${member}, which`);
  expect(send).not.toHaveBeenCalled();
});

describe("a revision that is later than the runtime", () => {
  const LATER = "2031-01-15";

  test("is modern", () => {
    const mcp = new McpServer({ name: "test", version: "0" });
    // The SDK cannot yet negotiate one.
    vi.spyOn(mcp.server, "getNegotiatedProtocolVersion").mockReturnValue(LATER);
    expect(isModern(mcp)).toBe(true);
  });

  test.each([{ const: LATER }, { enum: [LATER] }])("can be required by %j", (version) => {
    const key = "io.modelcontextprotocol/protocolVersion";
    const _meta = { properties: { [key]: version }, required: [key] };
    const params = { properties: { _meta }, required: ["_meta", "room"] };
    const schema = { $defs: { Request: { properties: { params } } } };
    expect(findMessageProblem(schema, "Request", "rooms/get", { room: 1 })).toBeUndefined();
    expect(findMessageProblem(schema, "Request", "rooms/get", {})).toContain("room");
  });
});
