import { beforeAll, describe, expect, test } from "vitest";
import { lint, updateBaseline } from "../../src/commands/lint/index.js";
import { upgrade } from "../../src/commands/upgrade/index.js";
import { readJson } from "../support/created.js";
import { rewordEverything, withoutWords } from "../support/reword.js";
import { tempFolder } from "../support/run.js";
import { format2Baselines } from "../support/stored.js";
import { editFile, passes } from "./project/support.js";

const MANIFEST = "mcp-extension.json";
const control = { pid: process.pid, isRunning: () => true, catchSignals: () => () => {} };

/** Each stored extension is there for one rule. What other rules say of its files may change. */
const ownRuleOf = (name) => name.split(".")[0];

const ownFindings = ({ report }) =>
  report.findings.filter(({ rule, file }) => rule === ownRuleOf(file));

function ownEntries({ extensions }) {
  return Object.entries(extensions).flatMap(([name, { lintBaseline }]) =>
    lintBaseline.flatMap((entry) => (entry.rule === ownRuleOf(name) ? entry : [])),
  );
}

async function lintAndUpgrade() {
  const cwd = format2Baselines();
  const stored = readJson(cwd, MANIFEST);
  const all = await lint({ cwd, paths: [], ignoreBaseline: true });
  const before = await lint({ cwd, paths: [] });
  await upgrade({ cwd, control });
  const after = await lint({ cwd, paths: [] });
  return { stored, upgraded: readJson(cwd, MANIFEST), all, before, after };
}

describe("the baselines that 0.2.0 wrote for each rule", () => {
  let usual = {};
  beforeAll(async () => {
    usual = await lintAndUpgrade();
  });

  test("cover their findings as they stand", () => {
    const withFindings = new Set(ownFindings(usual.all).map(({ file }) => file.split("/")[0]));
    expect(withFindings).toEqual(new Set(Object.keys(usual.stored.extensions)));
    expect(ownFindings(usual.before)).toEqual([]);
  });

  test("cover the same places after upgrade", () => {
    const places = (manifest) => ownEntries(manifest).reduce((sum, { count }) => sum + count, 0);
    expect(usual.upgraded.formatVersion).toBe(3);
    expect(ownEntries(usual.upgraded).filter(({ kind }) => !kind)).toEqual([]);
    expect(places(usual.upgraded)).toBe(places(usual.stored));
    expect(usual.after).toEqual(usual.before);
  });

  // Users store these, so a kind or a subject that changes needs a migration.
  test("become the entries of format 3", async () => {
    const lines = ownEntries(usual.upgraded).map(({ rule, kind, about = [] }) =>
      JSON.stringify([rule, kind, ...about]),
    );
    await expect(`${[...new Set(lines)].sort().join("\n")}\n`).toMatchFileSnapshot(
      "../stored/format-3-lint-baseline.jsonl",
    );
  });

  test("give the same verdicts and entries when every message is reworded", async () => {
    rewordEverything();
    const reworded = await lintAndUpgrade();
    for (const { message } of reworded.all.report.findings) expect(message).toMatch(/^Reworded/);
    expect(withoutWords(reworded)).toBe(withoutWords(usual));
  });
});

const SPEC = "See [colors](#colors), [sizes](#sizes) and section 7.\n\n## 1. Tags\n\n## 2. Names\n";
const ENTRIES = [
  { rule: "dead-anchor", about: "#colors", count: 1 },
  { rule: "dead-anchor", about: "#sizes", count: 1 },
  { rule: "dead-reference", count: 1 },
];

function repository(lintBaseline = ENTRIES) {
  const extensions = { tags: { spec: "tags.md", lintBaseline } };
  const manifest = { formatVersion: 2, extensions, rules: { "requirements-missing": "off" } };
  return tempFolder({ [MANIFEST]: JSON.stringify(manifest, null, 2), "tags.md": SPEC });
}

const baselineIn = (root) => readJson(root, MANIFEST).extensions.tags.lintBaseline;
const shown = async (cwd) => (await lint({ cwd, paths: [] })).report.findings;

describe.each([
  ["as it stands", async () => {}],
  ["after upgrade", (cwd) => upgrade({ cwd, control })],
])("a baseline of format 2, %s,", (_, prepare) => {
  test("lets text move, and shows a finding about another name", async () => {
    const cwd = repository();
    await prepare(cwd);
    editFile(cwd, "tags.md", "See", "# Tags\n\nFirst [shapes](#shapes).\n\nSee");
    expect(await shown(cwd)).toMatchObject([{ rule: "dead-anchor", line: 3 }]);
  });

  test("shows all places of a finding that occurs once more", async () => {
    const cwd = repository();
    await prepare(cwd);
    editFile(cwd, "tags.md", "## 2. Names", "## 2. Names\n\nSee [colors](#colors).");
    expect(await shown(cwd)).toMatchObject([
      { message: expect.stringContaining("once, and it occurs 2 times"), also: [{ line: 7 }] },
    ]);
  });
});

test("after upgrade, a fixed finding does not make room for another of its rule", async () => {
  const cwd = repository();
  await upgrade({ cwd, control });
  expect(baselineIn(cwd)).toEqual([
    { rule: "dead-anchor", kind: "missing", about: ["#colors"], count: 1 },
    { rule: "dead-anchor", kind: "missing", about: ["#sizes"], count: 1 },
    { rule: "dead-reference", kind: "byNumber", about: ["7"], count: 1 },
  ]);
  editFile(cwd, "tags.md", "section 7", "section 8");
  expect(await shown(cwd)).toMatchObject([{ rule: "dead-reference" }]);
});

test("upgrade neither hides a new finding nor drops an entry that it cannot match", async () => {
  const cwd = repository();
  editFile(cwd, "tags.md", "section 7", "section 7 and section 8");
  editFile(cwd, "tags.md", "#sizes", "#shapes");
  const before = await lint({ cwd, paths: [] });
  expect(before.report.findings).toHaveLength(3);
  expect(await passes(cwd, "upgrade")).toContain("2 of its entries stayed in the old form");
  expect(await lint({ cwd, paths: [] })).toEqual(before);

  editFile(cwd, "tags.md", " and section 8", "");
  editFile(cwd, "tags.md", "#shapes", "#sizes");
  expect(await shown(cwd)).toEqual([]);
  await upgrade({ cwd, control });
  expect(baselineIn(cwd).map(({ kind }) => kind)).toEqual(["missing", "missing", "byNumber"]);
});

test.each([[ENTRIES], [[]]])("upgrade adds what new rules find, and only once", async (entries) => {
  const cwd = repository(entries);
  const before = await shown(cwd);
  editFile(cwd, "tags.md", "## 2. Names", "## 2. Names\n\n### Short\n\n### Short");
  expect(await shown(cwd)).toHaveLength(before.length + 1);
  expect(await passes(cwd, "upgrade")).toContain("section-repeated");
  expect(await shown(cwd)).toEqual(before);

  editFile(cwd, "tags.md", "## 2. Names", "## 2. Names\n\n### Long\n\n### Long");
  await upgrade({ cwd, control });
  expect(await shown(cwd)).toHaveLength(before.length + 1);
});

test("upgrade keeps covering an own code that 0.2.0 took for a stale one", async () => {
  const cwd = repository([
    ...ENTRIES,
    { rule: "error-code-range", about: "-32003", count: 1 },
    { rule: "error-code-stale", about: "-32003 -32021", count: 1 },
  ]);
  const codes = "It answers `-32003`, or `4002` for a denied capability.";
  const table = "| Code | Name |\n| --- | --- |\n| -32003 | Unknown tag |";
  editFile(cwd, "tags.md", "## 2. Names", `## 2. Names\n\n${codes}\n\n${table}`);
  await upgrade({ cwd, control });
  expect(await shown(cwd)).toEqual([]);
  expect(baselineIn(cwd).filter(({ rule }) => rule.startsWith("error-code"))).toEqual([
    { rule: "error-code-range", kind: "reserved", about: ["-32003"], count: 2 },
  ]);
});

test("--update-baseline writes what 0.2.0 can read, until upgrade", async () => {
  const cwd = repository([]);
  await updateBaseline({ cwd, control });
  expect(baselineIn(cwd)).toEqual(ENTRIES);
});

test("an entry of format 2 covers the repeated key that it names in a schema", async () => {
  const lintBaseline = [{ rule: "schema-invalid", about: "type", count: 1 }];
  const extensions = { tags: { schema: "tags.json", lintBaseline } };
  const cwd = tempFolder({
    [MANIFEST]: JSON.stringify({ formatVersion: 2, extensions }),
    "tags.json": '{ "type": "object", "type": "object" }',
  });
  expect(await shown(cwd)).toEqual([]);
  editFile(cwd, "tags.json", /"type"/g, '"title"');
  expect(await shown(cwd)).toMatchObject([{ rule: "schema-invalid" }]);
});

test("entries of format 2 cover an empty name and values with backticks", async () => {
  // As 0.2.0 wrote them for this schema.
  const lintBaseline = [
    { rule: "schema-invalid", about: "type int", count: 1 },
    { rule: "schema-required-unknown", about: " is required, but is not among the ", count: 1 },
    { rule: "schema-sample-invalid", about: "^ $", count: 1 },
    { rule: "schema-sample-invalid", about: "x", count: 1 },
  ];
  const properties = {
    a: { enum: ["`x`"], default: "y" },
    b: { type: "`int`" },
    c: { type: "string", pattern: "^`a`$", default: "z" },
  };
  const extensions = { tags: { schema: "tags.json", lintBaseline } };
  const cwd = tempFolder({
    [MANIFEST]: JSON.stringify({ formatVersion: 2, extensions }),
    "tags.json": JSON.stringify({ $defs: { Tag: { type: "object", properties, required: [""] } } }),
  });
  expect(await lint({ cwd, paths: [] })).toMatchObject({ known: 4, report: { findings: [] } });
  await updateBaseline({ cwd, control });
  expect(baselineIn(cwd)).toEqual(lintBaseline);
  await upgrade({ cwd, control });
  expect(baselineIn(cwd).filter(({ kind }) => kind)).toHaveLength(4);
  expect(await shown(cwd)).toEqual([]);
});
