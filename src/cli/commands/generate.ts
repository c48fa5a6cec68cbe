import { Command } from "@commander-js/extra-typings";
import { EXIT } from "../exit-code.js";
import { printChanges, printNotes, printStale } from "../print-changes.js";
import type { Session } from "../session.js";
import { dryRunOption, refuseFlagsKeptByNpm, writeOptions } from "../write-options.js";

export const generate = (session: Session) =>
  new Command("generate")
    .description("Rewrite what derives from the schema and spec")
    .option("--check", "Only report what is stale, with exit code 1")
    .addOption(dryRunOption(session))
    .action(async ({ check, dryRun }) => {
      refuseFlagsKeptByNpm(session, "check");
      const { generate } = await import("../../commands/generate/index.js");
      const { changes, problems } = await generate(
        writeOptions(session, { dryRun: dryRun || check }),
      );
      if (changes.length === 0) {
        session.print(`The ${problems.length > 0 ? "other " : ""}generated files are up to date.`);
      } else if (check) {
        printStale(session, changes);
      } else {
        const summary = `${dryRun ? "Would generate" : "Generated"} from the schema and spec:`;
        printChanges(session, summary, changes, dryRun);
      }
      printNotes(session, problems);
      if (check && changes.length + problems.length > 0) session.exitCode = EXIT.findings;
    });
