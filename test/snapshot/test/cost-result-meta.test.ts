import { describe, expect, test } from "vitest";
import { createServerFactory } from "../examples/server.js";
import { createClientExtension } from "../src/client.js";
import { clientSettings, EXAMPLES, serverSettings } from "../src/generated/examples.js";
import { connectTo, REVISIONS, sendUnchecked, startHttp } from "../src/generated/harness/connect.js";
import { metaFor } from "../src/generated/server.js";
import { createServerExtension } from "../src/server.js";

const key = "com.example/rate-hints";
const method = "tools/call";
const params = { name: "greet" } as const;
const value = EXAMPLES.resultMeta.cost;
/** Where the value is in the result. */
const path = ["_meta", key];

/** Starts a server with the extension that answers the method with the value. */
function startServer() {
  const create = createServerFactory([createServerExtension({ settings: serverSettings })]);
  return startHttp(() => {
    const mcp = create();
    mcp.server.registerCapabilities({ tools: {} });
    mcp.server.setRequestHandler(method, () => ({
      content: [{ type: "text", text: "Hello!" }],
      _meta: metaFor(method, { cost: value }),
    }));
    return mcp;
  });
}

describe.each(REVISIONS)("%s", (revision) => {
  test("the client reads cost", async () => {
    const extension = createClientExtension({ settings: clientSettings });
    const client = await connectTo(await startServer(), [extension], revision);
    const result = await client.request({ method, params });
    expect(result).toHaveProperty(path, value);
    expect(extension.metaOf(result, "cost")).toEqual(value);
  });

  test("a client without the extension does not get cost", async () => {
    const client = await connectTo(await startServer(), [], revision);
    // A server that requires the extension refuses the request instead.
    const result = await sendUnchecked(client, method, params).catch(() => ({}));
    expect(result).not.toHaveProperty(path);
  });
});
