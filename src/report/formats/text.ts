import type { Colors } from "picocolors/types.js";
import type { Finding, Report } from "../finding.js";
import { printable } from "../printable.js";
import { countFindings, detailsOf, placeOf, type ReportContext } from "./context.js";

export function formatText({ findings }: Report, context: ReportContext, colors: Colors): string {
  const closing = [
    context.baseline && `Baseline: ${printable(context.baseline)}`,
    context.note && printable(context.note),
    colors.bold(`${countFindings(findings)}.`),
    ...tallyRules(findings, colors),
    describeFixable(findings),
    context.advice,
  ];
  return [
    ...findings.map((finding, index) => {
      const isRepeated = finding.hint !== undefined && finding.hint === findings[index - 1]?.hint;
      return describeFinding(isRepeated ? { ...finding, hint: "As above." } : finding, colors);
    }),
    closing.filter(Boolean).join("\n"),
  ].join("\n\n");
}

function describeFinding(finding: Finding, colors: Colors): string {
  const paint = { error: colors.red, warning: colors.yellow, info: colors.cyan }[finding.severity];
  const within = finding.section ?? (finding.definition === "#" ? "" : finding.definition);
  const heading = [
    finding.file !== undefined || finding.line ? colors.bold(printable(placeOf(finding))) : "",
    paint(finding.severity),
    printable(finding.rule),
    within && colors.dim(`in ${printable(within)}`),
  ];
  return [
    heading.filter(Boolean).join("  "),
    `  ${printable(finding.message)}`,
    ...detailsOf(finding).map(
      ({ label, text }) => `    ${colors.dim(`${label}:`)} ${printable(text)}`,
    ),
  ].join("\n");
}

/** A long report ends with what it consists of, since its start has scrolled out of view. */
function tallyRules(findings: readonly Finding[], colors: Colors): string[] {
  if (findings.length < 10) return [];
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
