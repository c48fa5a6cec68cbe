import type { CheckRow } from "./file/read.js";
import { GENERIC_CHECKS, type GenericCheck, sideOfCheck } from "./generic-checks.js";
import { impliedChecksOf } from "./implied-checks.js";
import type { TestPlan } from "./plan.js";
import {
  notObserved,
  type Observation,
  type RequirementResults,
  type TestResult,
  type TestRun,
  type Verification,
} from "./results.js";

/** What the checks saw in one run. */
export interface RunObservations {
  run: TestRun;
  /** A check that does not apply to the run, or to the extension, has an empty list or none. */
  generic: Map<GenericCheck, Observation[]>;
  /** By the id of the row. */
  steps: Map<string, Observation[]>;
}

export function appliesTo(
  { protocols, transports }: CheckRow,
  { revision, transport }: TestRun,
): boolean {
  return (protocols?.includes(revision) ?? true) && (transports?.includes(transport) ?? true);
}

/** Gives each requirement its verdicts. Nothing passes without an observation that passed. */
export function aggregate(plan: TestPlan, all: readonly RunObservations[]): Verification {
  const rows = plan.rows.map((row): RequirementResults => {
    const { id, level, text, file, line } = row;
    const runs = all.filter(({ run }) => appliesTo(row, run));
    const steps = plan.side === "server" ? row.steps : row.clientSteps;
    const generic = row.generic.filter((check) => sideOfCheck(check) === plan.side);
    const checks = steps ? [...generic, "steps"] : generic;
    const own = { id, level, text, checks, file, line };
    if (!row.source) return { ...own, results: runs.map((seen) => resultOfRow(row, seen)) };
    const results = runs.flatMap((seen) => resultOfSchemaRow(row, plan.rows, seen));
    return { ...own, isBuiltIn: true, results };
  });
  const builtIn = (Object.keys(GENERIC_CHECKS) as GenericCheck[])
    .filter((check) => GENERIC_CHECKS[check].always)
    .map((check): RequirementResults => {
      const results = all.flatMap((seen) => {
        const left = unclaimed(check, plan.rows, seen);
        return left.length > 0 ? resultOfObservations(left, seen.run) : [];
      });
      const text = GENERIC_CHECKS[check].summary;
      return { id: check, level: "must", text, isBuiltIn: true, checks: [check], results };
    });
  const implied = [...impliedChecksOf(plan)].map(
    ([check, { level, definitions }]): RequirementResults => {
      const results = all.flatMap(({ run, generic }) => {
        const seen = generic.get(check);
        return seen ? resultOfObservations(aboutEach(definitions, seen), run) : [];
      });
      const text = GENERIC_CHECKS[check].summary;
      return { id: check, level, text, isBuiltIn: true, checks: [check], results };
    },
  );
  return {
    extension: plan.identifier,
    side: plan.side,
    runs: all.map(({ run }) => run),
    requirements: [...builtIn, ...implied, ...rows].filter(({ results }) => results.length > 0),
  };
}

function aboutEach(definitions: string[], observations: Observation[]): Observation[] {
  return definitions.flatMap((name) => {
    const own = observations.filter(({ about }) => about?.includes(name));
    return own.length > 0 ? own : notObserved(`Nothing showed it for \`${name}\`.`);
  });
}

function selects({ about }: CheckRow, observation: Observation): boolean {
  return about === undefined || observation.about?.includes(about) === true;
}

/** What a row reports is not reported again under the check's own name. */
function unclaimed(check: GenericCheck, rows: CheckRow[], { run, generic }: RunObservations) {
  const claimants = rows.filter((row) => row.generic.includes(check) && appliesTo(row, run));
  return (generic.get(check) ?? []).filter((seen) => !claimants.some((row) => selects(row, seen)));
}

/** A check for every extension reports as it would without its row: what no sentence's row does. */
function resultOfSchemaRow(row: CheckRow, rows: CheckRow[], seen: RunObservations): TestResult[] {
  const isForAll = row.generic.every((check) => GENERIC_CHECKS[check].always);
  if (!isForAll || row.excluded || row.steps || row.clientSteps) return [resultOfRow(row, seen)];
  const quoting = rows.filter(({ source }) => !source);
  const left = row.generic
    .flatMap((check) => unclaimed(check, quoting, seen))
    .filter((observation) => selects(row, observation));
  return left.length > 0 ? [resultOfObservations(left, seen.run)] : [];
}

function resultOfRow(row: CheckRow, { run, generic, steps }: RunObservations): TestResult {
  const { revision, transport } = run;
  if (row.excluded) return { revision, transport, verdict: "excluded", reason: row.excluded };
  const observations = [
    ...row.generic.flatMap((check) => generic.get(check) ?? []).filter((o) => selects(row, o)),
    ...(steps.get(row.id) ?? []),
  ];
  if (observations.length > 0) return resultOfObservations(observations, run);
  const reason = row.hasChecks
    ? (run.obstacle ?? "Nothing happened that its checks could judge.")
    : "Its row has no check yet.";
  return { revision, transport, verdict: "not-testable", reason };
}

function resultOfObservations(
  observations: Observation[],
  { revision, transport }: TestRun,
): TestResult {
  const having = (outcome: Observation["outcome"]) =>
    observations.filter((seen) => seen.outcome === outcome);
  const [failure] = having("failed");
  if (failure) {
    const { message: reason, exchange } = failure;
    return { revision, transport, verdict: "failed", reason, exchange };
  }
  const [prevented] = having("prevented");
  const blocked = prevented ?? having("blocked")[0];
  if (blocked) {
    const { message: reason, exchange } = blocked;
    const flags = { isBlocked: true, isPrevented: prevented && true } as const;
    return { revision, transport, verdict: "not-testable", reason, ...flags, exchange };
  }
  const gaps = [...new Set(having("not-observed").flatMap(({ message }) => message ?? []))];
  return having("passed").length > 0
    ? { revision, transport, verdict: "passed", gaps: gaps.length > 0 ? gaps : undefined }
    : { revision, transport, verdict: "not-testable", reason: gaps.join(" ") };
}
