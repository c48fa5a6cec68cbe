import {
  type CallToolResult,
  fromJsonSchema,
  type McpServer,
  type ServerContext,
  type ServerExtension,
} from "@modelcontextprotocol/server";
import { viewToolMeta, withView } from "../generated/app/server.js";
import { negotiateRequest } from "../generated/server.js";
import type { ServerSettings } from "../generated/types.js";
import { HEADING, REFRESH_TOOL, SHOW_TOOL } from "./app-names.js";
import { VIEW_DATA_SCHEMA, type ViewData } from "./view-data.js";

/** What `createServerExtension` takes for the view. */
export type Options = object;

const outputSchema = fromJsonSchema<ViewData>(VIEW_DATA_SCHEMA);

/** `defineServerExtension` calls this, so that every server with the extension has the view. */
export function extendServer(
  extension: ServerExtension,
  _settings: ServerSettings,
  _options: Options,
): ServerExtension {
  // To let the view reach other origins, pass a third argument with `csp`.
  return withView(extension, registerTools);
}

/** Hosts pass on a view's tool calls, but not an extension's methods. */
function registerTools(server: McpServer): void {
  function show(context: ServerContext): CallToolResult {
    // TODO(author): give the view your own data, here and in view-data.ts.
    const data: ViewData = {
      ...HEADING,
      active: negotiateRequest(server, context).state === "active",
      updatedAt: new Date().toISOString(),
    };
    return { content: [{ type: "text", text: describe(data) }], structuredContent: data };
  }

  server.registerTool(
    SHOW_TOOL,
    {
      description: `Shows the state of ${HEADING.title}.`,
      outputSchema,
      annotations: { readOnlyHint: true },
      _meta: viewToolMeta(),
    },
    show,
  );

  server.registerTool(
    REFRESH_TOOL,
    {
      description: "Gives the view new data.",
      outputSchema,
      annotations: { readOnlyHint: true },
      _meta: viewToolMeta(["app"]),
    },
    show,
  );
}

/** For the model, and for clients that cannot show the view. */
function describe({ active, updatedAt }: ViewData): string {
  return `The extension is ${active ? "active" : "not active"}, as of ${updatedAt}.`;
}
