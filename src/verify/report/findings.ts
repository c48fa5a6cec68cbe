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
    { runs, reason }: { runs: string; reason?: string },
  ) => `${FAILURES[failure]} in ${runs}: ${reason}`,
  blockedAlike: (ids: string[], { runs, reason }: { runs: string; reason?: string }) =>
    `${FAILURES.blocked} in ${runs}: ${reason} This leaves ${ids.length} requirements untested: ${ids.map(quote).join(", ")}.`,
});

/** One finding for a requirement, however many runs show it. Its rule is the requirement's id. */
export function findingsOf({ runs, requirements }: Verification, plan: TestPlan): FindingData[] {
  const schemaFile = plan.extension.files.schema?.name;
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
  const failures = requirements.flatMap((requirement) => {
    const { id, level, text, file = schemaFile, line, results } = requirement;
    const describe = (
      own: TestResult[],
      severity: FindingData["severity"],
      failure: keyof typeof FAILURES,
    ): FindingData[] => {
      const [first] = own;
      if (!first) return [];
      const message = say.requirement(failure, { runs: nameRuns(own), reason: first.reason });
      const exchange = transcriptOf(first);
      return [{ rule: id, severity, message, file, line, requirement: text, exchange }];
    };
    const failed = results.filter(({ verdict }) => verdict === "failed");
    const select = (own: TestResult[], isExpected?: true) =>
      own.filter((result) => result.isExpected === isExpected);
    const blocked = reportedTogether.has(requirement) ? [] : blockedResultsOf(requirement);
    return [
      ...describe(select(failed), level === "must" ? "error" : "warning", "failed"),
      ...describe(select(failed, true), "info", "expected"),
      ...describe(blocked, "warning", "blocked"),
    ];
  });
  return [...unknownRevisionsOf(plan), ...obstacles, ...causes, ...failures];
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
      file: checks?.source.name ?? extension.files.schema?.name,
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
