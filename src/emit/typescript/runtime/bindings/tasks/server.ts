import type { CallToolResult, ServerExtension } from "@modelcontextprotocol/server";
import { EXTENSION } from "../extension.js";
import * as work from "../runtime/tasks/long-running.js";
import type { FiguresOf } from "../runtime/tasks/progress.js";
import * as runtime from "../runtime/tasks/with-tasks.js";
import type { TaskProgress } from "../types.js";

export { serveStdio } from "../runtime/core/serve-stdio.js";
export type { WritableTaskStore } from "../runtime/tasks/detachable-call.js";
export type { ToolContext, WorkOptions } from "../runtime/tasks/long-running.js";

type Figures = FiguresOf<TaskProgress>;

export type Run = work.LongRunningContext<Figures>;
export type Work = work.LongRunningHandler<Figures>;
export type TaskOptions = runtime.TaskOptions;

/**
 * Call it once in a tool's callback, and return what it gives. A client with Tasks gets a task
 * handle at this point, and polls for the result. Any other client waits for it.
 */
export function longRunning(
  context: work.ToolContext,
  slowPart: Work,
  options?: work.WorkOptions,
): Promise<CallToolResult>;
/**
 * For a hook on `tools/call`, with `next` inside the work. If the tool is long-running itself, both
 * share one task.
 */
export function longRunning(
  context: work.ToolContext,
  slowPart: work.LongRunningHandler<Figures, work.ToolOutcome>,
  options?: work.WorkOptions,
): Promise<work.ToolOutcome>;
export function longRunning(
  context: work.ToolContext,
  slowPart: work.LongRunningHandler<Figures, work.ToolOutcome>,
  options?: work.WorkOptions,
): Promise<work.ToolOutcome> {
  return work.longRunning(context, slowPart, options);
}

/** Lets the tools of a server with `extension` run as tasks, through `longRunning`. */
export function withTasks(
  extension: ServerExtension,
  maxRunningPerCaller: number,
  options?: TaskOptions,
): ServerExtension {
  return runtime.withTasks(EXTENSION, extension, maxRunningPerCaller, options);
}
