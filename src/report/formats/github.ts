import { type Finding, type Report, SEVERITIES } from "../finding.js";
import { printable } from "../printable.js";
import { describeSummary } from "../summary.js";
import { countFindings, describeBasis, type ReportContext } from "./context.js";
import { linesOf } from "./details.js";

const COMMANDS = { error: "error", warning: "warning", info: "notice" } as const;

/** GitHub shows this many annotations of each level for one step, and drops the rest unsaid. */
const MAX_ANNOTATIONS = 10;

/**
 * Workflow commands of GitHub Actions, without their opening `::`. File names must be relative to
 * the repository's root.
 */
export function annotationsOf({ findings }: Report): string[] {
  return SEVERITIES.flatMap((severity) =>
    findings.filter((finding) => finding.severity === severity).map(annotate),
  );
}

/** The plain lines that come before the annotations. */
export function openingOf({ summary }: Report): string[] {
  return summary ? describeSummary(summary).map((line) => printable(line.join(": "))) : [];
}

/** The plain lines that follow the annotations. */
export function summarizeForGithub(report: Report, context: ReportContext): string {
  return [
    ...describeBasis(report, context).map(printable),
    `${countFindings(report.findings)}.`,
    ...(context.advice ? [context.advice] : []),
    ...describeOverflow(report),
  ].join("\n");
}

function describeOverflow({ findings }: Report): string[] {
  const rest = SEVERITIES.flatMap((severity) =>
    findings.filter((finding) => finding.severity === severity).slice(MAX_ANNOTATIONS),
  );
  if (rest.length === 0) return [];
  return [
    `GitHub annotates only ${MAX_ANNOTATIONS} findings of each level. Only in this log: ${countFindings(rest)}.`,
  ];
}

function annotate(finding: Finding): string {
  const { file, line, column: col, rule: title } = finding;
  const properties = Object.entries(file === undefined ? { title } : { file, line, col, title })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
  const message = linesOf(finding).map(escapeData).join("%0A");
  return `${COMMANDS[finding.severity]} ${properties.join(",")}::${message}`;
}

function escapeData(text: string): string {
  return printable(text).replaceAll("%", "%25");
}

function escapeProperty(text: string): string {
  return escapeData(text).replaceAll(":", "%3A").replaceAll(",", "%2C");
}
