import type { MockExchange } from "../mock/exchange.js";
import type { Observation } from "../results.js";
import { type ClientRun, evidenceOf } from "./run.js";
import { countOf } from "./runs.js";

export function failed(
  message: string,
  about: string[],
  run: ClientRun,
  at?: MockExchange,
): Observation {
  return { outcome: "failed", message, about, exchange: evidenceOf(run, at) };
}

/** A run proves that the client held something back only if it came to its own end. */
export function inconclusive(run: ClientRun, about?: string[]): Observation | undefined {
  const { exchanges, exit, scenario } = run;
  if (exchanges.length > 0 && exit.kind !== "stopped") return undefined;
  const message = `In the scenario \`${scenario.name}\`, the client ${exit.description}${exchanges.length > 0 ? "" : " without connecting"}.`;
  return { outcome: "prevented", message, about, exchange: evidenceOf(run) };
}

/** Completes "The client …", unless it went on as it does with a correct server. */
export function howItStopped(run: ClientRun, baseline: ClientRun): string | undefined {
  if (run.exit.kind !== "finished") return run.exit.description;
  const madeIn = ({ exchanges }: ClientRun) => countOf(exchanges, "tools/call");
  const askedIn = ({ scenario }: ClientRun) => countOf(scenario.calls, "tools/call");
  const followsList = madeIn(baseline) === askedIn(baseline);
  const expected = followsList ? askedIn(run) : Math.min(madeIn(baseline), askedIn(run));
  return madeIn(run) < expected ? "exited before it had made its requests" : undefined;
}
