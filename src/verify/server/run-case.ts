import { notObserved } from "../results.js";
import type { TestCase } from "../steps/cases.js";
import type { Recording } from "./recording.js";
import { CaseRunner } from "./steps/case-runner.js";

/** Runs a case as often as its row allows. A failure stands unless a later try passes. */
export async function runCase(recording: Recording, testCase: TestCase) {
  const { row, ifPossible } = testCase;
  let observation = await new CaseRunner(recording).run(testCase);
  for (let tries = 1; observation.outcome === "failed" && tries < (row.tries ?? 1); tries++) {
    const again = await new CaseRunner(recording).run(testCase);
    if (again.outcome === "passed") observation = again;
  }
  const { outcome, message } = observation;
  if (!ifPossible || outcome === "passed" || outcome === "failed") return observation;
  return notObserved(`${ifPossible}. ${message}`);
}
