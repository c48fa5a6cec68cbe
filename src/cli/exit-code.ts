import type { Report } from "../report/finding.js";

export const EXIT = { clean: 0, findings: 1, couldNotRun: 2, cancelled: 130 } as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** The user pressed Ctrl-C, Ctrl-D or Esc. */
export class Cancelled extends Error {}

export function exitCodeOf({ findings }: Report, { strict = false } = {}): ExitCode {
  const fails = findings.some(
    ({ severity }) => severity === "error" || (strict && severity === "warning"),
  );
  return fails ? EXIT.findings : EXIT.clean;
}
