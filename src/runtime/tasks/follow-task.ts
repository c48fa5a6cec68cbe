import type { Client, ClientContext, InputResponse } from "@modelcontextprotocol/client";
import type {
  DetailedTask,
  TaskInputRequest,
  TasksClientExtension,
} from "@modelcontextprotocol/client/ext/tasks";
import { CLIENT_METHODS } from "../core/extension.js";
import { requestHandlersOf } from "../core/sdk-internals.js";
import { type RetryOptions, sleep, withRetries } from "./retry.js";
import { watchRetryAfter } from "./retry-after.js";

export type FinishedTask = Exclude<DetailedTask, { status: "working" | "input_required" }>;

/** Throws if this version of the SDK does not let the client follow a task. */
export function prepareToFollow(client: Client): void {
  requestHandlersOf(client);
  watchRetryAfter(client.transport);
}

/**
 * Polls a task to its end, and answers its requests for input. Polling goes on while a question is
 * open, so that the question is withdrawn when the task ends.
 */
export async function followTask(
  tasks: TasksClientExtension,
  taskId: string,
  options: RetryOptions & { signal?: AbortSignal },
  onWorking: (task: DetailedTask) => void,
): Promise<FinishedTask> {
  const ended = new AbortController();
  const signal = AbortSignal.any(options.signal ? [options.signal, ended.signal] : [ended.signal]);
  const send = <Result>(request: () => Promise<Result>) =>
    withRetries(tasks.client, taskId, { ...options, signal }, request);
  const seen = new Set<string>();
  try {
    for (;;) {
      const task = await send(() => tasks.get(taskId, { signal }));
      if (task.status === "working") onWorking(task);
      else if (task.status !== "input_required") return task;
      const requests = task.status === "input_required" ? task.inputRequests : {};
      for (const [key, request] of Object.entries(requests)) {
        if (seen.has(key)) continue;
        seen.add(key);
        answer(tasks.client, key, request, signal)
          .then((response) => send(() => tasks.update(taskId, { [key]: response }, { signal })))
          .catch((error) => ended.abort(error));
      }
      await sleep(task.pollIntervalMs ?? 1000, signal);
    }
  } finally {
    ended.abort(new Error("The task needs no more input"));
  }
}

/** A task's request must be treated like the same request on its own, so it goes to that handler. */
async function answer(client: Client, id: string, request: TaskInputRequest, signal: AbortSignal) {
  const { method, params } = request;
  const isQuestion = CLIENT_METHODS.some((name) => name === method);
  const handler = isQuestion && requestHandlersOf(client)(method);
  if (!handler) {
    throw new Error(`The task asks for ${method}, and the client has no handler for it`);
  }
  const unavailable = () => Promise.reject(new Error("A task's request has no stream to send on"));
  const mcpReq = {
    id,
    method,
    _meta: params?._meta,
    signal,
    requestState: () => undefined,
    send: unavailable,
    notify: unavailable,
  };
  const message = { jsonrpc: "2.0" as const, id, method, ...(params && { params }) };
  return (await handler(message, { mcpReq } as ClientContext)) as InputResponse;
}
