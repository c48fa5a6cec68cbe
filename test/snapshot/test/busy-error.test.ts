import { describe, expect, test } from "vitest";
import { createServerFactory } from "../examples/server.js";
import { createClientExtension } from "../src/client.js";
import { clientSettings, EXAMPLES, serverSettings } from "../src/generated/examples.js";
import { connectTo, REVISIONS, startHttp } from "../src/generated/harness/connect.js";
import { extensionError } from "../src/generated/server.js";
import { ERRORS } from "../src/generated/types.js";
import { createServerExtension } from "../src/server.js";

const data = EXAMPLES.errors.busy;

describe.each(REVISIONS)("%s", (revision) => {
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
    expect(error).toHaveProperty("code", ERRORS.busy.code);
    expect(extension.errorOf(error)).toMatchObject({ name: "busy", data });
  });
});
