import type { CallToolRequestParams, CallToolResult } from "@modelcontextprotocol/client";
import type { DetailedTask } from "@modelcontextprotocol/client/ext/tasks";
import { EXTENSION } from "../extension.js";
import * as runtime from "../runtime/tasks/call-tool.js";
import type { TaskProgress } from "../types.js";

export type Extensions = runtime.Extensions;
export type CallOptions = runtime.CallOptions<TaskProgress>;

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

/** The figures on a task's state. Invalid ones go to `client.onerror` and are otherwise ignored. */
export function progressOf(extensions: Extensions, task: DetailedTask): TaskProgress | undefined {
  return runtime.progressOf(EXTENSION, extensions, task);
}
