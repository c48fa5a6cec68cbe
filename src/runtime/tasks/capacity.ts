import { memoryOf } from "../core/json-memory.js";

export interface Limits {
  maxRunningPerCaller: number;
  maxRunningInAll: number;
  maxStored: number;
  maxBytes: number;
  ttlMs: number;
}

/** The number of calls bounds what the small ones hold, so large ones cannot shut them out. */
const SMALL_CALL_BYTES = 64 * 1024;

/** Bounds the work under way, and the tasks that this process has put in the store. */
export class Capacity {
  private readonly running = new Set<{ caller: string; bytes: number }>();
  /** Soonest to expire first. `TaskStore` has no way to count or delete. */
  private readonly stored: { expiry: number; bytes: number }[] = [];

  constructor(private readonly limits: Limits) {}

  /** Gives the function that frees the place again, or undefined if there is none. */
  startRunning(caller: string, params: unknown): (() => void) | undefined {
    const { maxRunningPerCaller, maxRunningInAll, maxBytes } = this.limits;
    const all = [...this.running];
    if (all.length >= maxRunningInAll) return undefined;
    if (all.filter((call) => call.caller === caller).length >= maxRunningPerCaller)
      return undefined;
    const call = { caller, bytes: memoryOf(params) };
    if (call.bytes > SMALL_CALL_BYTES && bytesOf(all) >= maxBytes) return undefined;
    this.running.add(call);
    return () => this.running.delete(call);
  }

  /**
   * Takes a place in the store for the life of one task. Gives the function that counts the task's
   * result, or undefined if there is no place.
   */
  reserveStorage(): ((result: unknown) => void) | undefined {
    const { maxStored, maxBytes, ttlMs } = this.limits;
    const now = Date.now();
    while ((this.stored[0]?.expiry ?? Infinity) <= now) this.stored.shift();
    if (this.stored.length >= maxStored || bytesOf(this.stored) >= maxBytes) return undefined;
    const task = { expiry: now + ttlMs, bytes: 0 };
    this.stored.push(task);
    return (result) => {
      task.bytes = memoryOf(result);
    };
  }
}

function bytesOf(holders: { bytes: number }[]): number {
  return holders.reduce((sum, { bytes }) => sum + bytes, 0);
}
