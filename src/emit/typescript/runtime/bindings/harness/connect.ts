import { fileURLToPath } from "node:url";
import type { Client, ClientExtension, Transport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { McpServerFactory, ServerExtension } from "@modelcontextprotocol/server";
import { onTestFinished } from "vitest";
import { createServerFactory } from "../../../examples/server.js";
import { serverSettings } from "../examples.js";
import { type HttpOptions, serveHttp } from "../http.js";
import { negotiateRequest } from "../server.js";
import { REVISIONS, type Revision } from "./client.js";
import { connectOver, connectTo } from "./clients.js";
import { serveInMemory } from "./example-server.js";
import { extensionsFor, type ServerChoice } from "./servers.js";

export { REVISIONS } from "./client.js";
export * from "./clients.js";
export { serveInMemory } from "./example-server.js";
export { declaring } from "./servers.js";

export interface Route {
  revision: Revision;
  transport: "memory" | "http" | "stdio";
}

/**
 * Each protocol version that the specification claims.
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

/** What the reference server makes of a client with these extensions. */
export async function negotiationAtServer(revision: Revision, extensions: ClientExtension[]) {
  let negotiation: unknown;
  const observer: ServerExtension = {
    id: "com.example.test/observer",
    setup: ({ mcp, use }) =>
      use("tools/list", (request, context, next) => {
        negotiation = negotiateRequest(mcp, context);
        return next(request, context);
      }),
  };
  const own = extensionsFor({ options: { settings: serverSettings } });
  const transport = serveInMemory(createServerFactory([...own, observer]));
  await (await connectOver(transport, extensions, revision)).listTools();
  return negotiation;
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
