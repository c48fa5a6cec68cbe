import type { Colors } from "picocolors/types.js";
import { readOwnPackageJson } from "../../base/package-info.js";
import { codeSpan, markdownProse, markdownText } from "../../report/markdown-text.js";
import { printable } from "../../report/printable.js";
import type {
  RequirementResults,
  TestResult,
  TestRun,
  TestVerdict,
  Verification,
} from "../results.js";
import { transportName, VERDICT_NAMES, verdictOf } from "./findings.js";

const NOT_APPLICABLE = "-";
/** The findings get what is left of a Markdown report's length. */
const MAX_TABLE_LENGTH = 45_000;
/** The order in which rows get a place in a table that is too long. */
const BY_IMPORTANCE: TestVerdict[] = ["failed", "not-testable", "passed", "excluded"];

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
  const cellsOf = (requirement: RequirementResults) => [
    [
      `${codeSpan(requirement.id)}: ${markdownProse(requirement.text, inTable)}`,
      ...notesOf(requirement, runs).map((note) => `_${markdownProse(note, inTable)}_`),
    ].join("<br />"),
    ...runs.map((run) => {
      const result = resultIn(requirement, run);
      return result?.verdict === "failed" ? `**${nameOf(result)}**` : nameOf(result);
    }),
  ];
  const lineOf = (cells: string[]) => `| ${cells.join(" | ")} |`;
  const rows = requirements.map((each) => ({
    line: lineOf(cellsOf(each)),
    verdict: verdictOf(each),
  }));
  const shown = fitRows(rows);
  const lacking = rows.length - shown.length;
  return [
    `### ${codeSpan(extension)}, as implemented by ${markdownText(implementationsOf(verification))}`,
    `Tested with ${name} ${version}. A dash marks a requirement that does not apply.`,
    [lineOf(heading), lineOf(heading.map(() => "---")), ...shown].join("\n"),
    ...(lacking > 0 ? [`${lacking} more are left out. \`--format text\` lists all.`] : []),
  ].join("\n\n");
}

function fitRows(rows: Array<{ line: string; verdict: TestVerdict }>): string[] {
  let length = 0;
  const kept = new Set(
    BY_IMPORTANCE.flatMap((verdict) => rows.filter((row) => row.verdict === verdict)).filter(
      ({ line }) => {
        length += line.length + 1;
        return length <= MAX_TABLE_LENGTH;
      },
    ),
  );
  return rows.filter((row) => kept.has(row)).map(({ line }) => line);
}
