import { beforeAll, describe, expect, it } from "vitest";
import { createProject } from "../../support/created.js";
import { tempFolder } from "../../support/run.js";
import { ID } from "./rate-hints-server.mjs";
import { answering, LEGACY, MODERN, parseReport, verifyOverHttp, withRows } from "./support.js";

const STATUS = `${ID}/status`;
const EVENTS = { "content-type": "text/event-stream" };
const FIGURES = { remaining: 1, resetsInMs: 1 };
const CACHE = { ttlMs: 0, cacheScope: "private" };
const event = (message) => `data: ${JSON.stringify({ jsonrpc: "2.0", ...message })}\n\n`;
const row = (body) => `{ id: own, level: must, text: It MUST., ${body} }`;

let root = "";
beforeAll(async () => {
  root = await createProject();
});

async function verify(
  intercept,
  { revision = MODERN, rows = "", cwd = withRows(root, rows) } = {},
) {
  const flags = ["--checks=c.yaml", "--format=json", "--protocol", revision];
  return parseReport(await verifyOverHttp(cwd, { intercept }, ...flags));
}

describe("an interim result", () => {
  const at = "2026-01-01T00:00:00Z";
  const task = {
    resultType: "task",
    taskId: "1",
    status: "working",
    createdAt: at,
    lastUpdatedAt: at,
    ttlMs: 1,
  };
  const input = { resultType: "input_required", inputRequests: { a: { method: "roots/list" } } };
  const TASKS = "{ extensions: { io.modelcontextprotocol/tasks: {} } }";

  it.each([
    ["call: greet", task, "{}", "has not declared `io.modelcontextprotocol/tasks`"],
    ["call: greet", task, TASKS, undefined],
    ["call: greet", input, "{}", "has not declared `roots`"],
    ["call: greet", input, "{ roots: {} }", undefined],
    [`send: ${STATUS}`, task, TASKS, "does not allow for this method"],
    [`send: ${STATUS}`, input, "{ roots: {} }", "does not allow for this method"],
  ])(
    "comes only where it is allowed and asked for: %#",
    async (step, result, capabilities, problem) => {
      const steps = `[{ declare: {}, capabilities: ${capabilities} }, { ${step}, meta: { mark: 1 }, expect: { result: {} } }]`;
      const intercept = answering(({ params }) => params._meta.mark && { result });
      const report = await verify(intercept, { rows: row(`steps: ${steps}`) });
      expect(report.resultsOf("valid-results")[0].reason).toEqual(
        problem && expect.stringContaining(problem),
      );
    },
  );

  it("of the extension's own type does not go to a client without it", async () => {
    const cwd = withRows(root, row("generic: serves-undeclared-clients"), {
      "s.json":
        '{"$defs":{"ReceiptResult":{"properties":{"resultType":{"const":"receipt"}},"required":["resultType"]}}}',
    });
    const receipts = (always) =>
      answering(
        ({ method }, settings) =>
          method === "tools/call" && (always || settings) && { result: { resultType: "receipt" } },
      );
    expect((await verify(receipts(false), { cwd })).having("failed")).toEqual([]);
    expect((await verify(receipts(true), { cwd })).having("failed")).toEqual([
      "valid-results",
      "own",
    ]);
  });
});

it.each([
  [CACHE, "passed"],
  [{}, "failed"],
  [{ ...CACHE, cacheScope: "all" }, "failed"],
])("holds a result that extends `CacheableResult` to it: %j has %s", async (result, verdict) => {
  const cwd = tempFolder({
    "s.ts": `import type { CacheableResult } from "@modelcontextprotocol/core";
      export interface ListRequest { method: "guides/list" }
      export interface ListResult extends CacheableResult { guides?: string[] }`,
  });
  const intercept = answering(({ method }) => method === "guides/list" && { result });
  const flags = ["--schema=s.ts", `--id=${ID}`, "--format=json", "--protocol", MODERN];
  const report = parseReport(await verifyOverHttp(cwd, { intercept }, ...flags));
  expect(report.resultsOf("valid-results")[0].verdict).toBe(verdict);
});

it("takes an acknowledgment as the answer to a subscription", async () => {
  const method = "notifications/subscriptions/acknowledged";
  const intercept = (_, response, message) => {
    if (message.method !== "subscriptions/listen") return false;
    const _meta = { "io.modelcontextprotocol/subscriptionId": message.id };
    response.writeHead(200, EVENTS).write(event({ method, params: { _meta, notifications: {} } }));
    return true;
  };
  const listen = `{ send: subscriptions/listen, params: { notifications: {} }, notified: { method: ${method} } }`;
  const report = await verify(intercept, { rows: row(`steps: [${listen}, { send: ${STATUS} }]`) });
  expect([report.findings, report.resultsOf("own")[0].verdict]).toEqual([[], "passed"]);
});

it.each([
  [MODERN, ["clean-wire"], false],
  [LEGACY, [], true],
])("in %s, a server's request fails %j", async (revision, failed, isAnswered) => {
  let hasAnswer = false;
  const intercept = (_, response, { id, method }) => {
    hasAnswer ||= id === "s";
    if (id === "s") return response.writeHead(202).end();
    if (method !== STATUS) return false;
    const result = { resultType: "complete", ...FIGURES };
    return response
      .writeHead(200, EVENTS)
      .end(event({ id: "s", method: "ping" }) + event({ id, result }));
  };
  const rows = row(`steps: [{ send: tools/list, expect: { result: {} } }]`);
  expect([(await verify(intercept, { revision, rows })).having("failed"), hasAnswer]).toEqual([
    failed,
    isAnswered,
  ]);
});

it("follows an empty cursor, and sends a header whose name has any legal character", async () => {
  const region = { type: "string", "x-mcp-header": "Geo.Region!" };
  const tools = [{ name: "greet", inputSchema: { type: "object", properties: { region } } }];
  const seen = [];
  const listing = answering(
    ({ method, params }) =>
      method === "tools/list" && {
        result: { ...CACHE, ...(params.cursor === "" ? { tools } : { tools: [], nextCursor: "" }) },
      },
  );
  const intercept = (request, ...rest) => {
    seen.push(request.headers["mcp-param-geo.region!"]);
    return listing(request, ...rest);
  };
  await verify(intercept, {
    rows: row("steps: [{ call: greet, arguments: { region: eu }, expect: { result: {} } }]"),
  });
  expect(seen).toContain("eu");
});

describe(`in ${LEGACY} over HTTP, a server`, () => {
  const options = { revision: LEGACY };

  it("may drop the connection of a stream that can be resumed", async () => {
    let pending = "";
    const intercept = ({ headers }, response, { id, method }) => {
      if (headers["last-event-id"] === "7") return response.writeHead(200, EVENTS).end(pending);
      if (method !== STATUS) return false;
      pending = event({ id, result: FIGURES });
      response
        .writeHead(200, EVENTS)
        .write("id: 7\nretry: 1\ndata:\n\n", () => response.socket.end());
      return true;
    };
    const report = await verify(intercept, options);
    expect([report.findings, report.resultsOf("valid-results")[0].verdict]).toEqual([[], "passed"]);
  });

  it.each([
    [1, []],
    [Infinity, ["answers-requests", "serves-methods"]],
  ])("that ends %d sessions fails %j", async (limit, failed) => {
    let count = 0;
    const intercept = (_, response, { method }) =>
      method === STATUS && count++ < limit && response.writeHead(404).end();
    expect((await verify(intercept, options)).having("failed")).toEqual(failed);
  });

  it("may end a session before it is told that it is initialized", async () => {
    let count = 0;
    const intercept = (_, response, { method }) =>
      method === "notifications/initialized" && count++ === 0 && response.writeHead(404).end();
    expect((await verify(intercept, options)).having("failed")).toEqual([]);
  });

  it.each([
    [200, ""],
    [202, "Accepted"],
  ])("must not accept a notification with %d and %j", async (status, body) => {
    const intercept = (_, response, { method }) =>
      method === "notifications/initialized" && response.writeHead(status).end(body);
    expect((await verify(intercept, options)).having("failed")).toEqual(["clean-wire"]);
  });
});
