import { setTimeout } from "node:timers/promises";
import { fromJsonSchema, McpServer } from "@modelcontextprotocol/server";
import { linkToView } from "../../../src/runtime/app/protocol.js";
import { withView } from "../../../src/runtime/app/with-view.js";
import { identityOf } from "../../../src/runtime/auth/token-verifier.js";
import { callerOf } from "../../../src/runtime/core/caller.js";
import { negotiateRequest, serveExtension } from "../../../src/runtime/core/server-extension.js";
import { longRunning } from "../../../src/runtime/tasks/long-running.js";
import { type TaskOptions, withTasks } from "../../../src/runtime/tasks/with-tasks.js";
import { CallBudget } from "../../../templates/typescript/basic/src/call-budget.js";
import { EXTENSION, EXTENSION_ID, serverSettings } from "./extension.js";

export const VIEW_URI = `ui://${EXTENSION_ID}/view.html`;

export interface ServerOptions {
  settings?: { limit: number; windowMs: number; maxRunning?: number };
  mandatory?: boolean;
  /** Adds Tasks. */
  tasks?: TaskOptions;
  /** Adds a view with this page. */
  view?: string;
}

export function createServerExtension(options: ServerOptions = {}) {
  const { settings = serverSettings, mandatory = false, tasks, view } = options;
  const budget = new CallBudget(settings.limit, settings.windowMs);
  const extension = serveExtension(EXTENSION, {
    settings,
    mandatory,
    methods: {
      status: (_params, call) => ({
        ...budget.status(call.caller),
        caller: identityOf(call.context.http?.authInfo),
      }),
    },
    async onToolResult(call) {
      const { remaining } = budget.spend(call.caller);
      const { warnBelow = 0 } = call.clientSettings;
      if (remaining < warnBelow) await call.notify("low", { remaining, warnBelow });
      return { remaining };
    },
  });
  if (tasks) return withTasks(EXTENSION, extension, settings.maxRunning ?? 32, tasks);
  if (!view) return extension;
  return withView({ uri: VIEW_URI, html: async () => view }, extension, (server) =>
    registerViewTools(server, settings.limit, budget),
  );
}

export function createServerFactory(extensions = [createServerExtension()]) {
  return () => {
    const server = new McpServer({ name: "test-server", version: "0" }, { extensions });
    server.registerTool("greet", {}, () => ({ content: [{ type: "text", text: "Hello!" }] }));
    server.registerTool("count", { inputSchema: countInput }, count);
    return server;
  };
}

const countInput = fromJsonSchema({ type: "object", properties: { to: { type: "integer" } } });

function count({ to = 5, stepMs, failAt }, context) {
  return longRunning(context, async ({ signal, report }) => {
    for (let number = 1; number <= to; number++) {
      await setTimeout(stepMs, undefined, { signal });
      if (number === failAt) throw new Error(`The counter broke at ${number}`);
      await report({ progress: number, total: to, message: `Counted ${number} of ${to}` });
    }
    return { content: [{ type: "text", text: `Counted to ${to}.` }] };
  });
}

function registerViewTools(server, limit, budget) {
  function show(context) {
    const counted = negotiateRequest(EXTENSION, server, context).state === "active";
    const remaining = budget.status(callerOf(context.http?.authInfo)).remaining - Number(counted);
    const content = [{ type: "text", text: `${remaining} of ${limit}` }];
    return { content, structuredContent: { limit, remaining, counted } };
  }
  server.registerTool("show_budget", { _meta: linkToView(VIEW_URI) }, show);
  server.registerTool("refresh_budget", { _meta: linkToView(VIEW_URI, ["app"]) }, show);
}
