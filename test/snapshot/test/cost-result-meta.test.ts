import { describe, expect, test } from "vitest";
import { createServerFactory } from "../examples/server.js";
import { createClientExtension } from "../src/client.js";
import { createServerExtension } from "../src/server.js";
import { connectTo, ROUTES, startHttp } from "./support/connect.js";
import { clientSettings, serverSettings } from "./support/settings.js";

const key = "com.example/rate-hints";
const method = "tools/call";
const params = { name: "greet" } as const;

/** Starts a server with the extension that answers the method. */
function startServer() {
  const create = createServerFactory([createServerExtension({ settings: serverSettings })]);
  return startHttp(() => {
    const mcp = create();
    mcp.server.registerCapabilities({ tools: {} });
    mcp.server.setRequestHandler(method, () => {
      return { content: [{ type: "text", text: "Hello!" }] };
    });
    return mcp;
  });
}

describe.each([...new Set(ROUTES.map(({ revision }) => revision))])("%s", (revision) => {
  test("the client reads cost", async () => {
    const extension = createClientExtension({ settings: clientSettings });
    const client = await connectTo(await startServer(), [extension], revision);
    // Once the server has a value only in some cases, set up such a case in this file.
    const result = await client.request({ method, params });
    expect(result._meta).toHaveProperty([key]);
    // It is undefined unless it fits the schema.
    expect(extension.metaOf(result, "cost")).toEqual(result._meta?.[key]);
  });

  test("a client without the extension does not get cost", async () => {
    const client = await connectTo(await startServer(), [], revision);
    // A server that requires the extension refuses the request instead.
    const result = await client.request({ method, params }).catch(() => undefined);
    expect(result?._meta?.[key]).toBeUndefined();
  });
});
