import { defineCommand } from "../command.js";
import { EXIT } from "../exit-code.js";
import { dryRunOption, refuseFlagsKeptByNpm } from "../write-options.js";

export const bump = defineCommand({
  usage: "bump",
  summary: "Move the draft to the next identifier, as a breaking change requires",
  options: (parser) =>
    parser
      .option("against", {
        type: "string",
        requiresArg: true,
        describe:
          "The baseline for the migration section: a git revision, or the date of a release",
      })
      .option("dry-run", dryRunOption),

  async run({ against, dryRun }) {
    refuseFlagsKeptByNpm("against");
    const { requireProject } = await import("../../project/project.js");
    const project = requireProject(process.cwd());
    const [{ planBump }, { readCiContext }, { applyEdits, printNotes }] = await Promise.all([
      import("../../commands/bump/bump.js"),
      import("../ci-context.js"),
      import("../apply-edits.js"),
    ]);

    const { identifier, edits, comparison, dropped } = await planBump(project, {
      against,
      ci: readCiContext(),
    });
    applyEdits(
      edits,
      dryRun,
      `${dryRun ? "Would move" : "Moved"} ${project.manifest.identifier} to ${identifier}:`,
    );
    const { baseline, breaking } = comparison;
    const since = baseline ? ` since ${baseline.description}` : "";
    const further =
      baseline && baseline.identifier !== project.manifest.identifier ? " further" : "";
    printNotes([
      breaking.length > 0
        ? `The spec's migration section lists ${count(breaking, "breaking change")}${since}.`
        : `No${further} breaking change was found${since}, so the spec's migration section is left for you to write.`,
      ...(dropped.length > 0
        ? [
            `The manifest loses ${count(dropped, "accepted finding")} that the new identifier covers.`,
          ]
        : []),
    ]);
    return EXIT.clean;
  },
});

function count({ length }: readonly unknown[], noun: string): string {
  return `${length} ${noun}${length === 1 ? "" : "s"}`;
}
