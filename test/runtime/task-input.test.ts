import { once } from "node:events";
import {
  Client,
  InMemoryTransport,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { TASKS_EXTENSION_ID, TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { longRunning } from "../../src/runtime/tasks/long-running.js";
import { callTool, createClientExtension } from "./support/client.js";
import { ROUTES, startHttp } from "./support/connect.js";
import { createServerExtension, createServerFactory } from "./support/server.js";
import { counted, quick, serverWith, startTask } from "./support/tasks.js";

const MODERN = { revision: "2026-07-28", transport: "http" };
const ASK = { name: "ask" };
const requestedSchema = { type: "object", properties: { name: { type: "string" } } };
const question = (message) => ({
  method: "elicitation/create",
  params: { message, requestedSchema },
});
const echo = ({ params }) => ({ action: "accept", content: { name: params.message } });

async function askThree({ ask }) {
  const atOnce = await Promise.all([ask(question("a")), ask(question("b"))]);
  const answers = [...atOnce, await ask(question("c"))];
  const text = answers.map(({ action, content }) => content?.name ?? action).join();
  return { content: [{ type: "text", text }] };
}

async function connectAsked(
  { revision, transport },
  onElicit,
  { withTasks = true, work = askThree } = {},
) {
  const extensions = [createServerExtension(serverWith({ settings: { maxRunning: 1 } }))];
  const factory = () => {
    const server = createServerFactory(extensions)();
    server.registerTool("ask", {}, (context) => longRunning(context, work));
    return server;
  };
  const [extension, tasks] = [createClientExtension(), new TasksClientExtension()];
  const client = new Client(
    { name: "test", version: "0" },
    {
      extensions: withTasks ? [extension, tasks] : [extension],
      capabilities: onElicit ? { elicitation: {} } : {},
      ...(revision === MODERN.revision
        ? { versionNegotiation: { mode: "auto" } }
        : { supportedProtocolVersions: [revision] }),
    },
  );
  if (onElicit) client.setRequestHandler("elicitation/create", onElicit);
  const [near, far] = InMemoryTransport.createLinkedPair();
  if (transport === "stdio") serveStdio(factory, { transport: far });
  await client.connect(
    transport === "stdio" ? near : new StreamableHTTPClientTransport(await startHttp(factory)),
  );
  onTestFinished(() => client.close());
  expect(client.getNegotiatedProtocolVersion()).toBe(revision);
  return { client, extension, tasks };
}

describe.each(ROUTES)("$revision over $transport", (route) => {
  test("each question reaches the client's elicitation handler once", async () => {
    const onElicit = vi.fn(echo).mockImplementationOnce(async () => {
      // Several polls show the same question in this time.
      await new Promise((resolve) => setTimeout(resolve, 60));
      return { action: "decline" };
    });
    const { content } = await callTool(await connectAsked(route, onElicit), ASK);
    expect(content).toEqual([{ type: "text", text: "decline,b,c" }]);
    expect(onElicit).toHaveBeenCalledTimes(3);
  });

  test("a client that cannot answer is told what it lacks", async () => {
    await expect(callTool(await connectAsked(route), ASK)).rejects.toMatchObject({
      code: -32021,
      data: { requiredCapabilities: { elicitation: { form: {} } } },
    });
  });
});

test("a task is input_required until tasks/update, and never uses a key twice", async () => {
  const { tasks } = await connectAsked(MODERN, echo);
  const { taskId } = await startTask(tasks, ASK);
  const keys = [];
  const task = await tasks.waitFor(taskId, {
    async onUpdate({ inputRequests = {} }) {
      for (const [key, request] of Object.entries(inputRequests)) {
        keys.push(key);
        await tasks.update(taskId, { [key]: echo(request) });
      }
    },
  });
  expect(task).toMatchObject({ result: { content: [{ text: "a,b,c" }] } });
  expect(new Set(keys).size).toBe(3);
});

test("on 2026-07-28, asking needs Tasks", async () => {
  const { client } = await connectAsked(MODERN, echo, { withTasks: false });
  await expect(client.callTool(ASK)).rejects.toMatchObject({
    code: -32021,
    data: { requiredCapabilities: { extensions: { [TASKS_EXTENSION_ID]: {} } } },
  });
});

test.each([
  [{ method: "roots/list" }, { roots: {} }],
  [{ method: "sampling/createMessage", params: { messages: [], maxTokens: 1 } }, { sampling: {} }],
  [{ method: "elicitation/create", params: { mode: "url" } }, { elicitation: { url: {} } }],
])("a client that takes forms is not sent %j", async (request, requiredCapabilities) => {
  const peer = await connectAsked(MODERN, echo, { work: ({ ask }) => ask(request) });
  await expect(callTool(peer, ASK)).rejects.toMatchObject({ data: { requiredCapabilities } });
});

test("an answer that does not fit the form never reaches the work", async () => {
  const peer = await connectAsked(MODERN, () => ({ action: "accept", content: { name: 7 } }));
  await expect(callTool(peer, ASK)).rejects.toThrow("does not fit the form");
});

test("a handler that fails cancels the task, which frees its place", async () => {
  const peer = await connectAsked(MODERN, () => Promise.reject(new Error("No window")));
  await expect(callTool(peer, ASK)).rejects.toThrow("No window");
  expect(await callTool(peer, quick)).toMatchObject({ content: counted });
});

test("an open question is withdrawn when its task ends", async () => {
  let taskId: string;
  let withdrawn: Promise<unknown>;
  const peer = await connectAsked(MODERN, async (_request, { mcpReq }) => {
    withdrawn = once(mcpReq.signal, "abort");
    await Promise.all([peer.tasks.cancel(taskId), withdrawn]);
    return { action: "cancel" };
  });
  const onTask = (id) => {
    taskId = id;
  };
  await expect(callTool(peer, ASK, { onTask })).rejects.toThrow("The task was cancelled");
  expect(await withdrawn).toHaveLength(1);
});
