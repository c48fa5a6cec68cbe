interface BudgetState {
  remaining: number;
  resetsInMs: number;
}

/** Counts each caller's tool calls in fixed windows. */
export class CallBudget {
  private readonly calls = new Map<string, number>();
  private windowEnd = 0;

  constructor(
    private readonly limit: number,
    private readonly windowMs: number,
  ) {}

  status(caller: string): BudgetState {
    const now = Date.now();
    // All callers share the window, so each new one also forgets the callers that have left.
    if (now >= this.windowEnd) {
      this.calls.clear();
      this.windowEnd = now + this.windowMs;
    }
    return {
      remaining: this.limit - (this.calls.get(caller) ?? 0),
      resetsInMs: this.windowEnd - now,
    };
  }

  spend(caller: string): BudgetState {
    const { remaining: before, resetsInMs } = this.status(caller);
    const remaining = Math.max(0, before - 1);
    this.calls.set(caller, this.limit - remaining);
    return { remaining, resetsInMs };
  }
}
