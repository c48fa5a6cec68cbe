import { join } from "node:path";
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
import { build } from "esbuild";
import { expect, onTestFinished } from "vitest";
import { type HttpOptions, serveHttp } from "../../../src/runtime/http/serve.js";
import {
  connectClient,
  REVISIONS,
  type Revision,
} from "../../../templates/base/examples/client.js";
import { tempFolder } from "../../support/run.js";
import { serverSettings } from "./extension.js";
import { createServerFactory } from "./server.js";
import { extensionsFor, type ServerChoice } from "./servers.js";

export interface Route {
  revision: Revision;
  transport: "stdio" | "http";
}

/** Every protocol revision over every transport. */
export const ROUTES: Route[] = REVISIONS.flatMap((revision) => [
  { revision, transport: "stdio" },
  { revision, transport: "http" },
]);

/** Starts a server and connects a client to it. Both end with the test. */
export async function connect(
  { revision, transport }: Route,
  extensions: ClientExtension[],
  server: ServerChoice = { options: { settings: serverSettings } },
): Promise<Client> {
  if (transport === "stdio") return connectOver(await spawnServer(server), extensions, revision);
  const url = await startHttp(createServerFactory(extensionsFor(server)));
  return connectTo(url, extensions, revision);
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

let bundled: Promise<unknown> | undefined;
const script = join(tempFolder(), "server.mjs");

/** Node's arguments for a server on stdio. It is bundled once, since tsx would slow every start. */
export async function stdioServerArgs(server: ServerChoice): Promise<string[]> {
  bundled ??= build({
    entryPoints: [fileURLToPath(new URL("stdio-server.ts", import.meta.url))],
    outfile: script,
    bundle: true,
    minify: true,
    keepNames: true,
    format: "esm",
    platform: "node",
  });
  await bundled;
  return [script, JSON.stringify(server)];
}

async function spawnServer(server: ServerChoice): Promise<Transport> {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: await stdioServerArgs(server),
    stderr: "pipe",
  });
  transport.stderr?.on("data", (chunk) => console.error(String(chunk)));
  return transport;
}
