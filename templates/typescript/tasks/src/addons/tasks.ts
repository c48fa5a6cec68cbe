import type { ServerExtension } from "@modelcontextprotocol/server";
import { type TaskOptions, withTasks } from "../generated/tasks/server.js";
import type { ServerSettings } from "../generated/types.js";

export interface Options {
  /** Where tasks are kept, for how long, and how many. */
  tasks?: TaskOptions;
}

/** `defineServerExtension` calls this, so that every server with the extension has Tasks. */
export function extendServer(
  extension: ServerExtension,
  settings: ServerSettings,
  options: Options,
): ServerExtension {
  return withTasks(extension, settings.maxRunning ?? 32, options.tasks);
}
