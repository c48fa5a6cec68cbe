import {
  type CallToolResult,
  type McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type Result,
  type ServerContext,
} from "@modelcontextprotocol/server";
import {
  declaresTasksExtension,
  type TaskHandle,
  type TaskStore,
  type TasksExtension,
} from "@modelcontextprotocol/server/ext/tasks";
import { errorForClient, report } from "../core/errors.js";
import { isModern } from "../core/revision.js";
import { assertValid } from "../core/validation.js";
import { askThroughTask, checkedAsk, refuseToAsk } from "./ask.js";
import type { Capacity } from "./capacity.js";
import { abandonmentOf } from "./connection.js";
import {
  contextInRequest,
  type LongRunningContext,
  type LongRunningHandler,
  RUNNER,
  type Runner,
  type ToolContext,
  type WorkOptions,
} from "./long-running.js";
import type { FindProgressProblem, Progress } from "./progress.js";
import { asStored } from "./task-context.js";

/** The SDK's `TaskStore` serves the client. `handle` adds the side that the work writes to. */
export interface WritableTaskStore extends TaskStore {
  handle(taskId: string): TaskHandle | Promise<TaskHandle>;
}

/** What outlives each request and connection. */
export interface TaskServices {
  tasks: TasksExtension;
  store: WritableTaskStore;
  capacity: Capacity;
  /** For work that sets none. */
  ttlMs: number;
  /** The last figures of each task that is running in this process, if the schema defines any. */
  progress: Map<string, Progress | undefined>;
  findProgressProblem: FindProgressProblem | undefined;
}

const BUSY: CallToolResult = {
  isError: true,
  content: [{ type: "text", text: "Too many long-running calls are under way. Try again later." }],
};

/**
 * One `tools/call` that can leave its request behind. The call always takes the ordinary path
 * through the middleware, and a task only changes where the outcome is delivered. So a refusal comes
 * before any task exists, and the final result is validated, counted and given its `_meta` once.
 */
export class DetachableCall implements Runner {
  private failure: ProtocolError | undefined;
  private started = false;
  /** There while the work runs, for further work inside it to join. */
  private running: Promise<LongRunningContext> | undefined;
  /** Follows the request until there is a task, and then the task. */
  private readonly stop = new AbortController();
  private unfollow: (() => void) | undefined;
  private task: TaskHandle | undefined;
  private countOutcome: ((outcome: unknown) => void) | undefined;
  private sendHandle: ((handle: Result) => void) | undefined;

  constructor(
    private readonly services: TaskServices,
    private readonly mcp: McpServer,
    private readonly params: unknown,
    private readonly context: ServerContext,
  ) {}

  /** Resolves to the task handle, or to the result if the call ends without becoming a task. */
  answer(proceed: (context: ToolContext) => Promise<Result>): Promise<Result> {
    const handle = new Promise<Result>((resolve) => {
      this.sendHandle = resolve;
    });
    const { mcpReq } = this.context;
    this.stopWith(mcpReq.signal);
    const outcome = proceed({
      ...this.context,
      [RUNNER]: this,
      mcpReq: {
        ...mcpReq,
        signal: this.stop.signal,
        // The handle has ended the request, and with it the stream that carries notifications.
        notify: async (notification) => (this.task ? undefined : mcpReq.notify(notification)),
      },
    }).then((result) => {
      if (!this.task || result.resultType !== "input_required") return result;
      throw new Error(
        "A task cannot end with an input_required result. Use ask() in longRunning()",
      );
    });
    outcome
      .then(
        (result) => {
          this.countOutcome?.(result);
          return this.task?.complete(result as CallToolResult);
        },
        (error) => {
          if (!this.task) return undefined;
          const failure = errorForClient(this.mcp, error);
          this.countOutcome?.([failure.message, failure.data]);
          return this.task.fail(failure);
        },
      )
      .catch((error) => report(this.mcp, error));
    return Promise.race([handle, outcome]);
  }

  async run<Outcome>(
    work: LongRunningHandler<Progress, Outcome>,
    options: WorkOptions,
  ): Promise<Outcome | CallToolResult> {
    if (this.running) return this.perform(work, this.join(this.running, options));
    if (this.started) throw new Error("A tool can call longRunning() only once for each call");
    this.started = true;
    const release = this.services.capacity.startRunning(this.context.http?.authInfo, this.params);
    if (!release) return structuredClone(BUSY);
    try {
      this.running = this.start(options);
      return await this.perform(work, this.running);
    } finally {
      this.running = undefined;
      // A task's signal lives until the task expires, and must not keep the call's arguments.
      if (this.task) this.unfollow?.();
      release();
      if (this.task) this.services.progress.delete(this.task.taskId);
    }
  }

  takeFailure(): Error | undefined {
    const { failure } = this;
    this.failure = undefined;
    return failure;
  }

  private stopWith(signal: AbortSignal): void {
    this.unfollow?.();
    const abort = () => this.stop.abort(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    this.unfollow = () => signal.removeEventListener("abort", abort);
  }

  private async perform<Outcome>(
    work: LongRunningHandler<Progress, Outcome>,
    starting: Promise<LongRunningContext>,
  ): Promise<Outcome> {
    let { signal } = this.context.mcpReq;
    try {
      const run = await starting;
      signal = run.signal;
      const result = await work(run);
      // Work that ignores the signal must not have a cancelled call counted as finished.
      signal.throwIfAborted();
      return result;
    } catch (error) {
      this.failure = signal.aborted
        ? new ProtocolError(ProtocolErrorCode.InternalError, "The call was stopped")
        : errorForClient(this.mcp, error);
      throw this.failure;
    }
  }

  private async start({
    ttlMs = this.services.ttlMs,
    statusMessage,
  }: WorkOptions): Promise<LongRunningContext> {
    // Checked for every client: a task without an end would keep its place in the store for good.
    if (!Number.isSafeInteger(ttlMs) || ttlMs < 0) {
      throw new RangeError(`ttlMs must be a whole number of milliseconds, and is ${ttlMs}`);
    }
    const { mcp, context, services } = this;
    if (isModern(mcp) && declaresTasksExtension(context)) {
      this.countOutcome = services.capacity.reserveStorage(context.http?.authInfo, ttlMs);
    }
    const run = this.countOutcome
      ? await this.detach(ttlMs, statusMessage)
      : contextInRequest(context);
    const ask = this.task || !isModern(mcp) ? run.ask : refuseToAsk(context);
    return { ...run, ask: checkedAsk(mcp, context, ask) };
  }

  /** The tool's work goes on in the task, and in the place, that a hook's work has. */
  private async join(running: Promise<LongRunningContext>, { statusMessage }: WorkOptions) {
    const run = await running;
    if (statusMessage !== undefined) await this.task?.status(statusMessage);
    return run;
  }

  private async detach(ttlMs: number, statusMessage?: string): Promise<LongRunningContext> {
    const { tasks, store, progress, findProgressProblem } = this.services;
    const abandonment = abandonmentOf(this.mcp, this.context);
    const handle = await tasks.create(asStored(this.context), { ttlMs });
    const task = await store.handle(handle.taskId);
    this.task = task;
    if (statusMessage !== undefined) await task.status(statusMessage);
    // A client that gave up while the store was writing never learns the id, and cannot cancel.
    this.context.mcpReq.signal.throwIfAborted();
    this.sendHandle?.(statusMessage === undefined ? handle : { ...handle, statusMessage });

    if (findProgressProblem) {
      // The schema may require figures that only the work can give.
      const start = { progress: 0 };
      progress.set(task.taskId, findProgressProblem(start) ? undefined : start);
    }
    const signal = AbortSignal.any([task.signal, abandonment]);
    this.stopWith(signal);
    return {
      signal,
      taskId: task.taskId,
      ask: askThroughTask(task, signal),
      authInfo: this.context.http?.authInfo,
      async report({ message, ...figures }) {
        assertValid(findProgressProblem?.(figures));
        // A report that comes after the work has ended would otherwise stay in memory for good.
        if (progress.has(task.taskId)) progress.set(task.taskId, figures);
        if (message !== undefined) await task.status(message);
      },
    };
  }
}
