import { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import { inputRequired, McpServer, ResourceTemplate } from "@modelcontextprotocol/server";
import { describe, expect, test, vi } from "vitest";
import { CORE_OBJECTS } from "../../src/mcp/core-objects.js";
import { bindClient } from "../../src/runtime/core/client-extension.js";
import { methodsWith } from "../../src/runtime/core/core-objects.js";
import { SERVER_METHODS } from "../../src/runtime/core/extension.js";
import {
  bindMetaFor,
  createCallContext,
  serveExtension,
} from "../../src/runtime/core/server-extension.js";
import { callTool } from "../../src/runtime/tasks/call-tool.js";
import { longRunning } from "../../src/runtime/tasks/long-running.js";
import { withTasks } from "../../src/runtime/tasks/with-tasks.js";
import { connectInProcess, ROUTES, sendUnchecked } from "./support/connect.js";

const id = "com.example/prices";
const $defs = { ClientSettings: {}, ServerSettings: {}, Cost: { type: "integer" } };
const uri = "note://a";
const text = { type: "text", text: "a" };

/** The object, and how a client gets one. */
const OBJECTS = [
  ["Tool", async (client) => (await client.listTools()).tools[0]],
  ["Prompt", async (client) => (await client.listPrompts()).prompts[0]],
  ["Resource", async (client) => (await client.listResources()).resources[0]],
  ["ResourceTemplate", async (c) => (await c.listResourceTemplates()).resourceTemplates[0]],
  ["ResourceContents", async (client) => (await client.readResource({ uri })).contents[0]],
  ["ContentBlock", async (client) => (await client.callTool({ name: "a" })).content[0]],
  ["ContentBlock", async (client) => (await client.getPrompt({ name: "a" })).messages[0].content],
];
const ALL_OBJECTS = [...new Set(OBJECTS.map(([object]) => object))];
const [[, getTool]] = OBJECTS;

const PARAMS = {
  "tools/call": { name: "a" },
  "prompts/get": { name: "a" },
  "resources/read": { uri },
  "resources/subscribe": { uri },
  "resources/unsubscribe": { uri },
  "completion/complete": {
    ref: { type: "ref/prompt", name: "a" },
    argument: { name: "b", value: "" },
  },
  "logging/setLevel": { level: "info" },
};
const LEGACY_ONLY = ["resources/subscribe", "resources/unsubscribe", "logging/setLevel", "ping"];

/** Registers one of each object, with what `on` gives for it. */
function registerAll(mcp, on) {
  const content = () => ({ ...text, ...on("ContentBlock") });
  const read = () => ({ contents: [{ uri, text: "a", ...on("ResourceContents") }] });
  const list = () => ({ resources: [{ uri: "page://1", name: "first" }] });
  mcp.registerTool("a", on("Tool"), () => ({ content: [content()] }));
  mcp.registerPrompt("a", on("Prompt"), () => ({
    messages: [{ role: "user", content: content() }],
  }));
  mcp.registerResource("a", uri, on("Resource"), read);
  mcp.registerResource(
    "b",
    new ResourceTemplate("page://{id}", { list }),
    on("ResourceTemplate"),
    read,
  );
  mcp.server.registerCapabilities({ completions: {}, logging: {}, resources: { subscribe: true } });
  mcp.server.setRequestHandler("completion/complete", () => ({ completion: { values: [] } }));
  mcp.server.setRequestHandler("resources/subscribe", () => ({}));
  mcp.server.setRequestHandler("resources/unsubscribe", () => ({}));
}

test("the runtime finds each object that a schema can name, and all are tested here", () => {
  expect(ALL_OBJECTS.toSorted()).toEqual(Object.keys(CORE_OBJECTS).sort());
  for (const [object, { paths }] of Object.entries(CORE_OBJECTS)) {
    expect(methodsWith(object)).toEqual(Object.keys(paths));
  }
});

describe.each([
  { kind: "entry", entry: { key: id }, wire: (value) => ({ _meta: { [id]: value } }) },
  { kind: "member", entry: { key: "cost", member: true }, wire: (cost) => ({ cost }) },
])("$kind", ({ entry, wire }) => {
  /** An extension with `cost` in these tables, each with its places and flags. */
  function modelWith(tables) {
    const rows = Object.entries(tables).map(([table, row]) => [
      table,
      { cost: { ...entry, definition: "Cost", ...row } },
    ]);
    const model = { id, schema: { $defs }, methods: {}, notifications: {} };
    return Object.assign(model, Object.fromEntries(rows));
  }
  const onObjects = (flags) => modelWith({ objectMeta: { objects: ALL_OBJECTS, ...flags } });
  const giving = (model, cost) => (mcp) =>
    registerAll(mcp, (object) => ({ _meta: bindMetaFor(model)(object, { cost }) }));

  test("metaFor refuses an invalid value, and a name that is not on the place", () => {
    const model = modelWith({
      objectMeta: { objects: ["Tool"] },
      requestMeta: { methods: ["ping"] },
    });
    expect(() => bindMetaFor(model)("Tool", { cost: "3" })).toThrow("Invalid Cost");
    expect(() => bindMetaFor(model)("Prompt", { cost: 3 })).toThrow("does not put cost on Prompt");
    const { metaFor } = bindClient(model, {}).extension;
    expect(() => metaFor("ping", { cost: "3" })).toThrow("Invalid Cost");
    expect(() => metaFor("tools/call", { cost: 3 })).toThrow("does not put cost on tools/call");
  });

  describe.each(ROUTES)("$revision over $transport", (route) => {
    const isModern = route.revision >= "2026-07-28";
    const methods = SERVER_METHODS.filter((name) => !isModern || !LEGACY_ONLY.includes(name));

    async function connect(model, options = {}) {
      const {
        register = (mcp) => registerAll(mcp, () => ({})),
        server = {},
        client = {},
      } = options;
      const { served = [serveExtension(model, server)] } = options;
      const errors = { server: [], client: [] };
      const factory = () => {
        const cacheHints = { "tools/list": { ttlMs: 60_000, cacheScope: "public" } };
        const mcp = new McpServer(
          { name: "test", version: "0" },
          { extensions: served, cacheHints },
        );
        mcp.server.onerror = ({ message }) => errors.server.push(message);
        register(mcp);
        return mcp;
      };
      const { extension } = bindClient(model, client);
      const extensions = options.extensions?.(extension) ?? [extension];
      const peer = await connectInProcess(route, extensions, factory);
      peer.onerror = ({ message }) => errors.client.push(message);
      const received = [];
      const { onmessage } = peer.transport;
      peer.transport.onmessage = (message, extra) => {
        received.push(JSON.parse(JSON.stringify(message)));
        onmessage(message, extra);
      };
      return { client: peer, extension, errors, received };
    }
    const undeclared = () => [];
    const unchecked = () => [{ id, setup: ({ capability }) => capability({}) }];

    test("a value from metaFor is on each core object, and the client reads it", async () => {
      const model = onObjects();
      const { client, extension, errors } = await connect(model, { register: giving(model, 3) });
      for (const [type, get] of OBJECTS) {
        const object = await get(client);
        expect([type, extension.objectMetaOf(object, "cost")]).toEqual([type, 3]);
        expect(object).toMatchObject(wire(3));
        expect(Object.keys(object._meta ?? {})).toEqual(entry.member ? [] : [id]);
      }
      // This one comes from the SDK's cache in a modern revision.
      expect(extension.objectMetaOf(await getTool(client), "cost")).toBe(3);
      expect(errors).toEqual({ server: [], client: [] });
    });

    test("a client without the extension gets none, however it was given", async () => {
      const model = onObjects({ required: true });
      const server = { objectMeta: { cost: () => 3 } };
      const byHand = (mcp) => registerAll(mcp, () => wire(3));
      for (const register of [giving(model, 3), byHand]) {
        const { client, received } = await connect(model, {
          register,
          server,
          extensions: undeclared,
        });
        for (const [, get] of OBJECTS) await get(client);
        expect(received).toHaveLength(OBJECTS.length);
        expect(JSON.stringify(received)).not.toMatch(/prices|cost|"_meta":\{\}/);
      }
    });

    test("a server without the extension sends none", async () => {
      const model = onObjects();
      const { client, received } = await connect(model, { register: giving(model, 3), served: [] });
      await client.listTools();
      expect(JSON.stringify(received)).not.toMatch(/prices|cost/);
    });

    test("one that needs no declaration goes to every client, beside other entries", async () => {
      const model = onObjects({ undeclared: true });
      const _meta = { other: 1, ...bindMetaFor(model)("Tool", { cost: 3 }) };
      const register = (mcp) => mcp.registerTool("a", { _meta }, vi.fn());
      const { client, received } = await connect(model, { register, extensions: undeclared });
      await client.listTools();
      expect(received[0].result.tools[0]).toMatchObject(wire(3));
      expect(received[0].result.tools[0]._meta.other).toBe(1);
    });

    test("a function gives each caller's value, and the list is private", async () => {
      const model = onObjects();
      const register = giving(model, async (call) => call.clientSettings.rate);
      for (const rate of [1, 2, undefined]) {
        const peer = await connect(model, { register, client: { settings: { rate } } });
        expect(peer.extension.objectMetaOf(await getTool(peer.client), "cost")).toBe(rate);
        expect(peer.received[0].result.cacheScope).toBe(isModern ? "private" : undefined);
      }
      const plain = await connect(model, { register, extensions: undeclared });
      await plain.client.listTools();
      expect(plain.received[0].result.cacheScope).toBe(isModern ? "private" : undefined);
    });

    test("objectMeta serves the objects that have none, and a hook sees the others' values", async () => {
      const model = onObjects();
      const seen = [];
      const hook = async (request, next) => {
        const result = await next(request);
        seen.push(result.tools[0]);
        const _meta = bindMetaFor(model)("Tool", { cost: 5 });
        return { ...result, tools: [...result.tools, { ...result.tools[1], name: "c", _meta }] };
      };
      const register = (mcp) => {
        giving(model, 3)(mcp);
        mcp.registerTool("long", {}, vi.fn());
      };
      const objectMeta = { cost: (_call, { name }) => name.length };
      const server = { objectMeta, hooks: { "tools/list": hook } };
      const { client, extension } = await connect(model, { register, server });
      const { tools } = await client.listTools();
      expect(tools.map((tool) => extension.objectMetaOf(tool, "cost"))).toEqual([3, 4, 5]);
      expect(seen).toMatchObject([wire(3)]);
    });

    test("an invalid value is left out, and the server's operator is told", async () => {
      const model = onObjects();
      for (const register of [
        giving(model, () => "3"),
        (mcp) => registerAll(mcp, () => wire("3")),
      ]) {
        const { client, errors, received } = await connect(model, { register });
        await client.listResources();
        expect(received[0].result.resources[0]).toEqual({ uri, name: "a" });
        expect(errors.server[0]).toContain("Invalid Cost");
      }
    });

    test("a value on the wrong object is reported, but not a template's on its resources", async () => {
      const model = modelWith({
        objectMeta: { objects: ["Prompt", "ResourceTemplate"] },
        resultMeta: { methods: ["resources/list"] },
      });
      const on = (object, given) => (type) =>
        type === object ? { _meta: bindMetaFor(model)(given, { cost: 3 }) } : {};
      for (const [object, given, reported] of [
        ["Resource", "Prompt", ['cost from metaFor("Prompt") was put on something else']],
        ["ResourceTemplate", "ResourceTemplate", []],
      ]) {
        const register = (mcp) => registerAll(mcp, on(object, given));
        const { client, errors, received } = await connect(model, { register });
        await client.listResources();
        expect(JSON.stringify(received)).not.toMatch(/prices|cost/);
        expect(errors.server).toEqual(reported);
      }
    });

    test("a server that lacks a required value fails, and tells its operator which", async () => {
      const { client, errors } = await connect(onObjects({ required: true }));
      await expect(client.listTools()).rejects.toMatchObject({ code: -32603 });
      expect(errors.server).toEqual([
        expect.stringMatching(/^The Tool "a" from tools\/list has no cost/),
      ]);
      const other = await connect(modelWith({ resultMeta: { methods, required: true } }));
      await expect(other.client.listTools()).rejects.toMatchObject({ code: -32603 });
      expect(other.errors.server).toEqual([
        expect.stringMatching(/^The result of tools\/list has no cost/),
      ]);
    });

    test("a client reads nothing from an invalid or missing value, and is told", async () => {
      const register = (mcp) => registerAll(mcp, (type) => (type === "Resource" ? wire("3") : {}));
      const options = { register, served: unchecked() };
      const { client, extension, errors } = await connect(onObjects({ required: true }), options);
      for (const object of (await client.listResources()).resources) {
        expect(extension.objectMetaOf(object, "cost")).toBeUndefined();
      }
      expect(errors.client).toEqual([
        expect.stringContaining("Invalid Cost"),
        expect.stringContaining("left out the required"),
      ]);
    });

    test("a value goes there and back on every core method", async () => {
      const row = { methods, required: true };
      const server = { resultMeta: { cost: (call) => call.meta.cost + 1 } };
      const { client, extension } = await connect(
        modelWith({ requestMeta: row, resultMeta: row }),
        { server },
      );
      for (const method of methods) {
        const params = { ...PARAMS[method], _meta: extension.metaFor(method, { cost: 3 }) };
        const result = await client.request({ method, params });
        expect([method, extension.metaOf(result, "cost")]).toEqual([method, 4]);
        expect(result).toMatchObject(wire(4));
      }
    });

    test("a tool reads one call's value, also after asking for input, and gives its own", async () => {
      const row = { methods: ["tools/call"], required: true };
      const model = modelWith({ requestMeta: row, resultMeta: row });
      const register = (mcp) =>
        mcp.registerTool("a", {}, (context) => {
          const roots = { method: "roots/list" };
          if (!context.mcpReq.inputResponses) return inputRequired({ inputRequests: { roots } });
          const cost = createCallContext(model, mcp, context).call.meta.cost * 2;
          return { content: [], _meta: bindMetaFor(model)("tools/call", { cost }) };
        });
      const setup = ({ client }) => {
        client.registerCapabilities({ roots: {} });
        client.setRequestHandler("roots/list", () => ({ roots: [] }));
      };
      const { client, extension } = await connect(model, {
        register,
        server: { resultMeta: { cost: () => 0 } },
        client: { requestMeta: { cost: () => 1 } },
        extensions: (own) => [own, { id: "com.example/roots", setup }],
      });
      const costOf = async (_meta) =>
        extension.metaOf(await client.callTool({ name: "a", _meta }), "cost");
      expect(await costOf(extension.metaFor("tools/call", { cost: 3 }))).toBe(6);
      expect(await costOf(undefined)).toBe(2);
    });

    test("a request without a required value is refused, unless its client lacks the extension", async () => {
      const model = modelWith({ requestMeta: { methods: ["tools/call"], required: true } });
      const run = vi.fn(() => ({ content: [] }));
      const register = (mcp) => mcp.registerTool("a", {}, run);
      const { client } = await connect(model, { register, extensions: unchecked });
      for (const given of [{}, wire("3")]) {
        await expect(
          sendUnchecked(client, "tools/call", { name: "a", ...given }),
        ).rejects.toMatchObject({
          code: -32602,
          message: expect.stringContaining(entry.key),
        });
      }
      const own = await connect(model, { register });
      await expect(own.client.callTool({ name: "a" })).rejects.toThrow(
        "The request tools/call has no cost",
      );
      expect(own.received).toEqual([]);
      expect(run).not.toHaveBeenCalled();
      const plain = await connect(model, { register, extensions: undeclared });
      await plain.client.callTool({ name: "a" });
      expect(run).toHaveBeenCalledOnce();
    });

    test("withMessageMeta refuses to leave out a required value", async () => {
      const method = "notifications/tools/list_changed";
      const model = modelWith({ messageMeta: { methods: [method], required: true } });
      const register = (mcp) =>
        mcp.registerTool("a", {}, (context) => {
          createCallContext(model, mcp, context).call.withMessageMeta(
            { method },
            "cost",
            undefined,
          );
          return { content: [text] };
        });
      const own = await connect(model, { register });
      const { content } = await own.client.callTool({ name: "a" });
      expect(content[0].text).toBe(`The schema requires cost on ${method}`);
      const plain = await connect(model, { register, extensions: undeclared });
      expect((await plain.client.callTool({ name: "a" })).content).toEqual([text]);
    });

    test("a client sends nothing to a server without the extension", async () => {
      const model = modelWith({ requestMeta: { methods: ["tools/call"], required: true } });
      const { client, extension } = await connect(model, { served: [] });
      const send = vi.spyOn(client.transport, "send");
      await client.callTool({ name: "a", _meta: extension.metaFor("tools/call", { cost: 3 }) });
      await client.callTool({ name: "a" });
      const sent = send.mock.calls.map(([{ params }]) =>
        [params, params._meta ?? {}].flatMap(Object.keys),
      );
      expect(sent).toHaveLength(2);
      expect(sent.join()).not.toMatch(/prices|cost/);
    });

    test("a long-running tool's final result has its values", async () => {
      const row = { methods: ["tools/call"], required: true };
      const objectMeta = { objects: ["ContentBlock"], required: true };
      const model = modelWith({ requestMeta: row, resultMeta: row, objectMeta });
      const metaFor = bindMetaFor(model);
      const register = (mcp) =>
        mcp.registerTool("a", {}, (context) => {
          const { cost } = createCallContext(model, mcp, context).call.meta;
          return longRunning(context, async () => ({
            content: [{ ...text, _meta: metaFor("ContentBlock", { cost }) }],
            _meta: metaFor("tools/call", { cost: () => 4 }),
          }));
        });
      const tasks = new TasksClientExtension();
      const served = [withTasks(model, serveExtension(model, {}), 1, { pollIntervalMs: 5 })];
      const { extension, errors } = await connect(model, {
        register,
        served,
        extensions: (own) => [own, tasks],
      });
      const onTask = vi.fn();
      const params = { name: "a", _meta: extension.metaFor("tools/call", { cost: 3 }) };
      const result = await callTool(model, { extension, tasks }, params, { onTask });
      expect(onTask).toHaveBeenCalledTimes(isModern ? 1 : 0);
      expect(extension.objectMetaOf(result.content[0], "cost")).toBe(3);
      expect(extension.metaOf(result, "cost")).toBe(4);
      expect(extension.metaOf({ taskId: "1" }, "cost")).toBeUndefined();
      expect(errors).toEqual({ server: [], client: [] });
    });
  });
});
