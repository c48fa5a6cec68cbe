import type { Finding, Report } from "../finding.js";
import { codeSpan, markdownProse } from "../markdown-text.js";
import { countFindings, detailsOf, placeOf, type ReportContext, SEVERITIES } from "./context.js";

/** GitHub refuses a comment of more than 65,536 characters. */
const MAX_TABLE_LENGTH = 60_000;
const IN_TABLE = { inTable: true };

export function formatMarkdown({ findings }: Report, context: ReportContext): string {
  const blocks = [
    `### \`mcp-extension ${context.command}\`: ${countFindings(findings)}`,
    context.baseline && markdownProse(`Baseline: ${context.baseline}`),
    context.note && markdownProse(context.note),
    ...tabulate(findings),
    context.advice,
  ];
  // The closing blank line keeps the next report that is appended to a job summary out of the table.
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function tabulate(findings: readonly Finding[]): string[] {
  if (findings.length === 0) return [];
  const worstFirst = SEVERITIES.flatMap((severity) =>
    findings.filter((finding) => finding.severity === severity),
  );
  let table = "| Severity | Rule | Place | Finding |\n| --- | --- | --- | --- |";
  for (const [shown, finding] of worstFirst.entries()) {
    const row = `\n${rowOf(finding)}`;
    if (table.length + row.length > MAX_TABLE_LENGTH) {
      return [table, `${findings.length - shown} more are left out. \`--format text\` lists all.`];
    }
    table += row;
  }
  return [table];
}

function rowOf(finding: Finding): string {
  const place = placeOf(finding);
  const details = detailsOf(finding).map(
    ({ label, text, verbatim }) =>
      `**${label}:** ${(verbatim ? codeSpan : markdownProse)(text, IN_TABLE)}`,
  );
  const cells = [
    finding.severity,
    codeSpan(finding.rule, IN_TABLE),
    place && codeSpan(place, IN_TABLE),
    [markdownProse(finding.message, IN_TABLE), ...details].join("<br>"),
  ];
  return `| ${cells.join(" | ")} |`;
}
