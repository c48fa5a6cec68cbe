import { once } from "node:events";
import { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import { inputRequired, McpServer, ProtocolError } from "@modelcontextprotocol/server";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { serveExtension } from "../../src/runtime/core/server-extension.js";
import { callTool } from "../../src/runtime/tasks/call-tool.js";
import { longRunning } from "../../src/runtime/tasks/long-running.js";
import { withTasks } from "../../src/runtime/tasks/with-tasks.js";
import { createClientExtension } from "./support/client.js";
import { connectInProcess, ROUTES } from "./support/connect.js";
import { EXTENSION, EXTENSION_ID, serverSettings } from "./support/extension.js";
import { MODERN_ROUTES, startTask } from "./support/tasks.js";

const { TaskProgress: _, ...$defs } = EXTENSION.schema.$defs;
const OWN = { ...EXTENSION, schema: { $defs } };
const WORK = { name: "work" };
const patiently = { timeout: 20_000 };
const said = (text) => ({ content: [{ type: "text", text }] });
const question = (message) =>
  inputRequired.elicit({ message, requestedSchema: { type: "object", properties: {} } });

/** A server with one tool, `work`, that runs one call at a time. */
async function connectWith(route, tool, { hook, tasks, answer = "accept" } = {}) {
  const hooks = hook ? { "tools/call": hook } : {};
  const onToolResult = vi.fn();
  const served = serveExtension(OWN, { settings: serverSettings, hooks, onToolResult });
  const extensions = [withTasks(OWN, served, 1, { pollIntervalMs: 5, ...tasks })];
  const logged = [];
  const factory = () => {
    const mcp = new McpServer({ name: "test", version: "0" }, { extensions });
    mcp.server.onerror = (error) => logged.push(error.message);
    mcp.registerTool("work", {}, tool);
    return mcp;
  };
  const asked = [];
  const user = {
    id: "com.example/user",
    setup({ client }) {
      client.registerCapabilities({ elicitation: {} });
      client.setRequestHandler("elicitation/create", ({ params }) => {
        asked.push(params.message);
        return { action: answer };
      });
    },
  };
  const peer = { extension: createClientExtension(), tasks: new TasksClientExtension() };
  await connectInProcess(route, [peer.extension, peer.tasks, user], factory);
  const call = (options) => callTool(OWN, peer, WORK, options);
  return { ...peer, call, asked, logged, onToolResult };
}

describe.each(MODERN_ROUTES)("$revision over $transport", (route) => {
  const untilStopped = async ({ signal }) => once(signal, "abort");

  test("work sets its task's TTL and first status message", async () => {
    const options = { ttlMs: 86_400_000, statusMessage: "Queued" };
    const { tasks } = await connectWith(route, (context) =>
      longRunning(context, untilStopped, options),
    );
    const handle = await startTask(tasks, WORK);
    expect(handle).toMatchObject(options);
    expect(await tasks.get(handle.taskId)).toMatchObject(options);
    await tasks.cancel(handle.taskId);
  });

  test("a task holds its place in the store for its own TTL", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    onTestFinished(() => vi.useRealTimers());
    const ttls = [9_000_000, 100_000, 100_000];
    const tool = (context) => longRunning(context, async () => said(""), { ttlMs: ttls.shift() });
    const { tasks } = await connectWith(route, tool, { tasks: { maxStored: 2 } });
    const getsTask = async () => {
      const { task } = await tasks.callTool(WORK);
      if (task) await tasks.waitFor(task.taskId);
      return task !== undefined;
    };
    expect([await getsTask(), await getsTask(), await getsTask()]).toEqual([true, true, false]);
    // Past the server's own TTL, and before that of the first task.
    vi.advanceTimersByTime(4_000_000);
    expect([await getsTask(), await getsTask()]).toEqual([true, false]);
  });

  test("without TaskProgress in the schema, a task has its message and no _meta entry", async () => {
    const { tasks } = await connectWith(route, (context) =>
      longRunning(context, async (run) => {
        await run.report({ progress: 1, total: 2, message: "Half" });
        return untilStopped(run);
      }),
    );
    const { taskId } = await startTask(tasks, WORK);
    const task = await tasks.get(taskId);
    expect(task.statusMessage).toBe("Half");
    expect(task._meta?.[EXTENSION_ID]).toBeUndefined();
    await tasks.cancel(taskId);
  });
});

describe.each(ROUTES)("$revision over $transport", (route) => {
  test.each([Infinity, null, -1, 0.5])("a TTL of %s fails the call", async (ttlMs) => {
    const work = vi.fn();
    const peer = await connectWith(route, (context) => longRunning(context, work, { ttlMs }));
    await expect(peer.call()).rejects.toMatchObject({ code: -32603 });
    expect(peer.logged).toEqual([expect.stringContaining("ttlMs must be")]);
    expect(work).not.toHaveBeenCalled();
  });
});

const holdInTask = (request, next, { context }) =>
  longRunning(
    context,
    async ({ ask }) => {
      const { action } = await ask(question("Approve?"));
      return action === "accept" ? next(request) : said("Refused");
    },
    { statusMessage: "Waiting for approval", ttlMs: 5_000_000 },
  );

function holdInRounds(request, next, { context }) {
  const answer = context.mcpReq.inputResponses?.approval;
  if (!answer) return inputRequired({ inputRequests: { approval: question("Approve?") } });
  return answer.action === "accept" ? next(request) : said("Refused");
}

describe.each([
  ["in a task", holdInTask],
  ["with an input_required result", holdInRounds],
])("a hook holds a long-running tool %s", (_how, hook) => {
  describe.each(ROUTES)("in $revision over $transport", (route) => {
    test("once approved, the work runs, asks and is counted once", async () => {
      const work = async ({ ask }) => said((await ask(question("Go on?"))).action);
      const peer = await connectWith(route, (context) => longRunning(context, work), { hook });
      const onTask = vi.fn();
      expect(await peer.call({ onTask })).toMatchObject(said("accept"));
      expect(peer.asked).toEqual(["Approve?", "Go on?"]);
      expect(peer.onToolResult).toHaveBeenCalledOnce();
      expect(onTask).toHaveBeenCalledTimes(route.revision === "2026-07-28" ? 1 : 0);
    });

    test("if declined, the tool does not run", async () => {
      const tool = vi.fn();
      const peer = await connectWith(route, tool, { hook, answer: "decline" });
      expect(await peer.call()).toMatchObject(said("Refused"));
      expect(tool).not.toHaveBeenCalled();
    });

    test("the work's error reaches the client, and frees the place", async () => {
      const work = vi.fn(async () => said("Done"));
      work.mockRejectedValueOnce(new ProtocolError(4001, "Full"));
      const peer = await connectWith(route, (context) => longRunning(context, work), { hook });
      await expect(peer.call()).rejects.toMatchObject({ code: 4001 });
      expect(await peer.call()).toMatchObject(said("Done"));
    });
  });
});

describe.each(MODERN_ROUTES)("a call held in a task, over $transport", (route) => {
  async function startApproved(tool, hook = holdInTask) {
    const { tasks, logged } = await connectWith(route, tool, { hook });
    const handle = await startTask(tasks, WORK);
    const { taskId } = handle;
    const [key] = await vi.waitFor(
      async () => Object.keys((await tasks.get(taskId)).inputRequests),
      patiently,
    );
    await tasks.update(taskId, { [key]: { action: "accept" } });
    return { tasks, handle, taskId, logged };
  }

  test("is the tool's task too, with the hook's TTL and the tool's message", async () => {
    const work = vi.fn(async ({ taskId }) => said(taskId));
    const { tasks, handle, taskId } = await startApproved((context) =>
      longRunning(context, work, { statusMessage: "Exporting", ttlMs: 1 }),
    );
    expect(handle.statusMessage).toBe("Waiting for approval");
    expect(await tasks.waitFor(taskId)).toMatchObject({
      ttlMs: 5_000_000,
      statusMessage: "Exporting",
      result: said(taskId),
    });
  });

  test("gives an ordinary tool a signal that follows the task, not the ended request", async () => {
    let signal: AbortSignal;
    const { tasks, taskId } = await startApproved(({ mcpReq }) => {
      signal = mcpReq.signal;
      return once(signal, "abort").then(() => said(""));
    });
    await vi.waitFor(() => expect(signal).toBeDefined(), patiently);
    expect(signal.aborted).toBe(false);
    await tasks.cancel(taskId);
    expect(signal.aborted).toBe(true);
  });

  test("can try the tool again after its work has failed", async () => {
    const work = vi.fn(async () => said("Done")).mockRejectedValueOnce(new Error("Flaky"));
    const retry = (request, next, call) =>
      holdInTask(request, () => next(request).catch(() => next(request)), call);
    const { tasks, taskId } = await startApproved((context) => longRunning(context, work), retry);
    expect(await tasks.waitFor(taskId)).toMatchObject({ result: said("Done") });
  });

  test("fails, and tells the operator why, if the tool answers input_required", async () => {
    const { tasks, taskId, logged } = await startApproved(() =>
      inputRequired({ inputRequests: { more: question("More?") } }),
    );
    expect(await tasks.waitFor(taskId)).toMatchObject({ error: { code: -32603 } });
    expect(logged).toEqual([expect.stringContaining("Use ask()")]);
  });
});
