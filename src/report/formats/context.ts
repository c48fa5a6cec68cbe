import { count } from "../../base/count.js";
import { groupBy } from "../../base/group-by.js";
import {
  type Compared,
  type Finding,
  type Place,
  type Report,
  SEVERITIES,
  type Severity,
} from "../finding.js";

/** What every format says about a report besides its findings. */
export interface ReportContext {
  /** The command that made the report, such as `lint`. */
  command: string;
  /** `check`: what the project was compared with. */
  baseline?: string;
  /** One sentence on what was done, or on why nothing was. */
  note?: string;
  /** What a person can do about the findings. JSON and SARIF leave it out. */
  advice?: string;
  /** Text in the report's own format, which is printed before it. */
  preface?: string;
  /** `verify`: further members of the JSON format. */
  members?: object;
  /** `verify`: further properties of SARIF's run. */
  properties?: object;
}

export function placeOf({ file, line, column }: Place): string {
  return [file, line, column].filter((part) => part !== undefined).join(":");
}

/** The section of a spec, or the definition of a schema, that a finding is in. */
export function partOf({ section, definition }: Finding): string | undefined {
  return section ?? (definition === "#" ? undefined : definition);
}

/** Such as "2 errors, 1 warning". */
export function countFindings(findings: readonly Finding[]): string {
  const counts = SEVERITIES.flatMap((severity) => {
    const { length } = findings.filter((finding) => finding.severity === severity);
    if (length === 0) return [];
    return severity === "info" ? `${length} info` : count(length, severity);
  });
  return counts.join(", ") || "No findings";
}

const COMPARED_NOUNS: Record<keyof Compared, string> = {
  definitions: "definition",
  requirements: "requirement",
  declarations: "TypeScript declaration",
  files: "spec file",
};

/** The lines that say what the report rests on. */
export function describeBasis({ compared }: Report, { baseline, note }: ReportContext): string[] {
  const counts = Object.entries(COMPARED_NOUNS).flatMap(([key, noun]) => {
    const number = compared?.[key as keyof Compared];
    // Most specs declare no types, so that zero says nothing.
    if (number === undefined || (number === 0 && key === "declarations")) return [];
    return count(number, noun);
  });
  return [
    baseline && `Baseline: ${baseline}`,
    counts.length > 0 && `Compared: ${counts.join(", ")}`,
    note,
  ].flatMap((line) => line || []);
}

/** Takes the hint from each finding that an earlier one shares it with. */
export function withoutRepeatedHints(findings: readonly Finding[]): Finding[] {
  const seen = new Set<string | undefined>();
  return findings.map((finding) => {
    if (seen.has(finding.hint)) return { ...finding, hint: undefined };
    seen.add(finding.hint);
    return finding;
  });
}

/** The findings of one severity, with those of a file together, and within it those of a part. */
export function inReadingOrder(findings: readonly Finding[], severity: Severity): Finding[] {
  const chosen = findings.filter((finding) => finding.severity === severity);
  return [...groupBy(chosen, ({ file }) => file).values()].flatMap((inFile) =>
    [...groupBy(inFile, partOf).values()].flat(),
  );
}
