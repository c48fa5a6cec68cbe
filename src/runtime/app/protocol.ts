/** From MCP Apps. Its package would make each server install the client SDK. */
export const APPS_EXTENSION_ID = "io.modelcontextprotocol/ui";
export const VIEW_MIME_TYPE = "text/html;profile=mcp-app";

/** Who may call a tool: the model, or a view. */
export type Audience = "model" | "app";

interface ToolUi {
  resourceUri?: string;
  visibility?: Audience[];
}

/** The `_meta` of a tool whose results a view shows. Early hosts read only the second key. */
export function linkToView(resourceUri: string, visibility?: Audience[]) {
  return { ui: { resourceUri, ...(visibility && { visibility }) }, "ui/resourceUri": resourceUri };
}

export function uiOf(tool: { _meta?: Record<string, unknown> }): ToolUi {
  return tool._meta?.ui ?? {};
}

export function isVisibleTo(audience: Audience, tool: Parameters<typeof uiOf>[0]): boolean {
  return uiOf(tool).visibility?.includes(audience) ?? true;
}
