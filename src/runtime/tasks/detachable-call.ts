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
import { assertValid, type FindProblem } from "../core/validation.js";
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
} from "./long-running.js";
import type { Progress } from "./progress.js";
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
  /** The last report of each task that is running in this process. */
  progress: Map<string, Progress | undefined>;
  findProblem: FindProblem;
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
  failure: ProtocolError | undefined;
  private started = false;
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
    const outcome = proceed({
      ...this.context,
      [RUNNER]: this,
      mcpReq: {
        ...mcpReq,
        // The handle has ended the request, and with it the stream that carries notifications.
        notify: async (notification) => (this.task ? undefined : mcpReq.notify(notification)),
      },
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

  async run(work: LongRunningHandler): Promise<CallToolResult> {
    if (this.started) throw new Error("A tool can call longRunning() only once for each call");
    this.started = true;
    const { capacity } = this.services;
    const authInfo = this.context.http?.authInfo;
    const release = capacity.startRunning(authInfo, this.params);
    if (!release) return structuredClone(BUSY);

    let run = contextInRequest(this.context);
    try {
      if (this.mayDetach()) this.countOutcome = capacity.reserveStorage(authInfo);
      if (this.countOutcome) run = await this.detach();
      const ask = this.task || !isModern(this.mcp) ? run.ask : refuseToAsk(this.context);
      const result = await work({ ...run, ask: checkedAsk(this.mcp, this.context, ask) });
      // Work that ignores the signal must not have a cancelled call counted as finished.
      run.signal.throwIfAborted();
      return result;
    } catch (error) {
      this.failure = run.signal.aborted
        ? new ProtocolError(ProtocolErrorCode.InternalError, "The call was stopped")
        : errorForClient(this.mcp, error);
      throw this.failure;
    } finally {
      release();
      if (this.task) this.services.progress.delete(this.task.taskId);
    }
  }

  private mayDetach(): boolean {
    return isModern(this.mcp) && declaresTasksExtension(this.context);
  }

  private async detach(): Promise<LongRunningContext> {
    const { tasks, store, progress, findProblem } = this.services;
    const abandonment = abandonmentOf(this.mcp, this.context);
    const handle = await tasks.create(asStored(this.context));
    const task = await store.handle(handle.taskId);
    this.task = task;
    // A client that gave up while the store was writing never learns the id, and cannot cancel.
    this.context.mcpReq.signal.throwIfAborted();
    this.sendHandle?.(handle);

    // The schema may require figures that only the work can give.
    const start = { progress: 0 };
    progress.set(task.taskId, findProblem("TaskProgress", start) ? undefined : start);
    const signal = AbortSignal.any([task.signal, abandonment]);
    return {
      signal,
      taskId: task.taskId,
      ask: askThroughTask(task, signal),
      authInfo: this.context.http?.authInfo,
      async report({ message, ...figures }) {
        assertValid(findProblem("TaskProgress", figures));
        // A report that comes after the work has ended would otherwise stay in memory for good.
        if (progress.has(task.taskId)) progress.set(task.taskId, figures);
        if (message !== undefined) await task.status(message);
      },
    };
  }
}
