import type { Observation } from "../results.js";
import type { MockExchange } from "./mock.js";
import { evidenceOf, type Trial } from "./trial.js";
import { countOf } from "./trials.js";

export function failed(
  message: string,
  about: string[],
  trial: Trial,
  at?: MockExchange,
): Observation {
  return { outcome: "failed", message, about, exchange: evidenceOf(trial, at) };
}

/** A run proves that the client held something back only if it came to its own end. */
export function inconclusive(trial: Trial, about?: string[]): Observation | undefined {
  const { exchanges, ending, scenario } = trial;
  if (exchanges.length > 0 && ending.kind !== "stopped") return undefined;
  const message = `In the scenario \`${scenario.name}\`, the client ${ending.description}${exchanges.length > 0 ? "" : " without connecting"}.`;
  return { outcome: "blocked", message, about, exchange: evidenceOf(trial) };
}

/** Completes "The client …", unless it went on as it does with a correct server. */
export function howItStopped(trial: Trial, baseline: Trial): string | undefined {
  if (trial.ending.kind !== "finished") return trial.ending.description;
  const madeIn = ({ exchanges }: Trial) => countOf(exchanges, "tools/call");
  const askedIn = ({ scenario }: Trial) => countOf(scenario.calls, "tools/call");
  const followsList = madeIn(baseline) === askedIn(baseline);
  const expected = followsList ? askedIn(trial) : Math.min(madeIn(baseline), askedIn(trial));
  return madeIn(trial) < expected ? "exited before it had made its requests" : undefined;
}
