import {
  type CallToolRequestParams,
  type CallToolResult,
  ProtocolError,
} from "@modelcontextprotocol/client";
import type { DetailedTask, TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import type { NegotiatingExtension } from "../core/client-extension.js";
import type { AnyExtension, ExtensionTypes } from "../core/extension.js";
import { type FinishedTask, followTask, prepareToFollow } from "./follow-task.js";
import { type Progress, progressValidatorFor } from "./progress.js";
import { type RetryOptions, TaskInterruptedError } from "./retry.js";

/** Both must be among the `extensions` of the same client. */
export interface Extensions {
  extension: NegotiatingExtension<ExtensionTypes>;
  tasks: TasksClientExtension;
}

export interface CallOptions<Figures extends Progress = Progress> extends RetryOptions {
  /** Aborting it cancels the work on the server, and rejects the call. */
  signal?: AbortSignal;
  /** A task gives only a message, unless the schema defines `TaskProgress`. */
  onProgress?(update: Partial<Figures> & { message?: string }): void;
  /** Gets the task's id before the first poll. Store it to resume after a restart. */
  onTask?(taskId: string): unknown;
}

/**
 * Calls a tool and gives its result, whether the server answers at once or with a task.
 * It takes the place of `client.callTool`, which throws when it gets a task handle.
 * A task's requests for input go to the client's own handlers, such as that for elicitation.
 */
export async function callTool<Figures extends Progress>(
  own: AnyExtension,
  extensions: Extensions,
  params: CallToolRequestParams,
  options: CallOptions<Figures> = {},
): Promise<CallToolResult> {
  prepareToFollow(extensions.tasks.client);
  const outcome = await extensions.tasks.callTool(params, {
    signal: options.signal,
    onprogress: (update) => options.onProgress?.(update as Partial<Figures>),
    resetTimeoutOnProgress: true,
  });
  if (outcome.kind === "result") return outcome.result;
  return resumeTask(own, extensions, outcome.task.taskId, options);
}

/** Waits for the result of a task that the same caller has started, on any connection. */
export async function resumeTask<Figures extends Progress>(
  own: AnyExtension,
  extensions: Extensions,
  taskId: string,
  options: CallOptions<Figures> = {},
): Promise<CallToolResult> {
  const { tasks } = extensions;
  prepareToFollow(tasks.client);
  const onWorking = (task: DetailedTask) => {
    const figures: Partial<Figures> = progressOf<Figures>(own, extensions, task) ?? {};
    options.onProgress?.({ ...figures, message: task.statusMessage });
  };
  let task: FinishedTask;
  try {
    await options.onTask?.(taskId);
    task = await followTask(tasks, taskId, options, onWorking);
  } catch (error) {
    if (error instanceof TaskInterruptedError) throw error;
    // The caller has given up or cannot answer, so the work would go on for nobody.
    await tasks.cancel(taskId).catch((cancelError) => tasks.client.onerror?.(cancelError));
    throw error;
  }
  if (task.status === "completed") return task.result as CallToolResult;
  if (task.status === "cancelled") throw new Error("The task was cancelled");
  throw new ProtocolError(task.error.code, task.error.message, task.error.data);
}

/** The figures on a task's state. Invalid ones go to `client.onerror` and are otherwise ignored. */
export function progressOf<Figures extends Progress>(
  { id, schema }: AnyExtension,
  { extension, tasks }: Extensions,
  task: DetailedTask,
): Figures | undefined {
  const figures = (task as { _meta?: Record<string, unknown> })._meta?.[id];
  const findProblem = progressValidatorFor(schema);
  const isActive = extension.negotiation().state === "active";
  if (figures === undefined || !findProblem || !isActive) return undefined;
  const problem = findProblem(figures);
  if (problem) tasks.client.onerror?.(new Error(problem));
  return problem ? undefined : (figures as Figures);
}
