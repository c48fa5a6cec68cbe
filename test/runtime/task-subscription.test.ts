import {
  CLIENT_CAPABILITIES_META_KEY,
  InMemoryTransport,
  PROTOCOL_VERSION_META_KEY,
} from "@modelcontextprotocol/client";
import { TASKS_EXTENSION_ID } from "@modelcontextprotocol/client/ext/tasks";
import { describe, expect, onTestFinished, test } from "vitest";
import { serveStdio } from "../../src/runtime/core/serve-stdio.js";
import { refuseTaskSubscription } from "../../src/runtime/http/task-subscription.js";
import { startHttp } from "./support/connect.js";
import { createServerExtension, createServerFactory } from "./support/server.js";
import { serverWith } from "./support/tasks.js";

const method = "subscriptions/listen";
const withTasks = { [TASKS_EXTENSION_ID]: {} };

/** Each gives the first message that comes back. */
const SEND = {
  async http(factory, message) {
    const response = await fetch(await startHttp(factory), {
      method: "POST",
      headers: {
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
        "mcp-protocol-version": "2026-07-28",
        "mcp-method": method,
      },
      body: JSON.stringify(message),
    });
    const answer = JSON.parse((await response.text()).match(/\{.*/)[0]);
    expect(response.status).toBe(answer.error ? 400 : 200);
    return answer;
  },
  stdio(factory, message) {
    const [near, far] = InMemoryTransport.createLinkedPair();
    onTestFinished(serveStdio(factory, { transport: far }).close);
    return new Promise((resolve) => {
      near.onmessage = resolve;
      near.send(message);
    });
  },
};

describe.each(Object.keys(SEND))("over %s", (transport) => {
  function listen(options, notifications, extensions) {
    const _meta = {
      [PROTOCOL_VERSION_META_KEY]: "2026-07-28",
      [CLIENT_CAPABILITIES_META_KEY]: { extensions },
    };
    const message = { jsonrpc: "2.0", id: 7, method, params: { notifications, _meta } };
    return SEND[transport](createServerFactory([createServerExtension(options)]), message);
  }

  test("a client without Tasks cannot subscribe to tasks", async () => {
    expect(await listen(serverWith(), { taskIds: ["any"] }, {})).toMatchObject({
      id: 7,
      error: { code: -32021, data: { requiredCapabilities: { extensions: withTasks } } },
    });
  });

  test.each([
    ["a client with Tasks", serverWith(), { taskIds: ["any"] }, withTasks],
    ["a subscription to no tasks", serverWith(), {}, {}],
    ["a server without Tasks", {}, { taskIds: ["any"] }, {}],
  ])("%s is left to the SDK", async (_case, ...request) => {
    const acknowledged = { method: "notifications/subscriptions/acknowledged" };
    expect(await listen(...request)).toMatchObject(acknowledged);
  });
});

test("the check in front of a handler reads no more of a body than the SDK would", async () => {
  let megabytes = 0;
  const body = new ReadableStream({
    pull: (stream) => (++megabytes > 20 ? stream.close() : stream.enqueue(new Uint8Array(2 ** 20))),
  });
  const init = { method: "POST", headers: { "mcp-method": method }, body, duplex: "half" };
  const request = new Request("http://127.0.0.1/mcp", init);
  expect(await refuseTaskSubscription(request, createServerFactory())).toBeUndefined();
  expect(megabytes).toBeLessThan(10);
});
