import { InputError } from "../../base/errors.js";
import { ADDABLE_KINDS } from "../../commands/add/addable-kinds.js";
import { readCiContext } from "../ci-context.js";
import { defineCommand } from "../command.js";
import { DRY_RUN, refuseFlagsKeptByNpm } from "../flags.js";
import { printChanges, printNotes } from "../print-changes.js";
import { writeOptions } from "../write-options.js";

export const rename = defineCommand({
  name: "rename",
  summary: "Rename in the schema, the spec, the handlers and the tests at once",
  positionals: {
    kind: {
      help: "What to rename",
      required: true,
      choices: [...ADDABLE_KINDS, "extension", "sep"],
    },
    old: {
      help: "Its name now. For the extension: the new name. For the SEP: its number",
      required: true,
    },
    new: { help: "Its new name" },
  },
  flags: {
    wire: {
      value: "<name>",
      help: "The exact method, _meta key, member or setting name, or error message",
    },
    side: {
      value: "<side>",
      help: "Whose setting, where both peers have one of that name",
      choices: ["client", "server"],
    },
    to: { value: "<feature>", help: "The feature or type that has the field" },
    dryRun: DRY_RUN,
  },
  async run(session, { kind, old, new: name, dryRun, wire, side, to }) {
    refuseFlagsKeptByNpm(session, "wire", "side", "to");
    const commands = await import("../../commands/rename/index.js");
    const options = { ...writeOptions(session, { dryRun }), ci: readCiContext(session) };
    const run = () => {
      if (kind !== "extension" && kind !== "sep") {
        if (name === undefined) throw new InputError(`Give both names: rename ${kind} OLD NEW.`);
        return commands.rename({ kind, from: old, name, wire, side, to }, options);
      }
      if ((name ?? wire ?? side ?? to) !== undefined) {
        throw new InputError(`Write only: rename ${kind} ${kind === "sep" ? "NUMBER" : "NAME"}.`);
      }
      return (kind === "sep" ? commands.numberSep : commands.renameExtension)(old, options);
    };
    const { summary, changes, notes } = await run();
    printChanges(session, `${dryRun ? "Would rename" : "Renamed"} ${summary}:`, changes, dryRun);
    printNotes(session, notes);
  },
});
