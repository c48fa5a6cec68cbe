import { beforeAll, describe, expect, it } from "vitest";
import { createProject } from "../../support/created.js";
import { editJson } from "../project/support.js";
import { LEGACY, MODERN, parseReport, SCHEMA, verifyOverHttp } from "./support.js";

const TOOLS = ["--tool=asking=ask", "--tool=refused=locked"];

let root = "";
beforeAll(async () => {
  root = await createProject();
});

const verify = async (options, ...flags) =>
  parseReport(await verifyOverHttp(root, options, "--format=json", ...TOOLS, ...flags));

it("requires -32021 of a request that is both undeclared and invalid", async () => {
  const own = await createProject();
  editJson(own, SCHEMA, ({ $defs }) => {
    $defs.StatusRequest.properties.params.properties = { tool: { type: "string" } };
  });
  const failed = async (options) =>
    parseReport(await verifyOverHttp(own, options, "--format=json")).having("failed");
  expect(await failed({})).toEqual([]);
  expect(await failed({ fault: "validates before it refuses" })).toEqual(REFUSAL);
});

describe.concurrent("a correct server", () => {
  it("passes every row that has a check, and is called with no other tool", async () => {
    const calls = [];
    const flags = ["--format=json", "--strict", ...TOOLS];
    const run = await verifyOverHttp(root, { calls, limit: 55 }, ...flags);
    const report = parseReport(run);
    expect(report.findings).toEqual([]);
    expect(report.runs.map(({ revision }) => revision)).toEqual([MODERN, LEGACY, "2025-06-18"]);
    expect(report.having("not-testable")).toEqual([]);
    expect(report.having("passed").length).toBeGreaterThan(20);
    expect(new Set(calls)).toEqual(new Set(["greet", "ask", "locked"]));
    expect(run.server.sessions.size).toBe(0);
  });

  it("gets warnings, and no pass, where its budget runs out", async () => {
    const report = await verify({ limit: 1 }, "--protocol", MODERN);
    expect(report.code).toBe(0);
    expect(report.resultsOf("take-one-call")).toMatchObject([
      { verdict: "not-testable", isBlocked: true },
    ]);
  });

  it("need not offer the extension where it keeps no sessions", async () => {
    const report = await verify({ isStateless: true });
    expect(report.findings.map(({ rule }) => rule)).toEqual(["revision-not-tested"]);
    expect(report.resultsOf("no-offer-without-session")[0].verdict).toBe("passed");
    expect(report.resultsOf("declare-in-initialize")[0].verdict).toBe("not-testable");
  });
});

const VALIDATION = ["validate-settings", "invalid-settings-as-absent", "validate-before-acting"];
const REFUSAL = ["refuse-undeclared-status"];

/** Each fault, with exactly the requirements that fail. */
const IN_BOTH_ERAS = {
  "accepts invalid settings": VALIDATION,
  "rejects invalid settings": VALIDATION,
  "drops unknown settings' declaration": ["ignore-unknown-fields"],
  "answers undeclared requests": REFUSAL,
  "refuses without the name": ["name-missing-extension"],
  "leaks _meta": ["silent-to-undeclared"],
  "leaks the notification": ["silent-to-undeclared"],
  "counts twice": ["take-one-call"],
  "omits _meta": ["add-meta"],
  "warns after the result": ["warn-before-result"],
};

const IN_MODERN = {
  "hides in discover": ["declare-in-discover"],
  "advertises under experimental": ["declare-in-discover"],
  "advertises only to those who declare": ["declare-in-discover"],
  "declares invalid settings": ["declare-in-discover"],
  "refuses discover": ["discover-stays-open"],
  "lacks discover": ["declare-in-discover", "discover-stays-open"],
  "carries a declaration over": ["no-carry-over"],
  "carries settings over": ["no-carry-over"],
  "takes any extension for its own": [...REFUSAL, "silent-to-undeclared"],
  "takes true for settings": VALIDATION,
  "takes an unknown revision": ["unknown-revision-as-absent"],
  "accepts a fraction": VALIDATION,
  "accepts a negative number": VALIDATION,
  "rejects unknown params": ["ignore-unknown-fields"],
  "refuses with a stale code": REFUSAL,
  "refuses as an unknown method": REFUSAL,
  "refuses without data": ["name-missing-extension"],
  "refuses with status 200": ["name-missing-extension"],
  "refuses undeclared tool calls": ["serve-undeclared-clients"],
  "omits an error's message": ["name-missing-extension"],
  "never counts": ["take-one-call", "warn-when-low"],
  "skips error results": ["take-one-call"],
  "refills an empty budget": ["take-one-call"],
  "counts below zero": ["take-one-call", "add-meta", "status-is-current"],
  "counts interim results": ["interim-is-free"],
  "counts errors": ["error-is-free"],
  "counts status": [
    "take-one-call",
    "error-is-free",
    "interim-is-free",
    "status-is-current",
    "status-is-free",
  ],
  "omits _meta on errors": ["add-meta"],
  "uses another _meta key": ["add-meta"],
  "gives _meta as text": ["add-meta", "status-is-current", "warn-when-low"],
  "reports the figure before the call": ["add-meta", "status-is-current", "warn-when-low"],
  "replaces _meta": ["keep-other-meta"],
  "lacks status": ["status-is-current"],
  "fails status": ["status-is-current"],
  "gives a time of day": ["status-is-current"],
  "gives stale figures": ["take-one-call", "status-is-current"],
  "omits a status field": ["status-is-current"],
  "omits resultType": ["status-is-current"],
  "never warns": ["warn-when-low"],
  "warns at the threshold": ["warn-when-low"],
  "warns with a wrong figure": ["warn-when-low"],
  "warns without the threshold": ["valid-notifications", "warn-when-low"],
  "omits jsonrpc": ["clean-wire"],
  "changes the id": ["clean-wire"],
  "sends a wrong type": ["clean-wire"],
};

const IN_LEGACY = {
  "hides in initialize": ["declare-in-initialize"],
  "offers without sessions": ["no-offer-without-session"],
  "warns on another stream": ["warn-before-result"],
  "answers twice": ["clean-wire"],
};

const SHOULDS = ["warn-when-low", "serve-undeclared-clients"];

describe.concurrent.each([
  [MODERN, { ...IN_BOTH_ERAS, ...IN_MODERN }],
  [LEGACY, { ...IN_BOTH_ERAS, ...IN_LEGACY }],
])("in %s, a server that", (revision, faults) => {
  it.each(Object.entries(faults))("%s fails %j", async (fault, ids) => {
    const limit = /empty|below zero/.test(fault) ? 20 : 100;
    const report = await verify({ fault, limit }, "--protocol", revision);
    expect(report.having("failed").toSorted()).toEqual(ids.toSorted());
    expect(report.code).toBe(ids.every((id) => SHOULDS.includes(id)) ? 0 : 1);
  });
});

it("allows for what the schema gives to undeclared clients, and for a shared error code", async () => {
  const own = await createProject();
  editJson(own, SCHEMA, ({ $defs }) => {
    const entry = { "x-mcp-meta": { on: ["tools/call"], in: "result" }, "x-mcp-undeclared": true };
    Object.assign($defs.ToolResultMeta, entry);
    $defs.StatusRequest["x-mcp-undeclared"] = true;
    $defs.RoomError = { "x-mcp-error": { code: -32602, message: "No room" }, required: ["room"] };
  });
  for (const fault of ["answers undeclared requests", "leaks _meta"]) {
    const run = await verifyOverHttp(own, { fault }, "--format=json", "--protocol", MODERN);
    expect(parseReport(run).having("failed"), fault).toEqual([]);
  }
});
