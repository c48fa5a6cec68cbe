import { existsSync, readdirSync } from "node:fs";
import type { Client } from "@modelcontextprotocol/client";
import {
  InMemoryTransport,
  type McpServer,
  type McpServerFactory,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { NegotiatingExtension } from "../client.js";
import { importFile } from "./import-file.js";

/** A module in examples/tools/. */
export interface Example {
  /** Gives the server further tools, prompts or resources. */
  register(server: McpServer): void;
  /** Uses them, as a step of the demo. */
  demo?(client: Client, extension: NegotiatingExtension): Promise<void>;
}

/** The modules in a folder, which need not exist. */
export function loadExamples(folder: URL): Promise<Example[]> {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return Promise.all(
    names
      .filter((name) => name.endsWith(".ts"))
      .map((name) => importFile(new URL(name, folder).href)),
  );
}

/** Serves one client in this process, and gives that client's transport. */
export function serveInMemory(factory: McpServerFactory): InMemoryTransport {
  const [near, far] = InMemoryTransport.createLinkedPair();
  // Unlike `server.connect()`, this serves every protocol version, on any transport.
  serveStdio(factory, { transport: far });
  return near;
}
