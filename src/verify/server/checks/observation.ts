import { carriersOf } from "../../plan.js";
import type { Observation } from "../../results.js";
import { type Exchange, linesOf } from "../../wire/exchange.js";
import type { Probe } from "../probes.js";
import type { Survey } from "../survey.js";

/** Judges what a survey saw. It yields nothing if the extension has nothing that it applies to. */
export type Check = (survey: Survey) => Iterable<Observation>;

/** Passes unless there is a `problem`. */
export function judge(
  problem: string | false | undefined,
  exchanges: Array<Exchange | undefined>,
  about: string[] = [],
): Observation {
  if (!problem) return { outcome: "passed", about };
  const exchange = linesOf(...exchanges.filter((own) => own !== undefined));
  return { outcome: "failed", message: problem, about, exchange };
}

export function subjectsOf({ method, definition }: Pick<Probe, "method" | "definition">): string[] {
  return [method, definition?.name, definition?.result?.name].filter((name) => name !== undefined);
}

/** Why the probes among `methods` were not sent. */
export function skipped(survey: Survey, methods: string[], about: string[] = []): Observation[] {
  return [...survey.skipped]
    .filter(([probe]) => methods.includes(probe.method) && !survey.declared?.answers.has(probe))
    .map(([probe, why]) => ({ ...why, about: [...subjectsOf(probe), ...about] }));
}

/** Why the probes that could show whether the extension is active were not sent. */
export function skippedWitnesses(survey: Survey): Observation[] {
  const own = survey.probes.filter(({ definition }) => definition).map(({ method }) => method);
  return skipped(survey, [...own, ...carriersOf(survey.plan)]);
}
