import { expect, it } from "vitest";
import { tempFolder } from "../../support/run.js";
import { MODERN, parseReport, verifyOverHttp } from "./support.js";

const ID = "com.example/rate-hints";

/** An extension unlike `basic`: a method with parameters, a request entry, an error, and a token. */
const SCHEMA = JSON.stringify({
  $defs: {
    JobRequest: {
      properties: {
        method: { const: "jobs/get" },
        params: { properties: { id: { type: "string", examples: ["j1"] } }, required: ["id"] },
      },
    },
    JobResult: { properties: { state: { enum: ["busy", "done"] } }, required: ["state"] },
    PurgeRequest: { properties: { method: { const: "jobs/purge" } } },
    Priority: { type: "integer", "x-mcp-meta": { on: ["tools/list"], in: "request" } },
    Stamp: { type: "integer", "x-mcp-meta": { on: ["notifications/message"], in: "notification" } },
    Gone: { required: ["since"], "x-mcp-error": { code: 4100, message: "Gone" } },
  },
});

const row = (id, body) => `  - { id: ${id}, level: must, text: It MUST., ${body} }`;
const CHECKS = [
  "formatVersion: 1",
  "extension: com.example/rate-hints",
  `protocols: [${MODERN}]`,
  "schema: s.json",
  "methods: { jobs/purge: { skip: It deletes jobs. } }",
  "requirements:",
  row(
    "ends",
    "steps: [{ send: jobs/get, params: { id: slow }, until: { result: { state: done } }, everyMs: 0, atMost: 5, expect: { result: { $valid: JobResult } } }]",
  ),
  row(
    "gone",
    "generic: valid-errors, about: Gone, steps: [{ send: jobs/get, params: { id: old }, expect: { error: { code: 4100 } } }]",
  ),
  row("optional", "generic: accepts-missing-meta"),
  row("validated", "generic: refuses-invalid-meta"),
  row(
    "token",
    "transports: [http], steps: [{ send: tools/list, headers: { Authorization: null }, expect: { status: 401, headers: { www-authenticate: { $contains: Bearer } } } }]",
  ),
  row("metadata", "generic: serves-resource-metadata"),
  row("mandatory", "generic: refuses-undeclared-tool-calls"),
  row("revision", "generic: unknown-revision-as-absent"),
  row("untraced", "line: 1"),
].join("\n");

async function verify(isCorrect) {
  const methods = [];
  let polls = 0;
  const intercept = ({ headers, url }, response, { id, method, params }) => {
    methods.push(method);
    const json = (body) =>
      response.setHeader("content-type", "application/json").end(JSON.stringify(body));
    const fail = (code, data) => json({ jsonrpc: "2.0", id, error: { code, message: "No", data } });
    if (url === "/metadata") return json(isCorrect ? { resource: "r" } : {});
    if (!headers.authorization) {
      const challenge = `Bearer resource_metadata="http://${headers.host}/metadata"`;
      return response.writeHead(isCorrect ? 401 : 403, { "www-authenticate": challenge }).end();
    }
    const priority = params._meta[ID];
    if (isCorrect && priority !== undefined && !Number.isInteger(priority)) return fail(-32602);
    if (method !== "jobs/get") return false;
    const settings = params._meta["io.modelcontextprotocol/clientCapabilities"].extensions?.[ID];
    if (!settings || (isCorrect && settings.revision)) {
      response.statusCode = 400;
      return fail(-32021, { requiredCapabilities: { extensions: { [ID]: {} } } });
    }
    if (isCorrect && typeof params.id !== "string") return fail(-32602);
    if (params.id === "old") return fail(4100, isCorrect ? { since: 1 } : {});
    const state = params.id === "slow" && isCorrect && ++polls > 2 ? "done" : "busy";
    const log = { level: "info", data: "", _meta: { [ID]: isCorrect ? 1 : "one" } };
    const events = [
      { method: "notifications/message", params: log },
      { id, result: { resultType: "complete", state } },
    ].map((message) => `data: ${JSON.stringify({ jsonrpc: "2.0", ...message })}\n\n`);
    return response.writeHead(200, { "content-type": "text/event-stream" }).end(events.join(""));
  };
  const cwd = tempFolder({ "c.yaml": CHECKS, "s.json": SCHEMA });
  const flags = ["--checks=c.yaml", "--format=json", "--header=Authorization: Bearer token"];
  return { methods, ...parseReport(await verifyOverHttp(cwd, { intercept }, ...flags)) };
}

it("passes a correct server, and sends no method that is skipped", async () => {
  const report = await verify(true);
  expect(report.findings).toEqual([]);
  expect(report.having("not-testable")).toEqual(["mandatory", "untraced"]);
  expect(report.methods).not.toContain("jobs/purge");
  expect(report.methods).not.toContain("notifications/message");
  expect(report.resultsOf("serves-methods")[0].gaps).toEqual([
    "`jobs/purge` was not sent. It deletes jobs.",
  ]);
});

it("fails each requirement that a server breaks", async () => {
  expect((await verify(false)).having("failed")).toEqual([
    "refuses-invalid-params",
    "valid-meta",
    "ends",
    "gone",
    "validated",
    "token",
    "metadata",
    "revision",
  ]);
});
