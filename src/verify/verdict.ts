import { type ExpectedFailure, isListedIn } from "./report/expected.js";
import { nameRuns, verdictOf } from "./report/findings.js";
import type { RequirementResults, Verification } from "./results.js";

/** What a whole verification comes to, beyond its findings. */
export interface Conclusion {
  musts: { passed: number; failed: number; notTested: number };
  /** Why it cannot pass even without a failure, as sentences. */
  inconclusive: string[];
}

export function conclude(
  { side, runs, requirements }: Verification,
  expected: ExpectedFailure[],
): Conclusion {
  const musts = requirements.filter(({ level }) => level === "must");
  const failed = musts.filter((must) => verdictOf(must) === "failed");
  const passed = musts.filter(
    (must) => verdictOf(must) === "passed" && !must.results.some((each) => each.isPrevented),
  );
  const isPrevented = ({ id, results }: RequirementResults) =>
    results.some(
      (result) => result.isPrevented && !expected.some((entry) => isListedIn(entry, id, result)),
    );
  const prevented = musts.filter(isPrevented).map(({ id }) => id);
  const cutShort = runs.filter(({ isCutShort }) => isCutShort);
  const isUnused = runs.every(({ isIdle, obstacle }) => isIdle || obstacle);
  return {
    musts: {
      passed: passed.length,
      failed: failed.length,
      notTested: musts.length - passed.length - failed.length,
    },
    inconclusive: [
      cutShort.length > 0 && `The test was cut short in ${nameRuns(cutShort)}.`,
      cutShort.length === 0 && isUnused && `The ${side} was not seen to use the extension.`,
      prevented.length > 0 &&
        `The ${side}'s errors or silence left these untested: ${prevented.join(", ")}.`,
    ].filter((sentence) => sentence !== false),
  };
}

/** The last lines of a report. */
export function describeConclusion({ musts, inconclusive }: Conclusion): string[] {
  return [
    ...inconclusive.map((sentence) => `Inconclusive: ${sentence}`),
    `MUSTs: ${musts.passed} passed, ${musts.failed} failed, ${musts.notTested} not tested.`,
  ];
}
