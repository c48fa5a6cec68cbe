import { EditedRegionError } from "../../base/errors.js";
import { defineCommand } from "../command.js";
import { EXIT } from "../exit-code.js";
import { DRY_RUN, refuseFlagsKeptByNpm } from "../flags.js";
import { printChanges, printNotes, printStale } from "../print-changes.js";
import { writeOptions } from "../write-options.js";

export const generate = defineCommand({
  name: "generate",
  summary: "Make the spec, code and checks follow the schema",
  flags: {
    check: { help: "Only report what is stale, with exit code 1" },
    force: { help: "Discard edits to regions and the runtime", conflicts: ["check"] },
    dryRun: DRY_RUN,
  },
  async run(session, { check, force, dryRun }) {
    refuseFlagsKeptByNpm(session, "check");
    const { generate } = await import("../../commands/generate/index.js");
    const options = writeOptions(session, { dryRun: dryRun || check });
    const result = await generate(options, { force, keepChecksums: check }).catch((error) => {
      if (!check || !(error instanceof EditedRegionError)) throw error;
      session.printError(error.message);
      session.exitCode = EXIT.findings;
    });
    if (!result) return;
    const { changes, notes, problems, restored } = result;
    if (changes.length === 0) {
      session.print(`The ${problems.length > 0 ? "other " : ""}generated files are up to date.`);
    } else if (check) {
      printStale(session, changes);
    } else {
      const summary = `${dryRun ? "Would generate" : "Generated"} from the schema and spec:`;
      printChanges(session, summary, changes, dryRun);
    }
    const discards = restored.map((path) => `--force discards the edits in ${path}.`);
    printNotes(session, [...discards, ...notes]);
    if (check && changes.length + problems.length > 0) session.exitCode = EXIT.findings;
  },
});
