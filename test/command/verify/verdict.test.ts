import { beforeAll, describe, expect, it } from "vitest";
import { createProject } from "../../support/created.js";
import { putFiles, tempFolder } from "../../support/run.js";
import { ID } from "./rate-hints-server.mjs";
import { answering, LEGACY, MODERN, parseReport, verifyOverHttp, withRows } from "./support.js";

let root = "";
beforeAll(async () => {
  root = await createProject();
});

const verify = async (cwd, intercept, ...flags) =>
  parseReport(
    await verifyOverHttp(cwd, { intercept }, "--format=json", "--protocol", MODERN, ...flags),
  );
const failure = (code) => ({ error: { code, message: "No" } });
const CALLS =
  "{ id: calls, level: must, text: It MUST., steps: [{ call: greet }, { call: greet, expect: { result: {} } }] }";

it("ends with the number of MUSTs that passed, failed and were not tested", async () => {
  const flags = [root, { fault: "leaks _meta" }, "--protocol", MODERN];
  const { requirements, musts } = parseReport(await verifyOverHttp(...flags, "--format=json"));
  const verdicts = requirements.flatMap(({ level, results }) =>
    level === "must" ? results[0].verdict : [],
  );
  const passed = verdicts.filter((verdict) => verdict === "passed").length;
  const notTested = verdicts.length - passed - 1;
  expect(musts).toEqual({ passed, failed: 1, notTested });
  const { stdout } = await verifyOverHttp(...flags);
  expect(stdout.trimEnd().split("\n").at(-1)).toBe(
    `MUSTs: ${passed} passed, 1 failed, ${notTested} not tested.`,
  );
});

describe("a verification is inconclusive if the server", () => {
  it("sends 429", async () => {
    const report = await verify(
      root,
      (_, response, { method }) => method !== "server/discover" && response.writeHead(429).end(),
    );
    expect([report.code, report.inconclusive]).toEqual([
      2,
      [`The test was cut short in ${MODERN} over HTTP.`],
    ]);
  });

  it("has never heard of the extension", async () => {
    const cwd = tempFolder({ "s.json": '{"$defs":{"ClientSettings":{"type":"object"}}}' });
    const report = await verify(cwd, undefined, "--schema=s.json", "--id=com.example/other");
    expect([report.code, report.inconclusive]).toEqual([
      2,
      ["The server was not seen to use the extension."],
    ]);
  });

  it("gives an error where a MUST needs a result, unless that is expected", async () => {
    const cwd = withRows(root, CALLS);
    const intercept = answering(({ method }) => method === "tools/call" && failure(4290));
    const report = await verify(cwd, intercept, "--checks=c.yaml");
    expect([report.code, report.inconclusive]).toEqual([2, [expect.stringContaining(": calls.")]]);
    putFiles(cwd, { "known.yaml": "server: [calls]" });
    expect(
      (await verify(cwd, intercept, "--checks=c.yaml", "--expected-failures=known.yaml")).code,
    ).toBe(0);
  });

  it("refuses all of the extension's requests, though one names nothing that it could lack", async () => {
    const intercept = answering(
      ({ method }, settings) => method === `${ID}/status` && settings && failure(-32602),
    );
    const report = await verify(withRows(root, ""), intercept, "--checks=c.yaml");
    expect([report.code, report.inconclusive]).toEqual([
      2,
      [expect.stringContaining(": serves-methods.")],
    ]);
  });

  it.each([
    ["the same error as for invalid ones", () => "No", 2],
    [
      "but not if it tells them from invalid ones",
      (id) => (typeof id === "string" ? "Gone" : "No"),
      0,
    ],
  ])("gives an example's parameters %s", async (_, messageFor, code) => {
    const params = { type: "object", properties: { id: { type: "string" } }, required: ["id"] };
    const properties = { method: { const: `${ID}/get` }, params };
    const $defs = { GetRequest: { type: "object", properties }, GetResult: { type: "object" } };
    const cwd = tempFolder({ "s.json": JSON.stringify({ $defs }) });
    const intercept = answering(
      ({ method, params }) =>
        method === `${ID}/get` && { error: { code: -32602, message: messageFor(params?.id) } },
    );
    const report = await verify(cwd, intercept, "--schema=s.json", `--id=${ID}`);
    expect([report.code, report.inconclusive]).toEqual([
      code,
      code === 2 ? [expect.stringContaining(": serves-methods.")] : [],
    ]);
  });

  it.each([
    ["only with the extension", (settings) => settings && {}, 2],
    ["but not if that happens without it too", () => ({}), 0],
    [
      "but not if the result has its entry",
      (settings) => settings && { _meta: { [ID]: { remaining: 0, resetsInMs: 1 } } },
      0,
    ],
  ])("has a tool that fails with `isError`: %s", async (_, membersFor, code) => {
    const intercept = answering(({ method }, settings) => {
      const members = method === "tools/call" && membersFor(settings);
      return members && { result: { content: [], isError: true, ...members } };
    });
    const report = await verify(withRows(root, ""), intercept, "--checks=c.yaml");
    expect([report.code, report.inconclusive]).toEqual([
      code,
      code ? [expect.stringContaining(": survives-declaration.")] : [],
    ]);
  });
});

it.each([
  ["429", (response) => response.writeHead(429).end(), 2],
  [
    "an error",
    (response, id) =>
      response
        .setHeader("content-type", "application/json")
        .end(JSON.stringify({ jsonrpc: "2.0", id, ...failure(4290) })),
    0,
  ],
])(
  "a MUST that passes in one revision and meets %s in another has not passed",
  async (_, answer, code) => {
    const cwd = withRows(root, CALLS, { "known.yaml": "server: [calls]" });
    const intercept = ({ headers }, response, { id, method }) =>
      headers["mcp-protocol-version"] === LEGACY && method === "tools/call" && answer(response, id);
    const flags = ["--checks=c.yaml", "--only=calls", "--expected-failures=known.yaml"];
    const report = await verify(cwd, intercept, "--protocol", LEGACY, ...flags);
    expect(report.resultsOf("calls").map(({ verdict }) => verdict)).toEqual([
      "passed",
      "not-testable",
    ]);
    expect([report.code, report.musts.passed]).toEqual([code, 0]);
    expect(report.findings.map(({ rule }) => rule)).not.toContain("unexpected-pass");
  },
);

it("fails an internal error only where the same call is served without the extension", async () => {
  const crashing = (always) =>
    answering(
      ({ method }, settings) => method === "tools/call" && (always || settings) && failure(-32603),
    );
  const flags = ["--checks=c.yaml", "--tool=greet"];
  const cwd = withRows(
    root,
    "{ id: silent, level: must, text: It MUST., generic: silent-to-undeclared }",
  );
  const report = await verify(cwd, crashing(false), ...flags);
  expect([report.code, report.having("failed")]).toEqual([1, ["survives-declaration"]]);
  const broken = await verify(cwd, crashing(true), ...flags);
  expect([broken.code, broken.having("failed")]).toEqual([2, []]);
});

it("does not compare the answers of a method that has state", async () => {
  const cwd = withRows(
    root,
    "{ id: lenient, level: must, text: It MUST., generic: [ignores-unknown-fields, ignores-unknown-settings] }",
  );
  let count = 0;
  const intercept = answering(
    ({ method }, settings) => method === `${ID}/status` && settings && count++ > 0 && failure(4001),
  );
  const report = await verify(cwd, intercept, "--checks=c.yaml");
  expect([report.code, report.having("failed")]).toEqual([0, []]);
  expect(report.resultsOf("lenient")[0].gaps).toContainEqual(
    expect.stringContaining("cannot be compared"),
  );
});

it("does not blame the server for its own limit on all that it reads", async () => {
  const content = [{ type: "text", text: "x".repeat(7 << 20) }];
  const intercept = answering(({ params }) => params?.name === "erase" && { result: { content } });
  const polling =
    "{ call: erase, until: { result: { isError: true } }, everyMs: 0, expect: { result: {} } }";
  const row = (step) =>
    `{ id: large, level: must, text: It MUST., generic: valid-settings, steps: [${step}] }`;
  const last = withRows(root, row(`{ ifPossible: many calls, last: true, steps: [${polling}] }`));
  const report = await verify(last, intercept, "--checks=c.yaml");
  expect([report.code, report.resultsOf("large")[0].gaps]).toEqual([
    0,
    [expect.stringContaining("at most 32 MiB")],
  ]);
  const early = await verify(withRows(root, row(polling)), intercept, "--checks=c.yaml");
  expect([early.code, early.having("failed")]).toEqual([2, []]);
});

describe("a server that declares the extension only in the newest revision", () => {
  const flags = ["--format=json", "--protocol", `${MODERN},${LEGACY}`];

  it("has not failed in an older one, which is said once", async () => {
    const intercept = (_request, _response, { method, params }) => {
      if (method === "initialize") params.capabilities = {};
    };
    const report = parseReport(
      await verifyOverHttp(root, { fault: "hides in initialize", intercept }, ...flags),
    );
    expect([report.code, report.findings]).toMatchObject([0, [{ rule: "revision-not-tested" }]]);
  });

  it("has not failed if only the older one is tested, which proves nothing", async () => {
    const intercept = (_request, _response, message) => {
      if (message.method === "initialize") message.params.capabilities = {};
    };
    const server = { fault: "hides in initialize", intercept };
    const report = parseReport(
      await verifyOverHttp(root, server, "--format=json", "--protocol", LEGACY),
    );
    expect([report.code, report.findings]).toMatchObject([2, [{ rule: "revision-not-tested" }]]);
  });

  it("fails if it sends the extension's data there all the same", async () => {
    const report = parseReport(
      await verifyOverHttp(root, { fault: "hides in initialize" }, ...flags),
    );
    expect(report.having("failed")).toEqual(["declare-in-initialize"]);
    expect(report.resultsOf("declare-in-initialize")[0].reason).toContain(
      "Yet the server uses the extension for `tools/call`.",
    );
  });
});

it.each([
  [["method"], 0],
  [["method", "params"], 1],
])(
  "takes empty parameters as invalid only if the request needs some: %j",
  async (required, code) => {
    const params = { type: "object", properties: { id: { type: "string" } }, required: ["id"] };
    const properties = { method: { const: `${ID}/get` }, params };
    const $defs = {
      GetRequest: { type: "object", properties, required },
      GetResult: { type: "object" },
    };
    const cwd = tempFolder({ "s.json": JSON.stringify({ $defs }) });
    const intercept = answering(({ method, params: { id = "" } = {} }) => {
      const answer =
        typeof id === "string" ? { result: { resultType: "complete" } } : failure(-32602);
      return method === `${ID}/get` && answer;
    });
    expect((await verify(cwd, intercept, "--schema=s.json", `--id=${ID}`)).code).toBe(code);
  },
);
