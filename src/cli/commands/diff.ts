import { Command } from "@commander-js/extra-typings";
import { exitCodeOf } from "../exit-code.js";
import { formatOption, printReport } from "../print-report.js";
import type { Session } from "../session.js";

export const diff = (session: Session) =>
  new Command("diff")
    .description("Compare two schemas (JSON or TypeScript) or two specs")
    .argument("<old>", "A path, or REV:path")
    .argument("<new>", "A path, or REV:path")
    .addOption(formatOption())
    .action(async (old, now, { format }) => {
      const { diff } = await import("../../commands/diff/index.js");
      const withDigests = format === "json" || format === "sarif";
      const { report, pathInWorkingTree } = await diff({
        cwd: session.cwd,
        old,
        new: now,
        withDigests,
      });
      await printReport(session, report, format, { command: "diff", pathInWorkingTree });
      session.exitCode = exitCodeOf(report);
    });
