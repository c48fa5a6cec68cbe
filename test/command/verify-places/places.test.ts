import { fileURLToPath } from "node:url";
import { describe, expect, it, onTestFinished } from "vitest";
import { parse } from "yaml";
import { createUnpublished, readText } from "../../support/created.js";
import { cli, tempFolder } from "../../support/run.js";
import { LEGACY, MODERN, parseReport } from "../verify/support.js";
import { verifyClient } from "../verify-client/support.js";
import { ID, runPricesClient, servePrices } from "./prices.mjs";

const schema = fileURLToPath(new URL("schema.json", import.meta.url));

/** A folder with a checks file that has these rows, by their ids. */
function withChecks(rows, header = {}) {
  const requirements = Object.entries<object>(rows).map(([id, row]) => ({
    id,
    level: "must",
    text: "It MUST.",
    ...row,
  }));
  const file = { formatVersion: 1, extension: ID, protocols: [MODERN], ...header, requirements };
  return tempFolder({ "checks.yaml": JSON.stringify(file) });
}

async function verifyServer(fault?: string, { cwd, flags = ["--tool=second"] } = {}) {
  const server = await servePrices(fault);
  const source = cwd ? "--checks=checks.yaml" : `--id=${ID}`;
  const args = ["verify", "--url", server.url, "--schema", schema, source, "--format=json"];
  try {
    const report = parseReport(await cli([...args, ...flags], { cwd: cwd ?? tempFolder() }));
    return { ...report, requests: server.requests };
  } finally {
    server.close();
  }
}

const gapsIn = ({ requirements }) =>
  requirements.flatMap(({ results }) => results.flatMap(({ gaps = [] }) => gaps));

describe.concurrent("a server, with a schema alone", () => {
  it("passes in every revision if it is correct", async () => {
    const report = await verifyServer();
    expect(report.findings).toEqual([]);
    expect([report.having("not-testable"), gapsIn(report)]).toEqual([[], []]);
    expect(report.having("passed")).toEqual(
      expect.arrayContaining([
        ...["valid-meta", "valid-member", "sends-required", "enforces-required"],
        ...["silent-to-undeclared", "accepts-missing-member", "refuses-invalid-member"],
      ]),
    );
    const undeclared = report.requests.filter(({ isActive }) => !isActive);
    expect(undeclared.length).toBeGreaterThan(0);
    expect(JSON.stringify(undeclared)).not.toMatch(/tenant|budget/);
  });

  it.each([
    ["spoils Tier Tool", "valid-meta", "the Tool `second`"],
    ["spoils Tier Resource", "valid-meta", "the Resource `second`"],
    ["spoils Tier ResourceTemplate", "valid-meta", "the ResourceTemplate `second`"],
    ["spoils Tier Prompt", "valid-meta", "the Prompt `second`"],
    ["spoils Origin tools/call", "valid-meta", "ContentBlock 2"],
    ["spoils Origin prompts/get", "valid-meta", "`prompts/get`"],
    ["spoils Origin ResourceContents", "valid-meta", "`shop://second`"],
    ["spoils Cost Tool", "valid-member", "is no valid `Cost`"],
    ["spoils Charged", "valid-member", "is no valid `Charged`"],
    ["omits Cost Tool", "sends-required", "lacks the member `cost`"],
    ["omits Origin prompts/get", "sends-required", "`com.example/origin`"],
    ["omits Origin ResourceContents", "sends-required", "`com.example/origin`"],
    ["leaks Tier ResourceTemplate", "silent-to-undeclared", "the ResourceTemplate `second`"],
    ["leaks Origin ResourceContents", "silent-to-undeclared", "`shop://second`"],
    ["leaks Cost Tool", "silent-to-undeclared", "the member `cost`"],
    ["leaks Charged", "silent-to-undeclared", "the member `charged`"],
    ["takes-missing Tenant", "enforces-required", "Without a `Tenant`"],
    ["takes-missing Budget", "enforces-required", "Without a `Budget`"],
    ["takes-invalid Tenant", "enforces-required", "With an invalid `Tenant`"],
    ["takes-invalid Budget", "enforces-required", "With an invalid `Budget`"],
    ["miscodes Budget", "enforces-required", "`-32603`"],
    ["takes-invalid Note", "refuses-invalid-member", "With an invalid `Note`"],
    ["demands Note", "accepts-missing-member", "Without a `Note`"],
  ])("that %s fails %s alone", async (fault, id, words) => {
    const flags = ["--tool=second", `--protocol=${MODERN},${LEGACY}`];
    const report = await verifyServer(fault, { flags });
    expect(report.having("failed")).toEqual([id]);
    const failure = { verdict: "failed", reason: expect.stringContaining(words) };
    expect(report.resultsOf(id)).toMatchObject([failure, failure]);
  });

  it("gets no call of a tool that nobody named, and no pass for what needs one", async () => {
    const report = await verifyServer("spoils Charged", { flags: [] });
    expect(report.requests.map(({ method }) => method)).not.toContain("tools/call");
    expect(report.resultsOf("refuses-invalid-member")[0].verdict).toBe("not-testable");
    expect(report.resultsOf("valid-member")[0].gaps.join()).toContain("--tool NAME");
  });

  it("has a tool called in the role of a value's definition", async () => {
    const report = await verifyServer("spoils Charged", { flags: ["--tool=Charged=first"] });
    expect(report.having("failed")).toEqual(["valid-member"]);
  });

  it("is told of a listed resource that it did not give", async () => {
    const report = await verifyServer("cannot-read shop://second");
    expect(report.resultsOf("sends-required")[0].gaps).toEqual([
      "One `resources/read` got error `-32603`, so what it has was not seen.",
    ]);
  });

  it.each(["first", "second"])("is not blamed if its %s resource is very large", async (name) => {
    const report = await verifyServer(`has-large shop://${name}`);
    expect(report.findings).toEqual([]);
    expect(report.having("not-testable")).toEqual([]);
    expect(report.resultsOf("sends-required")[0].gaps).toEqual([
      "`resources/read` was not tested for resources of more than 500 kB.",
    ]);
  });

  it("is told where a list that never ends was left", async () => {
    const report = await verifyServer("never-ends resources/templates/list");
    expect(report.resultsOf("valid-meta")[0].gaps).toEqual([
      "Only the first 50 pages of `resources/templates/list` were read.",
    ]);
  });
});

describe.concurrent("a server, with rows", () => {
  const tools = { harmless: { name: "second" } };
  const verifyRows = (rows, fault?: string, header = {}) =>
    verifyServer(fault, { cwd: withChecks(rows, { tools, ...header }), flags: [] });

  it("passes nothing for a value that it never sends", async () => {
    const rows = {
      valid: { generic: "valid-meta", about: "Tier" },
      silent: { generic: "silent-to-undeclared", about: "Tier" },
    };
    expect((await verifyRows(rows)).having("passed")).toEqual(
      expect.arrayContaining(["valid", "silent"]),
    );
    const report = await verifyRows(rows, "never-sends Tier");
    expect(report.having("not-testable")).toEqual(["valid", "silent"]);
  });

  it("does not pass for refusing a request that it refuses with a valid value too", async () => {
    const rows = { refuses: { generic: "enforces-required", about: "Budget" } };
    const report = await verifyRows(rows, "always-refuses Budget");
    expect(report.resultsOf("refuses")).toMatchObject([
      { verdict: "not-testable", isBlocked: true },
    ]);
  });

  it("is not asked for a resource where the checks skip that", async () => {
    const methods = { "resources/read": { skip: "It is billed." } };
    const report = await verifyRows({}, undefined, { methods });
    expect(report.requests.map(({ method }) => method)).not.toContain("resources/read");
    expect(report.resultsOf("sends-required")[0].gaps.join()).toContain("It is billed.");
  });

  it("is asked for a resource that it does not list, if the checks name it", async () => {
    const methods = { "resources/read": { params: { uri: "shop://unlisted" } } };
    const { requests } = await verifyRows({}, undefined, { methods });
    expect(requests.flatMap(({ params }) => params.uri ?? [])).toEqual(
      expect.arrayContaining(["shop://unlisted", "shop://first", "shop://second"]),
    );
  });

  it("must keep the other `_meta` entries of an object", async () => {
    const rows = { keeps: { generic: "keeps-other-meta", about: "Tier" } };
    expect((await verifyRows(rows)).resultsOf("keeps")[0].verdict).toBe("passed");
    expect((await verifyRows(rows, "replaces-meta Tier Tool")).having("failed")).toEqual(["keeps"]);
  });

  it("gets the required values with each step, unless the step says otherwise", async () => {
    const refused = { error: { code: -32602 } };
    const rows = {
      usual: { steps: [{ call: "harmless", expect: { result: {} } }] },
      other: { steps: [{ call: "harmless", params: { budget: -1 }, expect: refused }] },
      none: { steps: [{ call: "harmless", without: ["Tenant"], expect: refused }] },
    };
    const methods = { "tools/call": { params: { budget: 77 } } };
    const report = await verifyRows(rows, undefined, { methods });
    expect(report.having("passed")).toEqual(expect.arrayContaining(Object.keys(rows)));
    const budgets = report.requests.map(({ params }) => params.budget).filter((n) => n > 1);
    expect(new Set(budgets)).toEqual(new Set([77]));
    expect((await verifyRows(rows, "takes-missing Tenant")).having("failed")).toContain("none");
  });
});

it("blames only the row that `add` wrote for the member that a server leaks", async () => {
  const cwd = tempFolder();
  const answers = ["--vendor=com.example", "--name=prices", "--yes", "--no-install", "--no-git"];
  await cli(["create", cwd, ...answers], { cwd });
  for (const addition of [
    "member cost --on=Tool --type=integer --required",
    "member charged --on=tools/call --in=result --type=integer",
    "member budget --on=tools/call --in=request --type=integer --required",
    "meta tenant --wire=com.example/tenant --on=tools/call,tools/list --in=request --type=string --required",
  ]) {
    expect(await cli(["add", ...addition.split(" ")], { cwd })).toMatchObject({ code: 0 });
  }
  const server = await servePrices("leaks Cost Tool");
  onTestFinished(() => void server.close());
  const flags = [`--protocol=${MODERN}`, "--tool=second", "--format=json"];
  const { having } = parseReport(await cli(["verify", "--url", server.url, ...flags], { cwd }));
  expect(having("failed")).toContain("server-withholds-cost-member");
  expect(having("passed")).toContain("server-withholds-charged-member");
});

it("tries an invalid value that is to be ignored on a prompt that the server has", async () => {
  const cwd = tempFolder();
  const answers = ["--vendor=com.example", "--name=prices", "--yes", "--no-install", "--no-git"];
  await cli(["create", cwd, ...answers], { cwd });
  const addition = "member hint --on=prompts/get --in=request --type=string --ignore-invalid";
  expect(await cli(["add", ...addition.split(" ")], { cwd })).toMatchObject({ code: 0 });
  const verdictWith = async (fault?: string) => {
    const server = await servePrices(fault);
    onTestFinished(() => void server.close());
    const args = ["verify", "--url", server.url, `--protocol=${MODERN}`, "--format=json"];
    return parseReport(await cli(args, { cwd })).resultsOf("ignore-invalid-hint-member")[0].verdict;
  };
  expect([await verdictWith(), await verdictWith("refuses-hint")]).toEqual(["passed", "failed"]);
});

it("is told by `add` how to see a value on the example server", async () => {
  const cwd = await createUnpublished();
  for (const addition of [
    "meta origin --on=ContentBlock --type=string",
    "meta tone --on=prompts/get,logging/setLevel --in=request --type=string",
  ]) {
    expect(await cli(["add", ...addition.split(" ")], { cwd })).toMatchObject({ code: 0 });
  }
  const checks = parse(readText(cwd, "specification/draft/rate-hints.checks.yaml"));
  expect(checks.tools.OriginMeta.name).toBe("with-origin");
  expect(checks.methods["logging/setLevel"]).toEqual({ params: { level: "info" } });
  expect(checks.methods).not.toHaveProperty("prompts/get");
  expect(readText(cwd, "examples/tools/with-tone-in-request.ts")).toContain("registerPrompt");
});

describe.concurrent("a client", () => {
  const run = (fault?: string, options = {}) =>
    verifyClient((url, env, print) => runPricesClient(url, env, print, fault), {
      cwd: tempFolder(),
      schema,
      id: ID,
      ...options,
    });

  it("passes in every revision if it is correct", async () => {
    const report = await run();
    expect([report.having("failed"), report.having("not-testable")]).toEqual([[], []]);
    expect(gapsIn(report)).toEqual([]);
    expect(report.having("passed")).toContain("client-sends-required");
  });

  it.each([
    ["spoils Tenant", "client-valid-meta"],
    ["spoils Note", "client-valid-member"],
    ["omits Tenant", "client-sends-required"],
    ["omits Budget", "client-sends-required"],
    ["leaks Tenant", "client-silent-to-undeclared"],
    ["leaks Budget", "client-silent-to-undeclared"],
    ["trusts Tier Prompt", "client-ignores-undeclared-data"],
    ["trusts Charged", "client-ignores-undeclared-data"],
    ["delivers-any Tier ResourceTemplate", "client-validates-data"],
    ["delivers-any Origin ContentBlock", "client-validates-data"],
    ["delivers-any Cost Tool", "client-validates-data"],
    ["throws-on Origin ResourceContents", "client-survives-invalid-data"],
    ["throws-on Charged", "client-survives-invalid-data"],
    ["needs Cost Tool", "client-survives-invalid-data"],
    ["needs Tier Resource", "client-accepts-missing-meta"],
    ["needs Charged", "client-accepts-missing-member"],
  ])("that %s fails %s alone", async (fault, id) => {
    expect((await run(fault, { protocol: [MODERN] })).having("failed")).toEqual([id]);
  });

  it("is blamed for the value that it mishandles, and not for another on the same request", async () => {
    const about = (name) => ({
      generic: ["client-survives-invalid-data", "client-validates-data"],
      about: name,
    });
    const cwd = withChecks({
      tier: about("Tier"),
      receipt: about("Receipt"),
      origin: about("Origin"),
    });
    const failing = async (fault) =>
      (await run(fault, { cwd, checks: "checks.yaml" })).having("failed");
    expect(await failing("delivers-any Receipt")).toEqual(["receipt"]);
    expect(await failing("throws-on Receipt")).toEqual(["receipt"]);
  });

  it("is given a value for each entry and member of its requests", async () => {
    let context = "";
    const client = (url, env, print) => {
      context = env.MCP_CONFORMANCE_CONTEXT;
      return runPricesClient(url, env, print);
    };
    await verifyClient(client, { cwd: tempFolder(), schema, id: ID, protocol: [MODERN] });
    expect(JSON.parse(context).values).toEqual([
      { meta: "com.example/tenant", method: "tools/call", value: "acme" },
      { member: "budget", method: "tools/call", value: expect.any(Number) },
      { member: "note", method: "tools/call", value: expect.any(String) },
      { meta: "com.example/tenant", method: "tools/list", value: "acme" },
    ]);
  });

  it("is not credited with one place for what it prints of another", async () => {
    const { requirements } = await run("never-prints Tier Prompt", { protocol: [MODERN] });
    const { results } = requirements.find(({ id }) => id === "client-validates-data");
    expect(results[0].gaps.join()).toContain("on a Prompt");
  });
});
