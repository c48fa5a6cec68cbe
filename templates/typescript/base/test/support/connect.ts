import { fileURLToPath } from "node:url";
import type { Client, ClientExtension, Transport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { McpServerFactory } from "@modelcontextprotocol/server";
import { onTestFinished } from "vitest";
import { REVISIONS, type Revision } from "../../examples/client.js";
import { createServerFactory, serveInMemory } from "../../examples/server.js";
import { type HttpOptions, serveHttp } from "../../src/generated/http.js";
import { connectOver, connectTo } from "./clients.js";
import { extensionsFor, type ServerChoice } from "./servers.js";
import { serverSettings } from "./settings.js";

export * from "./clients.js";

export interface Route {
  revision: Revision;
  transport: "memory" | "http" | "stdio";
}

/**
 * Each revision that the specification claims.
 * Transports make no difference to a handler, so the tests use the quickest.
 */
export const ROUTES: Route[] = REVISIONS.map((revision) => ({ revision, transport: "memory" }));

/** Starts a server and connects a client to it. Both end with the test. */
export async function connect(
  { revision, transport }: Route,
  extensions: ClientExtension[],
  server: ServerChoice = { options: { settings: serverSettings } },
): Promise<Client> {
  if (transport === "stdio") return connectOver(spawnServer(server), extensions, revision);
  const factory = createServerFactory(extensionsFor(server));
  if (transport === "http") return connectTo(await startHttp(factory), extensions, revision);
  return connectOver(serveInMemory(factory), extensions, revision);
}

export async function startHttp(factory: McpServerFactory, options?: HttpOptions): Promise<URL> {
  const { url, close } = await serveHttp(factory, options);
  onTestFinished(close);
  return url;
}

function spawnServer(server: ServerChoice): Transport {
  const script = fileURLToPath(new URL("stdio-server.ts", import.meta.url));
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: ["--import", "tsx", script, JSON.stringify(server)],
    stderr: "pipe",
  });
  transport.stderr?.on("data", (chunk) => console.error(String(chunk)));
  return transport;
}
