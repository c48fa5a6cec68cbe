import { describe, expect, test } from "vitest";
import { createServerFactory } from "../examples/server.js";
import { createClientExtension } from "../src/client.js";
import { createServerExtension } from "../src/server.js";
import { connectTo, ROUTES, startHttp } from "./support/connect.js";
import { clientSettings, serverSettings } from "./support/settings.js";

const key = "com.example/rate-hints";
const method = "tools/call";
const params = { name: "greet" } as const;

/** Starts a server with the extension that answers the method, and keeps each request's `_meta`. */
async function startServer() {
  const received: unknown[] = [];
  const create = createServerFactory([createServerExtension({ settings: serverSettings })]);
  const url = await startHttp(() => {
    const mcp = create();
    mcp.server.registerCapabilities({ tools: {} });
    mcp.server.setRequestHandler(method, (_request, context) => {
      received.push(context.mcpReq._meta?.[key]);
      return { content: [{ type: "text", text: "Hello!" }] };
    });
    return mcp;
  });
  return { url, received };
}

describe.each([...new Set(ROUTES.map(({ revision }) => revision))])("%s", (revision) => {
  test("the client attaches trace", async () => {
    const { url, received } = await startServer();
    // Once the client has a value only in some cases, set up such a case here.
    const extension = createClientExtension({ settings: clientSettings });
    const client = await connectTo(url, [extension], revision);
    await client.request({ method, params });
    expect(received).toEqual([expect.anything()]);
  });

  test("the client does not send trace of the wrong type", async () => {
    const { url, received } = await startServer();
    const extension = createClientExtension({ settings: clientSettings });
    const client = await connectTo(url, [extension], revision);
    const invalid = { ...params, _meta: { [key]: "wrong" } };
    await expect(client.request({ method, params: invalid })).rejects.toThrow("TraceRequestMeta");
    expect(received).toEqual([]);
  });
});
