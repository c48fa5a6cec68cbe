import { Command, Option } from "@commander-js/extra-typings";
import { InputError } from "../../base/errors.js";
import { readCiContext } from "../ci-context.js";
import { exitCodeOf } from "../exit-code.js";
import { formatOption, printReport } from "../print-report.js";
import type { Session } from "../session.js";
import { dryRunOption, refuseFlagsKeptByNpm, writeOptions } from "../write-options.js";

const WAYS_OUT =
  'If the break is meant, run `mcp-extension bump` for a new identifier, or record it with `mcp-extension check --accept --reason "…"`.';

export const check = (session: Session) =>
  new Command("check")
    .description("Compare the project's schema and spec with their baseline")
    .option("--against <baseline>", "The baseline: a git revision, or the date of a release")
    .addOption(
      new Option(
        "--base <revision>",
        "The git revision that this work started from. A release still comes first",
      ).conflicts("against"),
    )
    .option("--accept", "Record the current errors as accepted")
    .option("--reason <text>", "Why they are acceptable")
    .addOption(dryRunOption(session, "With --accept: write nothing"))
    .addOption(formatOption())
    .action(async ({ against, base, accept, reason, dryRun, format }) => {
      refuseFlagsKeptByNpm(session, "against", "base", "accept", "reason");
      if (accept && !reason?.trim()) {
        throw new InputError('--accept needs --reason "why these changes are acceptable".');
      }
      if (!accept && reason !== undefined) throw new InputError("--reason goes with --accept.");
      if (against === "" || base === "") {
        throw new InputError(`--${against === "" ? "against" : "base"} is empty. Name a revision.`);
      }
      const { check } = await import("../../commands/check/index.js");
      const ci = readCiContext(session);
      const result = await check({
        ...writeOptions(session, { dryRun }),
        against,
        base,
        reason,
        ci,
      });
      await printReport(session, result.report, format, {
        command: "check",
        root: result.root,
        baseline: result.baseline?.description,
        note: result.note,
        advice: result.unaccepted.length > 0 ? WAYS_OUT : undefined,
        pathInWorkingTree: result.pathInWorkingTree,
      });
      session.exitCode = exitCodeOf(result.report);
    });
