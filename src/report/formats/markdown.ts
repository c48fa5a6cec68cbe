import { type Finding, type Report, SEVERITIES } from "../finding.js";
import { codeSpan, markdownProse, markdownText } from "../markdown-text.js";
import { describeSummary } from "../summary.js";
import { type Marks, markLines } from "../word-diff.js";
import {
  countFindings,
  describeBasis,
  inReadingOrder,
  partOf,
  placeOf,
  type ReportContext,
  withoutRepeatedHints,
} from "./context.js";
import { type Detail, detailsOf } from "./details.js";

/** GitHub refuses a comment of more than 65,536 characters. */
const MAX_TABLE_LENGTH = 60_000;
const IN_TABLE = { inTable: true };

/** An edit can end inside a code span, so a word diff shows backticks as text. */
const DIFF_MARKS: Marks = {
  same: markdownText,
  removed: (text) => `<del>${markdownText(text)}</del>`,
  added: (text) => `<ins>${markdownText(text)}</ins>`,
};

export function formatMarkdown(report: Report, context: ReportContext): string {
  const { findings, summary } = report;
  const blocks = [
    `### \`mcp-extension ${context.command}\`: ${countFindings(findings)}`,
    summary &&
      describeSummary(summary)
        .map(([title, names]) => `- **${title}:** ${markdownProse(names)}`)
        .join("\n"),
    ...describeBasis(report, context).map((line) => markdownProse(line)),
    ...tabulate(findings, MAX_TABLE_LENGTH - (context.preface?.length ?? 0)),
    context.advice,
  ];
  // The closing blank line keeps the next report that is appended to a job summary out of the table.
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function tabulate(findings: readonly Finding[], maxLength: number): string[] {
  if (findings.length === 0) return [];
  const worstFirst = SEVERITIES.flatMap((severity) =>
    withoutRepeatedHints(inReadingOrder(findings, severity)),
  );
  let table = "| Severity | Rule | Place | Finding |\n| --- | --- | --- | --- |";
  for (const [shown, finding] of worstFirst.entries()) {
    const row = `\n${rowOf(finding)}`;
    if (table.length + row.length > maxLength) {
      return [table, `${findings.length - shown} more are left out. \`--format text\` lists all.`];
    }
    table += row;
  }
  return [table];
}

function rowOf(finding: Finding): string {
  const [place, part] = [placeOf(finding), partOf(finding)];
  const cells = [
    [finding.severity, finding.id && codeSpan(finding.id)],
    [codeSpan(finding.rule, IN_TABLE)],
    [place && codeSpan(place, IN_TABLE), part && markdownProse(part, IN_TABLE)],
    [markdownProse(finding.message, IN_TABLE), ...detailsOf(finding).map(describeDetail)],
  ];
  return `| ${cells.map((lines) => lines.filter(Boolean).join("<br>")).join(" | ")} |`;
}

function describeDetail({ label, runs, verbatim }: Detail): string {
  const whole = (text: string) => (verbatim ? codeSpan : markdownProse)(text, IN_TABLE);
  const lines = markLines(runs, runs.length > 1 ? DIFF_MARKS : { ...DIFF_MARKS, same: whole });
  const indented = lines.map((line) =>
    line.replace(/^ +/, ({ length }) => "&nbsp;".repeat(length)),
  );
  return `**${label}:**${lines.length > 1 ? "<br>" : " "}${indented.join("<br>")}`;
}
