import type { McpServerFactory } from "@modelcontextprotocol/server";
import { serveHost } from "../src/generated/app/build.js";

/** Serves the page in host/ at `/`, and the server at `/mcp`. */
export function servePreview(factory: McpServerFactory, port = 0) {
  return serveHost(new URL("host/", import.meta.url), factory, port);
}
