import type { StepAction } from "../file/format.js";
import type { CheckRow } from "../file/read.js";
import type { TestRun } from "../results.js";

/** Steps that run in order, and know nothing of any others. */
export interface TestCase {
  row: CheckRow;
  actions: StepAction[];
  /** How many of the first actions are the row's setup, which cannot fail it. */
  setupLength: number;
  /** The name of a case that is left out where it cannot be tested. */
  ifPossible?: string;
  isLast: boolean;
}

export function casesOf(row: CheckRow, { transport }: TestRun): TestCase[] {
  const { steps = [], setupSteps } = row;
  const caseOf = (own: StepAction[], isLast = false): TestCase => ({
    row,
    actions: [...setupSteps, ...own],
    setupLength: setupSteps.length,
    isLast,
  });
  const own = steps.filter(({ ifPossible }) => !ifPossible);
  const further = steps
    .filter(({ ifPossible, transports }) => ifPossible && (transports?.includes(transport) ?? true))
    .map(({ ifPossible, steps = [], last }) => ({ ...caseOf(steps, last), ifPossible }));
  return [...(own.length > 0 ? [caseOf(own)] : []), ...further];
}
