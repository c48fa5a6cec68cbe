import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { beforeAll, describe, expect, it } from "vitest";
import { createProject } from "../../support/created.js";
import { cli, putFiles } from "../../support/run.js";
import { runClient } from "./client.mjs";
import { verifyClient } from "./support.js";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const [MODERN, LEGACY] = ["2026-07-28", "2025-06-18"];
const ID = "com.example/rate-hints";
const header = `formatVersion: 1\nextension: ${ID}\nprotocols: [${MODERN}]\n`;
const withSteps = (steps) =>
  `${header}requirements:\n  - { id: row, level: must, text: It MUST., clientSteps: ${JSON.stringify(steps)} }`;

let cwd = "";
const schema = "schema/draft/schema.json";
beforeAll(async () => {
  cwd = await createProject("--tool-spec=latest");
});

function verifyWith(client, { yaml, ...options } = {}) {
  putFiles(cwd, { "own.yaml": yaml ?? readFileSync(here("checks.yaml")) });
  return verifyClient(client, { cwd, schema, checks: "own.yaml", ...options });
}

const withFault = (fault) => (url, env, print, signal) => runClient(url, env, print, fault, signal);
const never = (signal) => new Promise((resolve) => signal.addEventListener("abort", resolve));
const post = (url, body, signal) => fetch(url, { method: "POST", body, signal });

it("passes a correct client in every revision, with five runs for each", async () => {
  const { having, runs, started } = await verifyWith(withFault());
  expect([having("failed"), having("not-testable")]).toEqual([[], []]);
  expect(having("passed")).toHaveLength(13);
  expect(runs.map(({ implementation }) => implementation)).toEqual(
    Array(3).fill("plain-client 1.0.0"),
  );
  expect(started).toBe(15);
});

it.each([
  ["old-json-rpc", MODERN, "client-clean-wire"],
  ["json-only", LEGACY, "client-clean-wire"],
  ["no-version", LEGACY, "client-clean-wire"],
  ["no-name", MODERN, "client-clean-wire"],
  ["no-session", LEGACY, "client-clean-wire"],
  ["no-initialized", LEGACY, "client-clean-wire"],
  ["same-id", LEGACY, "client-clean-wire"],
  ["invalid-settings", MODERN, "client-valid-settings"],
  ["invalid-settings", LEGACY, "client-valid-settings"],
  ["misspelt-setting", MODERN, "client-valid-settings"],
  ["own-setting", LEGACY, "client-valid-settings"],
  ["bad-arguments", LEGACY, "client-valid-requests"],
  ["no-envelope", MODERN, "client-valid-requests declares"],
  ["undeclared", MODERN, "declares"],
  ["undeclared", LEGACY, "declares"],
  ["declares-once", MODERN, "declares"],
  ["always-asks", MODERN, "silent"],
  ["uses-undeclared-meta", LEGACY, "ignores-data"],
  ["uses-undeclared-notification", MODERN, "ignores-data"],
  ["throws-on-undeclared-meta", MODERN, "ignores-data"],
  ["unchecked-settings", LEGACY, "settings"],
  ["throws-on-invalid-settings", MODERN, "settings"],
  ["any-revision", MODERN, "revision"],
  ["strict-settings", MODERN, "unknown-fields"],
  ["strict-meta", LEGACY, "unknown-fields"],
  ["strict-notification", MODERN, "unknown-fields"],
  ["strict-result", MODERN, "unknown-fields"],
  ["unchecked-meta", MODERN, "validates"],
  ["unbounded-notification", LEGACY, "validates"],
  ["coerces-meta", MODERN, "validates"],
  ["coerces-result", LEGACY, "validates"],
  ["unchecked-result", MODERN, "validates"],
  ["throws-on-invalid-meta", MODERN, "survives"],
  ["throws-on-invalid-notification", LEGACY, "survives"],
  ["needs-meta", MODERN, "missing-meta"],
  ["quits-without-meta", LEGACY, "missing-meta"],
  ["throws-on-error", MODERN, "old-server"],
])("blames the fault %s in %s on %s alone", async (fault, revision, ids) => {
  // A fault that shows in each message needs no rows, and so only one run.
  const yaml = /^client-\S+$/.test(ids) ? `${header}requirements: []` : undefined;
  const { having } = await verifyWith(withFault(fault), { protocol: [revision], yaml });
  expect(having("failed")).toEqual(ids.split(" "));
});

it("finds in every revision a fault that one invalid setting shows", async () => {
  const { requirements } = await verifyWith(withFault("unbounded-settings"));
  const { results } = requirements.find(({ id }) => id === "settings");
  expect(results.map(({ verdict }) => verdict)).toEqual(["failed", "failed", "failed"]);
});

it("does not pass what a client that prints nothing keeps to itself", async () => {
  const { having } = await verifyWith(withFault("prints-nothing"), { protocol: [MODERN] });
  expect([having("failed"), having("not-testable")]).toEqual([[], ["ignores-data", "validates"]]);
});

it("tests a client that has a routine of its own", async () => {
  const { having } = await verifyWith(withFault("own-routine"), { protocol: [LEGACY] });
  expect([having("failed"), having("not-testable")]).toEqual([[], []]);
});

it("does not take a line that is printed twice for a converted value", async () => {
  const { having } = await verifyWith(withFault("prints-twice"), { protocol: [MODERN] });
  expect([having("failed"), having("not-testable")]).toEqual([[], []]);
});

it.each([
  [[], () => true, "made none of the `requests`"],
  [[{ method: "tools/call", params: { name: "a" } }], () => false, "shows that it uses the ext"],
])("gives no report on a client that only sends %j", async (requests, prints, message) => {
  const client = (url, env, print) => {
    const context = JSON.stringify({ ...JSON.parse(env.MCP_CONFORMANCE_CONTEXT), requests });
    const own = { ...env, MCP_CONFORMANCE_CONTEXT: context };
    return runClient(url, own, (line) => prints() && print(line));
  };
  await expect(verifyWith(client, { protocol: [LEGACY] })).rejects.toThrow(message);
});

it.each([
  ["MCP_CONFORMANCE_PROTOCOL_VERSION", LEGACY, true, `cut short in ${LEGACY}`],
  ["MCP_CONFORMANCE_SCENARIO", "undeclared", false, "left these untested: silent"],
])("does not pass a client that crashes if %s is %s", async (name, value, connects, message) => {
  const client = async (url, env, print) => {
    if (connects || env[name] !== value) await runClient(url, env, print);
    if (env[name] === value) throw new Error("Boom");
  };
  const { inconclusive } = await verifyWith(client, { protocol: [MODERN, LEGACY] });
  expect(inconclusive).toEqual([expect.stringContaining(message)]);
});

it("counts as many MUSTs if a revision is cut short, and none of them as passed", async () => {
  const crashing = async (url, env, print) => {
    await runClient(url, env, print);
    if (env.MCP_CONFORMANCE_PROTOCOL_VERSION === LEGACY) throw new Error("Boom");
  };
  const options = { protocol: [MODERN, LEGACY] };
  const whole = await verifyWith(withFault(), options);
  const { musts, requirements } = await verifyWith(crashing, options);
  const passedInBoth = requirements.filter(
    ({ level, results }) =>
      level === "must" && results.every(({ verdict }) => verdict === "passed"),
  );
  expect(musts.passed).toBe(passedInBoth.length);
  expect(musts.passed).toBeLessThan(whole.musts.passed);
  expect(musts.passed + musts.notTested).toBe(whole.musts.passed + whole.musts.notTested);
});

it("says that it has not tested the errors of an extension without requests", async () => {
  const $defs = { BusyError: { type: "object", "x-mcp-error": { code: 4001, message: "Busy" } } };
  putFiles(cwd, { "errors.json": JSON.stringify({ $defs }) });
  const yaml = `${header}requirements: []`;
  const client = async (url, env, print) => {
    await runClient(url, env, () => {});
    print('{"active":true}');
  };
  const { requirements } = await verifyWith(client, { yaml, schema: "errors.json" });
  expect(requirements.find(({ id }) => id === "client-survives-errors").results).toMatchObject([
    { verdict: "not-testable", reason: expect.stringContaining("a request of the extension's") },
  ]);
});

it("checks a request's `_meta` entry and parameters", async () => {
  const own = JSON.parse(readFileSync(join(cwd, schema), "utf8"));
  own.$defs.Trace = { type: "string", "x-mcp-meta": { on: ["tools/call"], in: "request" } };
  own.$defs.StatusRequest.properties.params.properties = { depth: { type: "integer" } };
  putFiles(cwd, { "own.json": JSON.stringify(own) });
  const requests = [
    { method: "tools/call", params: { name: "greet", _meta: { [ID]: 1 } } },
    { method: `${ID}/status`, params: { depth: "deep" } },
  ];
  const contextOf = (env) => ({
    MCP_CONFORMANCE_CONTEXT: JSON.stringify({
      ...JSON.parse(env.MCP_CONFORMANCE_CONTEXT),
      requests,
    }),
  });
  const { having } = await verifyWith(
    (url, env, print) => runClient(url, { ...env, ...contextOf(env) }, print),
    {
      protocol: [LEGACY],
      schema: "own.json",
    },
  );
  expect(having("failed")).toEqual(["client-valid-requests", "client-valid-meta", "silent"]);
});

it("sends the extension's own errors, and declares optional settings", async () => {
  const own = JSON.parse(readFileSync(join(cwd, schema), "utf8"));
  own.$defs.Busy = { type: "object", "x-mcp-error": { code: 4290, message: "Too busy" } };
  own.$defs.ServerSettings.properties.burst = { type: "integer", examples: [7] };
  putFiles(cwd, { "own.json": JSON.stringify(own) });
  const options = { schema: "own.json", yaml: `${header}requirements: []` };
  expect((await verifyWith(withFault(), options)).having("passed")).toContain(
    "client-survives-errors",
  );
  const { requirements } = await verifyWith(withFault("throws-on-error"), options);
  const [result] = requirements.find(({ id }) => id === "client-survives-errors").results;
  expect(result.verdict).toBe("failed");
  expect(JSON.stringify(result.exchange)).toMatch(/burst\W+7.*4290.*Too busy/);
});

it("breaks a result that is a union", async () => {
  const own = JSON.parse(readFileSync(join(cwd, schema), "utf8"));
  own.$defs.StatusResult = { anyOf: [own.$defs.StatusResult, { required: ["unlimited"] }] };
  putFiles(cwd, { "own.json": JSON.stringify(own) });
  const options = { protocol: [LEGACY], schema: "own.json" };
  const { having } = await verifyWith(withFault("unchecked-result"), options);
  expect(having("failed")).toEqual(["validates"]);
});

describe("steps", () => {
  const call = { receive: "tools/call" };
  const empty = { ...call, reply: { result: { _meta: { [ID]: { remaining: 0 } } } } };
  const waits = [{ declare: { limit: 1, windowMs: 300 } }, empty, { ...call, notBeforeMs: 290 }];
  const silent = [{ declare: false }, { never: `${ID}/status` }];
  const refusal = { receive: `${ID}/status`, reply: { error: { code: -32603, message: "No" } } };
  const named = (name) => [{ ...call, params: { name: "a" }, expect: { params: { name } } }];
  it.each([
    [waits, undefined, "passed"],
    [waits, "never-waits", "failed"],
    [silent, undefined, "passed"],
    [silent, "always-asks", "failed"],
    [[{ never: "prompts/list" }], "own-routine", "not-testable"],
    [[refusal, { finishes: true }], undefined, "passed"],
    [[refusal, call, { finishes: true }], "throws-on-error", "failed"],
    [named({ $type: "string" }), undefined, "passed"],
    [named("b"), undefined, "failed"],
    [waits, "own-routine", "not-testable"],
  ])("%j with the fault %s: %s", async (steps, fault, verdict) => {
    const { having } = await verifyWith(withFault(fault), { yaml: withSteps(steps) });
    expect(having(verdict)).toContain("row");
  });

  it.each([
    [[call], "could not fail"],
    [[call, { declare: false }, { finishes: true }], "first step"],
    [[{ never: "a/b", reply: { result: {} } }], "`reply` does not go with `never`"],
    [[{ ...call, notBeforeMs: 1 }], "needs a `receive` step before it"],
    [[{ ...call, expect: { params: { $typo: 1 } } }], "`$typo` is not an operator"],
  ])("refuses %j", async (steps, message) => {
    await expect(verifyWith(withFault(), { yaml: withSteps(steps) })).rejects.toThrow(message);
  });
});

describe("a client that cannot be tested", () => {
  const flood = async (url, _env, _print, signal) => {
    while (true) await post(url, " ".repeat(2 ** 19), signal);
  };
  it.each([
    [async () => {}, "60", /exited with code 0, and sent no message/],
    [() => Promise.reject(new Error("Boom")), "60", /exited with code 1.*last output:\nBoom/s],
    [(_url, _env, _print, signal) => never(signal), "0.01", /ran for more than 0.03 s/],
    [async (_url, _env, print) => print("x".repeat(2 ** 23)), "60", /printed more than 8 MiB/],
    [
      (url, _env, _print, signal) => post(url, "x".repeat(2 ** 22), signal),
      "60",
      /more than 2 MiB/,
    ],
    [
      (url, env, print) =>
        runClient(url, { ...env, MCP_CONFORMANCE_PROTOCOL_VERSION: LEGACY }, print),
      "60",
      /spoke only another revision/,
    ],
  ])("gets no report: %#", async (client, timeout, message) => {
    await expect(verifyWith(client, { timeout, protocol: [MODERN] })).rejects.toThrow(message);
  });

  it("is stopped when it floods", async () => {
    const { runs, having } = await verifyWith(flood, { protocol: [MODERN] });
    expect(runs[0].obstacle).toContain("sent more than 2 MiB");
    expect([having("passed"), having("failed")]).toEqual([[], ["client-clean-wire"]]);
  });

  it("is stopped when it falls silent", async () => {
    const client = (url, _env, _print, signal) => post(url, "", signal).then(() => never(signal));
    const options = { protocol: [MODERN], timeout: "0.4", yaml: `${header}requirements: []` };
    const { runs } = await verifyWith(client, options);
    expect(runs[0].obstacle).toContain("sent nothing for 0.4 s");
  });

  it("is stopped by Ctrl-C", async () => {
    const interruption = new AbortController();
    const client = (_url, _env, _print, signal) => {
      interruption.abort(new Error("Cancelled."));
      return never(signal);
    };
    await expect(verifyWith(client, { signal: interruption.signal })).rejects.toThrow("Cancelled.");
  });
});

it("starts a real program, and reports its fault", async () => {
  const args = ["verify", "--schema", schema, "--id", ID, "--protocol", LEGACY, "--client", "--"];
  const env = { FAULT: "no-version" };
  const { code, stdout } = await cli([...args, process.execPath, here("client.mjs")], { cwd, env });
  expect(stdout).toContain("lacks the `mcp-protocol-version` header");
  expect(code).toBe(1);
  expect((await cli(args, { cwd })).stderr).toContain("--client takes a command");
});

it("plays a server of an unknown revision as one of the newest", async () => {
  const protocol = ["2099-01-01"];
  const correct = await verifyWith(withFault(), { protocol });
  expect(correct.runs).toMatchObject([{ revision: "2099-01-01", obstacle: undefined }]);
  expect(correct.having("failed")).toEqual([]);
  const faulty = await verifyWith(withFault("no-name"), { protocol });
  expect(faulty.having("failed")).toEqual(["client-clean-wire"]);
});
