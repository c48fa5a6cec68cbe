import { join } from "node:path";
import type { Source } from "../../base/source.js";
import type { SpecFinding } from "../../lint/check.js";
import type { FindingData } from "../../report/finding.js";
import { neighboursOf } from "./neighbours.js";

/** A project's files, as the rules take them. */
export function documentsOf(sources: readonly Source[], root: string) {
  return sources.map(({ name, text }) => ({
    file: name,
    text,
    neighbours: neighboursOf(join(root, name), root),
  }));
}

/** The findings with a place in one of the files that were named, if any were. */
export function findingsIn(
  findings: FindingData[],
  only: readonly string[] | undefined,
): FindingData[] {
  return findings.flatMap((finding) => {
    const named = filesOf(finding).map((file) => only?.includes(file) ?? true);
    if (!named.includes(true)) return [];
    return named.includes(false) ? { ...finding, fixable: undefined } : finding;
  });
}

/** A finding is fixed in all of its places or in none, and a file that was not named stays as it is. */
export function fixableIn(
  found: SpecFinding[],
  only: readonly string[] | undefined,
): SpecFinding[] {
  return found.filter(({ finding }) =>
    filesOf(finding).every((file) => only?.includes(file) ?? true),
  );
}

function filesOf(finding: FindingData): string[] {
  return [finding, ...(finding.also ?? [])].map(({ file = "" }) => file);
}
