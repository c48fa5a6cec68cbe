import type { CallToolRequestParams, Client, ClientExtension } from "@modelcontextprotocol/client";
import { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import { createClientExtension } from "./client.js";
import { ROUTES } from "./connect.js";
import { clientSettings, serverSettings } from "./extension.js";
import type { ServerOptions } from "./server.js";

export const MODERN_ROUTES = ROUTES.filter(({ revision }) => revision === "2026-07-28");
export const LEGACY_ROUTES = ROUTES.filter(({ revision }) => revision !== "2026-07-28");

export const quick = { name: "count", arguments: { to: 2, stepMs: 0 } };
export const failing = { name: "count", arguments: { failAt: 1, stepMs: 0 } };
/** Outlasts any test, unless it is stopped. */
export const endless = { name: "count", arguments: { to: 1000, stepMs: 200 } };
export const counted = [{ type: "text", text: "Counted to 2." }];

/** The tests' usual server, with fast polling and these changes. */
export function serverWith({ settings, tasks, mandatory }: Changes = {}): ServerOptions {
  return {
    settings: { ...serverSettings, ...settings },
    tasks: { pollIntervalMs: 10, ...tasks },
    mandatory,
  };
}

type Changes = Omit<ServerOptions, "settings"> & { settings?: Partial<ServerOptions["settings"]> };

/** Connects a client that has both extensions, and would be warned about every call. */
export async function withBoth(open: (extensions: ClientExtension[]) => Promise<Client>) {
  const warnings: unknown[] = [];
  const extension = createClientExtension({
    settings: { ...clientSettings, warnBelow: serverSettings.limit },
    onLow: (warning) => warnings.push(warning),
  });
  const tasks = new TasksClientExtension();
  return { extension, tasks, warnings, client: await open([extension, tasks]) };
}

/** Calls a tool, and gives the handle that it must answer with. */
export async function startTask(tasks: TasksClientExtension, params: CallToolRequestParams) {
  const outcome = await tasks.callTool(params);
  if (outcome.kind !== "task") throw new Error(`No task: ${JSON.stringify(outcome.result)}`);
  return outcome.task;
}
