import { once } from "node:events";
import { request } from "node:http";
import { setTimeout } from "node:timers/promises";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { describe, expect, onTestFinished, test } from "vitest";
import { listen } from "../../src/runtime/http/serve.js";
import { createClientExtension } from "./support/client.js";
import { connectTo, skipAMinute, startHttp } from "./support/connect.js";
import { clientSettings } from "./support/extension.js";
import { createServerExtension, createServerFactory } from "./support/server.js";

test.each([{ host: "elsewhere.example" }, { origin: "https://elsewhere.example" }])(
  "a request with %o is forbidden",
  async (headers) => {
    const url = await startHttp(createServerFactory());
    const [response] = await once(request(url, { method: "POST", headers }).end(), "response");
    expect(response.statusCode).toBe(403);
  },
);

test("legacy sessions are capped, and a request that opens none ends none", async () => {
  const url = await startHttp(createServerFactory(), { maxSessions: 1, sessionIdleMs: Infinity });
  const first = await connectTo(url, [], "2025-11-25");
  await expect(connectTo(url, [], "2025-11-25")).rejects.toThrow("Too many sessions");
  skipAMinute();
  await fetch(url, { method: "POST", body: "not JSON" });
  await connectTo(url, [], "2026-07-28");
  await first.ping();
});

test("an idle legacy session expires and frees its place", async () => {
  const url = await startHttp(createServerFactory(), { maxSessions: 1, sessionIdleMs: 1000 });
  const client = await connectTo(url, [], "2025-11-25");
  await setTimeout(2000);
  await expect(client.ping()).rejects.toThrow("Session not found");
  await connectTo(url, [], "2025-11-25");
});

describe("on the SDK's default handler, which keeps no legacy sessions", () => {
  async function startStateless(mandatory: boolean) {
    const handler = createMcpHandler(createServerFactory([createServerExtension({ mandatory })]));
    const { url, close } = await listen(0, (request) => handler.fetch(request));
    onTestFinished(close);
    return url;
  }

  test.each([
    ["2026-07-28", "active"],
    ["2025-11-25", "absent"],
  ] as const)("the extension is offered only where it works: %s, %s", async (revision, state) => {
    const extension = createClientExtension({ settings: clientSettings });
    await connectTo(await startStateless(false), [extension], revision);
    expect(extension.negotiation().state).toBe(state);
  });

  test("a server that requires the extension points legacy clients to 2026-07-28", async () => {
    await expect(connectTo(await startStateless(true), [], "2025-11-25")).rejects.toMatchObject({
      code: -32022,
      data: { supported: ["2026-07-28"] },
    });
  });
});
