import type { Obstacles } from "../../commands/release/index.js";
import { readCiContext } from "../ci-context.js";
import { defineCommand } from "../command.js";
import { EXIT } from "../exit-code.js";
import { DRY_RUN, EXTENSION, refuseFlagsKeptByNpm } from "../flags.js";
import { printChanges, printNotes, printStale } from "../print-changes.js";
import { printReport } from "../print-report.js";
import type { Session } from "../session.js";
import { today } from "../today.js";
import { writeOptions } from "../write-options.js";

export const release = defineCommand({
  name: "release",
  summary: "Freeze the draft under a date, and write the changelog entry",
  flags: {
    date: { value: "<date>", help: "YYYY-MM-DD (default: today)" },
    extension: EXTENSION,
    dryRun: DRY_RUN,
  },
  async run(session, { date = today(), extension, dryRun }) {
    refuseFlagsKeptByNpm(session, "date", "extension");
    const { release } = await import("../../commands/release/index.js");
    const ci = readCiContext(session);
    const result = await release({ ...writeOptions(session, { dryRun }), date, extension, ci });
    const { root, projects } = result;
    if ("obstacles" in result) {
      await printObstacles(session, root, result.obstacles);
      session.exitCode = EXIT.findings;
      return;
    }
    const names = projects.map(({ manifest }) => manifest.identifier || manifest.name);
    const summary = `${dryRun ? "Would release" : "Released"} ${names.join(", ")} as ${date}:`;
    printChanges(session, summary, result.changes, dryRun);
    printNotes(session, result.notes);
  },
});

async function printObstacles(
  session: Session,
  root: string,
  { lint, check, stale, edited }: Obstacles,
) {
  if (lint) await printReport(session, lint, "text", { command: "lint", root });
  if (check) {
    const { report, baseline, note, pathInWorkingTree } = check;
    const context = { command: "check", root, baseline, note, pathInWorkingTree };
    await printReport(session, report, "text", context);
  }
  if (stale) printStale(session, stale);
  if (edited) session.printError(edited);
  const reasons = [
    lint && "lint has errors",
    check && "check has errors",
    stale && "generated files are stale",
    edited && "a generated region has been edited",
  ];
  session.printError(`Nothing was released: ${reasons.filter(Boolean).join(" and ")}.`);
}
