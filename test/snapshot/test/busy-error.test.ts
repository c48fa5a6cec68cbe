import { describe, expect, test } from "vitest";
import { createServerFactory } from "../examples/server.js";
import { createClientExtension } from "../src/client.js";
import { extensionError } from "../src/generated/server.js";
import type { ErrorData } from "../src/generated/types.js";
import { createServerExtension } from "../src/server.js";
import { connectTo, ROUTES, startHttp } from "./support/connect.js";
import { clientSettings, serverSettings } from "./support/settings.js";

const data: ErrorData["busy"] = { retryInMs: 3 };

describe.each([...new Set(ROUTES.map(({ revision }) => revision))])("%s", (revision) => {
  test("the client recognizes busy", async () => {
    const create = createServerFactory([createServerExtension({ settings: serverSettings })]);
    const url = await startHttp(() => {
      const mcp = create();
      mcp.server.setRequestHandler("tools/list", () => {
        throw extensionError("busy", data);
      });
      return mcp;
    });
    const extension = createClientExtension({ settings: clientSettings });
    const client = await connectTo(url, [extension], revision);
    const error = await client.listTools().catch((reason: unknown) => reason);
    expect(error).toHaveProperty("code", 4001);
    expect(extension.errorOf(error)).toMatchObject({ name: "busy", data });
  });
});
