import type { ServerExtension } from "@modelcontextprotocol/server";
import { describe, expect, test } from "vitest";
import { createServerFactory } from "../examples/server.js";
import { createClientExtension } from "../src/client.js";
import { clientSettings, EXAMPLES, serverSettings } from "../src/generated/examples.js";
import { connectTo, REVISIONS, startHttp } from "../src/generated/harness/connect.js";
import { callOf } from "../src/generated/server.js";
import { createServerExtension } from "../src/server.js";

const key = "com.example/rate-hints";
const method = "tools/call";
const params = { name: "greet" } as const;
const value = EXAMPLES.requestMeta.trace;

const own = () => createServerExtension({ settings: serverSettings });

/** Starts a server that answers the method. It keeps the params, and what its handler reads. */
async function startServer(extensions: ServerExtension[] = [own()]) {
  const received: unknown[] = [];
  const read: unknown[] = [];
  const create = createServerFactory(extensions);
  const url = await startHttp(() => {
    const mcp = create();
    mcp.server.use(method, (request, context, next) => {
      received.push(request.params?._meta?.[key]);
      return next(request, context);
    });
    mcp.server.registerCapabilities({ tools: {} });
    mcp.server.setRequestHandler(method, (_request, context) => {
      read.push(callOf(mcp, context).meta.trace);
      return { content: [{ type: "text", text: "Hello!" }] };
    });
    return mcp;
  });
  return { url, received, read };
}

describe.each(REVISIONS)("%s", (revision) => {
  /** Sends the request with the value. */
  async function send(url: URL) {
    const extension = createClientExtension({ settings: clientSettings });
    const client = await connectTo(url, [extension], revision);
    const _meta = extension.metaFor(method, { trace: value });
    return client.request({ method, params: { ...params, _meta } });
  }

  test("the server's handler reads trace", async () => {
    const { url, received, read } = await startServer();
    await send(url);
    expect({ received, read }).toEqual({ received: [value], read: [value] });
  });

  test("a server without the extension does not get trace", async () => {
    const { url, received } = await startServer([]);
    await send(url);
    expect(received).toEqual([undefined]);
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
