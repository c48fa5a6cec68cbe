import { stringify } from "yaml";
import type { JsonValue } from "../../base/json.js";
import { parseLeniently } from "../../base/json-tree.js";
import type { PlannedFile } from "../../base/write-files.js";
import type { Peer } from "../../mcp/peers.js";
import { asObject } from "../../schema/example.js";
import type { TestPlan } from "../plan.js";
import type { RequirementResults, TestResult, Verification } from "../results.js";
import { basisOf, type TestBasis } from "./basis.js";
import { nameRuns, transcriptOf } from "./findings.js";

export const RESULTS_FILE = "checks.json";

/**
 * The two files of MCP's own conformance suite: the results, and the row for each requirement.
 * `earlier` is the text of the results that the folder has already.
 */
export function officialFilesOf(
  verification: Verification,
  plan: TestPlan,
  now: Date,
  earlier?: string,
): PlannedFile[] {
  const { sep = 0, specUrl: url, rows = [] } = plan.checks ?? {};
  const prefix = `sep-${String(sep).padStart(4, "0")}`;
  const { side } = verification;
  const basis = basisOf(plan);
  const own = verification.requirements.flatMap((requirement) =>
    requirement.results.map((result) => ({
      id: isTraced(requirement, result) ? `${prefix}-${requirement.id}` : requirement.id,
      name: `${requirement.id} (${side}, ${nameRuns([result])})`,
      description: requirement.text,
      status: statusOf(requirement, result),
      timestamp: now.toISOString(),
      specReferences: [{ id: sep ? `SEP-${sep}` : verification.extension, url }],
      details: {
        side,
        basis,
        protocolVersion: result.revision,
        transport: result.transport,
        reason: result.reason,
        notCovered: result.gaps,
        exchange: transcriptOf(result),
      },
      errorMessage: result.verdict === "failed" ? result.reason : undefined,
    })),
  );
  const checks = [...resultsOfOtherSide(earlier, side, basis), ...own];
  const quoting = rows.filter(({ source }) => !source);
  const requirements = quoting.map(({ id, text, hasChecks, excluded }) =>
    hasChecks
      ? { text, check: `${prefix}-${id}` }
      : // An untraced row has neither member, so that it cannot pass for a reasoned exclusion.
        { text, excluded },
  );
  const table = stringify({ sep, spec_url: url ?? plan.checks?.spec, requirements });
  return [
    { path: RESULTS_FILE, content: `${JSON.stringify(checks, null, 2)}\n` },
    ...(plan.checks ? [{ path: `${prefix}.yaml`, content: table }] : []),
  ];
}

/** The suite counts each id with the prefix as tested, whatever its status. */
function isTraced({ isBuiltIn }: RequirementResults, { verdict }: TestResult): boolean {
  return !isBuiltIn && (verdict === "passed" || verdict === "failed");
}

/** A server's and a client's results make one picture, if both are for the same files. */
function resultsOfOtherSide(text: string | undefined, side: Peer, basis: TestBasis): JsonValue[] {
  const entries = parseLeniently(text ?? "[]");
  return (Array.isArray(entries) ? entries : []).filter((entry) => {
    const details = asObject(asObject(entry).details);
    return details.side !== side && JSON.stringify(details.basis) === JSON.stringify(basis);
  });
}

function statusOf({ level }: RequirementResults, { verdict }: TestResult): string {
  if (verdict === "passed") return "SUCCESS";
  if (verdict === "failed") return level === "must" ? "FAILURE" : "WARNING";
  // The suite shows SKIPPED as green.
  return verdict === "excluded" ? "SKIPPED" : "WARNING";
}
