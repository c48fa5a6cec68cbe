import { once } from "node:events";
import { CLIENT_CAPABILITIES_META_KEY } from "@modelcontextprotocol/client";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { callerOf } from "../../src/runtime/core/caller.js";
import { bindClient } from "../../src/runtime/core/client-extension.js";
import { createCallContext, serveExtension } from "../../src/runtime/core/server-extension.js";
import { startDevIssuer } from "../../templates/typescript/auth/examples/dev-issuer/index.js";
import { REVISIONS } from "../snapshot/src/generated/harness/client.js";
import { connectInProcess, connectTo, ROUTES, startHttp } from "./support/connect.js";
import {
  EXTENSION as BUDGET,
  clientSettings,
  EXTENSION_ID,
  serverSettings,
} from "./support/extension.js";
import { createServerAuth, SCOPES } from "./support/protected.js";
import { createServerFactory } from "./support/server.js";
import { declaring } from "./support/servers.js";

const method = `notifications/${EXTENSION_ID}/idle`;
const params = {
  properties: { forMs: { type: "integer" } },
  required: ["forMs"],
  additionalProperties: false,
};
const EXTENSION = {
  ...BUDGET,
  schema: { $defs: { ...BUDGET.schema.$defs, IdleNotification: { properties: { params } } } },
  clientNotifications: { idle: { method, notification: "IdleNotification" } },
};
const low = { remaining: 1, warnBelow: 2 };

/** A server that records what its listener and its operator get. */
function listeningServer(idle = vi.fn(), install = (extension) => [extension]) {
  const errors: string[] = [];
  const create = createServerFactory(
    install(serveExtension(EXTENSION, { settings: serverSettings, notifications: { idle } })),
  );
  function factory() {
    const mcp = create();
    mcp.server.onerror = ({ message }) => errors.push(message);
    mcp.registerTool("warn", {}, async (context) => {
      await createCallContext(EXTENSION, mcp, context).call.notify("low", low);
      return { content: [] };
    });
    return mcp;
  }
  const reported = (text) =>
    vi.waitFor(() => expect(errors).toEqual([expect.stringContaining(text)]));
  return { factory, idle, errors, reported };
}

const linkWith = (members = {}) => bindClient(EXTENSION, { settings: clientSettings, ...members });

describe.each(ROUTES)("$revision over $transport", (route) => {
  test("a client's notification reaches the listener, with the client's settings", async () => {
    const { factory, idle, errors } = listeningServer();
    const link = linkWith();
    await connectInProcess(route, [link.extension], factory);
    await link.notify("idle", { forMs: 5 });
    await vi.waitFor(() => expect(idle).toHaveBeenCalled());
    expect(idle.mock.calls).toEqual([[{ forMs: 5 }, { clientSettings, caller: "anonymous" }]]);
    expect(errors).toEqual([]);
  });

  test.each([
    ["is invalid", [declaring(clientSettings)], { forMs: "long" }, "Invalid IdleNotification"],
    ["comes without a declaration", [], { forMs: 5 }, "has not declared"],
    ["comes with invalid settings", [declaring({ warnBelow: "soon" })], { forMs: 5 }, "unusable"],
  ])("one that %s goes to the operator instead", async (_, extensions, params, reason) => {
    const { factory, idle, reported } = listeningServer();
    const client = await connectInProcess(route, extensions, factory);
    await client.notification({ method, params });
    await reported(reason);
    expect(idle).not.toHaveBeenCalled();
  });

  test("a listener's failure goes to the operator, and the server goes on", async () => {
    const { factory, reported } = listeningServer(vi.fn().mockRejectedValue(new Error("Broken")));
    const link = linkWith();
    const client = await connectInProcess(route, [link.extension], factory);
    await link.notify("idle", { forMs: 5 });
    await reported("Broken");
    expect((await client.callTool({ name: "greet" })).content).toHaveLength(1);
  });

  test("only a revision without a handshake takes the declaration from `_meta`", async () => {
    const { factory, idle, errors } = listeningServer();
    const client = await connectInProcess(route, [], factory);
    const _meta = { [CLIENT_CAPABILITIES_META_KEY]: { extensions: { [EXTENSION_ID]: {} } } };
    await client.notification({ method, params: { forMs: 5, _meta } });
    await vi.waitFor(() => expect(idle.mock.calls.length + errors.length).toBe(1));
    expect(idle).toHaveBeenCalledTimes(route.revision === "2026-07-28" ? 1 : 0);
  });

  test("a client sends nothing invalid, and nothing to a server without the extension", async () => {
    const link = linkWith();
    const client = await connectInProcess(route, [link.extension], createServerFactory([]));
    const send = vi.spyOn(client, "notification");
    await expect(link.notify("idle", {})).rejects.toThrow("Invalid IdleNotification");
    await link.notify("idle", { forMs: 5 });
    expect(send).not.toHaveBeenCalled();
  });

  test("a method that stays open carries later events, until the client stops it", async () => {
    const calls = [];
    const status = (_params, call) => {
      calls.push(call);
      return once(call.context.mcpReq.signal, "abort").then(() => ({
        remaining: 0,
        resetsInMs: 0,
      }));
    };
    const served = serveExtension(EXTENSION, { settings: serverSettings, methods: { status } });
    const onLow = vi.fn();
    const link = linkWith({ notifications: { low: onLow } });
    await connectInProcess(route, [link.extension], createServerFactory([served]));
    const stop = new AbortController();
    const watching = link.request("status", {}, { signal: stop.signal });
    const call = await vi.waitUntil(() => calls[0]);
    await call.notify("low", low);
    await vi.waitFor(() => expect(onLow).toHaveBeenCalledWith(low));
    stop.abort();
    await expect(watching).rejects.toThrow();
    await vi.waitUntil(() => call.context.mcpReq.signal.aborted);
  });

  test("a tool's notification reaches only a client with the extension", async () => {
    const { factory } = listeningServer();
    const [onLow, onOther] = [vi.fn(), vi.fn()];
    const { extension } = linkWith({ notifications: { low: onLow } });
    const [active, plain] = [
      await connectInProcess(route, [extension], factory),
      await connectInProcess(route, [], factory),
    ];
    plain.fallbackNotificationHandler = onOther;
    for (const client of [plain, active]) await client.callTool({ name: "warn" });
    expect(onLow.mock.calls).toEqual([[low]]);
    expect(onOther).not.toHaveBeenCalled();
  });
});

test.each(REVISIONS)("the listener learns who has been authorized: %s", async (revision) => {
  const { factory, idle } = listeningServer();
  const authInfo = { token: "t", clientId: "app", scopes: [], extra: { sub: "ada" } };
  const link = linkWith();
  const url = await startHttp(factory, { authorize: async () => authInfo });
  await connectTo(url, [link.extension], revision);
  await link.notify("idle", { forMs: 5 });
  await vi.waitFor(() => expect(idle.mock.calls[0]?.[1].caller).toBe(callerOf(authInfo)));
});

test.each(ROUTES)(
  "a notification that belongs to no request: $revision over $transport",
  async (route) => {
    const servers = [];
    const create = createServerFactory();
    const factory = () => servers[servers.push(create()) - 1];
    const onLow = vi.fn();
    const client = await connectInProcess(
      route,
      [linkWith({ notifications: { low: onLow } }).extension],
      factory,
    );
    await client.callTool({ name: "greet" });
    const send = () =>
      servers.at(-1).server.notification({ method: BUDGET.notifications.low.method, params: low });
    if (route.revision === "2026-07-28" && route.transport === "http") {
      await expect(send()).rejects.toThrow("Not connected");
    } else {
      // Over HTTP it is dropped until the client has opened the session's own stream.
      await vi.waitFor(() => send().then(() => expect(onLow).toHaveBeenCalled()));
    }
  },
);

test.each(REVISIONS)("on %s, a protected server listens only behind its gate", async (revision) => {
  const issuer = await startDevIssuer(SCOPES);
  onTestFinished(issuer.close);
  const { protect } = await createServerAuth({ issuer: issuer.url });
  const { factory, idle, reported } = listeningServer(vi.fn(), protect);
  async function notify(forMs, options) {
    const link = linkWith();
    await connectTo(await startHttp(factory, options), [link.extension], revision);
    await link.notify("idle", { forMs });
  }
  await notify(1, {});
  await reported("authInfo");
  await notify(2, { authorize: async () => ({ token: "t", clientId: "c", scopes: SCOPES }) });
  await vi.waitFor(() => expect(idle).toHaveBeenCalled());
  expect(idle.mock.calls.map(([params]) => params)).toEqual([{ forMs: 2 }]);
});
