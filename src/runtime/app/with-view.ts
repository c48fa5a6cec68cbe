import type { McpServer, ServerExtension, Tool } from "@modelcontextprotocol/server";
import { keepPrivate } from "../core/cache-scope.js";
import { clientCapabilitiesOf, type Middleware } from "../core/client-declaration.js";
import { errorForClient } from "../core/errors.js";
import type { Capabilities } from "../core/negotiation.js";
import { listsExtension } from "../core/required.js";
import { APPS_EXTENSION_ID, isVisibleTo, uiOf, VIEW_MIME_TYPE } from "./protocol.js";

/** What the view asks of its host: the resource's `_meta.ui`. */
export interface ViewOptions {
  /** The origins that the view may reach, by purpose. Without it, hosts allow none. */
  csp?: Partial<Record<`${"connect" | "resource" | "frame" | "baseUri"}Domains`, string[]>>;
  permissions?: Partial<Record<"camera" | "microphone" | "geolocation" | "clipboardWrite", object>>;
  domain?: string;
  /** Default: true. */
  prefersBorder?: boolean;
}

export interface View extends ViewOptions {
  /** The `ui://` resource. */
  uri: string;
  /** Gives the page as one document. */
  html(): Promise<string>;
}

/** Gives each server with `extension` the view, and the tools that link to it. */
export function withView(
  { uri, html, ...options }: View,
  extension: ServerExtension,
  registerTools: (server: McpServer) => void,
): ServerExtension {
  const resource = { mimeType: VIEW_MIME_TYPE, _meta: { ui: { prefersBorder: true, ...options } } };
  return {
    id: extension.id,
    setup(context) {
      const { mcp, use } = context;
      if (!listsExtension(context, APPS_EXTENSION_ID)) {
        mcp.server.registerCapabilities({ extensions: { [APPS_EXTENSION_ID]: {} } });
      }
      extension.setup(context);
      mcp.registerResource(`${extension.id} view`, uri, resource, async () => {
        const text = await html().catch((error) => Promise.reject(errorForClient(mcp, error)));
        return { contents: [{ uri, text, ...resource }] };
      });
      registerTools(mcp);
      use("tools/list", keepPrivate(mcp));
      use("tools/list", arrangeTools(mcp, uri));
    },
  };
}

/**
 * Lists the view's tools after the server's own. A client without MCP Apps ignores a link to the
 * view, but would offer its model the tools that are meant for a view alone, so those are left out.
 */
function arrangeTools(mcp: McpServer, uri: string): Middleware {
  return async (request, context, next) => {
    const result = await next(request, context);
    const capabilities = clientCapabilitiesOf(mcp, context);
    // Without a legacy session nothing is known of the client, and its view may need them.
    const mayShowView = !capabilities || showsHtml(capabilities);
    const isLinked = (tool: Tool) => Number(uiOf(tool).resourceUri === uri);
    const tools = (result.tools as Tool[])
      .filter((tool) => mayShowView || isVisibleTo("model", tool))
      .sort((a, b) => isLinked(a) - isLinked(b));
    return { ...result, tools };
  };
}

function showsHtml({ extensions }: Capabilities): boolean {
  // The SDK has not checked the client's settings.
  const { mimeTypes } = (extensions?.[APPS_EXTENSION_ID] ?? {}) as { mimeTypes?: unknown };
  return Array.isArray(mimeTypes) && mimeTypes.includes(VIEW_MIME_TYPE);
}
