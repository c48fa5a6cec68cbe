import { Option } from "@commander-js/extra-typings";
import { codeOf, InputError } from "../base/errors.js";
import type { WriteOptions } from "../base/transaction.js";
import { EXIT_BY_SIGNAL } from "./exit-code.js";
import type { Session } from "./session.js";

// Without `--`, as in `npm run release --dry-run`, npm keeps a flag and puts it in the environment.
function keptByNpm({ env }: Session, flag: string): string | undefined {
  return env[`npm_config_${flag.replaceAll("-", "_")}`];
}

export function dryRunOption(
  session: Session,
  help = "List the files that would change, and write nothing",
) {
  const option = new Option("--dry-run", help);
  if (keptByNpm(session, "dry-run") === "true") option.default(true);
  return option;
}

/** Going on without the flag would do something other than what was asked for. */
export function refuseFlagsKeptByNpm(session: Session, ...flags: string[]): void {
  const flag = flags.find((name) => keptByNpm(session, name));
  if (flag) throw new InputError(`npm kept --${flag} for itself. Put -- after the script's name.`);
}

/** The options that every command that writes takes. */
export function writeOptions(session: Session, { dryRun }: { dryRun?: boolean }): WriteOptions {
  const control = { pid: process.pid, isRunning, catchSignals, notify: session.printNotice };
  return { cwd: session.cwd, dryRun, control };
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

export function catchSignals(listener: (signal: NodeJS.Signals) => void): () => void {
  const signals = Object.keys(EXIT_BY_SIGNAL) as NodeJS.Signals[];
  for (const signal of signals) process.on(signal, listener);
  return () => {
    for (const signal of signals) process.off(signal, listener);
  };
}
