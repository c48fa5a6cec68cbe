import { Command } from "@commander-js/extra-typings";
import { readCiContext } from "../ci-context.js";
import { printChanges, printNotes } from "../print-changes.js";
import type { Session } from "../session.js";
import { dryRunOption, refuseFlagsKeptByNpm, writeOptions } from "../write-options.js";

export const bump = (session: Session) =>
  new Command("bump")
    .description("Move the draft to the next identifier, as a breaking change requires")
    .option(
      "--against <baseline>",
      "The baseline for the migration section: a git revision, or the date of a release",
    )
    .addOption(dryRunOption(session))
    .action(async ({ against, dryRun }) => {
      refuseFlagsKeptByNpm(session, "against");
      const { bump } = await import("../../commands/bump/index.js");
      const { previous, identifier, changes, comparison, dropped, notes } = await bump({
        ...writeOptions(session, { dryRun }),
        against,
        ci: readCiContext(session),
      });
      printChanges(
        session,
        `${dryRun ? "Would move" : "Moved"} ${previous} to ${identifier}:`,
        changes,
        dryRun,
      );
      const { baseline, breaking } = comparison;
      const since = baseline ? ` since ${baseline.description}` : "";
      const further = baseline && baseline.identifier !== previous ? " further" : "";
      printNotes(session, [
        breaking.length > 0
          ? `The spec's migration section lists ${count(breaking, "breaking change")}${since}.`
          : `No${further} breaking change was found${since}, so the spec's migration section is left for you to write.`,
        ...(dropped.length > 0
          ? [
              `The manifest loses ${count(dropped, "accepted finding")} that the new identifier covers.`,
            ]
          : []),
        ...notes,
      ]);
    });

function count({ length }: readonly unknown[], noun: string): string {
  return `${length} ${noun}${length === 1 ? "" : "s"}`;
}
