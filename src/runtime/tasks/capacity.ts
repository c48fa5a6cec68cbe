import type { AuthInfo } from "@modelcontextprotocol/server";
import { callerOf } from "../core/caller.js";
import { memoryOf } from "../core/json-memory.js";

export interface Limits {
  maxRunningPerCaller: number;
  maxRunningInAll: number;
  maxStored: number;
  maxStoredPerCaller: number;
  maxBytes: number;
  maxBytesPerCaller: number;
}

/** A running call or a stored task. */
interface Usage {
  caller: string;
  /** Without authorization all clients are one caller, so a share would only lower the limit. */
  hasShare: boolean;
  bytes: number;
}

/** The number of calls bounds what the small ones hold, so large ones cannot shut them out. */
const SMALL_CALL_BYTES = 64 * 1024;

/** Bounds the work under way, and the tasks that this process has put in the store. */
export class Capacity {
  private readonly running = new Set<Usage>();
  /** `TaskStore` has no way to count or delete. */
  private stored: (Usage & { expiry: number })[] = [];

  constructor(private readonly limits: Limits) {}

  /** Gives the function that frees the place again, or undefined if there is none. */
  startRunning(authInfo: AuthInfo | undefined, params: unknown): (() => void) | undefined {
    const { maxRunningPerCaller, maxRunningInAll } = this.limits;
    const all = [...this.running];
    const call = usageOf(authInfo);
    if (all.length >= maxRunningInAll || countOf(call, all) >= maxRunningPerCaller) {
      return undefined;
    }
    call.bytes = memoryOf(params);
    if (call.bytes > SMALL_CALL_BYTES && !this.hasMemoryFor(call, all)) return undefined;
    this.running.add(call);
    return () => this.running.delete(call);
  }

  /**
   * Takes a place in the store for the life of one task. Gives the function that counts the task's
   * outcome, or undefined if there is no place.
   */
  reserveStorage(
    authInfo: AuthInfo | undefined,
    ttlMs: number,
  ): ((outcome: unknown) => void) | undefined {
    const { maxStored, maxStoredPerCaller } = this.limits;
    const now = Date.now();
    this.stored = this.stored.filter(({ expiry }) => expiry > now);
    const task = { ...usageOf(authInfo), expiry: now + ttlMs };
    if (this.stored.length >= maxStored || !this.hasMemoryFor(task, this.stored)) return undefined;
    if (task.hasShare && countOf(task, this.stored) >= maxStoredPerCaller) return undefined;
    this.stored.push(task);
    return (outcome) => {
      task.bytes = memoryOf(outcome);
    };
  }

  /**
   * A result's size is known only once its task exists, so a caller can pass its share. The excess
   * stops that caller alone: against the limit for all, it counts for no more than its share.
   */
  private hasMemoryFor({ caller, hasShare }: Usage, all: Usage[]): boolean {
    const { maxBytes, maxBytesPerCaller } = this.limits;
    const totals = new Map<string, number>();
    for (const usage of all) {
      const total = (totals.get(usage.caller) ?? 0) + usage.bytes;
      totals.set(usage.caller, usage.hasShare ? Math.min(total, maxBytesPerCaller) : total);
    }
    if (hasShare && (totals.get(caller) ?? 0) >= maxBytesPerCaller) return false;
    return [...totals.values()].reduce((sum, bytes) => sum + bytes, 0) < maxBytes;
  }
}

function usageOf(authInfo: AuthInfo | undefined): Usage {
  return { caller: callerOf(authInfo), hasShare: authInfo !== undefined, bytes: 0 };
}

function countOf({ caller }: Usage, all: Usage[]): number {
  return all.filter((usage) => usage.caller === caller).length;
}
