import type {
  AuthInfo,
  CallToolResult,
  InputRequiredResult,
  ServerContext,
} from "@modelcontextprotocol/server";
import { type Ask, askOnStream } from "./ask.js";
import type { Progress } from "./progress.js";

/** What the work has in place of its request, which may have been answered long ago. */
export interface LongRunningContext<Figures extends Progress = Progress> {
  /** Aborted when the call is cancelled or its task expires. Pass it to all that you await. */
  signal: AbortSignal;
  authInfo: AuthInfo | undefined;
  /** The id that the client knows the work by. A call that did not become a task has none. */
  taskId?: string;
  /** Tells the client how far the work has come. On a task, `message` is the status message. */
  report(update: Figures & { message?: string }): Promise<void>;
  /**
   * Sends the client an elicitation, sampling or roots request, and waits for its answer. A task
   * is `input_required` until then. Rejects with -32021 if this client cannot be asked.
   */
  ask: Ask;
}

/**
 * For a failure that the model should read, return a result with `isError`. A `ProtocolError`
 * reaches the client as it is. Any other error goes to `server.onerror`, and the client gets -32603.
 */
export type LongRunningHandler<Figures extends Progress = Progress, Outcome = CallToolResult> = (
  run: LongRunningContext<Figures>,
) => Promise<Outcome>;

/** What a hook's `next` gives. A task cannot end with a request for input, and fails instead. */
export type ToolOutcome = CallToolResult | InputRequiredResult;

/** For the task, if the call becomes one. */
export interface WorkOptions {
  /** In place of the server's `ttlMs`. A task that a hook has started keeps its own. */
  ttlMs?: number;
  /** What the handle says, and each poll until the first report. */
  statusMessage?: string;
}

export interface Runner {
  run<Outcome>(
    work: LongRunningHandler<Progress, Outcome>,
    options: WorkOptions,
  ): Promise<Outcome | CallToolResult>;
  /** What the client is to be told, if the work has thrown since this was last called. */
  takeFailure(): Error | undefined;
}

export const RUNNER = Symbol("runs a tool's work");

/** The extension's middleware puts the runner on the context of each tool call. */
export interface ToolContext extends ServerContext {
  [RUNNER]?: Runner;
}

/**
 * Call it once in a tool's callback, and return what it gives. A client with Tasks gets a task
 * handle at this point, and polls for the result. Any other client waits for it.
 *
 * A hook on `tools/call` can call it too, with `next` inside the work. If the tool is long-running
 * itself, both share one task.
 */
export function longRunning<Figures extends Progress, Outcome extends ToolOutcome = CallToolResult>(
  context: ToolContext,
  work: LongRunningHandler<Figures, Outcome>,
  options: WorkOptions = {},
): Promise<Outcome | CallToolResult> {
  return context[RUNNER]?.run(work, options) ?? work(contextInRequest(context));
}

/** While the request is open, progress and cancellation are those of the core protocol. */
export function contextInRequest(context: ServerContext): LongRunningContext {
  const { mcpReq, http } = context;
  const progressToken = mcpReq._meta?.progressToken;
  // A legacy session outlives a dropped connection, but the result has no other way to the client.
  const signal = AbortSignal.any(http?.req ? [mcpReq.signal, http.req.signal] : [mcpReq.signal]);
  return {
    signal,
    ask: askOnStream(context, signal),
    authInfo: http?.authInfo,
    async report(update) {
      if (progressToken === undefined || signal.aborted) return;
      const params = { ...update, progressToken };
      await mcpReq.notify({ method: "notifications/progress", params });
    },
  };
}
