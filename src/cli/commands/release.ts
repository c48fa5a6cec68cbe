import { defineCommand } from "../command.js";
import { EXIT, exitCodeOf } from "../exit-code.js";
import { printReport } from "../print-report.js";
import { printError } from "../terminal.js";
import { today } from "../today.js";
import { dryRunOption, refuseFlagsKeptByNpm } from "../write-options.js";

export const release = defineCommand({
  usage: "release",
  summary: "Freeze the draft under a date, and write the changelog entry",
  options: (parser) =>
    parser
      .option("date", {
        type: "string",
        requiresArg: true,
        defaultDescription: "today",
        describe: "YYYY-MM-DD",
      })
      .option("dry-run", dryRunOption),

  // Sweden writes dates as YYYY-MM-DD.
  async run({ date = today(), dryRun }) {
    refuseFlagsKeptByNpm("date");
    const { requireProject } = await import("../../project/project.js");
    const { requireFreeDate } = await import("../../commands/release/release-date.js");
    const project = requireProject(process.cwd());
    requireFreeDate(project, date);

    const [
      { regenerate },
      { lintProject },
      { checkProject },
      { planRelease },
      { readCiContext },
      output,
    ] = await Promise.all([
      import("../../emit/regenerate.js"),
      import("../../commands/lint/project.js"),
      import("../../commands/check/check.js"),
      import("../../commands/release/release.js"),
      import("../ci-context.js"),
      import("../apply-edits.js"),
    ]);

    const refusals: string[] = [];
    const { root } = project;
    const lint = await lintProject(project);
    if (exitCodeOf(lint) !== EXIT.clean) {
      await printReport(lint, "text", { command: "lint", root });
      refusals.push("lint has errors");
    }
    const comparison = await checkProject(project, { ci: readCiContext() });
    if (exitCodeOf(comparison.report) !== EXIT.clean) {
      const { report, baseline, note } = comparison;
      await printReport(report, "text", {
        command: "check",
        root,
        baseline: baseline?.description,
        note,
      });
      refusals.push("check has errors");
    }
    // A schema with errors may be more than `generate` can read.
    const regenerated = refusals.length === 0 ? regenerate(project) : undefined;
    if (regenerated?.changes().length) {
      output.printStale(regenerated);
      refusals.push("generated files are stale");
    }
    if (refusals.length > 0) {
      printError(`Nothing was released: ${refusals.join(" and ")}.`);
      return EXIT.findings;
    }

    const summary = `${dryRun ? "Would release" : "Released"} ${project.manifest.identifier} as ${date}:`;
    output.applyEdits(planRelease(project, date, comparison), dryRun, summary);
    // They cannot go yet: until the release reaches the baseline, `check` judges it by them.
    if (!dryRun && project.manifest.accepted?.length) {
      output.printNotes([
        "Once this release is on the default branch, delete the entries of `accepted` in mcp-extension.json that `check` calls stale.",
      ]);
    }
    return EXIT.clean;
  },
});
