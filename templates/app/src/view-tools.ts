import { registerAppTool } from "@modelcontextprotocol/ext-apps/server";
import {
  type CallToolResult,
  fromJsonSchema,
  type McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import packageJson from "../package.json" with { type: "json" };
import schema from "../schema/draft/schema.json" with { type: "json" };
import type { CallBudget } from "./call-budget.js";
import { VIEW_URI } from "./generated/app/server.js";
import { callerOf, negotiateRequest } from "./generated/server.js";
import type { ServerSettings, ViewData } from "./generated/types.js";

// Clients get this in `tools/list`, where a `$ref` to the schema's other definitions would dangle.
const outputSchema = fromJsonSchema<ViewData>(schema.$defs.ViewData as object);

/** The tools behind the view. Hosts pass on a view's tool calls, but not an extension's methods. */
export function registerViewTools(server: McpServer, settings: ServerSettings, budget: CallBudget) {
  function showBudget(context: ServerContext): CallToolResult {
    const { remaining, resetsInMs } = budget.status(callerOf(context.http?.authInfo));
    const counted = negotiateRequest(server, context).state === "active";
    const data: ViewData = {
      title: schema.title,
      description: packageJson.description,
      limit: settings.limit,
      // This call is taken from the budget only once it has returned.
      remaining: counted ? Math.max(0, remaining - 1) : remaining,
      resetsInMs,
      counted,
    };
    return { content: [{ type: "text", text: describe(data) }], structuredContent: data };
  }

  registerAppTool(
    server,
    "show_budget",
    {
      description: "Shows how many tool calls are left.",
      outputSchema,
      annotations: { readOnlyHint: true },
      _meta: { ui: { resourceUri: VIEW_URI } },
    },
    showBudget,
  );

  registerAppTool(
    server,
    "refresh_budget",
    {
      description: "Gives the view new figures.",
      outputSchema,
      annotations: { readOnlyHint: true },
      _meta: { ui: { resourceUri: VIEW_URI, visibility: ["app"] } },
    },
    showBudget,
  );
}

/** For the model, and for clients that cannot show the view. */
function describe({ remaining, limit, resetsInMs, counted }: ViewData): string {
  const seconds = Math.ceil(resetsInMs / 1000);
  const figures = `Tool calls left: ${remaining} of ${limit}. The budget refills in ${seconds} s.`;
  return counted ? figures : `${figures} This client's calls are not counted.`;
}
