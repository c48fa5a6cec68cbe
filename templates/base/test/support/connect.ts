import { fileURLToPath } from "node:url";
import {
  type Client,
  type ClientExtension,
  fromJsonSchema,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { McpServerFactory } from "@modelcontextprotocol/server";
import { expect, onTestFinished } from "vitest";
import { connectClient, type Revision } from "../../examples/client.js";
import { createServerFactory, serveInMemory } from "../../examples/server.js";
import { type HttpOptions, serveHttp } from "../../src/generated/http.js";
import { extensionsFor, type ServerChoice } from "./servers.js";
import { serverSettings } from "./settings.js";

export interface Route {
  revision: Revision;
  transport: "memory" | "http" | "stdio";
}

/**
 * Clients declare extensions with each request in 2026-07-28, and once in the 2025 revisions.
 * Transports make no difference to a handler, so the tests use the quickest.
 */
export const ROUTES: Route[] = [
  { revision: "2026-07-28", transport: "memory" },
  { revision: "2025-11-25", transport: "memory" },
];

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

export function connectTo(url: URL, extensions: ClientExtension[], revision: Revision) {
  return connectOver(new StreamableHTTPClientTransport(url), extensions, revision);
}

export async function connectOver(
  transport: Transport,
  extensions: ClientExtension[],
  revision: Revision,
): Promise<Client> {
  const client = await connectClient(transport, extensions, revision);
  onTestFinished(() => client.close());
  // The SDK falls back to an earlier revision in silence, which would leave this one untested.
  expect(client.getNegotiatedProtocolVersion()).toBe(revision);
  return client;
}

/** Sends a request without the checks of the client handler. */
export function sendUnchecked(client: Client, method: string, params = {}) {
  return client.request({ method, params }, fromJsonSchema({ type: "object" }));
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
