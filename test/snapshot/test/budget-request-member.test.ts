import type { ServerExtension } from "@modelcontextprotocol/server";
import { describe, expect, test } from "vitest";
import { createServerFactory } from "../examples/server.js";
import { createClientExtension } from "../src/client.js";
import { clientSettings, EXAMPLES, serverSettings } from "../src/generated/examples.js";
import { connectTo, REVISIONS, startHttp } from "../src/generated/harness/connect.js";
import { callOf } from "../src/generated/server.js";
import { createServerExtension } from "../src/server.js";

const key = "budget";
const method = "tools/call";
const params = { name: "greet" } as const;
const value = EXAMPLES.requestMeta.budget;

const own = () => createServerExtension({ settings: serverSettings });

/** Starts a server that answers the method. It keeps the params, and what its handler reads. */
async function startServer(extensions: ServerExtension[] = [own()]) {
  const received: unknown[] = [];
  const read: unknown[] = [];
  const create = createServerFactory(extensions);
  const url = await startHttp(() => {
    const mcp = create();
    mcp.server.use(method, (request, context, next) => {
      received.push(request.params?.[key]);
      return next(request, context);
    });
    mcp.server.registerCapabilities({ tools: {} });
    mcp.server.setRequestHandler(method, (_request, context) => {
      read.push(callOf(mcp, context).meta.budget);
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
    const _meta = extension.metaFor(method, { budget: value });
    return client.request({ method, params: { ...params, _meta } });
  }

  test("the client attaches budget where its caller gives none", async () => {
    const { url, received } = await startServer();
    const extension = createClientExtension({ settings: clientSettings });
    const client = await connectTo(url, [extension], revision);
    await client.request({ method, params });
    expect(received).toEqual([expect.anything()]);
  });

  test("the server's handler reads budget", async () => {
    const { url, received, read } = await startServer();
    await send(url);
    expect({ received, read }).toEqual({ received: [value], read: [value] });
  });

  test("a server without the extension does not get budget", async () => {
    const { url, received } = await startServer([]);
    await send(url);
    expect(received).toEqual([undefined]);
  });

  test("the client does not send budget of the wrong type", async () => {
    const { url, received } = await startServer();
    const extension = createClientExtension({ settings: clientSettings });
    const client = await connectTo(url, [extension], revision);
    const invalid = { ...params, [key]: "wrong" };
    await expect(client.request({ method, params: invalid })).rejects.toThrow("BudgetRequestMember");
    expect(received).toEqual([]);
  });

  test("the server refuses a request without budget", async () => {
    // The reference client would not send one.
    const remover: ServerExtension = {
      id: "com.example.test/remover",
      setup: ({ use }) =>
        use(method, (request, context, next) => {
          delete request.params?.[key];
          return next(request, context);
        }),
    };
    const { url, read } = await startServer([remover, own()]);
    await expect(send(url)).rejects.toMatchObject({ code: -32602 });
    expect(read).toEqual([]);
  });
});
