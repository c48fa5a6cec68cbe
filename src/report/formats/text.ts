import type { Colors } from "picocolors/types.js";
import { type Finding, type Report, SEVERITIES, type Severity } from "../finding.js";
import { printable } from "../printable.js";
import { describeSummary } from "../summary.js";
import { type Marks, markLines, PLAIN_MARKS } from "../word-diff.js";
import {
  countFindings,
  describeBasis,
  inReadingOrder,
  partOf,
  placeOf,
  type ReportContext,
  withoutRepeatedHints,
} from "./context.js";
import { detailsOf } from "./details.js";

/** From this many findings on, a report does not fit a screen. */
const LONG_REPORT = 10;

export function formatText(report: Report, context: ReportContext, colors: Colors): string {
  const { findings } = report;
  const isLong = findings.length >= LONG_REPORT;
  const closing = [
    ...describeBasis(report, context).map(printable),
    colors.bold(`${countFindings(findings)}.`),
    ...(isLong ? tallyRules(findings, colors) : []),
    describeFixable(findings),
    context.advice,
  ];
  // The errors come last, where they stay in view.
  const blocks = isLong
    ? SEVERITIES.toReversed().flatMap((severity) => describeAll(findings, severity, colors))
    : withoutRepeatedHints(findings).map((finding) => describeFinding(finding, colors));
  const opening = (report.summary ? describeSummary(report.summary) : []).map(
    ([title, names]) => `${colors.bold(`${title}:`)} ${printable(names)}`,
  );
  return [opening.join("\n"), ...blocks, closing.filter(Boolean).join("\n")]
    .filter(Boolean)
    .join("\n\n");
}

/** The findings of one severity, under a heading for each file and part. */
function describeAll(all: readonly Finding[], severity: Severity, colors: Colors): string[] {
  const findings = withoutRepeatedHints(inReadingOrder(all, severity));
  if (findings.length === 0) return [];
  const titleOf = (finding?: Finding) =>
    finding && [finding.file, partOf(finding)].filter(Boolean).join(" › ");
  return [
    colors.bold(paint(severity, colors)(`══ ${countFindings(findings)} ══`)),
    ...findings.map((finding, index) => {
      const title = titleOf(finding);
      const text = describeFinding({ ...finding, section: "" }, colors).replace(/^/gm, "  ");
      const isFirst = title && title !== titleOf(findings[index - 1]);
      return isFirst ? `${colors.underline(printable(title))}\n${text}` : text;
    }),
  ];
}

export function describeFinding(finding: Finding, colors: Colors): string {
  const part = partOf(finding);
  const heading = [
    finding.file !== undefined || finding.line ? colors.bold(printable(placeOf(finding))) : "",
    paint(finding.severity, colors)(finding.severity),
    printable(finding.rule),
    part && colors.dim(`in ${printable(part)}`),
    finding.id && `[${finding.id}]`,
  ];
  const marks = marksFor(colors);
  return [
    heading.filter(Boolean).join("  "),
    `  ${printable(finding.message)}`,
    ...detailsOf(finding).map(({ label, runs }) => {
      const lines = markLines(runs, marks);
      const gap = lines.length > 1 ? "\n      " : " ";
      return `    ${colors.dim(`${label}:`)}${gap}${lines.join(gap)}`;
    }),
  ].join("\n");
}

function paint(severity: Severity, colors: Colors) {
  return { error: colors.red, warning: colors.yellow, info: colors.cyan }[severity];
}

function marksFor({ isColorSupported, red, green, strikethrough, underline }: Colors): Marks {
  // The lines tell the two apart for those who cannot tell red from green.
  const removed = isColorSupported
    ? (text: string) => red(strikethrough(text))
    : PLAIN_MARKS.removed;
  const added = isColorSupported ? (text: string) => green(underline(text)) : PLAIN_MARKS.added;
  return {
    same: printable,
    removed: (text) => removed(printable(text)),
    added: (text) => added(printable(text)),
  };
}

/** A long report ends with what it consists of, since its start has scrolled out of view. */
function tallyRules(findings: readonly Finding[], colors: Colors): string[] {
  const counts = new Map<string, number>();
  for (const { rule } of findings) counts.set(rule, (counts.get(rule) ?? 0) + 1);
  return [...counts]
    .sort(([, a], [, b]) => b - a)
    .map(([rule, count]) => colors.dim(`${String(count).padStart(5)}  ${printable(rule)}`));
}

function describeFixable(findings: readonly Finding[]): string {
  const count = findings.filter(({ fixable }) => fixable).length;
  return count ? `\`lint --fix\` fixes ${count}.` : "";
}
