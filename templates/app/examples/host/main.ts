import { type Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import {
  AppBridge,
  getToolUiResourceUri,
  isToolVisibilityAppOnly,
  type McpUiResourceMeta,
  PostMessageTransport,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import { createClientExtension } from "../../src/client.js";
import { element, setText } from "../../view/page.js";
import { connectClient } from "../client.js";
import { uiSupport } from "../ui-support.js";
import { withPolicy } from "./policy.js";

// A stand-in for a chat client. It calls the first tool that has a view, and shows that view.

const frame = element<HTMLIFrameElement>("view");
const dark = element<HTMLInputElement>("dark");

async function preview(): Promise<void> {
  const transport = new StreamableHTTPClientTransport(new URL("/mcp", location.href));
  const client = await connectClient(transport, [createClientExtension(), uiSupport]);
  const { name, html } = await findView(client);
  const result = await client.callTool({ name });
  const texts = result.content.filter((block) => block.type === "text");
  setText({ text: texts.map(({ text }) => text).join("\n") });

  const hostInfo = { name: "preview", version: "0.1.0" };
  const hostContext = applyTheme();
  const bridge = new AppBridge(client, hostInfo, { serverTools: {} }, { hostContext });
  dark.addEventListener("change", () => bridge.setHostContext(applyTheme()));
  bridge.addEventListener("sizechange", ({ height }) => {
    if (height !== undefined) frame.style.height = `${height}px`;
  });
  bridge.addEventListener("initialized", async () => {
    await bridge.sendToolInput({ arguments: {} });
    await bridge.sendToolResult(result);
  });

  // The bridge listens before the view loads, or it would miss the view's first message.
  const view = frame.contentWindow as Window;
  await bridge.connect(new PostMessageTransport(view, view));
  frame.srcdoc = html;
}

async function findView(client: Client) {
  const { tools } = await client.listTools();
  for (const tool of tools) {
    const uri = getToolUiResourceUri(tool);
    if (!uri || isToolVisibilityAppOnly(tool)) continue;
    const [resource] = (await client.readResource({ uri })).contents;
    if (!resource || !("text" in resource)) throw new Error(`${uri} has no text`);
    const ui = resource._meta?.ui as McpUiResourceMeta | undefined;
    return { name: tool.name, html: withPolicy(resource.text, ui?.csp) };
  }
  throw new Error("No tool of the server links to a view");
}

function applyTheme() {
  const theme = dark.checked ? "dark" : "light";
  document.documentElement.style.colorScheme = theme;
  return { theme } as const;
}

dark.checked = matchMedia("(prefers-color-scheme: dark)").matches;
applyTheme();
preview().catch((error) => setText({ problem: `${error.message}. The terminal may say more.` }));
