import { McpServer } from "@modelcontextprotocol/server";
import { describe, expect, test, vi } from "vitest";
import { register } from "../examples/tools/notify-changed.js";
import { createClientExtension } from "../src/client.js";
import { clientSettings, serverSettings } from "../src/generated/examples.js";
import { connectTo, REVISIONS, startHttp } from "../src/generated/harness/connect.js";
import { createServerExtension } from "../src/server.js";

function createServer() {
  const extensions = [createServerExtension({ settings: serverSettings })];
  const server = new McpServer({ name: "test-server", version: "0.1.0" }, { extensions });
  register(server);
  return server;
}

describe.each(REVISIONS)("%s", (revision) => {
  test("changed reaches the client during the call that causes it", async () => {
    const onChanged = vi.fn();
    const extension = createClientExtension({ settings: clientSettings, onChanged });
    const client = await connectTo(await startHttp(createServer), [extension], revision);
    await client.callTool({ name: "notify-changed" });
    expect(onChanged).toHaveBeenCalled();
  });
});
