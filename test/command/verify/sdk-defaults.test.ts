// What servers do because their SDK or their language does it by default.
import { beforeAll, describe, expect, it } from "vitest";
import { createProject, readText } from "../../support/created.js";
import { putFiles } from "../../support/run.js";
import { ID } from "./rate-hints-server.mjs";
import { answering, MODERN, parseReport, SCHEMA, verifyOverHttp, withRows } from "./support.js";

const STATUS = `${ID}/status`;
const failure = (code) => ({ error: { code, message: "No" } });
const row = (body) => `{ id: own, level: must, text: It MUST., ${body} }`;

let root = "";
beforeAll(async () => {
  root = await createProject();
});

async function verify(rows, intercept, $defs = {}) {
  const schema = JSON.parse(readText(root, SCHEMA));
  Object.assign(schema.$defs, $defs);
  const cwd = withRows(root, rows, { "s.json": JSON.stringify(schema) });
  const flags = ["--checks=c.yaml", "--format=json", "--protocol", MODERN];
  return parseReport(await verifyOverHttp(cwd, { intercept }, ...flags));
}

describe("the error code 0", () => {
  const crashingOn = (crashes) =>
    answering(({ method }, settings) => method === crashes && settings && failure(0));

  it("is a crash of a core request", async () => {
    const report = await verify(row("generic: advertises"), crashingOn("tools/call"));
    expect(report.having("failed")).toEqual(["survives-declaration"]);
  });

  it("does not pass for serving a method, unless it is the extension's own", async () => {
    expect((await verify("", crashingOn(STATUS))).code).toBe(2);
    const BusyError = { type: "object", "x-mcp-error": { code: 0, message: "No" } };
    expect((await verify("", crashingOn(STATUS), { BusyError })).code).toBe(0);
  });
});

describe("a server that reads a number in quotes as the number fails", () => {
  const texts = Object.fromEntries([..."abcdefghij"].map((name) => [name, { type: "string" }]));
  const object = { type: "object", properties: { ...texts, count: { type: "integer" } } };
  const isTaken = (value) =>
    typeof value === "object" &&
    Object.keys(texts).every((name) => name in value === (typeof value[name] === "string")) &&
    (!("count" in value) || /^\d+$/.test(String(value.count)));

  it("however many parameters come before it", async () => {
    const StatusRequest = { properties: { method: { const: STATUS }, params: object } };
    const intercept = answering(
      ({ method, params }) => method === STATUS && !isTaken(params) && failure(-32602),
    );
    const report = await verify("", intercept, { StatusRequest });
    expect(report.having("failed")).toEqual(["refuses-invalid-params"]);
  });

  it("in an entry of a request", async () => {
    const Hint = {
      ...object,
      "x-mcp-meta": { key: "a.b/hint", on: ["tools/call"], in: "request" },
    };
    const intercept = answering(
      ({ params: { _meta } }) => !isTaken(_meta["a.b/hint"] ?? {}) && failure(-32602),
    );
    const report = await verify(row("generic: refuses-invalid-meta"), intercept, { Hint });
    expect(report.having("failed")).toEqual(["own"]);
  });
});

it("does not take the server's name in `_meta` for an entry that was kept", async () => {
  const info = { "io.modelcontextprotocol/serverInfo": { name: "a", version: "1" } };
  const intercept = answering(({ method }, settings) => {
    const _meta = { ...info, ...(settings && { [ID]: { remaining: 1 } }) };
    return method === "tools/call" && { result: { content: [], _meta } };
  });
  const report = await verify(row("generic: keeps-other-meta"), intercept);
  expect(report.resultsOf("own")[0].verdict).toBe("not-testable");
});

it("lists an invalid output schema as not covered", async () => {
  const outputSchema = { type: "object", required: "id" };
  const tools = [{ name: "greet", inputSchema: { type: "object" }, outputSchema }];
  const results = {
    "tools/list": { tools, ttlMs: 0, cacheScope: "private" },
    "tools/call": { content: [], structuredContent: {} },
  };
  const report = await verify(
    "",
    answering(({ method }) => ({ result: results[method] })),
  );
  expect(report.resultsOf("valid-results")[0].gaps).toEqual([
    expect.stringContaining("The `outputSchema` of `greet` was not used, because of `#/required`"),
  ]);
});

describe("optional settings", () => {
  const failingWithThem = (failing, code) =>
    answering(
      ({ method }, settings) => method === failing && settings?.warnBelow === 10 && failure(code),
    );

  it.each([
    [STATUS, -32601, "serves-methods"],
    ["tools/call", -32603, "survives-declaration"],
  ])("are declared, so that %s with %d fails %s", async (method, code, id) => {
    const report = await verify(row("generic: advertises"), failingWithThem(method, code));
    expect(report.having("failed")).toEqual([id]);
    expect(report.resultsOf(id)[0].reason).toContain('With the settings `{"warnBelow":10}`');
  });

  it("are left out where the checks file says what to declare", async () => {
    const cwd = withRows(root, "");
    putFiles(cwd, { "c.yaml": `${readText(cwd, "c.yaml")}clientSettings: {}\n` });
    const intercept = failingWithThem(STATUS, -32601);
    expect((await verifyOverHttp(cwd, { intercept }, "--checks=c.yaml")).code).toBe(0);
  });
});

it("calls a tool that is not listed only for a step that takes any error", async () => {
  const calls = [];
  const intercept = answering(({ method, params }) => {
    if (method === "tools/call") calls.push(params.name);
    return params.name === "unknown" && failure(-32602);
  });
  const flags = [
    "--format=json",
    "--protocol",
    MODERN,
    "--tool=refused=unknown",
    "--tool=asking=other",
  ];
  const { resultsOf } = parseReport(await verifyOverHttp(root, { intercept }, ...flags));
  expect(resultsOf("error-is-free")[0].verdict).toBe("passed");
  expect(resultsOf("interim-is-free")[0].reason).toContain("no tool `other`");
  expect(calls).not.toContain("other");
});

it.each([
  ["that it need not have", answering(({ method }) => method === STATUS && failure(4001)), []],
  [
    "of the extension's",
    (_, response, { method }) => method === STATUS && response.writeHead(400).end(),
    ["serves-methods"],
  ],
])("judges an HTTP error alone for a method %s", async (_, onStatus, failed) => {
  const intercept = (request, response, message) =>
    message.method.endsWith("no-such-method")
      ? response.writeHead(400).end()
      : onStatus(request, response, message);
  expect((await verify("", intercept)).having("failed")).toEqual(failed);
});
