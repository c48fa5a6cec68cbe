import { existsSync, readdirSync } from "node:fs";
import type { Client } from "@modelcontextprotocol/client";
import {
  InMemoryTransport,
  McpServer,
  type McpServerFactory,
  type ServerExtension,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { NegotiatingExtension } from "../src/generated/client.js";
import { createServerExtension } from "../src/server.js";

/** A module in examples/tools/. */
interface Example {
  /** Gives the server further tools, prompts or resources. */
  register(server: McpServer): void;
  /** Uses them, as a step of the demo. */
  demo?(client: Client, extension: NegotiatingExtension): Promise<void>;
}

const folder = new URL("tools/", import.meta.url);
const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".ts")) : [];
export const examples: Example[] = await Promise.all(
  names.map((name) => import(new URL(name, folder).href)),
);

/**
 * Gives the factory of an example server. The SDK calls it for each connection or HTTP request,
 * and needs a new `McpServer` every time. What must last, such as the extension, is made outside.
 */
export function createServerFactory(extensions: ServerExtension[] = [createServerExtension()]) {
  return () => {
    const server = new McpServer({ name: "example-server", version: "0.1.0" }, { extensions });
    server.server.onerror = (error) => console.error(error.message);

    server.registerTool("greet", { description: "Says hello." }, () => ({
      content: [{ type: "text", text: "Hello!" }],
    }));
    for (const { register } of examples) register(server);

    return server;
  };
}

/** Serves one client in this process, and gives that client's transport. */
export function serveInMemory(factory: McpServerFactory): InMemoryTransport {
  const [near, far] = InMemoryTransport.createLinkedPair();
  // Unlike `server.connect()`, this serves every revision, on whichever transport it is given.
  serveStdio(factory, { transport: far });
  return near;
}
