import type { ClientExtension } from "@modelcontextprotocol/client";
import { type Notification } from "@modelcontextprotocol/server";
import { describe, expect, test } from "vitest";
import { createServerFactory } from "../examples/server.js";
import { createClientExtension } from "../src/client.js";
import { clientSettings, EXAMPLES, serverSettings } from "../src/generated/examples.js";
import { connectOver, REVISIONS, serveInMemory } from "../src/generated/harness/connect.js";
import { callOf } from "../src/generated/server.js";
import { createServerExtension } from "../src/server.js";

const method = "notifications/progress";
const plain: Notification = {
  method,
  params: { progressToken: 1, progress: 1 },
};
const value = EXAMPLES.messageMeta.origin;

/** A server whose tool `send` sends the notification with the entry. */
function createServer() {
  const mcp = createServerFactory([createServerExtension({ settings: serverSettings })])();
  mcp.server.registerCapabilities({});
  mcp.registerTool("send", {}, async (context) => {
    const message = callOf(mcp, context).withMessageMeta(plain, "origin", value);
    await context.mcpReq.notify(message);
    return { content: [] };
  });
  return mcp;
}

describe.each(REVISIONS)("%s", (revision) => {
  test("the client reads origin", async () => {
    const extension = createClientExtension({ settings: clientSettings });
    const received: unknown[] = [];
    const observer: ClientExtension = {
      id: "com.example.test/observer",
      setup({ client }) {
        client.setNotificationHandler(method, (message) => {
          received.push(extension.messageMetaOf(message, "origin"));
        });
      },
    };
    const client = await connectOver(serveInMemory(createServer), [extension, observer], revision);
    await client.callTool({ name: "send" });
    expect(received).toEqual([value]);
  });
});
