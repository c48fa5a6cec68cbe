import { InputError } from "../../base/errors.js";
import { defineCommand } from "../command.js";
import { exitCodeOf } from "../exit-code.js";
import { formatOption, printReport } from "../print-report.js";
import { dryRunOption, refuseFlagsKeptByNpm } from "../write-options.js";

const WAYS_OUT =
  'If the break is meant, run `mcp-extension bump` for a new identifier, or record it with `mcp-extension check --accept --reason "…"`.';

export const check = defineCommand({
  usage: "check",
  summary: "Compare the project's schema and spec with their baseline",
  options: (parser) =>
    parser
      .option("against", {
        type: "string",
        requiresArg: true,
        describe: "The baseline: a git revision, or the date of a release",
      })
      .option("base", {
        type: "string",
        requiresArg: true,
        conflicts: "against",
        describe: "The git revision that this work started from. A release still comes first",
      })
      .option("accept", { type: "boolean", describe: "Record the current errors as accepted" })
      .option("reason", { type: "string", requiresArg: true, describe: "Why they are acceptable" })
      .option("dry-run", { ...dryRunOption, describe: "With --accept: write nothing" })
      .option("format", formatOption),

  async run({ against, base, accept, reason, dryRun, format }) {
    refuseFlagsKeptByNpm("against", "base", "accept", "reason");
    if (accept && !reason?.trim()) {
      throw new InputError('--accept needs --reason "why these changes are acceptable".');
    }
    if (!accept && reason !== undefined) throw new InputError("--reason goes with --accept.");
    if (against === "" || base === "") {
      throw new InputError(`--${against === "" ? "against" : "base"} is empty. Name a revision.`);
    }
    const [{ requireProject }, { checkProject }, { readCiContext }] = await Promise.all([
      import("../../project/project.js"),
      import("../../commands/check/check.js"),
      import("../ci-context.js"),
    ]);
    const project = requireProject(process.cwd());
    const options = { against, base, ci: readCiContext(), requireMovedSpec: true };
    const result = reason
      ? await (await import("../../commands/check/accept.js")).acceptErrors(project, {
          ...options,
          reason,
          dryRun,
        })
      : await checkProject(project, options);
    await printReport(result.report, format, {
      command: "check",
      root: project.root,
      baseline: result.baseline?.description,
      note: result.note,
      advice: result.unaccepted.length > 0 ? WAYS_OUT : undefined,
      pathInWorkingTree: result.pathInWorkingTree,
    });
    return exitCodeOf(result.report);
  },
});
