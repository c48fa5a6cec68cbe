import { existsSync, readdirSync } from "node:fs";
import {
  InMemoryTransport,
  McpServer,
  type McpServerFactory,
  type ServerExtension,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createServerExtension } from "../src/server.js";

// Each module in examples/tools/ gives the server further tools.
const folder = new URL("tools/", import.meta.url);
const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".ts")) : [];
const tools: { register(server: McpServer): void }[] = await Promise.all(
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
    for (const { register } of tools) register(server);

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
