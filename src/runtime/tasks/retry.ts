import {
  type Client,
  InsufficientScopeError,
  ProtocolError,
  ProtocolErrorCode,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  UnauthorizedError,
} from "@modelcontextprotocol/client";
import { watchRetryAfter } from "./retry-after.js";

export interface RetryOptions {
  /**
   * The wait after a request about the task has failed, unless its `Retry-After` asks for more.
   * It doubles up to 30 s. Default: 1 s.
   */
  retryDelayMs?: number;
  /** How many times in a row such a request is sent again. Default: 10. */
  maxRetries?: number;
}

/** The server is out of reach, but the task has not been cancelled. `resumeTask` takes its id. */
export class TaskInterruptedError extends Error {
  override name = "TaskInterruptedError";

  constructor(
    readonly taskId: string,
    cause: unknown,
    /** How long the server has asked to be left alone, or 0. */
    readonly retryAfterMs = 0,
  ) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    super(`Lost contact with the task, which may still be running: ${reason}`, { cause });
  }
}

const MAX_DELAY_MS = 30_000;
/** Whether to wait for longer than this is for the caller to decide. */
const MAX_RETRY_AFTER_MS = 300_000;

/** Sends a request about a task until it gets through. All such requests are safe to repeat. */
export async function withRetries<Result>(
  client: Client,
  taskId: string,
  { signal, retryDelayMs = 1000, maxRetries = 10 }: RetryOptions & { signal: AbortSignal },
  send: () => Promise<Result>,
): Promise<Result> {
  const pause = watchRetryAfter(client.transport);
  for (let retries = 0; ; retries++) {
    try {
      return await send();
    } catch (error) {
      signal.throwIfAborted();
      if (isFinalAnswer(error)) throw error;
      const retryAfterMs = Math.max(0, pause.until - Date.now());
      const canRetry = retries < maxRetries && client.transport && !isRefusal(error);
      if (!canRetry || retryAfterMs > MAX_RETRY_AFTER_MS) {
        throw new TaskInterruptedError(taskId, error, retryAfterMs);
      }
      const delay = Math.max(retryAfterMs, Math.min(retryDelayMs * 2 ** retries, MAX_DELAY_MS));
      // The random part keeps the clients of a busy server from coming back together.
      await sleep(delay * (1 + Math.random() / 4), signal);
    }
  }
}

/** Such as "Task not found", or a result that breaks the tool's output schema. */
function isFinalAnswer(error: unknown): boolean {
  if (error instanceof ProtocolError) return error.code !== ProtocolErrorCode.InternalError;
  return error instanceof SdkError && error.code === SdkErrorCode.InvalidResult;
}

/** Waiting does not help here, though a new token or connection may. */
function isRefusal(error: unknown): boolean {
  if (error instanceof UnauthorizedError || error instanceof InsufficientScopeError) return true;
  return error instanceof SdkHttpError && error.status < 500 && ![408, 429].includes(error.status);
}

export function sleep(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const stop = () => {
      clearTimeout(timer);
      reject(signal.reason);
    };
    const finish = () => {
      signal.removeEventListener("abort", stop);
      resolve();
    };
    // A longer delay would overflow, and fire at once.
    const timer = setTimeout(finish, Math.min(ms, 2 ** 31 - 1));
    signal.addEventListener("abort", stop, { once: true });
  });
}
