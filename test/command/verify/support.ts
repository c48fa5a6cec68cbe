import { cli } from "../../support/run.js";
import { serveHttp } from "./rate-hints-server.mjs";

export const CHECKS = "specification/draft/rate-hints.checks.yaml";
export const SCHEMA = "schema/draft/schema.json";
export const MODERN = "2026-07-28";
export const LEGACY = "2025-11-25";

/** Runs `verify` against the hand-made server, in this process. */
export async function verifyOverHttp(cwd, serverOptions, ...flags) {
  const server = await serveHttp(serverOptions);
  try {
    return { ...(await cli(["verify", "--url", server.url, ...flags], { cwd })), server };
  } finally {
    server.close();
  }
}

/** The JSON report, with the ids of the requirements that have each verdict in some run. */
export function parseReport({ stdout, stderr, code }) {
  if (!stdout) throw new Error(stderr);
  const report = JSON.parse(stdout);
  const having = (verdict) =>
    report.requirements
      .filter(({ results }) => results.some((result) => result.verdict === verdict))
      .map(({ id }) => id);
  const resultsOf = (id) => report.requirements.find((own) => own.id === id)?.results;
  return { ...report, code, having, resultsOf };
}
