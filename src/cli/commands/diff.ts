import { defineCommand } from "../command.js";
import { exitCodeOf } from "../exit-code.js";
import { FORMAT } from "../flags.js";
import { printReport } from "../print-report.js";

export const diff = defineCommand({
  name: "diff",
  summary: "Compare two schemas (JSON or TypeScript) or two specs",
  positionals: {
    old: { help: "A path, or REV:path", required: true },
    new: { help: "A path, or REV:path", required: true },
  },
  flags: { format: FORMAT },
  async run(session, { old, new: now, format }) {
    const { diff } = await import("../../commands/diff/index.js");
    const isForProgram = format === "json" || format === "sarif";
    const { report, pathInWorkingTree } = await diff({
      cwd: session.cwd,
      old,
      new: now,
      isForProgram,
    });
    await printReport(session, report, format, { command: "diff", pathInWorkingTree });
    session.exitCode = exitCodeOf(report);
  },
});
