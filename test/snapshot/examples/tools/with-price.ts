import type { Client } from "@modelcontextprotocol/client";
import type { McpServer } from "@modelcontextprotocol/server";
import type { NegotiatingExtension } from "../../src/generated/client.js";
import { EXAMPLES } from "../../src/generated/examples.js";
import { metaFor } from "../../src/generated/server.js";

const value = EXAMPLES.objectMeta.price;

export function register(server: McpServer): void {
  server.registerTool(
    "with-price",
    { description: "Shows price.", _meta: metaFor("Tool", { price: value }) },
    () => ({
      content: [{ type: "text", text: "Hello!" }],
    }),
  );
}

export async function demo(client: Client, extension: NegotiatingExtension): Promise<void> {
  const { tools } = await client.listTools();
  for (const each of tools.filter(({ name }) => name === "with-price")) {
    console.log("  price:", extension.objectMetaOf(each, "price"));
  }
}
