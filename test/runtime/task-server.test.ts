import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  CLIENT_CAPABILITIES_META_KEY,
  PROTOCOL_VERSION_META_KEY,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { ProtocolError, type ServerExtension } from "@modelcontextprotocol/server";
import {
  InMemoryTaskStore,
  TASKS_EXTENSION_ID,
  TasksExtension,
} from "@modelcontextprotocol/server/ext/tasks";
import { expect, onTestFinished, test, vi } from "vitest";
import { type LongRunningHandler, longRunning } from "../../src/runtime/tasks/long-running.js";
import { withTasks } from "../../src/runtime/tasks/with-tasks.js";
import { callTool, progressOf } from "./support/client.js";
import { connectOver, connectTo, startHttp, stdioServerArgs } from "./support/connect.js";
import { clientSettings, EXTENSION, EXTENSION_ID, serverSettings } from "./support/extension.js";
import { createServerExtension, createServerFactory } from "./support/server.js";
import { counted, endless, quick, serverWith, startTask, withBoth } from "./support/tasks.js";

/** The example server, with one more tool, `work`. */
function factoryWith(extensions: ServerExtension[], work?: LongRunningHandler) {
  const factory = createServerFactory(extensions);
  return () => {
    const server = factory();
    if (work) server.registerTool("work", {}, (context) => longRunning(context, work));
    return server;
  };
}

async function connectWith(extensions: ServerExtension[], work?: LongRunningHandler) {
  const url = await startHttp(factoryWith(extensions, work));
  return withBoth((clientExtensions) => connectTo(url, clientExtensions, "2026-07-28"));
}

/** Starts a server that takes the caller's name from a header. Gives a way to connect as one. */
async function startWithCallers(options = serverWith(), work?: LongRunningHandler) {
  const url = await startHttp(factoryWith([createServerExtension(options)], work), {
    authorize: async ({ headers }) => ({
      token: "",
      clientId: "shared",
      scopes: [],
      extra: { sub: headers.get("x-caller") },
    }),
  });
  return (caller: string) => {
    const requestInit = { headers: { "x-caller": caller } };
    const transport = new StreamableHTTPClientTransport(url, { requestInit });
    return withBoth((extensions) => connectOver(transport, extensions, "2026-07-28"));
  };
}

test("another caller's task looks like one that does not exist", async () => {
  const connectAs = await startWithCallers();
  const [owner, other] = [await connectAs("owner"), await connectAs("other")];
  const { taskId } = await startTask(owner.tasks, endless);
  expect(taskId).toMatch(/^[\da-f]{8}-[\da-f]{4}-4[\da-f-]{21}$/);

  const notFound = { code: -32602, message: "Task not found" };
  await expect(other.tasks.get("unknown")).rejects.toMatchObject(notFound);
  await expect(other.tasks.get(taskId)).rejects.toMatchObject(notFound);
  await expect(other.tasks.cancel(taskId)).rejects.toMatchObject(notFound);
  expect(await owner.tasks.get(taskId)).toMatchObject({ status: "working" });
  await owner.tasks.cancel(taskId);
});

test("running calls are bounded for each caller and in all", async () => {
  const store = new InMemoryTaskStore();
  onTestFinished(() => store.close());
  const connectAs = await startWithCallers(
    serverWith({ settings: { maxRunning: 2 }, tasks: { maxRunningInAll: 3, store } }),
  );
  async function countStarted(caller: string) {
    const { tasks } = await connectAs(caller);
    const outcomes = await Promise.all([1, 2, 3].map(() => tasks.callTool(endless)));
    return outcomes.filter(({ kind }) => kind === "task").length;
  }
  expect(await countStarted("first")).toBe(2);
  expect(await countStarted("second")).toBe(1);
});

test("while the store is full, calls are answered without a task", async () => {
  const options = serverWith({ tasks: { maxStored: 1, ttlMs: 3000 } });
  const { tasks } = await connectWith([createServerExtension(options)]);
  await startTask(tasks, quick);
  expect(await tasks.callTool(quick)).toMatchObject({ result: { content: counted } });
  await vi.waitFor(() => startTask(tasks, quick), { timeout: 20_000, interval: 500 });
});

test("large arguments and results are bounded, and small calls go on", async () => {
  const text = "x".repeat(60_000);
  const options = serverWith({ tasks: { maxBytes: 100_000 } });
  const work = async () => ({ content: [{ type: "text", text }] });
  const { tasks } = await connectWith([createServerExtension(options)], work);
  const large = { ...endless, arguments: { ...endless.arguments, text } };
  const { taskId } = await startTask(tasks, large);
  expect(await tasks.callTool(large)).toMatchObject({ result: { isError: true } });

  await tasks.waitFor((await startTask(tasks, { name: "work" })).taskId);
  expect(await tasks.callTool(quick)).toMatchObject({ result: { content: counted } });
  await tasks.cancel(taskId);
});

test("an authorized caller gets a tenth of the store, and the limit for all still holds", async () => {
  const connectAs = await startWithCallers(serverWith({ tasks: { maxStored: 15 } }));
  const counts = [];
  for (const caller of "abcdefghi") {
    const { tasks } = await connectAs(caller);
    const outcomes = await Promise.all([1, 2, 3].map(() => tasks.callTool(quick)));
    counts.push(outcomes.filter(({ kind }) => kind === "task").length);
  }
  expect(counts).toEqual([2, 2, 2, 2, 2, 2, 2, 1, 0]);
});

test("without authorization, the whole store is in use", async () => {
  const { tasks } = await connectWith([
    createServerExtension(serverWith({ tasks: { maxStored: 3 } })),
  ]);
  const outcomes = await Promise.all([1, 2, 3, 4].map(() => tasks.callTool(quick)));
  expect(outcomes.filter(({ kind }) => kind === "task")).toHaveLength(3);
});

const huge = "x".repeat(200_000);

test.each<[string, LongRunningHandler]>([
  ["result", async () => ({ content: [{ type: "text", text: huge }] })],
  ["error", () => Promise.reject(new ProtocolError(4100, "Failed", { huge }))],
])("a %s that is larger than the whole store stops only its caller", async (_kind, work) => {
  const connectAs = await startWithCallers(serverWith({ tasks: { maxBytes: 100_000 } }), work);
  const [first, second] = [await connectAs("first"), await connectAs("second")];
  await first.tasks.waitFor((await startTask(first.tasks, { name: "work" })).taskId);
  expect(await first.tasks.callTool(quick)).toMatchObject({ result: { content: counted } });
  expect(await second.tasks.callTool(quick)).toMatchObject({ kind: "task" });
});

test("one caller's large arguments leave room for another's", async () => {
  const store = new InMemoryTaskStore();
  onTestFinished(() => store.close());
  const connectAs = await startWithCallers(serverWith({ tasks: { maxBytes: 100_000, store } }));
  const [first, second] = [await connectAs("first"), await connectAs("second")];
  const large = { ...endless, arguments: { ...endless.arguments, huge } };
  await startTask(first.tasks, large);
  expect(await first.tasks.callTool(large)).toMatchObject({ result: { isError: true } });
  expect(await second.tasks.callTool(large)).toMatchObject({ kind: "task" });
});

test("a ProtocolError fails the task as it is, and an isError result completes it", async () => {
  const work = vi
    .fn<LongRunningHandler>()
    .mockRejectedValueOnce(new ProtocolError(4100, "No such export", { id: 7 }))
    .mockResolvedValueOnce({ content: [], isError: true });
  const { tasks } = await connectWith([createServerExtension(serverWith())], work);
  const finish = async () => tasks.waitFor((await startTask(tasks, { name: "work" })).taskId);

  expect(await finish()).toMatchObject({
    status: "failed",
    error: { code: 4100, message: "No such export", data: { id: 7 } },
  });
  expect(await finish()).toMatchObject({
    status: "completed",
    result: { isError: true, _meta: { [EXTENSION_ID]: { remaining: serverSettings.limit - 1 } } },
  });
});

test("a cancelled task is not counted, even if its work returns a result", async () => {
  const { extension, tasks } = await connectWith(
    [createServerExtension(serverWith())],
    ({ signal }) => once(signal, "abort").then(() => ({ content: [] })),
  );
  await tasks.cancel((await startTask(tasks, { name: "work" })).taskId);
  expect(await extension.status()).toMatchObject({ remaining: serverSettings.limit });
});

test("the errors of a store stay on the server", async () => {
  class BrokenStore extends InMemoryTaskStore {
    override create = () => Promise.reject(new Error("The database's password is wrong"));
    override get = this.create;
  }
  const options = serverWith({ tasks: { store: new BrokenStore() } });
  const { tasks } = await connectWith([createServerExtension(options)]);
  const hidden = { code: -32603, message: "Internal error" };
  await expect(tasks.callTool(quick)).rejects.toMatchObject(hidden);
  await expect(tasks.get("any")).rejects.toMatchObject(hidden);
});

test("the extension shares a store with the server's own Tasks, in either order", async () => {
  const store = new InMemoryTaskStore();
  const both = [new TasksExtension(store), createServerExtension(serverWith({ tasks: { store } }))];
  for (const extensions of [both, both.toReversed()]) {
    const { tasks } = await connectWith(extensions);
    const { taskId } = await startTask(tasks, quick);
    expect(await tasks.waitFor(taskId)).toMatchObject({ result: { content: counted } });
  }
});

test("with a server that has Tasks only, the client has just the status message", async () => {
  const store = new InMemoryTaskStore();
  const serverTasks = new TasksExtension(store, { defaultPollIntervalMs: 10 });
  const peer = await connectWith([
    serverTasks,
    {
      id: "com.example.test/always-a-task",
      setup: ({ use }) =>
        use("tools/call", async (_request, context) => {
          const handle = await serverTasks.create(context);
          await store.handle(handle.taskId).status(handle.taskId);
          return handle;
        }),
    },
  ]);
  const onProgress = vi.fn(({ message = "" }) => {
    void store.handle(message).complete({ content: [] });
  });
  expect(await callTool(peer, quick, { onProgress })).toMatchObject({ content: [] });
  expect(onProgress.mock.calls).toEqual([[{ message: expect.any(String) }]]);
});

test("figures of progress that break the schema are neither sent nor passed on", async () => {
  const peer = await connectWith([createServerExtension(serverWith())], async ({ report }) => {
    await report({ progress: -1 });
    return { content: [] };
  });
  await expect(callTool(peer, { name: "work" })).rejects.toMatchObject({ code: -32603 });

  const task = await peer.tasks.get((await startTask(peer.tasks, quick)).taskId);
  const wrong = { ...task, _meta: { [EXTENSION_ID]: { progress: "half" } } };
  peer.client.onerror = vi.fn();
  expect(progressOf(peer, wrong)).toBeUndefined();
  expect(peer.client.onerror).toHaveBeenCalledOnce();
});

test("a task has no figures before its first report, if the schema requires more than 0", async () => {
  const TaskProgress = { type: "object", required: ["progress", "total"] };
  const own = { ...EXTENSION, schema: { $defs: { ...EXTENSION.schema.$defs, TaskProgress } } };
  const { tasks } = await connectWith([withTasks(own, createServerExtension(), 1)]);
  const { taskId } = await startTask(tasks, { name: "count", arguments: { stepMs: 60_000 } });
  expect((await tasks.get(taskId))._meta?.[EXTENSION_ID]).toBeUndefined();
  await tasks.cancel(taskId);
});

test("the stdio server exits when stdin closes, though a task is running", async () => {
  const server = spawn(process.execPath, await stdioServerArgs({ options: serverWith() }));
  onTestFinished(() => void server.kill());
  const _meta = {
    [PROTOCOL_VERSION_META_KEY]: "2026-07-28",
    [CLIENT_CAPABILITIES_META_KEY]: {
      extensions: { [EXTENSION_ID]: clientSettings, [TASKS_EXTENSION_ID]: {} },
    },
  };
  const request = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { ...endless, _meta } };
  server.stdin.write(`${JSON.stringify(request)}\n`);
  const [answer] = await once(server.stdout, "data");
  expect(JSON.parse(answer)).toMatchObject({ result: { resultType: "task" } });

  server.stdin.end();
  expect(await once(server, "exit")).toEqual([0, null]);
});

test.each([false, true])(
  "without a subject, a task belongs to its token (the server has Tasks of its own: %s)",
  async (hasOwnTasks) => {
    const store = new InMemoryTaskStore();
    onTestFinished(() => store.close());
    const extensions = [createServerExtension(serverWith({ tasks: { store } }))];
    if (hasOwnTasks) extensions.unshift(new TasksExtension(store));
    const url = await startHttp(createServerFactory(extensions), {
      authorize: async ({ headers }) => ({
        token: headers.get("token"),
        clientId: "app",
        scopes: [],
      }),
    });
    const [owner, other] = await Promise.all(
      ["first", "second"].map((token) => {
        const requestInit = { headers: { token } };
        const transport = new StreamableHTTPClientTransport(url, { requestInit });
        return withBoth((both) => connectOver(transport, both, "2026-07-28"));
      }),
    );
    const { taskId } = await startTask(owner.tasks, endless);
    for (const method of ["get", "update", "cancel"]) {
      await expect(other.tasks[method](taskId, {})).rejects.toThrow("Task not found");
    }
    expect(await owner.tasks.get(taskId)).toMatchObject({ status: "working" });
    if (!hasOwnTasks) return;
    const own = await store.create({ ttlMs: null, principal: "app" });
    expect(await owner.tasks.get(own.taskId)).toMatchObject({ status: "working" });
  },
);

test("a stored task does not keep all that its client declared", async () => {
  const store = new InMemoryTaskStore();
  const create = vi.spyOn(store, "create");
  const { tasks } = await connectWith([createServerExtension(serverWith({ tasks: { store } }))]);
  const padding = { padding: "x".repeat(100_000) };
  const declared = { extensions: { [TASKS_EXTENSION_ID]: padding }, elicitation: { url: padding } };
  await startTask(tasks, { ...quick, _meta: { [CLIENT_CAPABILITIES_META_KEY]: declared } });
  expect(create.mock.lastCall[0].clientCapabilities).toEqual({
    extensions: { [TASKS_EXTENSION_ID]: {} },
    elicitation: { url: {} },
  });
});
