import type { McpServer, ServerExtension } from "@modelcontextprotocol/server";
import * as runtime from "../runtime/app/with-view.js";
import { EXTENSION_ID } from "../types.js";
import { viewHtml } from "./html.js";

export const VIEW_URI = `ui://${EXTENSION_ID}/view.html`;

/** Gives each server with `extension` the view, and the tools that link to `VIEW_URI`. */
export function withView(
  extension: ServerExtension,
  registerTools: (server: McpServer) => void,
): ServerExtension {
  return runtime.withView({ uri: VIEW_URI, html: viewHtml }, extension, registerTools);
}
