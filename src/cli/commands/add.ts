import type { Addition } from "../../emit/addition.js";
import { defineCommand } from "../command.js";
import { EXIT } from "../exit-code.js";
import { dryRunOption, refuseFlagsKeptByNpm } from "../write-options.js";

export const add = defineCommand({
  usage: "add <kind> <name>",
  summary: "Add a setting, method or notification to schema, spec, handlers and tests",
  options: (parser) =>
    parser
      .positional("kind", {
        choices: ["setting", "method", "notification"] as const,
        demandOption: true,
        describe: "What to add",
      })
      .positional("name", { type: "string", demandOption: true, describe: 'Such as "max retries"' })
      .option("description", {
        type: "string",
        requiresArg: true,
        describe: "What it is for, in a sentence",
      })
      .option("side", {
        choices: ["client", "server"] as const,
        requiresArg: true,
        defaultDescription: "client",
        describe: "The peer that declares the setting",
      })
      .option("type", {
        type: "string",
        requiresArg: true,
        defaultDescription: "string",
        describe:
          "The setting's type: string, integer, number, boolean or object, with [] for an array",
      })
      .option("dry-run", dryRunOption),
  async run(request) {
    refuseFlagsKeptByNpm("side", "type");
    const { requireProject } = await import("../../project/project.js");
    const project = requireProject(process.cwd());
    const { planAddition } = await import("../../commands/add/add.js");
    const { applyEdits, printNotes } = await import("../apply-edits.js");

    const { addition, edits, notes } = await planAddition(project, request);
    const { dryRun } = request;
    applyEdits(edits, dryRun, `${dryRun ? "Would add" : "Added"} the ${nameOf(addition)}:`);
    printNotes(dryRun ? notes : [...notes, nextStepFor(addition)]);
    return EXIT.clean;
  },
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
