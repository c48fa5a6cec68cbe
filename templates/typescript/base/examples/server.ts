import { McpServer, type ServerExtension } from "@modelcontextprotocol/server";
import { loadExamples } from "../src/generated/harness/example-server.js";
import { createServerExtension } from "../src/server.js";

export { serveInMemory } from "../src/generated/harness/example-server.js";

// Each module there has a `register` for the server, and may have a `demo`.
export const examples = await loadExamples(new URL("tools/", import.meta.url));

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
