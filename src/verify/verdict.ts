import { type ExpectedFailure, isListedIn } from "./report/expected.js";
import { nameRuns, verdictOf } from "./report/findings.js";
import { isLeftOpen, type RequirementResults, type Verification } from "./results.js";
import type { Selection } from "./selection.js";

/** What a whole verification comes to, beyond its findings. */
export interface Conclusion {
  /** `leftOut` are those among `notTested` that `--only` did not name. */
  musts: { passed: number; failed: number; notTested: number; leftOut?: number };
  /** Why it cannot pass even without a failure, as sentences. */
  inconclusive: string[];
}

export function conclude(
  { side, runs, requirements, leftOut }: Verification,
  expected: ExpectedFailure[],
  selection: Selection = new Map(),
): Conclusion {
  const musts = requirements.filter(({ level }) => level === "must");
  const failed = musts.filter((must) => verdictOf(must) === "failed");
  const cutShort = runs.filter(({ isCutShort }) => isCutShort);
  const passed = musts.filter(
    (must) => verdictOf(must) === "passed" && !must.results.some((each) => isLeftOpen(each, runs)),
  );
  const isPrevented = ({ id, results }: RequirementResults) =>
    results.some(
      (result) => result.isPrevented && !expected.some((entry) => isListedIn(entry, id, result)),
    );
  const prevented = musts.filter(isPrevented).map(({ id }) => id);
  const judged = requirements.filter((each) => ["passed", "failed"].includes(verdictOf(each)));
  const untested = [...selection].flatMap(([name, ids]) =>
    [...judged.map(({ id }) => id), ...prevented].some((id) => ids.includes(id)) ? [] : name,
  );
  const mustsLeftOut = leftOut?.filter(({ level }) => level === "must").length;
  const isUnused = runs.every(({ isIdle, obstacle }) => isIdle || obstacle);
  return {
    musts: {
      passed: passed.length,
      failed: failed.length,
      notTested: musts.length - passed.length - failed.length + (mustsLeftOut ?? 0),
      leftOut: mustsLeftOut,
    },
    inconclusive: [
      cutShort.length > 0 && `The test was cut short in ${nameRuns(cutShort)}.`,
      cutShort.length === 0 && isUnused && `The ${side} was not seen to use the extension.`,
      prevented.length > 0 &&
        `The ${side}'s errors or silence left these untested: ${prevented.join(", ")}.`,
      untested.length > 0 && `--only names what could not be tested: ${untested.join(", ")}.`,
    ].filter((sentence) => sentence !== false),
  };
}

/** The last lines of a report. */
export function describeConclusion({ musts, inconclusive }: Conclusion): string[] {
  const leftOut = musts.leftOut === undefined ? "" : ` (${musts.leftOut} left out by --only)`;
  return [
    ...inconclusive.map((sentence) => `Inconclusive: ${sentence}`),
    `MUSTs: ${musts.passed} passed, ${musts.failed} failed, ${musts.notTested} not tested${leftOut}.`,
  ];
}
