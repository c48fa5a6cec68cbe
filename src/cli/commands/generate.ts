import { Command, Option } from "@commander-js/extra-typings";
import { EditedRegionError } from "../../base/errors.js";
import { EXIT } from "../exit-code.js";
import { printChanges, printNotes, printStale } from "../print-changes.js";
import type { Session } from "../session.js";
import { dryRunOption, refuseFlagsKeptByNpm, writeOptions } from "../write-options.js";

export const generate = (session: Session) =>
  new Command("generate")
    .description("Rewrite what derives from the schema and spec")
    .option("--check", "Only report what is stale, with exit code 1")
    .addOption(new Option("--force", "Discard edits to regions and the runtime").conflicts("check"))
    .addOption(dryRunOption(session))
    .action(async ({ check, force, dryRun }) => {
      refuseFlagsKeptByNpm(session, "check");
      const { generate } = await import("../../commands/generate/index.js");
      const options = writeOptions(session, { dryRun: dryRun || check });
      const result = await generate(options, { force, keepChecksums: check }).catch((error) => {
        if (!check || !(error instanceof EditedRegionError)) throw error;
        session.printError(error.message);
        session.exitCode = EXIT.findings;
      });
      if (!result) return;
      const { changes, problems, restored } = result;
      if (changes.length === 0) {
        session.print(`The ${problems.length > 0 ? "other " : ""}generated files are up to date.`);
      } else if (check) {
        printStale(session, changes);
      } else {
        const summary = `${dryRun ? "Would generate" : "Generated"} from the schema and spec:`;
        printChanges(session, summary, changes, dryRun);
      }
      const discards = restored.map((path) => `--force discards the edits in ${path}.`);
      printNotes(session, [...discards, ...problems]);
      if (check && changes.length + problems.length > 0) session.exitCode = EXIT.findings;
    });
