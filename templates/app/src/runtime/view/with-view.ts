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
import { EXTENSION_ID } from "../../generated/types.js";
import { clientCapabilitiesOf, type Middleware } from "../client-declaration.js";
import { errorForClient } from "../errors.js";
import { viewHtml } from "./html.js";

export const VIEW_URI = `ui://${EXTENSION_ID}/view.html`;

/** A `csp` here would let the view reach other origins. Without one, hosts allow none. */
const _meta = { ui: { prefersBorder: true } };

/** Gives each server with `extension` the view, and the tools that link to `VIEW_URI`. */
export function withView(
  extension: ServerExtension,
  registerTools: (server: McpServer) => void,
): ServerExtension {
  return {
    id: extension.id,
    setup(context) {
      const { mcp, use } = context;
      extension.setup(context);
      declareApps(context);
      registerAppResource(mcp, `${EXTENSION_ID} view`, VIEW_URI, { _meta }, async () => {
        const text = await viewHtml().catch((error) => Promise.reject(errorForClient(mcp, error)));
        return { contents: [{ uri: VIEW_URI, mimeType: RESOURCE_MIME_TYPE, text, _meta }] };
      });
      registerTools(mcp);
      use("tools/list", arrangeTools(mcp));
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
function arrangeTools(mcp: McpServer): Middleware {
  return async (request, context, next) => {
    const result = await next(request, context);
    const capabilities = clientCapabilitiesOf(mcp, context) as ClientCapabilities | undefined;
    // Without a legacy session nothing is known of the client, and its view may need them.
    const mayShowView = !capabilities || showsHtml(capabilities);
    const tools = result.tools as Tool[];
    const linked = tools.filter((tool) => uiOf(tool)?.resourceUri === VIEW_URI);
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
