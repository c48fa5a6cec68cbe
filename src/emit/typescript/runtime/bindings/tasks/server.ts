import type { CallToolResult, ServerExtension } from "@modelcontextprotocol/server";
import { EXTENSION } from "../extension.js";
import * as work from "../runtime/tasks/long-running.js";
import * as runtime from "../runtime/tasks/with-tasks.js";
import type { TaskProgress } from "../types.js";

export { serveStdio } from "../runtime/core/serve-stdio.js";
export type { WritableTaskStore } from "../runtime/tasks/detachable-call.js";
export type { ToolContext } from "../runtime/tasks/long-running.js";

export type Run = work.LongRunningContext<TaskProgress>;
export type Work = work.LongRunningHandler<TaskProgress>;
export type TaskOptions = runtime.TaskOptions;

/**
 * Call it once in a tool's callback, and return what it gives. A client with Tasks gets a task
 * handle at this point, and polls for the result. Any other client waits for it.
 */
export function longRunning(context: work.ToolContext, slowPart: Work): Promise<CallToolResult> {
  return work.longRunning(context, slowPart);
}

/** Lets the tools of a server with `extension` run as tasks, through `longRunning`. */
export function withTasks(
  extension: ServerExtension,
  maxRunningPerCaller: number,
  options?: TaskOptions,
): ServerExtension {
  return runtime.withTasks(EXTENSION, extension, maxRunningPerCaller, options);
}
