import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { describe, expect, test, vi } from "vitest";
import { CORE_REQUESTS, SERVER_MESSAGES } from "../../src/mcp/core-requests.js";
import { bindClient } from "../../src/runtime/core/client-extension.js";
import { createError } from "../../src/runtime/core/errors.js";
import { SERVER_METHODS } from "../../src/runtime/core/extension.js";
import { serveExtension } from "../../src/runtime/core/server-extension.js";
import { withTaskHook } from "../../src/runtime/core/task-hook.js";
import { longRunning } from "../../src/runtime/tasks/long-running.js";
import { withTasks } from "../../src/runtime/tasks/with-tasks.js";
import { REVISIONS } from "../snapshot/src/generated/harness/client.js";
import { connectOver, sendUnchecked } from "./support/connect.js";

const id = "com.example/rooms";
const KEY = "com.example/room";
const text = { type: "string" };
const forAll = {
  key: "room",
  methods: ["tools/call"],
  definition: "Text",
  undeclared: true,
  ignoreInvalid: true,
};
const EXTENSION = {
  id,
  schema: {
    $defs: {
      ClientSettings: { properties: { floor: { type: "integer" } } },
      ServerSettings: { properties: { rooms: { items: text } } },
      Text: text,
      Full: { properties: { size: { type: "integer" } }, required: ["size"] },
      Any: { type: "object" },
    },
  },
  methods: { count: { method: "rooms/count", request: "Any", result: "Any", undeclared: true } },
  notifications: {},
  requestMeta: {
    room: { key: KEY, methods: ["tools/call", "tools/list"], definition: "Text" },
    old: forAll,
  },
  resultMeta: {
    served: { key: id, methods: ["tools/call", "tools/list"], definition: "Text" },
    old: forAll,
  },
  messageMeta: {
    asked: { key: KEY, methods: ["elicitation/create"], definition: "Text" },
    changed: { key: KEY, methods: ["notifications/tools/list_changed"], definition: "Text" },
  },
  errors: {
    full: { code: 4001, message: "Full", definition: "Full" },
    unknownRoom: { code: -32602, message: "Unknown room", definition: "Any" },
  },
};
const declaring = { id, setup: ({ capability }) => capability({}) };
const echoRoom = { resultMeta: { served: (call) => call.meta.room } };
const clientOf = (definition = {}) => bindClient(EXTENSION, definition).extension;

describe.each(REVISIONS)("%s", (revision) => {
  async function connect(server, extension) {
    const reported = [];
    const [near, far] = InMemoryTransport.createLinkedPair();
    const factory = () => {
      const extensions = server ? [serveExtension(EXTENSION, server)] : [];
      const mcp = new McpServer({ name: "test", version: "0" }, { extensions });
      mcp.server.onerror = ({ message }) => reported.push(message);
      for (const name of ["a", "b"]) {
        mcp.registerTool(name, {}, () => ({ content: [{ type: "text", text: name }] }));
      }
      return mcp;
    };
    serveStdio(factory, { transport: far });
    return { client: await connectOver(near, extension ? [extension] : [], revision), reported };
  }

  test("_meta travels both ways, and a list is not served from the cache", async () => {
    let room = "hall";
    const extension = clientOf({ requestMeta: { room: async () => room } });
    const hooks = {
      "tools/list": async (request, next) => ({ ...(await next(request)), ttlMs: 60_000 }),
    };
    const { client } = await connect({ ...echoRoom, hooks }, extension);
    expect(extension.metaOf(await client.listTools(), "served")).toBe("hall");
    room = "attic";
    expect(extension.metaOf(await client.listTools(), "served")).toBe("attic");
    const given = await client.callTool({ name: "a", _meta: { [KEY]: "cellar" } });
    expect(extension.metaOf(given, "served")).toBe("cellar");
    await expect(client.callTool({ name: "a", _meta: { [KEY]: 1 } })).rejects.toThrow(
      "Invalid Text",
    );
  });

  test("a client attaches nothing for a server without the extension", async () => {
    const room = vi.fn();
    const { client } = await connect(undefined, clientOf({ requestMeta: { room } }));
    await client.callTool({ name: "a" });
    expect(room).not.toHaveBeenCalled();
  });

  test("a client's hooksForAllServers also run for a server without the extension", async () => {
    const rename = (name) => ({
      "tools/call": (request, next) => next({ ...request, params: { name } }),
    });
    const answerOf = async (server) => {
      const extension = clientOf({ hooksForAllServers: rename("b"), hooks: rename("a") });
      return (await (await connect(server, extension)).client.callTool({ name: "c" })).content;
    };
    expect(await answerOf(undefined)).toMatchObject([{ text: "b" }]);
    expect(await answerOf({})).toMatchObject([{ text: "a" }]);
  });

  test("a server's notification and request carry _meta, only to a declared client", async () => {
    const hooksForAllClients = {
      "tools/call": async (request, next, call) => {
        if (call.context.mcpReq.inputResponses) return next(request);
        const changed = { method: "notifications/tools/list_changed" };
        expect(() => call.withMessageMeta(changed, "asked", "hall")).toThrow("does not put");
        await call.context.mcpReq.notify(call.withMessageMeta(changed, "changed", "hall"));
        const { params } = SERVER_MESSAGES.get("elicitation/create");
        const ask = call.withMessageMeta(
          { method: "elicitation/create", params },
          "asked",
          "attic",
        );
        return { resultType: "input_required", inputRequests: { ask } };
      },
    };
    async function receive(extension) {
      const messages = [];
      const setup = (context) => {
        extension?.setup(context);
        const { client } = context;
        client.registerCapabilities({ elicitation: { form: {} } });
        client.setNotificationHandler("notifications/tools/list_changed", (message) => {
          messages.push(message);
        });
        client.setRequestHandler("elicitation/create", (message) => {
          messages.push(message);
          return { action: "decline" };
        });
      };
      const observer = { id: extension?.id ?? "com.example/other", setup };
      const { client } = await connect({ hooksForAllClients }, observer);
      if (revision === "2026-07-28") await client.listen({ toolsListChanged: true });
      expect((await client.callTool({ name: "a" })).content).toMatchObject([{ text: "a" }]);
      return messages;
    }
    const extension = clientOf();
    const [changed, asked] = await receive(extension);
    expect(extension.messageMetaOf(changed, "changed")).toBe("hall");
    expect(extension.messageMetaOf(asked, "asked")).toBe("attic");
    expect(extension.messageMetaOf(asked, "changed")).toBeUndefined();
    const invalid = { ...asked, params: { _meta: { [KEY]: 1 } } };
    expect(extension.messageMetaOf(invalid, "asked")).toBeUndefined();
    const plain = await receive(undefined);
    expect(plain.map(({ params }) => params?._meta?.[KEY])).toEqual([undefined, undefined]);
  });

  test("a retry's _meta can answer that of the input_required result before it", async () => {
    const received = [];
    const hooks = {
      "tools/call": (request, next, call) => {
        const round = received.push(call.meta.room);
        if (round === 4) return next(request);
        const again = { resultType: "input_required", inputRequests: { ask } };
        return call.withMeta(again, "served", round === 3 ? undefined : `round ${round}`);
      },
    };
    const ask = { method: "roots/list" };
    const extension = clientOf({
      requestMeta: { room: () => "hall" },
      retryMeta: { room: (_request, result) => extension.metaOf(result, "served") },
    });
    const setup = (context) => {
      extension.setup(context);
      context.client.registerCapabilities({ roots: {} });
      context.client.setRequestHandler("roots/list", () => ({ roots: [] }));
    };
    const { client } = await connect({ hooks }, { id, setup });
    expect((await client.callTool({ name: "a" })).content).toMatchObject([{ text: "a" }]);
    // In the 2025 revisions the server asks, and the client sends no retry.
    const retries = revision === "2026-07-28" ? ["round 1", "round 2"] : ["hall", "hall"];
    expect(received).toEqual(["hall", ...retries, "hall"]);
  });

  test("a hook cannot ask what the client has not declared that it answers", async () => {
    const inputRequests = { roots: { method: "roots/list" } };
    const hooks = { "tools/call": () => ({ resultType: "input_required", inputRequests }) };
    const { client } = await connect({ hooks }, declaring);
    await expect(client.callTool({ name: "a" })).rejects.toMatchObject({ code: -32021 });
  });

  test("invalid _meta is refused, or ignored if the schema says so", async () => {
    const { client, reported } = await connect(
      { resultMeta: { old: (call) => call.meta.old } },
      declaring,
    );
    const callWith = (_meta) => client.callTool({ name: "a", _meta });
    await expect(callWith({ [KEY]: 1 })).rejects.toMatchObject({ code: -32602 });
    expect((await callWith({ room: 1 }))._meta?.room).toBeUndefined();
    expect(reported).toEqual([expect.stringContaining("Invalid Text")]);
  });

  test("hooks change the request and result, and only some serve undeclared clients", async () => {
    const server = {
      hooks: { "tools/call": (request, next) => next({ ...request, params: { name: "b" } }) },
      hooksForAllClients: {
        "tools/call": async (request, next, call) =>
          call.withMeta(await next(request), "served", call.clientSettings ? "declared" : "plain"),
      },
    };
    const callWith = async (extension) =>
      (await connect(server, extension)).client.callTool({ name: "a" });
    expect(await callWith(clientOf())).toMatchObject({
      content: [{ text: "b" }],
      _meta: { [id]: "declared" },
    });
    expect(await callWith()).toMatchObject({ content: [{ text: "a" }], _meta: { [id]: "plain" } });
  });

  test("a client's hook can retry after a typed error, and other errors are not taken for one", async () => {
    const hooks = {
      "tools/call": (request, next, { meta: { room } }) => {
        if (room === "hall") throw createError(EXTENSION, "full", { size: 2 });
        if (room === "void") throw createError(EXTENSION, "unknownRoom", {});
        if (room === "wrong") throw createError(EXTENSION, "full", { size: "secret" });
        return next(request);
      },
    };
    const extension = clientOf({
      hooks: {
        "tools/call": (request, next) =>
          next(request).catch((error) => {
            if (extension.errorOf(error)?.data.size !== 2) throw error;
            return next({ ...request, params: { name: "b" } });
          }),
      },
    });
    const { client, reported } = await connect({ hooks }, extension);
    const call = (room, name = "a") =>
      client.callTool({ name, _meta: { [KEY]: room } }).catch((error) => error);
    expect(await call("hall")).toMatchObject({ content: [{ text: "b" }] });
    expect(extension.errorOf(await call("void"))?.name).toBe("unknownRoom");
    const unknownTool = await call("attic", "missing");
    expect([unknownTool.code, extension.errorOf(unknownTool)]).toEqual([-32602, undefined]);
    expect(await call("wrong")).toMatchObject({ code: -32603, message: "Internal error" });
    expect(reported).toEqual([expect.stringContaining("Invalid Full")]);
  });

  test("the server computes settings for each client", async () => {
    const extension = clientOf({ settings: { floor: 3 } });
    await connect(
      { settingsFor: (call) => ({ rooms: [`${call.clientSettings.floor}01`] }) },
      extension,
    );
    expect(extension.negotiation()).toEqual({ state: "active", settings: { rooms: ["301"] } });
  });

  test("a method and an entry can serve peers without the extension", async () => {
    const methods = {
      count: (_params, call) => ({ isDeclared: call.clientSettings !== undefined }),
    };
    const resultMeta = { served: () => "declared", old: (call) => call.meta.old };
    const { client } = await connect({ methods, resultMeta });
    expect(await sendUnchecked(client, "rooms/count")).toMatchObject({ isDeclared: false });
    const { _meta } = await client.callTool({ name: "a", _meta: { room: "hall" } });
    expect([_meta.room, _meta[id]]).toEqual(["hall", undefined]);

    const [old, room] = [vi.fn(() => "hall"), vi.fn()];
    const extension = clientOf({ requestMeta: { old, room } });
    await (await connect(undefined, extension)).client.callTool({ name: "a" });
    expect([old.mock.calls.length, room.mock.calls.length]).toEqual([1, 0]);
    expect(extension.metaOf({ _meta }, "old")).toBe("hall");
  });

  test("a setting that is undefined is left out", async () => {
    const extension = clientOf({ settings: { floor: undefined } });
    await connect({ settings: { rooms: undefined } }, extension);
    expect(extension.negotiation()).toStrictEqual({ state: "active", settings: {} });
  });
});

test("a client's hook runs around a request from the server", async () => {
  const extension = clientOf({
    hooks: {
      "roots/list": async (request, next) => ({
        ...(await next(request)),
        _meta: { [id]: "seen" },
      }),
    },
  });
  const info = { name: "test", version: "0" };
  const client = new Client(info, { capabilities: { roots: {} }, extensions: [extension] });
  client.setRequestHandler("roots/list", () => ({ roots: [] }));
  const mcp = new McpServer(info, { extensions: [serveExtension(EXTENSION, {})] });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([mcp.connect(far), client.connect(near)]);
  expect(await mcp.server.listRoots()).toEqual({ roots: [], _meta: { [id]: "seen" } });
  await client.close();
});

test("onTask sees a task's handle and states, and a hook runs around a request of Tasks", async () => {
  const hooks = {
    "tasks/cancel": () => {
      throw createError(EXTENSION, "full", { size: 1 });
    },
  };
  const served = withTaskHook(
    EXTENSION,
    withTasks(EXTENSION, serveExtension(EXTENSION, { hooks }), 1),
    (call, task) => call.withMeta(task, "served", task.status),
  );
  const done = { content: [] };
  const work = vi.fn(async () => done);
  const factory = () => {
    const mcp = new McpServer({ name: "test", version: "0" }, { extensions: [served] });
    mcp.registerTool("slow", {}, (context) => longRunning(context, work));
    mcp.registerTool("quick", {}, () => done);
    return mcp;
  };
  const [near, far] = InMemoryTransport.createLinkedPair();
  serveStdio(factory, { transport: far });
  const [extension, tasks] = [clientOf(), new TasksClientExtension()];
  const client = await connectOver(near, [extension, tasks], "2026-07-28");
  const { task } = await tasks.callTool({ name: "slow" });
  expect(extension.metaOf(task, "served")).toBe("working");
  await vi.waitFor(async () => {
    expect(extension.metaOf(await tasks.get(task.taskId), "served")).toBe("completed");
  });
  expect(work).toHaveBeenCalledWith(expect.objectContaining({ taskId: task.taskId }));
  expect(extension.metaOf(await client.callTool({ name: "quick" }), "served")).toBeUndefined();
  await expect(tasks.cancel(task.taskId)).rejects.toMatchObject({ code: 4001 });
});

test.each(["subscriptions/listen", "notifications/progress", "elicitation/create"])(
  "a server's hook around %s is refused",
  (method) => {
    expect(() => serveExtension(EXTENSION, { hooks: { [method]: vi.fn() } })).toThrow(
      `cannot wrap ${method}`,
    );
  },
);

test("the runtime wraps the methods on which the tool lets a schema declare _meta", () => {
  expect(SERVER_METHODS).toEqual([...CORE_REQUESTS.keys()]);
});
