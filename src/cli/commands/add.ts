import { Argument, Command, Option } from "@commander-js/extra-typings";
import { InputError } from "../../base/errors.js";
import type { Addition } from "../../emit/addition.js";
import { ADDONS, isAddon } from "../../project/addons.js";
import { printChanges, printNotes } from "../print-changes.js";
import type { Session } from "../session.js";
import { dryRunOption, refuseFlagsKeptByNpm, writeOptions } from "../write-options.js";

export const add = (session: Session) =>
  new Command("add")
    .description("Add a setting, method or notification to schema, spec, handlers and tests")
    .addArgument(
      new Argument("<kind>", "What to add").choices([
        "setting",
        "method",
        "notification",
        ...ADDONS,
      ] as const),
    )
    .argument("[name]", 'Such as "max retries"')
    .option("--description <text>", "What it is for, in a sentence")
    .addOption(
      new Option(
        "--side <side>",
        "The peer that declares the setting; client unless given",
      ).choices(["client", "server"] as const),
    )
    .option(
      "--type <type>",
      "The setting's type: string (the default), integer, number, boolean or object, with [] for an array",
    )
    .addOption(dryRunOption(session))
    .action(async (kind, name, flags) => {
      refuseFlagsKeptByNpm(session, "side", "type");
      if (isAddon(kind)) {
        const { runAddAddon } = await import("../add-addon.js");
        return runAddAddon(session, kind, name, flags);
      }
      if (name === undefined) throw new InputError(`Give the ${kind} a name: add ${kind} NAME.`);
      const { add } = await import("../../commands/add/index.js");
      const { addition, changes, notes } = await add({
        kind,
        name,
        ...flags,
        ...writeOptions(session, flags),
      });
      const { dryRun } = flags;
      printChanges(
        session,
        `${dryRun ? "Would add" : "Added"} the ${nameOf(addition)}:`,
        changes,
        dryRun,
      );
      printNotes(session, dryRun ? notes : [...notes, nextStepFor(addition)]);
    });

function nameOf(addition: Addition): string {
  return addition.kind === "setting"
    ? `optional ${addition.side} setting ${addition.key}`
    : `${addition.kind} ${addition.method}`;
}

function nextStepFor({ kind }: Addition): string {
  return kind === "setting"
    ? "Next: say in the spec what it asks of a peer, and see TODO(author) in the server and the client."
    : "Next: give it fields in the schema, run the `generate` script, and see TODO(author) in the server.";
}
