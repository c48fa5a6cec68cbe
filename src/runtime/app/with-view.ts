import {
  getUiCapability,
  RESOURCE_MIME_TYPE,
  registerAppResource,
  EXTENSION_ID as UI_EXTENSION_ID,
} from "@modelcontextprotocol/ext-apps/server";
import type {
  ClientCapabilities,
  McpServer,
  ServerExtension,
  ServerExtensionContext,
  Tool,
} from "@modelcontextprotocol/server";
import { clientCapabilitiesOf, type Middleware } from "../core/client-declaration.js";
import { errorForClient } from "../core/errors.js";

export interface View {
  /** The `ui://` resource. */
  uri: string;
  /** Gives the page as one document. */
  html(): Promise<string>;
}

/** A `csp` here would let the view reach other origins. Without one, hosts allow none. */
const _meta = { ui: { prefersBorder: true } };

/** Gives each server with `extension` the view, and the tools that link to it. */
export function withView(
  { uri, html }: View,
  extension: ServerExtension,
  registerTools: (server: McpServer) => void,
): ServerExtension {
  return {
    id: extension.id,
    setup(context) {
      const { mcp, use } = context;
      declareApps(context);
      extension.setup(context);
      registerAppResource(mcp, `${extension.id} view`, uri, { _meta }, async () => {
        const text = await html().catch((error) => Promise.reject(errorForClient(mcp, error)));
        return { contents: [{ uri, mimeType: RESOURCE_MIME_TYPE, text, _meta }] };
      });
      registerTools(mcp);
      use("tools/list", arrangeTools(mcp, uri));
    },
  };
}

/** The helpers of ext-apps leave this out. */
function declareApps({ mcp, require }: ServerExtensionContext): void {
  try {
    // Passes if the server lists an extension of that name, whose declaration is then not ours to write.
    require(UI_EXTENSION_ID);
  } catch {
    mcp.server.registerCapabilities({ extensions: { [UI_EXTENSION_ID]: {} } });
  }
}

/**
 * Lists the view's tools after the server's own. A client without MCP Apps ignores a link to the
 * view, but would offer its model the tools that are meant for the view alone, so those are left out.
 */
function arrangeTools(mcp: McpServer, uri: string): Middleware {
  return async (request, context, next) => {
    const result = await next(request, context);
    const capabilities = clientCapabilitiesOf(mcp, context) as ClientCapabilities | undefined;
    // Without a legacy session nothing is known of the client, and its view may need them.
    const mayShowView = !capabilities || showsHtml(capabilities);
    const tools = result.tools as Tool[];
    const linked = tools.filter((tool) => uiOf(tool)?.resourceUri === uri);
    return {
      ...result,
      tools: [
        ...tools.filter((tool) => !linked.includes(tool)),
        ...linked.filter(
          (tool) => mayShowView || (uiOf(tool)?.visibility?.includes("model") ?? true),
        ),
      ],
    };
  };
}

function showsHtml(capabilities: ClientCapabilities): boolean {
  // The SDK has not checked the client's settings.
  const mimeTypes: unknown = getUiCapability(capabilities)?.mimeTypes;
  return Array.isArray(mimeTypes) && mimeTypes.includes(RESOURCE_MIME_TYPE);
}

function uiOf(tool: Tool) {
  return tool._meta?.ui as { resourceUri?: string; visibility?: string[] } | undefined;
}
