import type { Result, ServerExtension } from "@modelcontextprotocol/server";
import { type CallContext, createCallContext } from "./call.js";
import type { Middleware } from "./client-declaration.js";
import { report } from "./errors.js";
import type { Awaitable, Extension, ExtensionTypes } from "./extension.js";

/** A task's handle, or one of its later states. */
export type TaskState = Result & { taskId: string; status: string };

export type TaskHook<Types extends ExtensionTypes> = (
  call: CallContext<Types>,
  task: TaskState,
) => Awaitable<TaskState>;

/**
 * Shows `onTask` each task on its way to a client. It goes around the add-ons: inside Tasks, a hook
 * on `tools/call` is part of the task's work, and sees only its result.
 */
export function withTaskHook<Types extends ExtensionTypes>(
  extension: Extension<Types>,
  served: ServerExtension,
  onTask: TaskHook<Types> | undefined,
): ServerExtension {
  if (!onTask) return served;
  return {
    ...served,
    setup(setupContext) {
      const { mcp, use } = setupContext;
      const show: Middleware = async (request, context, next) => {
        const result = await next(request, context);
        if (request.method === "tools/call" && result.resultType !== "task") return result;
        try {
          return await onTask(createCallContext(extension, mcp, context).call, result as TaskState);
        } catch (error) {
          // The task is under way, and only this answer tells the client of it.
          report(mcp, error);
          return result;
        }
      };
      use("tools/call", show);
      use("tasks/get", show);
      served.setup(setupContext);
    },
  };
}
