import { createRequire } from "node:module";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, test, vi } from "vitest";
import { callTool, resumeTask } from "./support/client.js";
import { connectOver, startHttp } from "./support/connect.js";
import { createServerExtension, createServerFactory } from "./support/server.js";
import { counted, endless, quick, serverWith, withBoth } from "./support/tasks.js";

const start = () => startHttp(createServerFactory([createServerExtension(serverWith())]));
const status =
  (status, headers = {}) =>
  async () =>
    new Response("No", { status, headers });

/** Connects a client whose first polls meet these failures. */
async function connectFlaky(
  url,
  failures,
  options = {},
  Transport = StreamableHTTPClientTransport,
) {
  const methods = [];
  const transport = new Transport(url, {
    ...options,
    fetch(to, init) {
      const method = new Headers(init.headers).get("mcp-method");
      methods.push(method);
      return ((method === "tasks/get" && failures.shift()) || fetch)(to, init);
    },
  });
  const peer = await withBoth((extensions) => connectOver(transport, extensions, "2026-07-28"));
  return { ...peer, methods };
}

test("failed polls are tried again, each time after a longer wait", async () => {
  const internalError = async (_to, { body }) =>
    Response.json({
      jsonrpc: "2.0",
      id: JSON.parse(body).id,
      error: { code: -32603, message: "" },
    });
  const offline = () => Promise.reject(new TypeError("fetch failed"));
  const peer = await connectFlaky(await start(), [
    status(429),
    status(503),
    offline,
    internalError,
  ]);
  const before = performance.now();
  expect(await callTool(peer, quick, { retryDelayMs: 20 })).toMatchObject({ content: counted });
  expect(performance.now() - before).toBeGreaterThan(20 + 40 + 80 + 150);
  expect(peer.methods).not.toContain("tasks/cancel");
});

test.each([
  ["the retries are used up", [429, 429, 429]],
  ["the server refuses the client", [403]],
])("when %s, the task lives on and another connection resumes it", async (_case, statuses) => {
  const url = await start();
  const peer = await connectFlaky(
    url,
    statuses.map((code) => status(code)),
  );
  const onTask = vi.fn();
  const options = { retryDelayMs: 1, maxRetries: 2, onTask };
  const error = await callTool(peer, quick, options).catch((error) => error);
  expect(error).toMatchObject({ name: "TaskInterruptedError", cause: { status: statuses[0] } });
  expect(onTask.mock.calls).toEqual([[error.taskId]]);
  expect(peer.methods).not.toContain("tasks/cancel");

  const next = await connectFlaky(url, []);
  expect(await resumeTask(next, error.taskId)).toMatchObject({ content: counted });
  await expect(resumeTask(next, "unknown")).rejects.toMatchObject({ code: -32602 });
});

test("a poll is not repeated before its Retry-After", async () => {
  const peer = await connectFlaky(await start(), [status(429, { "Retry-After": "1" })]);
  const before = performance.now();
  expect(await callTool(peer, quick, { retryDelayMs: 1 })).toMatchObject({ content: counted });
  expect(performance.now() - before).toBeGreaterThan(990);
});

test("Retry-After also counts on the transport of the SDK's CommonJS build", async () => {
  const sdk = createRequire(import.meta.url)("@modelcontextprotocol/client");
  const failures = [status(503, { "Retry-After": "3600" })];
  const peer = await connectFlaky(await start(), failures, {}, sdk.StreamableHTTPClientTransport);
  await expect(callTool(peer, quick)).rejects.toMatchObject({
    retryAfterMs: expect.closeTo(3_600_000, -5),
  });
});

test.each([
  { "Retry-After": "3600" },
  { "Retry-After": "Thu, 01 Jan 2026 01:00:00 GMT", Date: "Thu, 01 Jan 2026 00:00:00 GMT" },
])("a wait as long as %j is left to the caller", async (headers) => {
  const peer = await connectFlaky(await start(), [status(503, headers)]);
  await expect(callTool(peer, quick)).rejects.toMatchObject({
    name: "TaskInterruptedError",
    retryAfterMs: expect.closeTo(3_600_000, -5),
  });
});

test("a poll whose token is refused is not repeated", async () => {
  const authProvider = { token: async () => "expired" };
  const peer = await connectFlaky(await start(), [status(401)], { authProvider });
  await expect(callTool(peer, quick)).rejects.toMatchObject({ name: "TaskInterruptedError" });
});

test("aborting during the wait for a retry cancels the task", async () => {
  const peer = await connectFlaky(await start(), [status(503)]);
  const [stop, onTask] = [new AbortController(), vi.fn()];
  const call = callTool(peer, endless, { retryDelayMs: 1e6, signal: stop.signal, onTask });
  await vi.waitFor(() => expect(peer.methods).toContain("tasks/get"), { timeout: 10_000 });
  stop.abort();
  await expect(call).rejects.toThrow("abort");
  expect(await peer.tasks.get(onTask.mock.lastCall[0])).toMatchObject({ status: "cancelled" });
});
