import { ADDABLE_KINDS } from "../../commands/add/addable-kinds.js";
import { readCiContext } from "../ci-context.js";
import { defineCommand } from "../command.js";
import { DRY_RUN, refuseFlagsKeptByNpm } from "../flags.js";
import { printChanges, printNotes } from "../print-changes.js";
import type { Session } from "../session.js";
import { writeOptions } from "../write-options.js";

export const remove = defineCommand({
  name: "remove",
  summary: "Remove from the schema, the spec, the handlers and the tests at once",
  positionals: {
    kind: { help: "What to remove", required: true, choices: ADDABLE_KINDS },
    name: { help: "Its name in the code or on the wire", required: true },
  },
  flags: {
    side: {
      value: "<side>",
      help: "Whose setting, where both peers have one of that name",
      choices: ["client", "server"],
    },
    to: { value: "<feature>", help: "The feature or type that has the field" },
    force: { help: "Also delete your own prose and code that only served it" },
    dryRun: DRY_RUN,
  },
  async run(session, { dryRun, ...request }) {
    refuseFlagsKeptByNpm(session, "side", "to");
    const { remove } = await import("../../commands/remove/index.js");
    const options = { ...writeOptions(session, { dryRun }), ci: readCiContext(session) };
    let { force } = request;
    if (session.canAsk && !force && !dryRun) {
      const { deletable } = await remove(request, { ...options, dryRun: true });
      force = deletable.length > 0 && (await confirmDeletion(session, deletable));
    }
    const { removed, changes, notes, deletable } = await remove({ ...request, force }, options);
    printChanges(
      session,
      `${dryRun ? "Would remove" : "Removed"} the ${removed}:`,
      changes,
      dryRun,
    );
    const hint = "To delete what only served it, run the same command with --force.";
    printNotes(session, deletable.length > 0 && !force ? [...notes, hint] : notes);
  },
});

async function confirmDeletion(session: Session, places: string[]): Promise<boolean> {
  printNotes(session, ["These are yours, and only serve what you are removing:", ...places]);
  const { ask } = await import("../ask.js");
  return ask<boolean>({ type: "confirm", message: "Delete them too?", initial: false });
}
