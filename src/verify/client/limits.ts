export const MIB = 2 ** 20;

/** For one run of a client. docs/verify-implementation.md states them. */
export const LIMITS = {
  requests: 2000,
  connections: 100,
  sentBytes: 2 * MIB,
  printedBytes: 8 * MIB,
  /** The whole run, as a multiple of `--timeout`. By default that is the official suite's 30 s. */
  timeouts: 3,
};
