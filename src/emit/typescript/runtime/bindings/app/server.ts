import type { McpServer, ServerExtension } from "@modelcontextprotocol/server";
import { type Audience, linkToView } from "../runtime/app/protocol.js";
import * as runtime from "../runtime/app/with-view.js";
import { EXTENSION_ID } from "../types.js";
import { viewHtml } from "./html.js";

export type ViewOptions = runtime.ViewOptions;

export const VIEW_URI = `ui://${EXTENSION_ID}/view.html`;

/** The `_meta` of a tool whose results the view shows. By default the model and the view can call it. */
export function viewToolMeta(visibility?: Audience[]) {
  return linkToView(VIEW_URI, visibility);
}

/** Gives each server with `extension` the view, and the tools that link to `VIEW_URI`. */
export function withView(
  extension: ServerExtension,
  registerTools: (server: McpServer) => void,
  options?: ViewOptions,
): ServerExtension {
  return runtime.withView({ ...options, uri: VIEW_URI, html: viewHtml }, extension, registerTools);
}
