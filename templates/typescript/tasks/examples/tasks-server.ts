import { McpServer } from "@modelcontextprotocol/server";
import { createServerExtension } from "../src/server.js";
import { register } from "./tools/count.js";

/** Gives the factory of a server whose one tool is long-running. */
export function createCountingFactory(extension = createServerExtension()) {
  return () => {
    const info = { name: "counting-server", version: "0.1.0" };
    const server = new McpServer(info, { extensions: [extension] });
    server.server.onerror = (error) => console.error(error.message);
    register(server);
    return server;
  };
}
