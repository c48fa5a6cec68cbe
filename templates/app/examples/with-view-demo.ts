import { StreamableHTTPClientTransport, type Transport } from "@modelcontextprotocol/client";
import { createClientExtension } from "../src/client.js";
import { VIEW_URI } from "../src/generated/app/server.js";
import { connectClient } from "./client.js";
import { uiSupport } from "./ui-support.js";

/** The demo's scenes about MCP Apps. */
export async function showView(openTransport: () => Transport, url: URL): Promise<void> {
  console.log("\n# A client with MCP Apps calls a tool, and fetches its view\n");
  const host = await connectClient(openTransport(), [createClientExtension(), uiSupport]);
  const { tools } = await host.listTools();
  for (const { name, _meta } of tools)
    console.log(`  ${name}: ${JSON.stringify(_meta?.ui) ?? "no view"}`);
  const shown = await host.callTool({ name: "show_budget" });
  console.log("  For the view:", shown.structuredContent);
  console.log("  The view:", await describeView(url));

  console.log("\n# The view calls back, through that client\n");
  const refreshed = await host.callTool({ name: "refresh_budget" });
  console.log("  For the view:", refreshed.structuredContent);
  await host.close();

  console.log("\n# A client without MCP Apps gets text\n");
  const client = await connectClient(openTransport(), [createClientExtension()]);
  const { content } = await client.callTool({ name: "show_budget" });
  console.log("  For the user:", content[0]);
  await client.close();

  console.log("\nTo see the view in a browser, run the preview script.");
}

/** On a connection that is not printed, because the page would fill the terminal. */
async function describeView(url: URL) {
  const client = await connectClient(new StreamableHTTPClientTransport(url), [uiSupport]);
  const [view] = (await client.readResource({ uri: VIEW_URI })).contents;
  await client.close();
  return view && "text" in view ? { ...view, text: `${view.text.length} characters` } : view;
}
