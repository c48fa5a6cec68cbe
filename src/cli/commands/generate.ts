import { defineCommand } from "../command.js";
import { EXIT } from "../exit-code.js";
import { print } from "../terminal.js";
import { dryRunOption, refuseFlagsKeptByNpm } from "../write-options.js";

export const generate = defineCommand({
  usage: "generate",
  summary: "Rewrite what derives from the schema and spec",
  options: (parser) =>
    parser
      .option("check", {
        type: "boolean",
        default: false,
        describe: "Only report what is stale, with exit code 1",
      })
      .option("dry-run", dryRunOption),
  async run({ check, dryRun }) {
    refuseFlagsKeptByNpm("check");
    const { requireProject } = await import("../../project/project.js");
    const project = requireProject(process.cwd());
    const { regenerate } = await import("../../emit/regenerate.js");
    const { applyEdits, printStale } = await import("../apply-edits.js");

    const edits = regenerate(project);
    if (edits.changes().length === 0) {
      print("The generated files are up to date.");
    } else if (check) {
      printStale(edits);
      return EXIT.findings;
    } else {
      applyEdits(
        edits,
        dryRun,
        `${dryRun ? "Would generate" : "Generated"} from the schema and spec:`,
      );
    }
    return EXIT.clean;
  },
});
