import type { Readable, Writable } from "node:stream";

/** A program under test. */
export interface Program {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Settles when it has ended, or could not start. `description` is such as "exited with code 1". */
  ended: Promise<{ code: number | null; description: string }>;
  /** Ends it and its children. */
  stop(): Promise<void>;
}

/** What `verify` needs from the process and the terminal. */
export interface VerifyHost {
  launch(command: readonly string[], env?: Record<string, string>): Program;
  /** Says that a run starts, or with `detail` what it tests just now. */
  progress(run: string, detail?: string): void;
  /** Aborted by Ctrl-C, with the error to throw as its reason. */
  signal: AbortSignal;
}
