import { fileURLToPath } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { cli, tempFolder } from "../../support/run.js";
import { FOCUS, ID, MOVED, PICK, serveDesk } from "./senders-peers.mjs";
import { MODERN, parseReport } from "./support.js";

const peers = fileURLToPath(new URL("senders-peers.mjs", import.meta.url));
const message = (method, sender) => ({
  "x-mcp-sender": sender,
  properties: {
    method: { const: method },
    params: { properties: { uri: { type: "string" } }, required: ["uri"] },
  },
  required: ["params"],
});
const $defs = {
  FocusNotification: message(FOCUS, "client"),
  MovedNotification: message(MOVED),
  PickRequest: message(PICK, "server"),
  PickResult: { type: "object" },
};
const rows = {
  survives: { generic: "survives-invalid-notifications" },
  order: { generic: "notifies-before-result" },
  silent: { generic: "silent-to-undeclared" },
  acts: {
    steps: [
      { notify: { method: FOCUS, params: { uri: "b" } } },
      { call: "move", expect: { result: { content: [{ text: "b" }] } } },
    ],
  },
  backwards: { steps: [{ send: PICK, expect: { result: {} } }] },
  declares: { generic: "client-declares-in-notifications" },
  quiet: { generic: "client-silent-to-undeclared" },
  names: {
    clientSteps: [{ receive: FOCUS, params: { uri: "c" }, expect: { params: { uri: "c" } } }],
  },
  withholds: { clientSteps: [{ declare: false }, { never: FOCUS }] },
};
const checks = {
  formatVersion: 1,
  extension: ID,
  protocols: [MODERN],
  schema: "s.json",
  tools: { [MOVED]: { name: "move" } },
  requirements: Object.entries(rows).map(([id, row]) => ({
    id,
    level: "must",
    text: "It MUST.",
    ...row,
  })),
};

async function verify(...args) {
  const cwd = tempFolder({ "s.json": JSON.stringify({ $defs }), "c.yaml": JSON.stringify(checks) });
  return parseReport(await cli(["verify", "--checks=c.yaml", "--format=json", ...args], { cwd }));
}

async function verifyOverHttp(fault, ...args) {
  const { url, methods, close } = await serveDesk(fault);
  onTestFinished(close);
  return { ...(await verify("--url", url, ...args)), methods };
}

const verifyClient = (fault) => verify("--client", "--", process.execPath, peers, "client", fault);

it("sends a server only what a client sends, and says what it left out", async () => {
  const { having, resultsOf, methods } = await verifyOverHttp();
  expect(having("failed")).toEqual([]);
  expect(having("passed")).toEqual(
    expect.arrayContaining(["accepts-notifications", "survives", "order", "silent", "acts"]),
  );
  expect(methods).toContain(FOCUS);
  expect(methods).not.toContain(PICK);
  expect(resultsOf("serves-methods")[0].reason).toContain(`\`${PICK}\` is a server's request`);
  expect(resultsOf("backwards")[0].reason).toContain("only a server sends");
});

it.each([
  ["answers", ["accepts-notifications", "survives"]],
  ["refuses", ["accepts-notifications"]],
  ["talks", ["accepts-notifications", "survives"]],
  ["deaf", ["acts"]],
  ["mute", ["order"]],
  ["leaks", ["silent"]],
  ["reversed", ["valid-notifications", "order"]],
])("finds a server over HTTP that is faulty: %s", async (fault, failed) => {
  expect((await verifyOverHttp(fault)).having("failed")).toEqual(failed);
});

it.each([
  ["answers", "accepts-notifications"],
  ["crashes", "survives"],
])("finds a server on stdio that is faulty: %s", async (fault, failed) => {
  const { having } = await verify("--", process.execPath, peers, "server", fault);
  expect(having("failed")).toContain(failed);
});

it("does not blame a server that lacks the tool which is to cause a notification", async () => {
  const { having, resultsOf } = await verifyOverHttp("mute", "--tool", `${MOVED}=other`);
  expect(having("failed")).toEqual([]);
  expect(resultsOf("order")[0].reason).toContain("no tool `other`");
});

it("passes a correct client, and none that sends nothing", async () => {
  const ofClient = ["declares", "quiet", "names", "withholds"];
  const correct = await verifyClient("none");
  expect(correct.having("failed")).toEqual([]);
  expect(correct.having("passed")).toEqual(expect.arrayContaining(ofClient));
  await expect(verifyClient("mute")).rejects.toThrow("made none of the `requests`");
});

it.each([
  ["invalid", ["client-valid-requests", "names"]],
  ["reversed", ["client-valid-requests"]],
  ["undeclared", ["declares"]],
  ["leaks", ["quiet", "withholds"]],
])("finds a client that is faulty: %s", async (fault, failed) => {
  expect((await verifyClient(fault)).having("failed")).toEqual(failed);
});

it("stops at HTTP status 429 for a notification, and does not take it for a fault", async () => {
  const { code, having, inconclusive, methods } = await verifyOverHttp("throttles");
  expect([code, having("failed"), methods.at(-1)]).toEqual([2, [], FOCUS]);
  expect(inconclusive).toEqual([expect.stringContaining("cut short")]);
});
