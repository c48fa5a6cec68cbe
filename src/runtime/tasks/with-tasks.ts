import { getHeapStatistics } from "node:v8";
import {
  type McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type ServerContext,
  type ServerExtension,
  type ServerExtensionContext,
} from "@modelcontextprotocol/server";
import {
  InMemoryTaskStore,
  TASKS_EXTENSION_ID,
  TasksExtension,
} from "@modelcontextprotocol/server/ext/tasks";
import { negotiateRequest } from "../core/call.js";
import { callerOf } from "../core/caller.js";
import { type Middleware, withdraw } from "../core/client-declaration.js";
import { errorForClient } from "../core/errors.js";
import type { AnyExtension } from "../core/extension.js";
import { listsExtension } from "../core/required.js";
import { isModern } from "../core/revision.js";
import { Capacity } from "./capacity.js";
import { DetachableCall, type TaskServices, type WritableTaskStore } from "./detachable-call.js";
import { RUNNER, type ToolContext } from "./long-running.js";
import { progressValidatorFor } from "./progress.js";
import { withSubject } from "./task-context.js";

export interface TaskOptions {
  /** Default: in memory. If the server lists a `TasksExtension` of its own, pass its store. */
  store?: WritableTaskStore;
  /**
   * This long after its start, a task is stopped and forgotten, unless its work sets another time.
   * Default: one hour.
   */
  ttlMs?: number;
  /** How often clients are asked to poll. Default: 500 ms. */
  pollIntervalMs?: number;
  /** Long-running calls under way, over all callers. Further ones are refused. Default: 256. */
  maxRunningInAll?: number;
  /** Tasks that have not yet expired. Further calls are answered without one. Default: 10,000. */
  maxStored?: number;
  /** The same for each authorized caller, so that one cannot shut out the rest. Default: a tenth. */
  maxStoredPerCaller?: number;
  /**
   * The memory for running calls' arguments, past which a large call is refused, and as much again
   * for stored results, past which calls get no task. Default: an eighth of the heap's limit.
   */
  maxBytes?: number;
  /** The same for each authorized caller. Default: a tenth. */
  maxBytesPerCaller?: number;
}

/** Lets the tools of a server with `extension` run as tasks, through `longRunning`. */
export function withTasks(
  own: AnyExtension,
  extension: ServerExtension,
  maxRunningPerCaller: number,
  {
    store = new InMemoryTaskStore(),
    ttlMs = 3_600_000,
    pollIntervalMs = 500,
    maxRunningInAll = 256,
    maxStored = 10_000,
    maxStoredPerCaller = Math.ceil(maxStored / 10),
    maxBytes = getHeapStatistics().heap_size_limit / 8,
    maxBytesPerCaller = maxBytes / 10,
  }: TaskOptions = {},
): ServerExtension {
  // Made outside `setup`: over HTTP, each poll reaches a new server.
  const services: TaskServices = {
    store,
    tasks: new TasksExtension(store, {
      principal: ownerOf,
      defaultPollIntervalMs: pollIntervalMs,
    }),
    capacity: new Capacity({
      maxRunningPerCaller,
      maxRunningInAll,
      maxStored,
      maxStoredPerCaller,
      maxBytes,
      maxBytesPerCaller,
    }),
    ttlMs,
    progress: new Map(),
    findProgressProblem: progressValidatorFor(own.schema),
  };

  return {
    id: extension.id,
    setup(context) {
      const { mcp, use } = context;
      offerTasks(context, services);
      use("tasks/get", addProgress(own, services, mcp));

      // The first middleware is the outermost, so that of `extension` runs between these two.
      use("tools/call", (request, requestContext, next) =>
        new DetachableCall(services, mcp, request.params, requestContext).answer((inner) =>
          next(request, inner),
        ),
      );
      extension.setup(context);
      use("tools/call", rethrowFailure);
    },
  };
}

function offerTasks(context: ServerExtensionContext, { tasks, store }: TaskServices): void {
  const { mcp, use } = context;
  const hasOwnTasks = listsExtension(context, TASKS_EXTENSION_ID);
  if (!hasOwnTasks) {
    mcp.server.registerCapabilities({ extensions: { [TASKS_EXTENSION_ID]: {} } });
    tasks.setup(context);
  }
  // Only legacy clients send `initialize`. The SDK would offer them Tasks, which they cannot use.
  use("initialize", async (request, requestContext, next) =>
    withdraw(TASKS_EXTENSION_ID, await next(request, requestContext)),
  );
  for (const method of ["tasks/get", "tasks/update", "tasks/cancel"]) {
    use(method, guardTaskMethod(mcp));
    use(method, asOwner(store, hasOwnTasks));
  }
}

/** A legacy client finds no such method, and no client sees the store's own errors. */
function guardTaskMethod(mcp: McpServer): Middleware {
  return async (request, context, next) => {
    if (!isModern(mcp))
      throw new ProtocolError(ProtocolErrorCode.MethodNotFound, "Method not found");
    try {
      return await next(request, context);
    } catch (error) {
      throw errorForClient(mcp, error);
    }
  };
}

/**
 * Looks a task up under the owner that `asStored` gave it. A server's own `TasksExtension` stores
 * its tasks under the SDK's idea of an owner, so that one is used for a task that is not ours.
 */
function asOwner(store: WritableTaskStore, hasOwnTasks: boolean): Middleware {
  return async (request, context, next) => {
    const owner = withSubject(context);
    if (!hasOwnTasks || owner === context) return next(request, owner);
    const task = await store.get(String(request.params?.taskId), { principal: ownerOf(context) });
    return next(request, task ? owner : context);
  };
}

function ownerOf({ http }: ServerContext): string | undefined {
  return http?.authInfo && callerOf(http.authInfo);
}

/** Runs after the store has checked that the task is the caller's. */
function addProgress(own: AnyExtension, { progress }: TaskServices, mcp: McpServer): Middleware {
  return async (request, context, next) => {
    const task = await next(request, context);
    const figures = task.status === "working" && progress.get(String(task.taskId));
    if (!figures || negotiateRequest(own, mcp, context).state !== "active") return task;
    return { ...task, _meta: { ...task._meta, [own.id]: figures } };
  };
}

/** The SDK turns whatever a tool throws into a text result, which would count as a finished call. */
const rethrowFailure: Middleware = async (request, context: ToolContext, next) => {
  const result = await next(request, context);
  const failure = context[RUNNER]?.takeFailure();
  if (failure) throw failure;
  return result;
};
