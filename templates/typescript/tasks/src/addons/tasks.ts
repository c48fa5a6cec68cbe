import type { ServerExtension } from "@modelcontextprotocol/server";
import { type TaskOptions, withTasks } from "../generated/tasks/server.js";
import type { ServerSettings } from "../generated/types.js";

export interface Options {
  /** Where tasks are kept, for how long, and how many. */
  tasks?: TaskOptions & {
    /** Long-running calls under way for each caller. Further ones are refused. Default: 32. */
    maxRunningPerCaller?: number;
  };
}

/** `defineServerExtension` calls this, so that every server with the extension has Tasks. */
export function extendServer(
  extension: ServerExtension,
  _settings: ServerSettings,
  { tasks }: Options,
): ServerExtension {
  return withTasks(extension, tasks?.maxRunningPerCaller ?? 32, tasks);
}
