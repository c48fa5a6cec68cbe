import { groupBy } from "../../base/group-by.js";
import type { FindingData } from "../../report/finding.js";
import { defineMessages, quote } from "../../report/message.js";
import { unknownRevision } from "../../report/unknown-revision.js";
import { locateRevisions } from "../file/read.js";
import type { TestPlan } from "../plan.js";
import type {
  RequirementResults,
  TestResult,
  TestRun,
  TestVerdict,
  Verification,
} from "../results.js";
import { basisOf, describeTestBasis } from "./basis.js";

const FAILURES = { failed: "Failed", expected: "Failed as expected", blocked: "Not testable" };

export const VERDICT_NAMES: Record<TestVerdict, string> = {
  passed: "passed",
  failed: "failed",
  "not-testable": "not testable",
  excluded: "excluded",
};

const say = defineMessages({
  notTested: ({ runs, obstacle }: { runs: string; obstacle: string }) => ({
    message: `${runs}: ${obstacle}`,
    hint: "Choose the revisions to test with --protocol.",
  }),
  requirement: (
    failure: keyof typeof FAILURES,
    { runs, reason, others }: { runs: string; reason?: string; others: string[] },
  ) => {
    const also = others.length > 0 ? ` This also fails ${others.map(quote).join(", ")}.` : "";
    return `${FAILURES[failure]} in ${runs}: ${reason}${also}`;
  },
  blockedAlike: (ids: string[], { runs, reason }: { runs: string; reason?: string }) =>
    `${FAILURES.blocked} in ${runs}: ${reason} This leaves ${ids.length} requirements untested: ${ids.map(quote).join(", ")}.`,
});

/** The command that tests these requirements again in one revision and over one transport. */
export type RepeatCommand = (ids: string[], run: Pick<TestRun, "revision" | "transport">) => string;

/** What one requirement has in the runs where it went wrong in one way. */
interface Failure {
  requirement: RequirementResults;
  kind: keyof typeof FAILURES;
  results: [TestResult, ...TestResult[]];
}

/** One finding for a cause, however many runs and rows show it. Its rule is a requirement's id. */
export function findingsOf(
  { runs, requirements }: Verification,
  plan: TestPlan,
  repeat?: RepeatCommand,
): FindingData[] {
  const schemaFile = plan.extension.files.schema?.[0]?.name;
  const obstacles = [...groupBy(runs, ({ obstacle }) => obstacle)].flatMap(
    ([obstacle, own]): FindingData | [] =>
      obstacle
        ? {
            rule: "revision-not-tested",
            severity: plan.areRevisionsClaimed ? "warning" : "info",
            message: say.notTested({ runs: nameRuns(own), obstacle }),
            file: plan.checks?.source.name ?? schemaFile,
          }
        : [],
  );
  const alike = findBlockedAlike(requirements);
  const reportedTogether = new Set(alike.flat());
  const causes = alike.map((group): FindingData => {
    const blocked = group.flatMap(blockedResultsOf);
    const [first, ...also] = group.map(({ file = schemaFile, line }) => ({ file, line }));
    const where = runs.filter(({ revision, transport }) =>
      blocked.some((result) => result.revision === revision && result.transport === transport),
    );
    return {
      rule: "requirements-not-tested",
      severity: "warning",
      message: say.blockedAlike(
        group.map(({ id }) => id),
        { runs: nameRuns(where), reason: blocked[0]?.reason },
      ),
      ...first,
      also,
      exchange: blocked[0] && transcriptOf(blocked[0]),
    };
  });
  const failures = requirements
    .flatMap(failuresOf)
    .filter(({ kind, requirement }) => kind !== "blocked" || !reportedTogether.has(requirement));
  const byCause = groupBy(failures, ({ kind, results }) =>
    JSON.stringify([kind, nameRuns(results), results[0].reason]),
  );
  const findings = [...byCause.values()].map((group): FindingData => {
    const first = group.find(({ requirement }) => requirement.level === "must") ?? group[0];
    const { kind, results, requirement } = first;
    const { id, level, text, file = schemaFile, line } = requirement;
    const others = group.filter((each) => each !== first).map((each) => each.requirement);
    const ids = others.map(({ id }) => id);
    const isError = kind === "failed" && level === "must";
    const { reason } = results[0];
    return {
      rule: id,
      severity: kind === "expected" ? "info" : isError ? "error" : "warning",
      message: say.requirement(kind, { runs: nameRuns(results), reason, others: ids }),
      file,
      line,
      also:
        ids.length > 0 ? others.map(({ file = schemaFile, line }) => ({ file, line })) : undefined,
      requirement: text,
      exchange: transcriptOf(results[0]),
      repeat: kind === "blocked" ? undefined : repeat?.([id, ...ids], results[0]),
    };
  });
  return [...unknownRevisionsOf(plan), ...obstacles, ...causes, ...findings];
}

function failuresOf(requirement: RequirementResults): Failure[] {
  const kindOf = ({ verdict, isExpected, isBlocked }: TestResult) => {
    if (verdict === "failed") return isExpected ? "expected" : "failed";
    return isBlocked && "blocked";
  };
  return [...groupBy(requirement.results, kindOf)].flatMap(([kind, results]): Failure | [] =>
    kind ? { requirement, kind, results } : [],
  );
}

function blockedResultsOf({ results }: RequirementResults): TestResult[] {
  return results.filter(({ isBlocked }) => isBlocked);
}

/** The requirements that one cause kept from being tested, for each cause that has several. */
function findBlockedAlike(requirements: RequirementResults[]): RequirementResults[][] {
  const byReason = groupBy(requirements, (each) => blockedResultsOf(each)[0]?.reason);
  return [...byReason].flatMap(([reason, group]) => (reason && group.length > 1 ? [group] : []));
}

function unknownRevisionsOf({ revisions, checks, extension }: TestPlan): FindingData[] {
  return revisions.flatMap(({ date, readAs }): FindingData | [] => {
    if (!readAs) return [];
    return {
      rule: "revision-unknown",
      severity: "warning",
      message: unknownRevision(date, { readAs }),
      file: checks?.source.name ?? extension.files.schema?.[0]?.name,
      ...(checks && locateRevisions(checks).get(date)),
    };
  });
}

export function transcriptOf({ exchange }: TestResult): string[] | undefined {
  return exchange?.map(
    ({ direction, content, note }) =>
      `${direction === "sent" ? ">" : "<"} ${note ? `(${note}) ` : ""}${content}`,
  );
}

export function transportName({ transport }: Pick<TestRun, "transport">): string {
  return transport === "http" ? "HTTP" : "stdio";
}

/** For each transport, its revisions and "over HTTP" or "over stdio". */
export function nameRuns(runs: ReadonlyArray<Pick<TestRun, "revision" | "transport">>): string {
  return [...groupBy(runs, transportName)]
    .map(([name, own]) => `${own.map(({ revision }) => revision).join(", ")} over ${name}`)
    .join(" and ");
}

/** A requirement has failed if it did in any run, and else passed if it did in any. */
export function verdictOf({ results }: RequirementResults): TestVerdict {
  const has = (verdict: TestVerdict) => results.some((result) => result.verdict === verdict);
  return (["failed", "passed", "excluded"] as const).find(has) ?? "not-testable";
}

/** For a format that has no room for each run. */
export function listVerdicts({ requirements }: Verification) {
  return requirements.map((each) => ({
    id: each.id,
    checks: each.checks,
    verdict: verdictOf(each),
  }));
}

export function summarize({ requirements }: Verification, plan: TestPlan): string {
  const count = (title: string, own: RequirementResults[]) => {
    const counts = Object.entries(VERDICT_NAMES).flatMap(([verdict, name]) => {
      const { length } = own.filter((requirement) => verdictOf(requirement) === verdict);
      return length > 0 ? `${length} ${name}` : [];
    });
    return counts.length > 0 ? `${title}: ${counts.join(", ")}.` : [];
  };
  const byKind = groupBy(requirements, ({ isBuiltIn }) => isBuiltIn === true);
  return [
    count("Requirements", byKind.get(false) ?? []),
    count("Checks for every extension", byKind.get(true) ?? []),
    plan.checks ? [] : "Without a checks file, the spec's own requirements were not tested.",
    describeTestBasis(basisOf(plan)),
  ]
    .flat()
    .join(" ");
}
