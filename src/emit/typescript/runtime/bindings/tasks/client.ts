import type { CallToolRequestParams, CallToolResult } from "@modelcontextprotocol/client";
import type { DetailedTask } from "@modelcontextprotocol/client/ext/tasks";
import { EXTENSION } from "../extension.js";
import * as runtime from "../runtime/tasks/call-tool.js";
import type { FiguresOf } from "../runtime/tasks/progress.js";
import type { TaskProgress } from "../types.js";

export { TaskInterruptedError } from "../runtime/tasks/retry.js";

type Figures = FiguresOf<TaskProgress>;

export type Extensions = runtime.Extensions;
export type CallOptions = runtime.CallOptions<Figures>;

/**
 * Calls a tool and gives its result, whether the server answers at once or with a task.
 * It takes the place of `client.callTool`, which throws when it gets a task handle.
 */
export function callTool(
  extensions: Extensions,
  params: CallToolRequestParams,
  options?: CallOptions,
): Promise<CallToolResult> {
  return runtime.callTool(EXTENSION, extensions, params, options);
}

/** Waits for the result of a task that the same caller has started, on any connection. */
export function resumeTask(
  extensions: Extensions,
  taskId: string,
  options?: CallOptions,
): Promise<CallToolResult> {
  return runtime.resumeTask(EXTENSION, extensions, taskId, options);
}

/**
 * The figures on a task's state, if the schema defines `TaskProgress`. Invalid ones go to
 * `client.onerror` and are otherwise ignored.
 */
export function progressOf(extensions: Extensions, task: DetailedTask): Figures | undefined {
  return runtime.progressOf(EXTENSION, extensions, task);
}
