import type { Client } from "@modelcontextprotocol/client";
import type { McpServer } from "@modelcontextprotocol/server";
import type { NegotiatingExtension } from "../../src/generated/client.js";
import { EXAMPLES } from "../../src/generated/examples.js";
import { callOf } from "../../src/generated/server.js";

const value = EXAMPLES.requestMeta.budget;

export function register(server: McpServer): void {
  server.registerTool(
    "with-budget-in-request",
    { description: "Shows budget." },
    (context) => ({
      content: [{ type: "text", text: JSON.stringify(callOf(server, context).meta.budget ?? null) }],
    }),
  );
}

export async function demo(client: Client, extension: NegotiatingExtension): Promise<void> {
  const _meta = extension.metaFor("tools/call", { budget: value });
  await client.callTool({ name: "with-budget-in-request", _meta });
}
