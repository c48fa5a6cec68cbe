import {
  type CallToolResult,
  type Client,
  ProtocolError,
  ProtocolErrorCode,
} from "@modelcontextprotocol/client";
import {
  AppBridge,
  getToolUiResourceUri,
  type McpUiHostContext,
  type McpUiResourceMeta,
  PostMessageTransport,
  RESOURCE_MIME_TYPE,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import { isVisibleTo } from "./protocol.js";
import { SANDBOX_PATH } from "./sandbox-proxy.js";

/** What is needed of an `<iframe>`. The runtime also compiles without the DOM's types. */
export interface Frame {
  contentWindow: unknown;
  style: { height: string };
  setAttribute(name: string, value: string): void;
}

export interface ShownView {
  bridge: AppBridge;
  result: CallToolResult;
  /** Tells the view of a change, as soon as it may be told. */
  setHostContext(context: McpUiHostContext): Promise<void>;
  /** Lets the view finish, and removes it. Rejects if the view has not answered. */
  close(): Promise<void>;
}

type MessageTarget = NonNullable<ConstructorParameters<typeof PostMessageTransport>[0]>;

const TEARDOWN_TIMEOUT_MS = 3000;

/**
 * Calls the first tool that has a view, and shows that view as MCP Apps requires of a web host.
 * It runs in a page from `serveHost`.
 */
export async function showView(
  client: Client,
  frame: Frame,
  hostContext: McpUiHostContext,
): Promise<ShownView> {
  const { name, html, csp } = await findView(client);
  const result = await client.callTool({ name });

  const hostInfo = { name: "preview", version: "0.1.0" };
  const capabilities = { serverTools: {}, serverResources: {} };
  // Given the client, the bridge would pass on a call to any tool.
  const bridge = new AppBridge(null, hostInfo, capabilities, { hostContext });
  forwardRequests(bridge, client);
  bridge.addEventListener("sandboxready", () => bridge.sendSandboxResourceReady({ html, csp }));
  bridge.addEventListener("sizechange", ({ height }) => {
    if (height !== undefined) frame.style.height = `${height}px`;
  });
  // Until then, a host must send the view nothing.
  let isInitialized = false;
  const initialized = new Promise<void>((resolve) => {
    bridge.addEventListener("initialized", async () => {
      isInitialized = true;
      resolve();
      await bridge.sendToolInput({ arguments: {} });
      await bridge.sendToolResult(result);
    });
  });

  // The bridge listens before the proxy loads, or it would miss the first message.
  const proxy = frame.contentWindow as MessageTarget;
  await bridge.connect(new PostMessageTransport(proxy, proxy));
  frame.setAttribute("sandbox", "allow-scripts allow-same-origin");
  frame.setAttribute("src", `${SANDBOX_PATH}?csp=${encodeURIComponent(JSON.stringify(csp))}`);

  return {
    bridge,
    result,
    setHostContext: (context) =>
      initialized.then(() => bridge.transport && bridge.setHostContext(context)),
    async close() {
      try {
        if (isInitialized) await bridge.teardownResource({}, { timeout: TEARDOWN_TIMEOUT_MS });
      } finally {
        frame.setAttribute("src", "about:blank");
        await bridge.close();
      }
    },
  };
}

function forwardRequests(bridge: AppBridge, client: Client): void {
  bridge.onreadresource = ({ uri }, { mcpReq }) =>
    client.readResource({ uri }, { signal: mcpReq.signal });
  bridge.onlistresources = (params) => client.listResources(params);
  bridge.oncalltool = async (params, { mcpReq }) => {
    const tool = (await client.listTools()).tools.find(({ name }) => name === params.name);
    if (!tool || !isVisibleTo("app", tool)) {
      const message = `The server has no tool ${params.name} that a view may call`;
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
    }
    return client.request({ method: "tools/call", params }, { signal: mcpReq.signal });
  };
}

async function findView(client: Client) {
  for (const tool of (await client.listTools()).tools) {
    const uri = getToolUiResourceUri(tool);
    if (!uri || !isVisibleTo("model", tool)) continue;
    const [resource] = (await client.readResource({ uri })).contents;
    if (resource?.mimeType !== RESOURCE_MIME_TYPE) {
      throw new Error(`${uri} must have the type ${RESOURCE_MIME_TYPE}`);
    }
    const html = "text" in resource ? resource.text : decodeBase64(resource.blob);
    const ui = resource._meta?.ui as McpUiResourceMeta | undefined;
    return { name: tool.name, html, csp: ui?.csp ?? {} };
  }
  throw new Error("No tool of the server links to a view");
}

function decodeBase64(blob: string): string {
  return new TextDecoder().decode(Uint8Array.from(atob(blob), (byte) => byte.charCodeAt(0)));
}
