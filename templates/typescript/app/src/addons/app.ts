import {
  type CallToolResult,
  fromJsonSchema,
  type McpServer,
  type ServerContext,
  type ServerExtension,
} from "@modelcontextprotocol/server";
import schema from "../../schema/draft/schema.json" with { type: "json" };
import { viewToolMeta, withView } from "../generated/app/server.js";
import { negotiateRequest } from "../generated/server.js";
import type { ServerSettings, ViewData } from "../generated/types.js";
import { HEADING, REFRESH_TOOL, SHOW_TOOL } from "./app-names.js";

/** What `createServerExtension` takes for the view. */
export type Options = object;

// Clients get this in `tools/list`, where a `$ref` to the schema's other definitions would dangle.
const outputSchema = fromJsonSchema<ViewData>(schema.$defs.ViewData as object);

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
    // TODO(author): give the view your own data, here and in the schema's ViewData.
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
