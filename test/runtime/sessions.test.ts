import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { CLIENT_CAPABILITIES_META_KEY } from "@modelcontextprotocol/client";
import { expect, test, vi } from "vitest";
import { callerOf } from "../../src/runtime/core/caller.js";
import { createClientExtension } from "./support/client.js";
import { connectTo, skipAMinute, startHttp } from "./support/connect.js";
import { clientSettings, EXTENSION_ID } from "./support/extension.js";
import { createServerExtension, createServerFactory } from "./support/server.js";
import { endless, quick, serverWith } from "./support/tasks.js";

const ACCEPT = {
  "content-type": "application/json",
  accept: "application/json, text/event-stream",
};
const patiently = { timeout: 10_000 };

function post(url, message, headers = {}, signal = undefined) {
  const body = JSON.stringify({ jsonrpc: "2.0", ...message });
  return fetch(url, { method: "POST", headers: { ...ACCEPT, ...headers }, body, signal });
}

function initialize(url, settings = {}, headers = {}) {
  const capabilities = { extensions: { [EXTENSION_ID]: settings } };
  const clientInfo = { name: "test", version: "0" };
  const params = { protocolVersion: "2025-11-25", capabilities, clientInfo };
  return post(url, { id: 0, method: "initialize", params }, headers);
}

/** Gives the headers of a request in the new session. */
async function open(url, headers = {}) {
  const response = await initialize(url, {}, headers);
  return { ...ACCEPT, ...headers, "mcp-session-id": response.headers.get("mcp-session-id") };
}

async function statusesOf(url, ...sessions) {
  const ping = (headers) => post(url, { id: "ping", method: "ping" }, headers);
  return (await Promise.all(sessions.map(ping))).map(({ status }) => status);
}

/** A server whose tool `wait` runs until it is stopped. */
async function startWaiting(options = {}) {
  const started = vi.fn();
  const url = await startHttp(() => {
    const server = createServerFactory()();
    server.registerTool("wait", {}, async ({ mcpReq }) => {
      started(mcpReq.signal);
      await once(mcpReq.signal, "abort");
      return { content: [] };
    });
    return server;
  }, options);
  const headers = await open(url);
  const call = post(url, { id: 1, method: "tools/call", params: { name: "wait" } }, headers);
  await vi.waitFor(() => expect(started).toHaveBeenCalled(), patiently);
  return { url, headers, answer: call.then((response) => response.text()) };
}

test("a caller is a client and a subject, or else a client and a token", () => {
  const caller = (token, sub) => callerOf({ token, clientId: "app", scopes: [], extra: { sub } });
  expect(caller("first", "user")).toBe(caller("second", "user"));
  expect(caller("first", 0)).toBe(caller("second", 0));
  for (const sub of [undefined, null, "", {}]) {
    expect(caller("first", sub)).toBe(caller("first", sub));
    expect(caller("first", sub)).not.toBe(caller("second", sub));
    expect(caller("first", sub)).not.toContain("first");
  }
});

test("without a subject, another token of the same client cannot use a session", async () => {
  const url = await startHttp(createServerFactory(), {
    authorize: async ({ headers }) => ({
      token: headers.get("token"),
      clientId: "app",
      scopes: [],
    }),
  });
  const headers = await open(url, { token: "first" });
  const ping = { id: 1, method: "ping" };
  expect((await post(url, ping, { ...headers, token: "second" })).status).toBe(404);
  expect((await post(url, ping, headers)).status).toBe(200);
});

test.each([true, false])(
  "initialize decides, whatever _meta says: declared %s",
  async (declared) => {
    const extensions = declared ? [createClientExtension({ settings: clientSettings })] : [];
    const client = await connectTo(
      await startHttp(createServerFactory()),
      extensions,
      "2025-11-25",
    );
    const opposite = { extensions: declared ? {} : { [EXTENSION_ID]: clientSettings } };
    const _meta = { [CLIENT_CAPABILITIES_META_KEY]: opposite };
    const result = await client.callTool({ name: "greet", _meta });
    expect(EXTENSION_ID in (result._meta ?? {})).toBe(declared);
  },
);

test.each([
  ["long", "x".repeat(600_000)],
  ["made of sparse objects", Array(100).fill({ 1000: 0 })],
  ["made of many values", Array(10_000).fill({})],
  [
    "made of many keys",
    Object.fromEntries(Array.from({ length: 5000 }, (_, key) => [`k${key}`, 0])),
  ],
])("an initialize that is too %s starts no session", async (_case, padding) => {
  const url = await startHttp(createServerFactory(), { maxSessions: 1 });
  expect((await initialize(url, { padding })).status).toBe(413);
  expect((await initialize(url)).status).toBe(200);
});

test("a 2026-07-28 request has the same limit on what it declares", async () => {
  const client = await connectTo(await startHttp(createServerFactory()), [], "2026-07-28");
  const extensions = { [EXTENSION_ID]: { padding: Array(100).fill({ 1000: 0 }) } };
  const _meta = { [CLIENT_CAPABILITIES_META_KEY]: { extensions } };
  await expect(client.callTool({ name: "greet", _meta })).rejects.toMatchObject({ status: 413 });
  expect((await client.callTool({ name: "greet", arguments: extensions })).isError).toBeFalsy();
});

test("at the cap, the longest idle session makes room, and a large one counts as several", async () => {
  const url = await startHttp(createServerFactory(), { maxSessions: 4 });
  const [first, second, third] = [await open(url), await open(url), await open(url)];
  await statusesOf(url, first);
  skipAMinute();
  expect((await initialize(url, { icon: "x".repeat(80_000) })).status).toBe(200);
  expect(await statusesOf(url, first, second, third)).toEqual([200, 404, 404]);
  expect((await initialize(url, { icon: "x".repeat(200_000) })).status).toBe(503);
  expect(await statusesOf(url, first)).toEqual([200]);
});

test.each([
  [503, { maxSessions: 1 }],
  [429, { maxSessionsPerCaller: 1, authorize: async () => ({ token: "", clientId: "app" }) }],
])("a session with a running call never makes room: %i", async (status, limits) => {
  const { url, headers, answer } = await startWaiting(limits);
  skipAMinute();
  expect((await initialize(url)).status).toBe(status);
  expect(await statusesOf(url, headers)).toEqual([200]);
  await fetch(url, { method: "DELETE", headers });
  await answer;
  expect((await initialize(url)).status).toBe(200);
});

test("a running call keeps its session, and a cancelled one ends its stream", async () => {
  const { url, headers, answer } = await startWaiting({ sessionIdleMs: 300 });
  await setTimeout(700);
  const cancel = { method: "notifications/cancelled", params: { requestId: 1 } };
  expect((await post(url, cancel, headers)).status).toBe(202);
  expect(await answer).toBe("");
  await setTimeout(700);
  expect((await post(url, { id: 2, method: "ping" }, headers)).status).toBe(404);
});

test("a call whose session is ended gets an error", async () => {
  const { url, headers, answer } = await startWaiting();
  await fetch(url, { method: "DELETE", headers });
  expect(await answer).toContain("The session has ended");
});

test("long-running work gives up its place when its client goes away", async () => {
  const extension = createServerExtension(serverWith({ settings: { maxRunning: 1 } }));
  const url = await startHttp(createServerFactory([extension]));
  const headers = await open(url);
  const gone = new AbortController();
  const params = { ...endless, _meta: { progressToken: 1 } };
  await post(url, { id: 1, method: "tools/call", params }, headers, gone.signal);
  const count = async () =>
    (await post(url, { id: 2, method: "tools/call", params: quick }, headers)).text();
  expect(await count()).toContain("Too many");
  gone.abort();
  await vi.waitFor(async () => expect(await count()).toContain("Counted to 2."), patiently);
});

test("a GET stream sends its headers at once", async () => {
  const url = await startHttp(createServerFactory());
  // The SDK's first keep-alive, which would send them too, is due after 15 seconds.
  const stream = await fetch(url, {
    headers: await open(url),
    signal: AbortSignal.timeout(10_000),
  });
  expect(stream.status).toBe(200);
  await stream.body.cancel();
});

test("a new GET stream takes the place of the last, dropped or not", async () => {
  const url = await startHttp(createServerFactory());
  const headers = await open(url);
  await (await fetch(url, { headers })).body.cancel();
  const [second, third] = [await fetch(url, { headers }), await fetch(url, { headers })];
  expect([second.status, third.status]).toEqual([200, 200]);
  expect(await second.text()).toBe(": open\n\n");
});
