import { join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  type Client,
  type ClientExtension,
  InMemoryTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { McpServerFactory } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { type BuildResult, build } from "esbuild";
import { onTestFinished, vi } from "vitest";
import { type HttpOptions, serveHttp } from "../../../src/runtime/http/serve.js";
import { REVISIONS, type Revision } from "../../snapshot/src/generated/harness/client.js";
import { connectOver, connectTo } from "../../snapshot/src/generated/harness/clients.js";
import { tempFolder } from "../../support/run.js";
import { serverSettings } from "./extension.js";
import { createServerFactory } from "./server.js";
import { extensionsFor } from "./servers.js";

export * from "../../snapshot/src/generated/harness/clients.js";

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
  server = { options: { settings: serverSettings } },
): Promise<Client> {
  if (transport === "stdio") return connectOver(await spawnServer(server), extensions, revision);
  const url = await startHttp(createServerFactory(extensionsFor(server)));
  return connectTo(url, extensions, revision);
}

/** The same for a server in this process, so that a test can give it functions. */
export async function connectInProcess(
  { revision, transport }: Route,
  extensions: ClientExtension[],
  factory: McpServerFactory,
): Promise<Client> {
  if (transport === "http") return connectTo(await startHttp(factory), extensions, revision);
  const [near, far] = InMemoryTransport.createLinkedPair();
  serveStdio(factory, { transport: far });
  return connectOver(near, extensions, revision);
}

export async function startHttp(factory: McpServerFactory, options?: HttpOptions): Promise<URL> {
  const { url, close } = await serveHttp(factory, options);
  onTestFinished(close);
  return url;
}

/** From now on, the sessions that are open have been idle for a minute. */
export function skipAMinute() {
  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + 60_000);
  onTestFinished(() => clock.mockRestore());
}

let bundled: Promise<BuildResult> | undefined;

/** Node's arguments for a server on stdio. It is bundled once, since tsx would slow every start. */
export async function stdioServerArgs(server): Promise<string[]> {
  bundled ??= build({
    entryPoints: [fileURLToPath(new URL("stdio-server.ts", import.meta.url))],
    write: false,
    bundle: true,
    minify: true,
    keepNames: true,
    format: "esm",
    platform: "node",
  });
  const [{ contents }] = (await bundled).outputFiles;
  return [join(tempFolder({ "server.mjs": contents }), "server.mjs"), JSON.stringify(server)];
}

async function spawnServer(server): Promise<Transport> {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: await stdioServerArgs(server),
    stderr: "pipe",
  });
  transport.stderr?.on("data", (chunk) => console.error(String(chunk)));
  return transport;
}
