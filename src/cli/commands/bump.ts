import { InputError } from "../../base/errors.js";
import { readCiContext } from "../ci-context.js";
import { defineCommand } from "../command.js";
import { DRY_RUN, EXTENSION, refuseFlagsKeptByNpm } from "../flags.js";
import { printChanges, printNotes } from "../print-changes.js";
import { writeOptions } from "../write-options.js";

export const bump = defineCommand({
  name: "bump",
  summary: "Let breaking changes pass: move the draft to a new identifier or revision",
  flags: {
    to: { value: "<identifier>", help: "The identifier to move to, instead of the next -vN" },
    revision: {
      value: "[value]",
      help: "Keep the identifier, and raise the revision setting",
      conflicts: ["to"],
    },
    reason: {
      value: "<text>",
      help: "With --revision: why peers that do not know that setting are no concern",
    },
    against: {
      value: "<baseline>",
      help: "The baseline for the migration section: a git revision, or the date of a release",
    },
    extension: EXTENSION,
    dryRun: DRY_RUN,
  },
  async run(session, { dryRun, reason, ...request }) {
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
    printChanges(session, `${dryRun ? "Would move" : "Moved"} ${from} to ${to}:`, changes, dryRun);
    printNotes(session, notes);
  },
});
