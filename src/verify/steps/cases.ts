import type { StepAction } from "../file/format.js";
import type { CheckRow } from "../file/read.js";
import type { TestRun } from "../results.js";

/** Steps that run in order, and know nothing of any others. */
export interface TestCase {
  row: CheckRow;
  actions: StepAction[];
  /** The name of a case that is left out where it cannot be tested. */
  ifPossible?: string;
  isLast: boolean;
}

export function casesOf(row: CheckRow, { transport }: TestRun): TestCase[] {
  const { steps = [] } = row;
  const own = steps.filter(({ ifPossible }) => !ifPossible);
  const further = steps
    .filter(({ ifPossible, transports }) => ifPossible && (transports?.includes(transport) ?? true))
    .map(({ ifPossible, steps = [], last = false }) => ({
      row,
      actions: steps,
      ifPossible,
      isLast: last,
    }));
  return [...(own.length > 0 ? [{ row, actions: own, isLast: false }] : []), ...further];
}
