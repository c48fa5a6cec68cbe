import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { REFRESH_TOOL, SHOW_TOOL } from "../src/addons/app-names.js";
import { createClientExtension } from "../src/client.js";
import { VIEW_URI } from "../src/generated/app/server.js";
import { connectClient } from "../src/generated/harness/client.js";
import { printWire } from "../src/generated/harness/wire.js";
import { serveHttp } from "../src/generated/http.js";
import { createServerFactory } from "./server.js";
import { uiSupport } from "./ui-support.js";

const server = await serveHttp(createServerFactory());
const openTransport = () => new StreamableHTTPClientTransport(server.url);

console.log("\n# A client with MCP Apps calls a tool, and fetches its view\n");
const host = await connectClient(printWire(openTransport()), [createClientExtension(), uiSupport]);
for (const { name, _meta } of (await host.listTools()).tools) {
  console.log(`  ${name}: ${JSON.stringify(_meta?.ui) ?? "no view"}`);
}
const shown = await host.callTool({ name: SHOW_TOOL });
console.log("  For the view:", shown.structuredContent);
console.log("  The view:", await describeView());

console.log("\n# The view calls back, through that client\n");
const refreshed = await host.callTool({ name: REFRESH_TOOL });
console.log("  For the view:", refreshed.structuredContent);
await host.close();

console.log("\n# A client without MCP Apps gets text\n");
const client = await connectClient(printWire(openTransport()), [createClientExtension()]);
const { content } = await client.callTool({ name: SHOW_TOOL });
console.log("  For the user:", content[0]);
await client.close();

console.log("\nTo see the view in a browser, run the preview script.");
await server.close();

/** On a connection that is not printed, because the page would fill the terminal. */
async function describeView() {
  const reader = await connectClient(openTransport(), [uiSupport]);
  const [view] = (await reader.readResource({ uri: VIEW_URI })).contents;
  await reader.close();
  return view && "text" in view ? { ...view, text: `${view.text.length} characters` } : view;
}
