import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { parse } from "yaml";
import { DATA_KINDS } from "../../../src/verify/features.js";
import { createProject, readJson, readText } from "../../support/created.js";
import { cli, putFiles, tempFolder } from "../../support/run.js";
import { runClient } from "../verify-client/client.mjs";
import { verifyClient } from "../verify-client/support.js";
import { CHECKS, MODERN, parseReport, SCHEMA, verifyOverHttp } from "./support.js";

const SPEC = "specification/draft/rate-hints.md";
const ID = "com.example/rate-hints";

let root = "";
beforeAll(async () => {
  root = await createProject();
});

const verify = (fault, ...flags) => verifyOverHttp(root, { fault }, "--protocol", MODERN, ...flags);
const CARRIES = "carries a declaration over";

it("shows a failure with the spec's line and the exchange, in every format", async () => {
  const line =
    readText(root, SPEC)
      .split("\n")
      .findIndex((text) => /carry a decl/.test(text)) + 1;
  const [text, github, markdown, sarif] = await Promise.all(
    ["text", "github", "markdown", "sarif"].map((format) => verify(CARRIES, "--format", format)),
  );
  expect(text.code).toBe(1);
  expect(text.stderr).toBe(`Testing ${MODERN} over HTTP\n`);
  expect(text.stdout).toMatch(/^failed +MUST +no-carry-over$/m);
  expect(text.stdout).toContain(`${SPEC}:${line}  error  no-carry-over`);
  expect(text.stdout).toMatch(/^ +> \{"jsonrpc.*\/status.*\n +< \{"jsonrpc.*"remaining"/m);
  expect(github.stdout).toContain(`::error file=${SPEC},line=${line},title=no-carry-over::`);
  expect(markdown.stdout).toContain(`| Requirement | ${MODERN}, HTTP |`);
  expect(markdown.stdout).toMatch(
    /^\| `no-carry-over`: A server MUST NOT .* \| \*\*failed\*\* \|$/m,
  );
  expect(markdown.stdout).not.toContain("127.0.0.1");
  expect(JSON.parse(sarif.stdout).runs[0].results).toMatchObject([
    { ruleId: "no-carry-over", locations: [{ physicalLocation: { region: { startLine: line } } }] },
  ]);
});

it("fails on a broken SHOULD only with --strict, and writes the official files", async () => {
  const { code } = await verify("never warns", "--strict", "--output", "out/new");
  expect(code).toBe(1);
  const statusOf = Object.fromEntries(
    readJson(root, "out/new/checks.json").map(({ id, status }) => [id, status]),
  );
  expect(statusOf).toMatchObject({
    "clean-wire": "SUCCESS",
    "sep-0000-warn-when-low": "WARNING",
    "warn-before-result": "WARNING",
    "opt-in": "SKIPPED",
  });
  // The suite would count them as tested.
  expect(Object.keys(statusOf)).not.toContain("sep-0000-warn-before-result");
  expect(Object.keys(statusOf)).not.toContain("sep-0000-opt-in");
  const { requirements } = parse(readText(root, "out/new/sep-0000.yaml"));
  expect(requirements.filter(({ check, excluded }) => !check === !excluded)).toEqual([]);
  expect(requirements).toContainEqual({
    text: "A server MUST NOT carry a declaration over from one request to another.",
    check: "sep-0000-no-carry-over",
  });
});

it("keeps the other side's results in checks.json, unless they are for other checks", async () => {
  const sides = () => [
    ...new Set(readJson(root, "both/checks.json").map(({ details }) => details.side)),
  ];
  await verify(undefined, "--output=both");
  const client = (url, env, print) => runClient(url, env, print);
  const options = { cwd: root, protocol: [MODERN], output: "both" };
  await verifyClient(client, options);
  const { length } = readJson(root, "both/checks.json");
  await verifyClient(client, options);
  expect(sides()).toEqual(["server", "client"]);
  expect(readJson(root, "both/checks.json")).toHaveLength(length);

  putFiles(root, { "other.yaml": `${readText(root, CHECKS)}# Edited\n` });
  await verifyClient(client, { ...options, checks: "other.yaml", schema: SCHEMA });
  expect(sides()).toEqual(["client"]);
});

it("cuts a long table in Markdown, and keeps its failures", async () => {
  const row = (_, n) =>
    `  - { id: r${n}, level: must, text: ${"It MUST. ".repeat(20)}, excluded: No }\n`;
  const rows = Array.from({ length: 400 }, row).join("");
  putFiles(root, { "long.yaml": readText(root, CHECKS).replace("requirements:\n", `$&${rows}`) });
  const flags = ["--checks=long.yaml", "--schema", SCHEMA, "--format=markdown"];
  const { stdout } = await verify(CARRIES, ...flags);
  expect(stdout.length).toBeLessThan(60_000);
  expect(stdout).toMatch(/^\| `no-carry-over`: .*\*\*failed/m);
  expect(stdout).toMatch(/^\d+ more are left out/m);
});

it("tells the implementer of a client what to do, in the help", async () => {
  const { stdout } = await cli(["verify", "--help"]);
  for (const kind of DATA_KINDS) expect(stdout).toContain(`{"${kind}": `);
  expect(stdout).toContain("MCP_CONFORMANCE_CONTEXT");
});

it("writes the official files into no release, by any path", async () => {
  const project = await createProject();
  const release = "specification/2026-01-01";
  const frozen = `${release}/rate-hints.md`;
  putFiles(project, { [frozen]: "# Frozen\n" });
  const outside = tempFolder({ "s.json": readText(project, SCHEMA) });
  symlinkSync(join(project, release), join(outside, "linked"), "junction");
  mkdirSync(join(project, "out"));
  symlinkSync(join(project, frozen), join(project, "out/checks.json"));

  for (const [cwd, ...flags] of [
    [project, `--output=${release}`],
    [project, `--output=${release}/new`],
    [project, "--output=out"],
    [outside, "--output=linked", "--schema=s.json", `--id=${ID}`],
  ]) {
    const { code, stderr } = await verifyOverHttp(cwd, {}, "--protocol", MODERN, ...flags);
    expect([code, stderr]).toEqual([2, expect.stringContaining("belongs to release 2026-01-01")]);
  }
  expect(readdirSync(join(project, release))).toEqual(["rate-hints.md"]);
  expect(readText(project, frozen)).toBe("# Frozen\n");
  expect(existsSync(join(project, "out/sep-0000.yaml"))).toBe(false);
});

it("lets a listed failure through, and no entry that passes or is unknown", async () => {
  const run = async (name, entries) => {
    putFiles(root, { [name]: `server: [${entries}]\n` });
    return verify(CARRIES, "--expected-failures", name);
  };
  const [listed, elsewhere, stale, unknown] = await Promise.all([
    run("a.yaml", `"http:${MODERN}:sep-0000-no-carry-over"`),
    run("b.yaml", '"stdio:no-carry-over"'),
    run("c.yaml", "no-carry-over, add-meta"),
    run("d.yaml", "no-carryover"),
  ]);
  expect([listed.code, elsewhere.code, stale.code, unknown.code]).toEqual([0, 1, 1, 2]);
  expect(listed.stdout).toContain("known to fail");
  expect(stale.stdout).toContain("c.yaml:1:25  error  unexpected-pass");
  expect(unknown.stderr).toContain("d.yaml:1:10: No requirement has the id `no-carryover`.");
});

it("needs only the two files, and warns of a tool that the server lacks", async () => {
  const cwd = tempFolder({
    "c.yaml": readText(root, CHECKS).replace("name: greet", "name: wave"),
    "s.json": readText(root, SCHEMA),
  });
  const flags = ["--checks=c.yaml", "--schema=s.json", "--format=json", "--protocol", MODERN];
  const calls = [];
  const lacking = parseReport(await verifyOverHttp(cwd, { calls }, ...flags));
  expect(calls).toEqual([]);
  expect(lacking.code).toBe(0);
  for (const rule of ["add-meta", "silent-to-undeclared", "take-one-call"]) {
    expect(lacking.having("passed")).not.toContain(rule);
    expect(lacking.findings[0].message).toContain(`\`${rule}\``);
  }
  expect(lacking.findings).toMatchObject([
    {
      rule: "requirements-not-tested",
      severity: "warning",
      message: expect.stringContaining("no tool `wave`. Name another with `--tool NAME`"),
    },
  ]);
  expect(lacking.note).toMatch(/Spec: draft, revision 1\. Tested against c\.yaml \(\w{16}\) and s/);
  const named = await verifyOverHttp(cwd, {}, ...flags, "--tool", 'greet {"name": "Ada"}');
  expect(parseReport(named).findings).toEqual([]);
});

it("tests with a schema alone, and calls no tool then", async () => {
  const cwd = tempFolder({ "s.json": readText(root, SCHEMA) });
  const calls = [];
  const flags = ["--schema=s.json", "--id", ID, "--format=json"];
  const report = parseReport(
    await verifyOverHttp(cwd, { calls, fault: "omits a status field" }, ...flags),
  );
  expect(calls).toEqual([]);
  expect(report.runs).toHaveLength(3);
  expect(report.having("failed")).toEqual(["valid-results"]);
  expect(report.having("not-testable")).toEqual(["valid-notifications", "valid-meta"]);
});

it.each([
  [[], "Name the server"],
  [["--url", "ftp://127.0.0.1"], "an http or https URL"],
  [["--header", "A: b", "x"], "--header goes with --url"],
  [["--protocol", "2024-11-05", "x"], 'Cannot test protocol revision "2024-11-05"'],
  [["--tool", "greet {", "x"], "--tool takes a name"],
  [["--tool", "slow=greet", "x"], 'no tool in the role "slow"'],
  [["--timeout", "0", "x"], "--timeout takes"],
  [["--schema", SCHEMA, "x"], "--schema needs --id"],
])("refuses %j", async (flags, message) => {
  const { code, stderr } = await cli(["verify", ...flags], { cwd: root });
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});
