import { groupBy } from "../../base/group-by.js";
import type { Finding } from "../../report/finding.js";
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

export const VERDICT_NAMES: Record<TestVerdict, string> = {
  passed: "passed",
  failed: "failed",
  "not-testable": "not testable",
  excluded: "excluded",
};

/** One finding for a requirement, however many runs show it. Its rule is the requirement's id. */
export function findingsOf({ runs, requirements }: Verification, plan: TestPlan): Finding[] {
  const schemaFile = plan.extension.files.schema?.name;
  const obstacles = [...groupBy(runs, ({ obstacle }) => obstacle)].flatMap(
    ([obstacle, own]): Finding | [] =>
      obstacle
        ? {
            rule: "revision-not-tested",
            severity: plan.areRevisionsClaimed ? "warning" : "info",
            message: `${nameRuns(own)}: ${obstacle}`,
            hint: "Choose the revisions to test with --protocol.",
            file: plan.checks?.source.name ?? schemaFile,
          }
        : [],
  );
  const failures = requirements.flatMap((requirement) => {
    const { id, level, text, file = schemaFile, line, results } = requirement;
    const describe = (
      own: TestResult[],
      severity: Finding["severity"],
      what: string,
    ): Finding[] => {
      const [first] = own;
      if (!first) return [];
      const message = `${what} in ${nameRuns(own)}: ${first.reason}`;
      const exchange = transcriptOf(first);
      return [{ rule: id, severity, message, file, line, requirement: text, exchange }];
    };
    const failed = results.filter(({ verdict }) => verdict === "failed");
    const select = (own: TestResult[], isExpected?: true) =>
      own.filter((result) => result.isExpected === isExpected);
    const blocked = results.filter(({ isBlocked }) => isBlocked);
    return [
      ...describe(select(failed), level === "must" ? "error" : "warning", "Failed"),
      ...describe(select(failed, true), "info", "Failed as expected"),
      ...describe(blocked, "warning", "Not testable"),
    ];
  });
  return [...unknownRevisionsOf(plan), ...obstacles, ...failures];
}

function unknownRevisionsOf({ revisions, checks, extension }: TestPlan): Finding[] {
  return revisions.flatMap(({ date, readAs }): Finding | [] => {
    if (!readAs) return [];
    return {
      rule: "revision-unknown",
      severity: "warning",
      ...unknownRevision(date, { readAs }).word(),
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

export function summarize({ requirements }: Verification, { checks }: TestPlan): string {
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
    checks ? [] : "Without a checks file, the spec's own requirements were not tested.",
  ]
    .flat()
    .join(" ");
}
