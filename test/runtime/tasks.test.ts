import { CLIENT_CAPABILITIES_META_KEY } from "@modelcontextprotocol/client";
import { TASKS_EXTENSION_ID, TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import { describe, expect, test, vi } from "vitest";
import { callTool, createClientExtension, progressOf } from "./support/client.js";
import { connect, ROUTES, type Route, sendUnchecked } from "./support/connect.js";
import { clientSettings, EXTENSION_ID, serverSettings } from "./support/extension.js";
import {
  counted,
  endless,
  failing,
  LEGACY_ROUTES,
  MODERN_ROUTES,
  quick,
  serverWith,
  startTask,
  withBoth,
} from "./support/tasks.js";

const { limit } = serverSettings;
const patiently = { timeout: 20_000 };

function connectBoth(route: Route, options = serverWith()) {
  return withBoth((extensions) => connect(route, extensions, { options }));
}

describe.each(MODERN_ROUTES)("$revision over $transport", (route) => {
  test("a task's result has the _meta, is counted once, and sends no warning", async () => {
    const { client, extension, tasks, warnings } = await connectBoth(route);
    expect(client.getServerCapabilities()?.extensions).toHaveProperty([TASKS_EXTENSION_ID]);
    const handle = await startTask(tasks, quick);
    expect(handle._meta?.[EXTENSION_ID]).toBeUndefined();

    const result = { content: counted, _meta: { [EXTENSION_ID]: { remaining: limit - 1 } } };
    expect(await tasks.waitFor(handle.taskId)).toMatchObject({ status: "completed", result });
    expect(await tasks.get(handle.taskId)).toMatchObject({ result });
    expect(await extension.status()).toMatchObject({ remaining: limit - 1 });
    expect(warnings).toEqual([]);
  });

  test("tasks run side by side, show progress, and are cancelled one at a time", async () => {
    const peer = await connectBoth(route);
    const { tasks } = peer;
    const [first, second] = await Promise.all([
      startTask(tasks, endless),
      startTask(tasks, endless),
    ]);
    for (const { taskId } of [first, second]) {
      await vi.waitFor(async () => {
        const task = await tasks.get(taskId);
        const figures = progressOf(peer, task);
        expect(figures?.total).toBe(1000);
        expect(task.statusMessage).toBe(`Counted ${figures?.progress} of 1000`);
      }, patiently);
    }

    await tasks.cancel(first.taskId);
    expect(await tasks.get(first.taskId)).toMatchObject({ status: "cancelled" });
    expect(await tasks.get(second.taskId)).toMatchObject({ status: "working" });
    await tasks.cancel(second.taskId);
    expect(await peer.extension.status()).toMatchObject({ remaining: limit });
  });

  test("an expired task is forgotten, and its work stops", async () => {
    const options = serverWith({ settings: { maxRunning: 1 }, tasks: { ttlMs: 300 } });
    const { tasks } = await connectBoth(route, options);
    const { taskId } = await startTask(tasks, endless);
    await expect(tasks.waitFor(taskId)).rejects.toMatchObject({ code: -32602 });
    await vi.waitFor(() => startTask(tasks, quick), patiently);
  });

  test("invalid arguments are answered at once, without a task", async () => {
    const { tasks } = await connectBoth(route);
    const outcome = await tasks.callTool({ name: "count", arguments: { to: "many" } });
    expect(outcome).toMatchObject({ kind: "result", result: { isError: true } });
  });

  test("a client with Tasks only gets a task without the extension's data", async () => {
    const tasks = new TasksClientExtension();
    await connect(route, [tasks], { options: serverWith({ mandatory: false }) });
    const { taskId } = await startTask(tasks, { ...quick, arguments: { to: 2, stepMs: 100 } });
    const states: unknown[] = [];
    const task = await tasks.waitFor(taskId, { onUpdate: (state) => void states.push(state) });
    expect(task).toMatchObject({ result: { content: counted } });
    expect(JSON.stringify(states)).not.toContain(EXTENSION_ID);
  });

  test("a server that requires the extension refuses such a client before any task", async () => {
    const tasks = new TasksClientExtension();
    await connect(route, [tasks], { options: serverWith({ mandatory: true }) });
    await expect(tasks.callTool(quick)).rejects.toMatchObject({ code: -32021 });
  });
});

describe.each(LEGACY_ROUTES)("$revision over $transport", (route) => {
  test("there are no tasks, even for a request that declares Tasks in its _meta", async () => {
    const { client, tasks } = await connectBoth(route);
    expect(client.getServerCapabilities()?.extensions).not.toHaveProperty([TASKS_EXTENSION_ID]);

    const extensions = { [EXTENSION_ID]: clientSettings, [TASKS_EXTENSION_ID]: {} };
    const _meta = { [CLIENT_CAPABILITIES_META_KEY]: { extensions } };
    const outcome = await tasks.callTool({ ...quick, _meta });
    expect(outcome).toMatchObject({ kind: "result", result: { content: counted } });
    await expect(
      sendUnchecked(client, "tasks/get", { taskId: "any", _meta }),
    ).rejects.toMatchObject({ code: -32601 });
  });
});

describe.each(ROUTES)("$revision over $transport", (route) => {
  test("a client without Tasks waits, with core progress, the warning and the _meta", async () => {
    const onLow = vi.fn();
    const settings = { ...clientSettings, warnBelow: limit };
    const extension = createClientExtension({ settings, onLow });
    const client = await connect(route, [extension], { options: serverWith() });
    const onprogress = vi.fn();
    const slow = { ...quick, arguments: { to: 2, stepMs: 200 } };

    const result = await client.callTool(slow, { onprogress });
    expect(result.content).toEqual(counted);
    expect(extension.metaOf(result)).toEqual({ remaining: limit - 1 });
    expect(onprogress).toHaveBeenCalledWith({ progress: 1, total: 2, message: "Counted 1 of 2" });
    expect(onLow).toHaveBeenCalledOnce();
  });

  test("a failure reaches the client without its details, and is not counted", async () => {
    const peer = await connectBoth(route);
    await expect(callTool(peer, failing)).rejects.toMatchObject({
      code: -32603,
      message: "Internal error",
      data: undefined,
    });
    expect(await peer.extension.status()).toMatchObject({ remaining: limit });
  });

  test("a call holds its place until the client aborts it, which stops the work", async () => {
    const peer = await connectBoth(route, serverWith({ settings: { maxRunning: 1 } }));
    const stop = new AbortController();
    const onProgress = vi.fn();
    const call = callTool(peer, endless, { signal: stop.signal, onProgress });
    await vi.waitFor(() => expect(onProgress).toHaveBeenCalled(), patiently);
    expect(await callTool(peer, quick)).toMatchObject({ isError: true });

    stop.abort();
    await expect(call).rejects.toThrow("abort");
    await vi.waitFor(
      async () => expect(await callTool(peer, quick)).toMatchObject({ content: counted }),
      patiently,
    );
  });

  test("a server without the extension answers the same call at once", async () => {
    const peer = await withBoth((extensions) =>
      connect(route, extensions, "without the extension"),
    );
    expect(await callTool(peer, quick)).toMatchObject({ content: counted });
  });
});
