import {
  type CallToolRequestParams,
  type CallToolResult,
  fromJsonSchema,
  ProtocolError,
} from "@modelcontextprotocol/client";
import type { DetailedTask, TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import { EXTENSION_ID, type TaskProgress } from "../../generated/types.js";
import type { NegotiatingExtension } from "../client-extension.js";
import { validateWith } from "../validation.js";

/** Both must be among the `extensions` of the same client. */
export interface Extensions {
  extension: NegotiatingExtension;
  tasks: TasksClientExtension;
}

export interface CallOptions {
  /** Aborting it cancels the work on the server, and rejects the call. */
  signal?: AbortSignal;
  /** The figures are missing where the server gives only a message. */
  onProgress?(update: Partial<TaskProgress> & { message?: string }): void;
}

const findProblem = validateWith(fromJsonSchema);

/**
 * Calls a tool and gives its result, whether the server answers at once or with a task.
 * It takes the place of `client.callTool`, which throws when it gets a task handle.
 */
export async function callTool(
  extensions: Extensions,
  params: CallToolRequestParams,
  { signal, onProgress }: CallOptions = {},
): Promise<CallToolResult> {
  const { tasks } = extensions;
  const outcome = await tasks.callTool(params, {
    signal,
    onprogress: (update) => onProgress?.(update),
    resetTimeoutOnProgress: true,
  });
  if (outcome.kind === "result") return outcome.result;

  const { taskId } = outcome.task;
  const task = await tasks
    .waitFor(taskId, {
      signal,
      onUpdate(update) {
        if (update.status === "input_required") {
          throw new Error("The task asks for input. Follow it with tasks.waitFor and tasks.update");
        }
        if (update.status !== "working") return;
        onProgress?.({ ...progressOf(extensions, update), message: update.statusMessage });
      },
    })
    .catch(async (error) => {
      // The caller never sees the id, so the work would go on for nobody.
      await tasks.cancel(taskId).catch((cancelError) => tasks.client.onerror?.(cancelError));
      throw error;
    });

  if (task.status === "cancelled") throw new Error("The task was cancelled");
  if (task.status === "failed") {
    throw new ProtocolError(task.error.code, task.error.message, task.error.data);
  }
  return task.result as CallToolResult;
}

/** The figures on a task's state. Invalid ones go to `client.onerror` and are otherwise ignored. */
export function progressOf(
  { extension, tasks }: Extensions,
  task: DetailedTask,
): TaskProgress | undefined {
  const figures = (task as { _meta?: Record<string, unknown> })._meta?.[EXTENSION_ID];
  if (figures === undefined || extension.negotiation().state !== "active") return undefined;
  const problem = findProblem("TaskProgress", figures);
  if (problem) tasks.client.onerror?.(new Error(problem));
  return problem ? undefined : (figures as TaskProgress);
}
