import { describe, expect, test } from "vitest";
import { createServerFactory } from "../examples/server.js";
import { createClientExtension } from "../src/client.js";
import { clientSettings, EXAMPLES, serverSettings } from "../src/generated/examples.js";
import { connectTo, REVISIONS, sendUnchecked, startHttp } from "../src/generated/harness/connect.js";
import { metaFor } from "../src/generated/server.js";
import { createServerExtension } from "../src/server.js";

const key = "price";
const method = "tools/list";
const params = {} as const;
const value = EXAMPLES.objectMeta.price;
/** Where the value is in the result. */
const path = ["tools", 0, key];

/** Starts a server with the extension that answers the method with the value. */
function startServer() {
  const create = createServerFactory([createServerExtension({ settings: serverSettings })]);
  return startHttp(() => {
    const mcp = create();
    mcp.server.registerCapabilities({ tools: {} });
    mcp.server.setRequestHandler(method, () => ({
      tools: [
        {
          name: "greet",
          inputSchema: { type: "object" },
          _meta: metaFor("Tool", { price: value }),
        },
      ],
    }));
    return mcp;
  });
}

describe.each(REVISIONS)("%s", (revision) => {
  test("the client reads price", async () => {
    const extension = createClientExtension({ settings: clientSettings });
    const client = await connectTo(await startServer(), [extension], revision);
    const result = await client.request({ method, params });
    expect(result).toHaveProperty(path, value);
    const read = result.tools.map((each) => extension.objectMetaOf(each, "price"));
    expect(read).toEqual([value]);
  });

  test("a client without the extension does not get price", async () => {
    const client = await connectTo(await startServer(), [], revision);
    // A server that requires the extension refuses the request instead.
    const result = await sendUnchecked(client, method, params).catch(() => ({}));
    expect(result).not.toHaveProperty(path);
  });
});
