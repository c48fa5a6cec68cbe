import { Command, Option } from "@commander-js/extra-typings";
import { InputError } from "../../base/errors.js";
import { readCiContext } from "../ci-context.js";
import { extensionOption } from "../options.js";
import { printChanges, printNotes } from "../print-changes.js";
import type { Session } from "../session.js";
import { dryRunOption, refuseFlagsKeptByNpm, writeOptions } from "../write-options.js";

export const bump = (session: Session) =>
  new Command("bump")
    .description("Let breaking changes pass: move the draft to a new identifier or revision")
    .option("--to <identifier>", "The identifier to move to, instead of the next -vN")
    .addOption(
      new Option(
        "--revision [value]",
        "Keep the identifier, and raise the revision setting",
      ).conflicts("to"),
    )
    .option(
      "--reason <text>",
      "With --revision: why peers that do not know that setting are no concern",
    )
    .option(
      "--against <baseline>",
      "The baseline for the migration section: a git revision, or the date of a release",
    )
    .addOption(extensionOption())
    .addOption(dryRunOption(session))
    .action(async ({ dryRun, reason, ...request }) => {
      refuseFlagsKeptByNpm(session, "against", "to", "revision", "reason", "extension");
      if (reason !== undefined && (request.revision === undefined || !reason.trim())) {
        throw new InputError("--reason takes a text, and goes with --revision.");
      }
      const { bump } = await import("../../commands/bump/index.js");
      const { from, to, changes, notes } = await bump({
        ...writeOptions(session, { dryRun }),
        ...request,
        reason: reason?.trim(),
        ci: readCiContext(session),
      });
      printChanges(
        session,
        `${dryRun ? "Would move" : "Moved"} ${from} to ${to}:`,
        changes,
        dryRun,
      );
      printNotes(session, notes);
    });
