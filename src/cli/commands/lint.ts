import { InputError } from "../../base/errors.js";
import type { Repair } from "../../lint/fix.js";
import { printable } from "../../report/printable.js";
import { defineCommand } from "../command.js";
import { exitCodeOf } from "../exit-code.js";
import { EXTENSION, FORMAT, refuseFlagsKeptByNpm } from "../flags.js";
import { printChanges, printNotes } from "../print-changes.js";
import { printReport } from "../print-report.js";
import type { Session } from "../session.js";
import { writeOptions } from "../write-options.js";

export const lint = defineCommand({
  name: "lint",
  summary: "Check specs and SEPs, or the whole project",
  positionals: { paths: { help: "Files, folders or quoted globs", variadic: true } },
  flags: {
    schema: { value: "<file>", help: "Compare the documents with this JSON Schema" },
    fix: { help: "Fix what has exactly one right repair" },
    dryRun: { help: "With --fix: show the changes, and write nothing" },
    strict: { help: "Fail on warnings too" },
    extension: EXTENSION,
    baseline: {
      negation: "Also report the findings that an adopted repository has recorded",
      default: true,
    },
    updateBaseline: {
      help: "Record the present findings, so that only later ones fail",
      conflicts: ["fix", "schema"],
    },
    format: FORMAT,
  },
  async run(session, { paths, schema, fix, dryRun, strict, format, extension, ...flags }) {
    refuseFlagsKeptByNpm(session, "fix", "strict");
    if (paths.length > 0 && (extension !== undefined || flags.updateBaseline)) {
      throw new InputError(
        `${flags.updateBaseline ? "--update-baseline" : "--extension"} takes no paths.`,
      );
    }
    if (flags.updateBaseline) {
      const { updateBaseline } = await import("../../commands/lint/index.js");
      const { changes, notes } = await updateBaseline({
        ...writeOptions(session, { dryRun }),
        extension,
      });
      if (changes.length === 0) return session.print("The lint baseline is current.");
      printChanges(
        session,
        `${dryRun ? "Would record" : "Recorded"} the present findings:`,
        changes,
        dryRun,
      );
      return printNotes(session, notes);
    }
    if (dryRun && !fix) throw new InputError("--dry-run goes with --fix.");
    const { lint } = await import("../../commands/lint/index.js");
    const { report, repairs, known, fixed } = await lint({
      ...writeOptions(session, { dryRun }),
      paths,
      schema,
      fix,
      extension,
      ignoreBaseline: !flags.baseline,
    });
    if (format === "text") for (const repair of repairs) printRepair(session, repair);
    const notes = [
      fix && describeRepairs(repairs, dryRun),
      known > 0 && `The lint baseline hides ${known} of the findings; --no-baseline shows them.`,
      fixed > 0 &&
        `${fixed} in the baseline ${fixed === 1 ? "is" : "are"} fixed: run \`mcp-extension lint --update-baseline\`.`,
    ];
    const note = notes.filter(Boolean).join(" ") || undefined;
    await printReport(session, report, format, { command: "lint", note });
    session.exitCode = exitCodeOf(report, { strict });
  },
});

/** No repair adds or removes a line, though copying the spec into a SEP can. */
function printRepair({ colors, print }: Session, { path, before, after }: Repair): void {
  const [oldLines = [], newLines = []] = [before, after].map((text) => text.split(/\r\n?|\n/));
  if (oldLines.length !== newLines.length) return;
  oldLines.forEach((line, index) => {
    if (line === newLines[index]) return;
    print(colors.bold(printable(`${path}:${index + 1}`)));
    print(colors.red(`  - ${printable(line.trim())}`));
    print(colors.green(`  + ${printable(newLines[index]?.trim() ?? "")}\n`));
  });
}

function describeRepairs(repairs: Repair[], dryRun = false): string {
  const count = repairs.reduce((sum, { fixed }) => sum + fixed, 0);
  if (count === 0) return "There was nothing to fix.";
  const files = repairs.map(({ path }) => path).join(", ");
  return `${dryRun ? "Would fix" : "Fixed"} ${count} in ${files}.`;
}
