import { InputError, Interrupted } from "../base/errors.js";
import { type VerifyOptions, verify } from "../commands/verify/index.js";
import type { VerifyHost } from "../verify/host.js";
import { listVerdicts } from "../verify/report/findings.js";
import { tabulateAsMarkdown, tabulateAsText } from "../verify/report/tables.js";
import { describeConclusion } from "../verify/verdict.js";
import { EXIT, exitCodeOf } from "./exit-code.js";
import type { Format } from "./flags.js";
import { launch } from "./launch.js";
import { printReport } from "./print-report.js";
import { repeatCommandOf, SCRIPT_VARIABLE } from "./repeat-command.js";
import type { Session } from "./session.js";
import { catchSignals } from "./write-options.js";

type Flags = Omit<VerifyOptions, "cwd" | "host" | "confirmRemote"> & {
  format: Format;
  strict?: boolean;
  yes?: boolean;
};

export async function runVerify(session: Session, flags: Flags): Promise<void> {
  const { format, strict, yes, ...options } = flags;
  const interruption = new AbortController();
  const host: VerifyHost = {
    launch: (command, env) => launch(session, command, env),
    progress(run, detail) {
      if (session.hasStatusLine)
        session.printStatus(`Testing ${run}${detail ? `: ${detail}` : ""}`);
      else if (!detail) session.printNotice(`Testing ${run}`);
    },
    signal: interruption.signal,
  };
  const confirmRemote = async (url: URL) => {
    if (!yes) await askBeforeSending(session, url);
  };
  const stopCatching = catchSignals((signal) =>
    interruption.abort(new Interrupted("Cancelled.", signal)),
  );
  try {
    const { cwd, colors } = session;
    // These formats get published, and the command has this machine's paths.
    const isPublished = format === "markdown" || format === "sarif";
    const outcome = await verify({
      ...options,
      cwd,
      host,
      confirmRemote,
      hasOtherRun: Boolean(session.env[SCRIPT_VARIABLE]),
      repeat: isPublished ? undefined : repeatCommandOf(session, flags),
    });
    if (!outcome) return;
    const { verification, conclusion, basis, report, note } = outcome;
    session.printStatus("");
    const prefaces: Partial<Record<Format, () => string>> = {
      text: () => tabulateAsText(verification, colors),
      github: () => tabulateAsText(verification, colors),
      markdown: () => tabulateAsMarkdown(verification),
    };
    const preface = prefaces[format]?.();
    const lastLines = describeConclusion(conclusion);
    const isPlain = format === "text" || format === "github";
    await printReport(session, report, format, {
      command: "verify",
      note: isPlain ? note : [note, ...lastLines].join(" "),
      preface,
      members: { basis, ...verification, ...conclusion },
      properties: { basis, ...conclusion, requirements: listVerdicts(verification) },
    });
    if (isPlain) session.print(lastLines.join("\n"));
    const code = exitCodeOf(report, { strict });
    const isInconclusive = code === EXIT.clean && conclusion.inconclusive.length > 0;
    session.exitCode = isInconclusive ? EXIT.couldNotRun : code;
  } finally {
    session.printStatus("");
    stopCatching();
  }
}

async function askBeforeSending(session: Session, { origin }: URL): Promise<void> {
  const warning = `${origin} is not loopback, and verify sends real requests, invalid ones among them.`;
  if (!session.canAsk) {
    throw new InputError(`${warning} Nothing was sent. Pass --yes if you may test that server.`);
  }
  const { ask } = await import("./ask.js");
  if (!(await ask({ type: "confirm", message: `${warning} Go on?`, initial: false }))) {
    throw new Interrupted("Cancelled. Nothing was sent.");
  }
}
