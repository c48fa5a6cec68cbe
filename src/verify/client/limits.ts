export const MIB = 2 ** 20;

/** For one run of a client. docs/verify-implementation.md states them. */
export const LIMITS = {
  requests: 2000,
  sentBytes: 2 * MIB,
  printedBytes: 8 * MIB,
  /** The whole run, as a multiple of `--timeout`. By default that is the official suite's 30 s. */
  timeouts: 3,
};

/** Completes "The client …", if it has sent too much. */
export function findPassedLimit(used: { requests: number; bytes: number }): string | undefined {
  if (used.requests > LIMITS.requests) return `sent more than ${LIMITS.requests} requests`;
  return used.bytes > LIMITS.sentBytes ? `sent more than ${LIMITS.sentBytes / MIB} MiB` : undefined;
}
