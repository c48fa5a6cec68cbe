export interface Limits {
  maxRunningPerCaller: number;
  maxRunningInAll: number;
  maxStored: number;
  ttlMs: number;
}

/** Bounds the work under way, and the tasks that this process has put in the store. */
export class Capacity {
  private readonly running = new Set<{ caller: string }>();
  /** When each stored task expires, soonest first. `TaskStore` has no way to count or delete. */
  private readonly expiries: number[] = [];

  constructor(private readonly limits: Limits) {}

  /** Gives the function that frees the place again, or undefined if there is none. */
  startRunning(caller: string): (() => void) | undefined {
    const own = [...this.running].filter((place) => place.caller === caller);
    if (own.length >= this.limits.maxRunningPerCaller) return undefined;
    if (this.running.size >= this.limits.maxRunningInAll) return undefined;
    const place = { caller };
    this.running.add(place);
    return () => this.running.delete(place);
  }

  /** Takes a place in the store for the life of one task, if there is one. */
  reserveStorage(): boolean {
    const now = Date.now();
    while ((this.expiries[0] ?? Infinity) <= now) this.expiries.shift();
    if (this.expiries.length >= this.limits.maxStored) return false;
    this.expiries.push(now + this.limits.ttlMs);
    return true;
  }
}
