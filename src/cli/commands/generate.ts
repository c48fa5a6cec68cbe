import { Command } from "@commander-js/extra-typings";
import { EXIT } from "../exit-code.js";
import { printChanges, printStale } from "../print-changes.js";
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
      const { changes } = await generate(writeOptions(session, { dryRun: dryRun || check }));
      if (changes.length === 0) {
        session.print("The generated files are up to date.");
      } else if (check) {
        printStale(session, changes);
        session.exitCode = EXIT.findings;
      } else {
        const summary = `${dryRun ? "Would generate" : "Generated"} from the schema and spec:`;
        printChanges(session, summary, changes, dryRun);
      }
    });
