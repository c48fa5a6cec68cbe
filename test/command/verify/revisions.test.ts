import { beforeAll, expect, it } from "vitest";
import { createProject, readText } from "../../support/created.js";
import { cli, putFiles } from "../../support/run.js";
import { CHECKS, MODERN, parseReport, SCHEMA, verifyOverHttp } from "./support.js";

const UNKNOWN = "2099-01-01";

let root = "";
beforeAll(async () => {
  root = await createProject();
});

/** Against a server that speaks the unknown revision and no other without a handshake. */
const verify = async (cwd, fault, ...flags) =>
  parseReport(await verifyOverHttp(cwd, { revision: UNKNOWN, fault }, "--format=json", ...flags));

const withChecks = (protocols, ...rows) => {
  const header = `formatVersion: 1\nextension: com.example/rate-hints\nprotocols: [${protocols}]`;
  putFiles(root, { "own.yaml": `${header}\nrequirements: [${rows}]\n` });
  return ["--checks", "own.yaml", "--schema", SCHEMA];
};

it("speaks an unknown revision as it does the newest, and says so", async () => {
  const report = await verify(root, undefined, "--protocol", UNKNOWN);
  expect(report.code).toBe(0);
  expect(report.runs).toMatchObject([{ revision: UNKNOWN }]);
  expect(report.findings).toMatchObject([{ rule: "revision-unknown", severity: "warning" }]);
  expect(report.having("passed")).toContain("no-carry-over");

  const faulty = await verify(root, "carries a declaration over", "--protocol", UNKNOWN);
  expect(faulty.having("failed")).toEqual(["no-carry-over"]);
});

it("says what it took the revision for when the server does not speak it", async () => {
  const { code, stderr } = await verifyOverHttp(root, {}, "--protocol", UNKNOWN);
  expect(code).toBe(2);
  expect(stderr).toContain(`${UNKNOWN} (read as `);
});

it("takes one from the checks file, and so does lint", async () => {
  const project = await createProject();
  const text = readText(project, CHECKS).replace(/^protocols: .*/m, `protocols: [${UNKNOWN}]`);
  putFiles(project, { [CHECKS]: text });
  const line = text.split("\n").indexOf(`protocols: [${UNKNOWN}]`) + 1;
  const expected = [{ rule: "revision-unknown", file: CHECKS, line, column: 13 }];
  expect((await verify(project)).findings).toMatchObject(expected);
  const { stdout } = await cli(["lint", "--format=json"], { cwd: project });
  const { findings } = JSON.parse(stdout);
  expect(findings.filter(({ file }) => file === CHECKS)).toMatchObject(expected);
});

it("keeps to the rows' own revisions once they name the unknown one", async () => {
  const row = (id, revision) =>
    `{ id: ${id}, level: must, text: It MUST., generic: advertises, protocols: [${revision}] }`;
  const flags = withChecks(UNKNOWN, row("before", MODERN), row("after", UNKNOWN));
  const report = await verify(root, undefined, ...flags);
  expect(report.resultsOf("before")).toBeUndefined();
  expect(report.resultsOf("after")).toMatchObject([{ revision: UNKNOWN, verdict: "passed" }]);
});

it.each(["latest", "2024-11-05"])("refuses %s, which it cannot speak", async (revision) => {
  for (const flags of [["--protocol", revision], withChecks(revision)]) {
    const { code, stderr } = await verifyOverHttp(root, {}, ...flags);
    expect(code).toBe(2);
    expect(stderr).toMatch(new RegExp(`"${revision}"`));
    expect(stderr).toContain(MODERN);
  }
});
