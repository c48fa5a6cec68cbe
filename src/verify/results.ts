import type { JsonValue } from "../base/json.js";
import type { Peer } from "../mcp/peers.js";
import type { Transport } from "./file/format.js";

/** One thing that crossed the wire, seen from `verify`. */
export interface WireLine {
  direction: "sent" | "received";
  /** A message, or text that is none. */
  content: JsonValue;
  /** Such as `HTTP 400` or `after the result`. */
  note?: string;
}

/** One thing that a check saw, or could not see. */
export interface Observation {
  /**
   * `blocked`: the peer kept the check from running, as by lacking its tool. That is a warning.
   * `prevented`: the same, by an error or by silence. For a MUST, the verification cannot pass.
   * `not-observed`: nothing happened that the check could judge.
   */
  outcome: "passed" | "failed" | "blocked" | "prevented" | "not-observed";
  /** What is wrong, or why nothing could be judged. Whole, so that secrets can be found in it. */
  message?: string;
  /** The methods and definitions that it concerns, which a row's `about` selects by. */
  about?: string[];
  exchange?: WireLine[];
}

export function notObserved(message: string, about?: string[]): Observation {
  return { outcome: "not-observed", message, about };
}

/** One protocol revision over one transport. */
export interface TestRun {
  /** Its date. */
  revision: string;
  transport: Transport;
  /** The name and version that the peer gave. */
  implementation?: string;
  /** Why the extension could not be tested in it. */
  obstacle?: string;
  /** The obstacle came up midway, as a breakdown or a limit does. */
  isCutShort?: true;
  /** The peer was not seen to use the extension. */
  isIdle?: true;
}

export type TestVerdict = "passed" | "failed" | "excluded" | "not-testable";

export interface TestResult extends Pick<TestRun, "revision" | "transport"> {
  verdict: TestVerdict;
  /** Present unless it passed. */
  reason?: string;
  /** Not testable because of something that the peer did or lacks. */
  isBlocked?: true;
  /** Blocked by an error or by silence. */
  isPrevented?: true;
  /** A failure that the list of expected failures has. */
  isExpected?: true;
  /** The parts of a passed requirement that could not be tested. */
  gaps?: string[];
  exchange?: WireLine[];
}

/** Whether errors, silence or the early end of its run kept it from getting a verdict. */
export function isLeftOpen(result: TestResult, runs: TestRun[]): boolean {
  const run = runs.find(
    ({ revision, transport }) => revision === result.revision && transport === result.transport,
  );
  return Boolean(result.isPrevented || (result.verdict === "not-testable" && run?.isCutShort));
}

/** A row of the checks file, or a generic check that holds for every extension. */
export interface RequirementResults {
  id: string;
  level: "must" | "should";
  text: string;
  isBuiltIn?: true;
  /** What tests it on this side: the names of generic checks, and `steps`. */
  checks: string[];
  /** Its place in the spec. */
  file?: string;
  line?: number;
  /** One for each run that it applies to. */
  results: TestResult[];
}

/** What every format of the report is made from. */
export interface Verification {
  extension: string;
  side: Peer;
  runs: TestRun[];
  requirements: RequirementResults[];
  /** The ids that `--only` named. */
  only?: string[];
  /** The requirements that it did not name. */
  leftOut?: Array<Pick<RequirementResults, "id" | "level">>;
}
