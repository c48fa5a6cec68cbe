import { beforeAll, expect, test } from "vitest";
import { GENERIC_CHECKS, sideOfCheck } from "../../../src/verify/generic-checks.js";
import { createProject, readJson } from "../../support/created.js";
import { tempFolder } from "../../support/run.js";
import { runClient } from "./client.mjs";
import { verifyClient } from "./support.js";

const ID = "com.example/rate-hints";

const onCall = (part, more) => ({ on: ["tools/call"], in: part, ...more });
const budget = (required) => ({
  Budget: { type: "integer", "x-mcp-member": onCall("request", { name: "budget", required }) },
});
const price = { Price: { type: "integer", "x-mcp-member": onCall("result", { name: "price" }) } };
const messageOf = (method, more) => ({
  properties: { method: { const: method }, params: { type: "object" } },
  required: ["method"],
  ...more,
});

/**
 * By check, a fault of `client.mjs`, or the `params` that a correct and a faulty client add to a
 * tool call. `defs` are added to the schema of `basic`.
 */
const CASES = {
  "client-clean-wire": { fault: "no-name" },
  "client-valid-settings": { fault: "own-setting" },
  "client-valid-requests": { fault: "bad-arguments" },
  "client-valid-meta": {
    defs: { Trace: { type: "string", "x-mcp-meta": onCall("request") } },
    params: [{ _meta: { [ID]: "a" } }, { _meta: { [ID]: 1 } }],
  },
  "client-valid-member": { defs: budget(false), params: [{ budget: 1 }, { budget: "1" }] },
  "client-sends-required": { defs: budget(true), params: [{ budget: 1 }, {}] },
  "client-survives-errors": {
    defs: { Busy: { type: "object", "x-mcp-error": { code: 4290, message: "Too busy" } } },
    fault: "throws-on-error",
  },
  "client-declares": { fault: "declares-once" },
  "client-declares-in-notifications": {
    defs: { SeenNotification: messageOf(`notifications/${ID}/seen`, { "x-mcp-sender": "client" }) },
    fault: "bare-notifications",
  },
  "client-silent-to-undeclared": { fault: "always-asks" },
  "client-invalid-settings-as-absent": { fault: "coerces-settings" },
  "client-unknown-revision-as-absent": { fault: "any-revision" },
  "client-validates-data": { fault: "unchecked-meta" },
  "client-ignores-unknown-fields": { fault: "strict-meta" },
  "client-ignores-undeclared-data": { fault: "uses-undeclared-meta" },
  "client-accepts-missing-meta": { fault: "needs-meta" },
  "client-accepts-missing-member": { defs: price, fault: "needs-price" },
  "client-survives-invalid-data": { fault: "throws-on-invalid-meta" },
  "client-survives-unknown-method": { fault: "throws-on-error" },
};

let basic = {};
beforeAll(async () => {
  basic = readJson(await createProject("--tool-spec=latest"), "schema/draft/schema.json");
});

async function verdictOf(check, client, { defs, header = "" } = {}) {
  const row = { id: "row", level: "must", text: "It MUST.", generic: check };
  const cwd = tempFolder({
    "s.json": JSON.stringify({ ...basic, $defs: { ...basic.$defs, ...defs } }),
    "c.yaml": `formatVersion: 1\nextension: ${ID}\nprotocols: [2026-07-28]\nschema: s.json\n${header}
serverSettings: { limit: 100, windowMs: 1 }\nrequirements: [${JSON.stringify(row)}]`,
  });
  const { requirements } = await verifyClient(client, { cwd, checks: "c.yaml" });
  return requirements.find(({ id }) => id === "row").results[0].verdict;
}

function clientWith(fault, params) {
  return (url, env, print, signal) => {
    const context = JSON.parse(env.MCP_CONFORMANCE_CONTEXT);
    for (const request of context.requests) {
      if (request.method === "tools/call") Object.assign(request.params, params);
    }
    const own = { ...env, MCP_CONFORMANCE_CONTEXT: JSON.stringify(context) };
    return runClient(url, own, print, fault, signal);
  };
}

const CLIENT_CHECKS = Object.keys(GENERIC_CHECKS).filter(
  (check) => sideOfCheck(check) === "client",
);

test.each(CLIENT_CHECKS)("%s passes one client and fails another", async (check) => {
  expect(CASES, "Give each new check a case.").toHaveProperty(check);
  const { defs, fault, params: [right, wrong] = [] } = CASES[check];
  expect(await verdictOf(check, clientWith(undefined, right), { defs })).toBe("passed");
  expect(await verdictOf(check, clientWith(fault, wrong), { defs })).toBe("failed");
});

test("a client may not convert a value that is a number as a whole", async () => {
  const verdictWith = (fault) =>
    verdictOf("client-validates-data", clientWith(fault), { defs: price });
  expect([await verdictWith(), await verdictWith("coerces-price")]).toEqual(["passed", "failed"]);
});

test("an invalid value counts although the client delivers only a few", async () => {
  const client = (url, env, print) => {
    const lines = new Set();
    const printTwoOfEach = (line) => {
      const isEntry = line.startsWith('{"meta"');
      if (!isEntry || (lines.size < 2 && !lines.has(line))) print(line);
      if (isEntry) lines.add(line);
    };
    return runClient(url, env, printTwoOfEach, "unchecked-meta");
  };
  expect(await verdictOf("client-validates-data", client)).toBe("failed");
});

test("a client declares what it is asked to where the schema has no settings for it", async () => {
  const options = {
    defs: { ClientSettings: undefined },
    header: "clientSettings: { warnBelow: 3 }",
  };
  const verdictWith = (fault) => verdictOf("client-valid-settings", clientWith(fault), options);
  expect([await verdictWith(), await verdictWith("own-setting")]).toEqual(["passed", "failed"]);
});

test("a client is not asked to send what a view sends to its host", async () => {
  const asked = [];
  const client = (url, env, print) => {
    asked.push(...JSON.parse(env.MCP_CONFORMANCE_CONTEXT).requests.map(({ method }) => method));
    return runClient(url, env, print);
  };
  await verdictOf("client-clean-wire", client, {
    defs: { LinkRequest: messageOf("ui/open-link") },
  });
  expect(new Set(asked)).toEqual(new Set(["tools/call", `${ID}/status`]));
});
