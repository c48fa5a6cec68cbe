import type { Client } from "@modelcontextprotocol/client";
import type { McpServer } from "@modelcontextprotocol/server";
import { EXAMPLES } from "../../src/generated/examples.js";
import { callOf } from "../../src/generated/server.js";

/** The test and `verify` call this tool to see the notification. */
export function register(server: McpServer): void {
  const description = "Sends one of the extension's notifications.";
  server.registerTool("notify-changed", { description }, async (context) => {
    await callOf(server, context).notify("changed", EXAMPLES.notifications.changed);
    return { content: [{ type: "text", text: "Done." }] };
  });
}

export async function demo(client: Client): Promise<void> {
  await client.callTool({ name: "notify-changed" });
}
