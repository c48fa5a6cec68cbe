import {
  type CallToolRequestParams,
  type CallToolResult,
  fromJsonSchema,
  ProtocolError,
} from "@modelcontextprotocol/client";
import type { DetailedTask, TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import type { NegotiatingExtension } from "../core/client-extension.js";
import type { AnyExtension, ExtensionTypes } from "../core/extension.js";
import { validatorFor } from "../core/validation.js";
import type { Progress } from "./progress.js";

/** Both must be among the `extensions` of the same client. */
export interface Extensions {
  extension: NegotiatingExtension<ExtensionTypes>;
  tasks: TasksClientExtension;
}

export interface CallOptions<Figures extends Progress = Progress> {
  /** Aborting it cancels the work on the server, and rejects the call. */
  signal?: AbortSignal;
  /** The figures are missing where the server gives only a message. */
  onProgress?(update: Partial<Figures> & { message?: string }): void;
}

/**
 * Calls a tool and gives its result, whether the server answers at once or with a task.
 * It takes the place of `client.callTool`, which throws when it gets a task handle.
 */
export async function callTool<Figures extends Progress>(
  own: AnyExtension,
  extensions: Extensions,
  params: CallToolRequestParams,
  { signal, onProgress }: CallOptions<Figures> = {},
): Promise<CallToolResult> {
  const { tasks } = extensions;
  const outcome = await tasks.callTool(params, {
    signal,
    onprogress: (update) => onProgress?.(update as Partial<Figures>),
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
        const figures: Partial<Figures> = progressOf<Figures>(own, extensions, update) ?? {};
        onProgress?.({ ...figures, message: update.statusMessage });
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
export function progressOf<Figures extends Progress>(
  { id, schema }: AnyExtension,
  { extension, tasks }: Extensions,
  task: DetailedTask,
): Figures | undefined {
  const figures = (task as { _meta?: Record<string, unknown> })._meta?.[id];
  if (figures === undefined || extension.negotiation().state !== "active") return undefined;
  const problem = validatorFor(schema, fromJsonSchema)("TaskProgress", figures);
  if (problem) tasks.client.onerror?.(new Error(problem));
  return problem ? undefined : (figures as Figures);
}
