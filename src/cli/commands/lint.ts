import { Command } from "@commander-js/extra-typings";
import { InputError } from "../../base/errors.js";
import type { Repair } from "../../lint/fix.js";
import { printable } from "../../report/printable.js";
import { exitCodeOf } from "../exit-code.js";
import { formatOption, printReport } from "../print-report.js";
import type { Session } from "../session.js";
import { writeOptions } from "../write-options.js";

export const lint = (session: Session) =>
  new Command("lint")
    .description("Check specs and SEPs, or the whole project")
    .argument("[paths...]", "Files, folders or quoted globs")
    .option("--schema <file>", "Compare the documents with this JSON Schema")
    .option("--fix", "Fix what has exactly one right repair")
    .option("--dry-run", "With --fix: show the changes, and write nothing")
    .option("--strict", "Fail on warnings too")
    .addOption(formatOption())
    .action(async (paths, { schema, fix, dryRun, strict, format }) => {
      if (dryRun && !fix) throw new InputError("--dry-run goes with --fix.");
      const { lint } = await import("../../commands/lint/index.js");
      const { report, repairs } = await lint({
        ...writeOptions(session, { dryRun }),
        paths,
        schema,
        fix,
      });
      if (format === "text") for (const repair of repairs) printRepair(session, repair);
      const note = fix ? describeRepairs(repairs, dryRun) : undefined;
      await printReport(session, report, format, { command: "lint", note });
      session.exitCode = exitCodeOf(report, { strict });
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
