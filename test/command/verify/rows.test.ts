import { expect, it } from "vitest";
import { parse } from "yaml";
import { createProject, readJson, readText } from "../../support/created.js";
import { git, putFiles, tempFolder } from "../../support/run.js";
import { format2Project } from "../../support/stored.js";
import { editFile, passes } from "../project/support.js";
import { ID } from "./rate-hints-server.mjs";
import { CHECKS, MODERN, parseReport, SCHEMA, verifyOverHttp, withRows } from "./support.js";

const FLAGS = ["--format=json", "--protocol", MODERN];

it("reports a sentence without a keyword at its line, and a schema's row as no sentence", async () => {
  const text = "Others see nothing of it.";
  const cwd = withRows(
    await createProject(),
    `{ id: unseen, level: should, line: 1, text: ${text}, generic: silent-to-undeclared },
     { id: results, level: must, source: schema, text: Results fit., generic: valid-results },
     { id: members, level: must, source: schema, text: Members fit., generic: valid-member }`,
    { "s.md": `# Hints\n\nIt is quiet.\n${text}\n` },
  );
  editFile(cwd, "c.yaml", "schema: s.json", "schema: s.json\nspec: s.md");
  const flags = [...FLAGS, "--checks=c.yaml", "--output=out"];
  const report = parseReport(await verifyOverHttp(cwd, { fault: "leaks _meta" }, ...flags));
  expect(report.findings).toMatchObject([
    { rule: "unseen", severity: "warning", file: "s.md", line: 4 },
  ]);
  expect(report.having("passed")).toContain("results");
  const ids = report.requirements.map(({ id }) => id);
  expect(ids.filter((id) => ["valid-results", "members"].includes(id))).toEqual([]);
  expect(parse(readText(cwd, "out/sep-0000.yaml")).requirements).toEqual([
    { text, check: "sep-0000-unseen" },
  ]);
  const keyed = readJson(cwd, "out/checks.json").filter(({ id }) => id.startsWith("sep-"));
  expect(keyed.map(({ id }) => id)).toEqual(["sep-0000-unseen"]);
});

it("runs the checks that 0.2.0 wrote, and generate leaves every row as it is", async () => {
  const root = format2Project("basic");
  const released = CHECKS.replace("draft", "2026-03-01");
  const run = async (server) =>
    parseReport(await verifyOverHttp(root, server, ...FLAGS, `--checks=${released}`));
  const [correct, leaking] = [await run({}), await run({ fault: "leaks _meta" })];
  // The server lacks the entry that this project has added.
  expect(correct.having("failed")).toEqual(["refuse-invalid-trace-meta"]);
  expect(correct.having("passed")).toEqual(
    expect.arrayContaining(["no-carry-over", "status-is-free"]),
  );
  expect(leaking.having("failed").length).toBeGreaterThan(1);

  const mine =
    "\n  # Mine.\n  - { id: mine, level: should, text: In my words., excluded: Later. }\n";
  const stored = readText(root, CHECKS) + mine;
  putFiles(root, { [CHECKS]: stored });
  await passes(root, "upgrade", "--no-install");
  await passes(root, "generate");
  const withoutLines = (yaml) => yaml.replace(/^ {4}line: \d+\n/gm, "");
  expect(withoutLines(readText(root, CHECKS))).toBe(withoutLines(stored));
});

it("runs the rows that init takes from the schema", async () => {
  const schema = readJson(await createProject(), SCHEMA);
  const entry = { on: ["tools/call"], in: "result" };
  schema.$defs.Budget = { ...schema.$defs.ToolResultMeta, "x-mcp-meta": entry };
  delete schema.$defs.ToolResultMeta;
  const cwd = tempFolder({
    [SCHEMA]: JSON.stringify(schema),
    "specification/draft/hints.md": `# Hints\n\nThis extension is identified as \`${ID}\`.\n`,
  });
  await git(cwd, "init", "--quiet");
  await passes(cwd, "init", "--checks", "--no-workflow", "--yes");
  const run = async (server) =>
    parseReport(await verifyOverHttp(cwd, server, ...FLAGS, "--tool=greet"));
  const [correct, leaking] = [await run({}), await run({ fault: "leaks _meta" })];
  expect(correct.having("failed")).toEqual([]);
  expect(correct.having("passed")).toEqual(
    expect.arrayContaining(["serves-methods", "silent-to-undeclared-budget"]),
  );
  expect(leaking.having("failed")).toEqual(["silent-to-undeclared-budget"]);
});
