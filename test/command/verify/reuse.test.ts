import { beforeAll, expect, it } from "vitest";
import { createProject, readText } from "../../support/created.js";
import { cli } from "../../support/run.js";
import { ID } from "./rate-hints-server.mjs";
import { LEGACY, parseReport, withRows } from "./support.js";

/** It notes its start and each session. It answers a `warnBelow` as its argument says. */
const SERVER = `
const note = (word) => require("node:fs").appendFileSync("log", word + " ");
const isReused = process.env.MCP_VERIFY_REUSE;
let settings, isStuck;
note("process");
require("node:readline").createInterface(process.stdin).on("line", (line) => {
  const { start, stop, id, method, params } = JSON.parse(line);
  if (start) settings = undefined;
  if (stop && !isStuck) for (const part of ['{"ex', 'it":0}\\n']) process.stdout.write(part);
  if (id === undefined) return;
  if (method === "initialize") {
    note(settings ? "stale" : "session");
    settings = params.capabilities.extensions?.["${ID}"] ?? {};
  }
  const fault = settings.warnBelow === 2 && method === "ping" && process.argv[2];
  if (fault === "exits") return isReused ? console.log('{"exit":3}') : process.exit(3);
  if (fault === "prints") process.stdout.write(Buffer.from([0xff, 10]));
  isStuck ||= fault === "never stops";
  const capabilities = { extensions: { "${ID}": {} } };
  const serverInfo = { name: "server", version: "1" };
  const results = { initialize: { protocolVersion: "${LEGACY}", capabilities, serverInfo }, ping: {} };
  const result = results[method] ?? { tools: [] };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
});`;
const ROWS = [1, 2, 3].map(
  (n) =>
    `{ id: row-${n}, level: must, text: So., steps: [{ declare: { warnBelow: ${n} } }, { send: ping, expect: { result: {} } }] }`,
);

let root = "";
beforeAll(async () => {
  root = await createProject();
});

async function verify(fault, ...flags) {
  const cwd = withRows(root, ROWS.join(), { "server.cjs": SERVER, "s.json": '{"$defs":{}}' });
  const command = [process.execPath, "server.cjs", fault];
  const args = ["--checks=c.yaml", "--format=json", "--protocol", LEGACY, ...flags];
  const report = parseReport(await cli(["verify", ...args, "--", ...command], { cwd }));
  const count = (word) => readText(cwd, "log").split(word).length - 1;
  expect(count("stale")).toBe(0);
  return { ...report, processes: count("process"), sessions: count("session") };
}

it.each([
  ["is correct", []],
  ["prints", ["clean-wire"]],
  ["exits", ["answers-requests", "row-2"]],
  ["never stops", []],
])("--reuse gives the same results for a server that %s", async (fault, failed) => {
  const [usual, reused] = await Promise.all([verify(fault), verify(fault, "--reuse")]);
  expect(usual.having("failed")).toEqual(failed);
  expect(reused.requirements).toEqual(usual.requirements);
  expect(usual.processes).toBe(usual.sessions);
  expect(reused.processes).toBeLessThan(usual.processes);
});

it("--prestart gives the same results, and has processes to spare", async () => {
  const [usual, ahead] = await Promise.all([verify("prints"), verify("prints", "--prestart")]);
  expect([ahead.requirements, ahead.sessions]).toEqual([usual.requirements, usual.sessions]);
  expect(ahead.processes).toBeGreaterThan(ahead.sessions);
});
