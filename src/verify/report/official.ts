import { stringify } from "yaml";
import type { PlannedFile } from "../../base/write-files.js";
import type { TestPlan } from "../plan.js";
import type { RequirementResults, TestResult, Verification } from "../results.js";
import { nameRuns, transcriptOf } from "./findings.js";

/** The two files of MCP's own conformance suite: the results, and the row for each requirement. */
export function officialFilesOf(
  verification: Verification,
  plan: TestPlan,
  now: Date,
): PlannedFile[] {
  const { sep = 0, specUrl: url, rows = [] } = plan.checks ?? {};
  const prefix = `sep-${String(sep).padStart(4, "0")}`;
  const checks = verification.requirements.flatMap((requirement) =>
    requirement.results.map((result) => ({
      // The suite traces only ids with the prefix, and a built-in check has no row.
      id: requirement.isBuiltIn ? requirement.id : `${prefix}-${requirement.id}`,
      name: `${requirement.id} (${nameRuns([result])})`,
      description: requirement.text,
      status: statusOf(requirement, result),
      timestamp: now.toISOString(),
      specReferences: [{ id: sep ? `SEP-${sep}` : verification.extension, url }],
      details: {
        protocolVersion: result.revision,
        transport: result.transport,
        reason: result.reason,
        notCovered: result.gaps,
        exchange: transcriptOf(result),
      },
      errorMessage: result.verdict === "failed" ? result.reason : undefined,
    })),
  );
  const requirements = rows.map(({ id, text, hasChecks, excluded }) =>
    hasChecks
      ? { text, check: `${prefix}-${id}` }
      : // An untraced row has neither member, so that it cannot pass for a reasoned exclusion.
        { text, excluded },
  );
  const table = stringify({ sep, spec_url: url ?? plan.checks?.spec, requirements });
  return [
    { path: "checks.json", content: `${JSON.stringify(checks, null, 2)}\n` },
    ...(plan.checks ? [{ path: `${prefix}.yaml`, content: table }] : []),
  ];
}

function statusOf({ level }: RequirementResults, { verdict, isBlocked }: TestResult): string {
  if (verdict === "passed") return "SUCCESS";
  if (verdict === "failed") return level === "must" ? "FAILURE" : "WARNING";
  return isBlocked ? "WARNING" : "SKIPPED";
}
