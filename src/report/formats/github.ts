import type { Finding, Report } from "../finding.js";
import { printable } from "../printable.js";
import { countFindings, describeBasis, type ReportContext, SEVERITIES } from "./context.js";
import { linesOf } from "./details.js";

const COMMANDS = { error: "error", warning: "warning", info: "notice" } as const;

/** Workflow commands of GitHub Actions. File names must be relative to the repository's root. */
export function formatGithub(report: Report, context: ReportContext): string {
  const { findings } = report;
  return [
    ...SEVERITIES.flatMap((severity) =>
      findings.filter((finding) => finding.severity === severity).map(annotate),
    ),
    ...describeBasis(report, context).map(printable),
    `${countFindings(findings)}.`,
    ...(context.advice ? [context.advice] : []),
  ].join("\n");
}

function annotate(finding: Finding): string {
  const { file, line, column: col, rule: title } = finding;
  const properties = Object.entries(file === undefined ? { title } : { file, line, col, title })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
  const message = linesOf(finding).map(escapeData).join("%0A");
  return `::${COMMANDS[finding.severity]} ${properties.join(",")}::${message}`;
}

function escapeData(text: string): string {
  return printable(text).replaceAll("%", "%25");
}

function escapeProperty(text: string): string {
  return escapeData(text).replaceAll(":", "%3A").replaceAll(",", "%2C");
}
