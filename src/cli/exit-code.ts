import type { Report } from "../report/finding.js";

export const EXIT = { clean: 0, findings: 1, couldNotRun: 2, cancelled: 130 } as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** The signals that ask a program to stop. As in a shell, the code is 128 plus the signal's number. */
export const EXIT_BY_SIGNAL: Partial<Record<NodeJS.Signals, number>> = {
  SIGHUP: 129,
  SIGINT: EXIT.cancelled,
  SIGTERM: 143,
};

export function exitCodeOf({ findings }: Report, { strict = false } = {}): ExitCode {
  const fails = findings.some(
    ({ severity }) => severity === "error" || (strict && severity === "warning"),
  );
  return fails ? EXIT.findings : EXIT.clean;
}
