import type { Colors } from "picocolors/types.js";
import { readOwnPackageJson } from "../../base/package-info.js";
import { codeSpan, markdownProse, markdownText } from "../../report/markdown-text.js";
import { printable } from "../../report/printable.js";
import type { RequirementResults, TestResult, TestRun, Verification } from "../results.js";
import { transportName, VERDICT_NAMES } from "./findings.js";

const NOT_APPLICABLE = "-";

function resultIn({ results }: RequirementResults, run: TestRun): TestResult | undefined {
  return results.find(
    ({ revision, transport }) => revision === run.revision && transport === run.transport,
  );
}

function nameOf(result: TestResult | undefined): string {
  if (!result) return NOT_APPLICABLE;
  return result.isExpected ? "known to fail" : VERDICT_NAMES[result.verdict];
}

/** What a finding does not say already: why something was left untested. */
function notesOf({ results }: RequirementResults, runs: TestRun[]): string[] {
  const notes = results.flatMap(({ verdict, reason = "", isBlocked, gaps = [] }) =>
    verdict === "passed" || verdict === "failed" || isBlocked
      ? gaps.map((gap) => `Not covered: ${gap}`)
      : reason,
  );
  return [...new Set(notes)].filter((note) => !runs.some(({ obstacle }) => obstacle === note));
}

function implementationsOf({ runs, side }: Verification): string {
  const names = new Set(runs.flatMap(({ implementation }) => implementation ?? []));
  return names.size > 0 ? `the ${side} ${[...names].join(", ")}` : `a ${side}`;
}

export function tabulateAsText(verification: Verification, colors: Colors): string {
  const { runs, requirements, extension } = verification;
  const paints = {
    passed: colors.green,
    failed: colors.red,
    "not-testable": colors.yellow,
    excluded: colors.dim,
  };
  const pad = (text: string) => text.padEnd(14);
  const rows = requirements.flatMap((requirement) => {
    const cells = runs.map((run) => {
      const result = resultIn(requirement, run);
      return (result ? paints[result.verdict] : colors.dim)(pad(nameOf(result)));
    });
    const level = requirement.level.toUpperCase().padEnd(8);
    const notes = notesOf(requirement, runs).map((note) => colors.dim(`  ${printable(note)}`));
    return [`${cells.join("")}${level}${requirement.id}`, ...notes];
  });
  const heading = (label: (run: TestRun) => string) =>
    colors.bold(runs.map(label).map(pad).join("").trimEnd());
  return [
    colors.bold(printable(`${extension}, as implemented by ${implementationsOf(verification)}`)),
    "",
    heading(({ revision }) => revision),
    heading(transportName),
    ...rows,
  ].join("\n");
}

/** Evidence for a SEP, so it names no path or address of this machine. */
export function tabulateAsMarkdown(verification: Verification): string {
  const { runs, requirements, extension } = verification;
  const { name, version } = readOwnPackageJson();
  const inTable = { inTable: true };
  const heading = ["Requirement", ...runs.map((run) => `${run.revision}, ${transportName(run)}`)];
  const rows = requirements.map((requirement) => [
    [
      `${codeSpan(requirement.id)}: ${markdownProse(requirement.text, inTable)}`,
      ...notesOf(requirement, runs).map((note) => `_${markdownProse(note, inTable)}_`),
    ].join("<br />"),
    ...runs.map((run) => {
      const result = resultIn(requirement, run);
      return result?.verdict === "failed" ? `**${nameOf(result)}**` : nameOf(result);
    }),
  ]);
  return [
    `### ${codeSpan(extension)}, as implemented by ${markdownText(implementationsOf(verification))}`,
    `Tested with ${name} ${version}. A dash marks a requirement that does not apply.`,
    [heading, heading.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n"),
  ].join("\n\n");
}
