import { readText } from "../../support/created.js";
import { cli, tempFolder } from "../../support/run.js";
import { ID, serveHttp } from "./rate-hints-server.mjs";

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

/** An `intercept` for the newest revision. `answer(message, settings)` may give a `result` or an `error`. */
export const answering = (answer) => (_request, response, message) => {
  const capabilities = message.params._meta["io.modelcontextprotocol/clientCapabilities"];
  const { result, error } = answer(message, capabilities.extensions?.[ID]) || {};
  if (!result && !error) return false;
  const body = error ? { error } : { result: { resultType: "complete", ...result } };
  response.setHeader("content-type", "application/json");
  return response.end(JSON.stringify({ jsonrpc: "2.0", id: message.id, ...body }));
};

/** A folder with the project's schema as s.json, and these rows in c.yaml. */
export function withRows(root, rows, files = {}) {
  const header = `formatVersion: 1\nextension: ${ID}\nprotocols: [${MODERN}]\nschema: s.json`;
  const checks = `${header}\ntools: { harmless: { name: greet } }\nrequirements: [${rows}]\n`;
  return tempFolder({ "s.json": readText(root, SCHEMA), "c.yaml": checks, ...files });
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
