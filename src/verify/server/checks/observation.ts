import { coreRequestsOf } from "../../features.js";
import { notObserved, type Observation } from "../../results.js";
import { type Exchange, wireLinesOf } from "../../wire/exchange.js";
import { subjectsOfProbe } from "../probes.js";
import type { Recording } from "../recording.js";

/** Judges a recording. It yields nothing if the extension has nothing that it applies to. */
export type CheckFunction = (recording: Recording) => Iterable<Observation>;

/** Passes unless there is a `problem`. */
export function failIf(
  problem: string | false | undefined,
  exchanges: Array<Exchange | undefined>,
  about: string[] = [],
): Observation {
  if (!problem) return { outcome: "passed", about };
  const exchange = wireLinesOf(...exchanges.filter((each) => each !== undefined));
  return { outcome: "failed", message: problem, about, exchange };
}

/** For a request whose control differs from itself. */
export function notComparable({ method }: Exchange, about?: string[]): Observation {
  const message = `\`${method}\` does not answer the same request alike each time, so its answers cannot be compared.`;
  return notObserved(message, about);
}

/** Why the probes among `methods` were not sent. */
export function skipped(
  recording: Recording,
  methods: string[],
  about: string[] = [],
): Observation[] {
  return [...recording.skipped]
    .filter(([probe]) => methods.includes(probe.method) && !recording.declared?.answers.has(probe))
    .map(([probe, why]) => ({ ...why, about: [...subjectsOfProbe(probe), ...about] }));
}

/** Why the probes that could show whether the extension is active were not sent. */
export function skippedExtensionProbes(recording: Recording): Observation[] {
  const own = recording.probes.filter(({ feature }) => feature).map(({ method }) => method);
  return skipped(recording, [...own, ...coreRequestsOf(recording.plan)]);
}
