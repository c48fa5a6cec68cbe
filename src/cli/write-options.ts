import { codeOf } from "../base/errors.js";
import type { WriteOptions } from "../base/transaction.js";
import { EXIT_BY_SIGNAL } from "./exit-code.js";
import type { Session } from "./session.js";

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
