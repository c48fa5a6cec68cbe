import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { loadCompiled } from "../../../src/emit/templates/compiled.js";
import { createProject, readJson, readText } from "../../support/created.js";
import { cli, commitAll, git, putFiles, tempFolder } from "../../support/run.js";
import { oldProject } from "../../support/stored.js";
import {
  CHECKS,
  changesNothing,
  editFile,
  filesWithBareLf,
  ID,
  passes,
  SPEC,
  toCrlf,
} from "./support.js";

const FREE = "**MUST NOT** count the request against the budget";

const rowsOf = (root, path = CHECKS) => parse(readText(root, path), { merge: true }).requirements;
const rowOf = (root, id) => rowsOf(root).find((row) => row.id === id);
const isChecked = (row) => Boolean(row.generic ?? row.steps ?? row.clientSteps);
const untracedIn = (root) => rowsOf(root).filter((row) => !isChecked(row) && !row.excluded);

async function findings(root, command = "lint") {
  const { stdout } = await cli([command, "--format=json"], { cwd: root });
  return JSON.parse(stdout).findings;
}

async function traceFindings(root) {
  const all = await findings(root);
  return all.filter(({ rule }) => /^(requirement-untraced|row-stale|checks-invalid)$/.test(rule));
}

describe("a new project", () => {
  test.each([
    ["--template=blank"],
    ["--template=basic"],
    ["--template=tasks", "--mandatory"],
    ["--template=app", "--kind=experimental", "--working-group=Limits WG"],
    ["--template=auth", "--description=With a [link](https://example.com)."],
  ])("is fully traced, with the file that the reader would write: %s", async (...flags) => {
    const root = await createProject(...flags);
    expect(untracedIn(root)).toEqual([]);
    const created = readText(root, CHECKS);
    rmSync(join(root, CHECKS));
    await passes(root, "upgrade", "--checks", "--no-install");
    expect(readText(root, CHECKS)).toBe(created);
  });

  test("has a check for four in five of the worked example's MUSTs", async () => {
    const musts = rowsOf(await createProject()).filter(({ level }) => level === "must");
    expect(musts.filter(isChecked).length / musts.length).toBeGreaterThanOrEqual(0.8);
  });

  test("has a row for a requirement in its description", async () => {
    const root = await createProject("--description=Servers MUST say: #1.");
    expect(untracedIn(root)).toMatchObject([
      { id: "overview-say-1", text: "Servers MUST say: #1." },
    ]);
    expect(rowsOf(root)[0].id).toBe("overview-say-1");
    await changesNothing(root, 0, "generate", "--check");
  });
});

test.each(["basic", "tasks", "app", "auth"])(
  "0.1.0's %s template has the worked example, and gets its checks",
  async (template) => {
    const root = oldProject(template);
    await passes(root, "upgrade", "--checks", "--no-install");
    expect(rowOf(root, "take-one-call")).toHaveProperty("steps");
    expect(rowOf(root, "status-is-free")).toHaveProperty("steps");
    // Today's template has other words for it.
    expect(rowOf(root, "refilled-before-result")).toHaveProperty("generic");
  },
);

test("each add-on sentence of 0.1.0 that has a record gets its row", async () => {
  const checked = [];
  for (const template of ["tasks", "app", "auth"]) {
    const root = oldProject(template);
    await passes(root, "upgrade", "--checks", "--no-install");
    checked.push(...rowsOf(root).filter((row) => row.excluded || isChecked(row)));
  }
  const records = Object.keys(loadCompiled("documents/addons-0.1.0").requirements);
  const ids = checked.map(({ id }) => id);
  expect(ids).toEqual(expect.arrayContaining([...records, "require-token"]));
});

test("add traces all that it writes, and bump keeps the ids", async () => {
  const root = await createProject("--template=blank");
  for (const addition of [
    "method reset",
    "method list --wire shelves/list",
    "notification sent",
    "setting region --side client",
    "setting zone --side server",
    "error busy --code 1001",
    "meta trace --on tools/call --in request",
    "meta cost --on tools/call --in result",
    "meta origin --on notifications/progress --in notification",
    "tasks",
    "app",
    "auth",
  ]) {
    await passes(root, "add", ...addition.split(" "));
  }
  expect(await traceFindings(root)).toEqual([]);
  expect(rowOf(root, "answer-reset")).toMatchObject({ about: `${ID}/reset` });
  expect(parse(readText(root, CHECKS)).tools["long-running"].name).toBe("count");

  const ids = rowsOf(root).map(({ id }) => id);
  await passes(root, "bump");
  expect(rowsOf(root).map(({ id }) => id)).toEqual(ids);
  expect(rowOf(root, "answer-reset")).toMatchObject({ about: `${ID}-v2/reset` });
  await changesNothing(root, 0, "generate", "--check");
});

test("bump --revision moves the settings that steps declare, and traces its own sentence", async () => {
  const root = await createProject();
  const steps = "steps: [{ declare: { revision: unknown } }, { send: a/b, expect: { error: {} } }]";
  const row = "id: unknown-revision-as-absent";
  putFiles(root, { [CHECKS]: readText(root, CHECKS).replace(row, `${row}\n    ${steps}`) });
  for (const revision of ["2", "3"]) {
    await passes(root, "bump", "--revision");
    expect(rowOf(root, "warn-when-low").steps[0].declare).toMatchObject({ revision });
    expect(rowOf(root, "interim-is-free").steps[0].declare).toEqual({ revision });
    expect(rowOf(root, "unknown-revision-as-absent").steps[0].declare.revision).toBe("unknown");
    expect(rowOf(root, "declare-revision").text).toContain(`"${revision}"`);
    expect(await traceFindings(root)).toEqual([]);
  }
});

describe("generate", () => {
  test("follows the spec, and keeps ids, steps, comments and rows", async () => {
    const root = await createProject();
    editFile(root, CHECKS, "id: status-is-free\n", "id: status-is-free # Mine.\n");
    toCrlf(root);
    const before = rowsOf(root);
    editFile(root, SPEC, FREE, "**SHOULD NOT** charge the budget for it");
    editFile(root, SPEC, "- **MUST** keep every other entry of that `_meta`.\r\n", "");
    editFile(
      root,
      SPEC,
      "## Errors",
      "A client **MUST NOT** log the budget: never.\r\n\r\n## Errors",
    );
    expect((await traceFindings(root)).map(({ rule, file }) => [rule, file]).sort()).toEqual([
      ["requirement-untraced", SPEC],
      ["row-stale", CHECKS],
      ["row-stale", CHECKS],
    ]);
    const named = await cli(["lint", CHECKS, "--format=json"], { cwd: root });
    expect(JSON.parse(named.stdout).findings).toMatchObject([
      { rule: "row-stale" },
      { rule: "row-stale" },
    ]);

    await passes(root, "generate");
    expect(rowsOf(root).map(({ id, steps }) => [id, steps])).toEqual(
      before.flatMap(({ id, steps }) => [
        ...(id === "name-missing-extension" ? [["hints-low-not-log-budget-never", undefined]] : []),
        [id, steps],
      ]),
    );
    const reworded = rowOf(root, "status-is-free");
    expect(reworded).toMatchObject({ level: "should", text: expect.stringContaining("charge") });
    expect(readText(root, SPEC).split("\n")[reworded.line - 1]).toContain("charge the budget");
    expect(readText(root, CHECKS)).toContain("# Mine.");
    expect(filesWithBareLf(root)).toEqual([]);
    expect((await traceFindings(root)).map(({ message }) => message).sort()).toEqual([
      "The requirement of the row `keep-other-meta` is not in the spec.",
      "The row `hints-low-not-log-budget-never` has no check.",
    ]);
    await changesNothing(root, 0, "generate", "--check");
  });

  test("refuses a checks file that it cannot read, which lint reports", async () => {
    const root = await createProject();
    editFile(root, CHECKS, "generic: no-carry-over", "generic: nothing");
    expect(await changesNothing(root, 2, "generate")).toContain("is not a generic check");
    expect(await traceFindings(root)).toMatchObject([{ rule: "checks-invalid", file: CHECKS }]);
  });

  test("leaves a project without a checks file alone", async () => {
    const root = await createProject();
    rmSync(join(root, CHECKS));
    await changesNothing(root, 0, "generate");
    expect(await traceFindings(root)).toEqual([]);
  });
});

test("release freezes the checks, which then lead to its own schema", async () => {
  const root = await createProject();
  await passes(root, "release", "--date=2026-03-01");
  expect(readText(root, CHECKS.replace("draft", "2026-03-01"))).toBe(
    readText(root, CHECKS).replace("schema/draft/", "schema/2026-03-01/"),
  );
  expect(readJson(root, "package.json").files).toContain("specification");
});

describe("an adopted repository", () => {
  const [spec, checks] = ["specification/draft/tags.md", "specification/draft/tags.checks.yaml"];
  const SORT = "A server MUST sort tags by name.";
  const header = "formatVersion: 1\nextension: com.example/tags\nprotocols: [2026-07-28]\n";

  async function adopt(...flags) {
    const root = tempFolder({
      [spec]: `# Tags\n\n- **Extension Identifier**: \`com.example/tags\`\n- **Protocol revisions**: 2026-07-28\n\n## Rules\n\n${SORT}\n`,
    });
    await git(root, "init", "--quiet");
    await passes(root, "init", "--yes", "--no-workflow", ...flags);
    return root;
  }

  test("gets a checks file from init, and check pairs by its ids", async () => {
    const root = await adopt("--checks");
    expect(rowsOf(root, checks)).toEqual([
      { id: "rules-sort-tags-name", level: "must", line: 8, text: SORT },
    ]);
    await commitAll(root);
    const rewritten = "Labels SHOULD come in alphabetical order.";
    editFile(root, spec, SORT, rewritten);
    const unpaired = await findings(root, "check");
    editFile(root, checks, SORT, rewritten);
    const paired = await findings(root, "check");
    expect(unpaired).toHaveLength(2);
    expect(paired).toMatchObject([{ severity: "error" }]);
    expect(JSON.stringify(paired)).toMatch(/sort tags.*alphabetical/);

    await passes(root, "generate");
    await passes(root, "check", "--accept", "--reason=Unused");
    await passes(root, "release", "--date=2026-03-01");
    expect(rowsOf(root, checks.replace("draft", "2026-03-01"))).toMatchObject([
      { id: "rules-sort-tags-name", level: "should" },
    ]);
  });

  test.each([
    [
      "a list without indentation",
      `requirements:\n- text: ${SORT} # Mine.\n  id: a\n  level: must`,
    ],
    ["a flow list", `requirements: [{ id: a, level: must, text: ${SORT} }] # Mine.\n`],
    [
      "a folded text, and members after the rows",
      "requirements:\n    -   id: a\n        level: must\n        text: >- # Mine.\n            A server MUST sort\n            tags by name.\n# Next.\nsep: 1\n",
    ],
  ])("generate edits %s in place", async (_style, rows) => {
    const root = await adopt();
    putFiles(root, { [checks]: header + rows });
    editFile(root, spec, "by name.", "by name, always.\n\nA client SHOULD cache them.");
    await passes(root, "generate");
    expect(rowsOf(root, checks)).toEqual([
      { id: "a", level: "must", line: 8, text: "A server MUST sort tags by name, always." },
      { id: "rules-cache", level: "should", line: 10, text: "A client SHOULD cache them." },
    ]);
    expect(readText(root, checks)).toContain("# Mine.");
  });

  test("generate refuses to change a text that an alias shares", async () => {
    const root = await adopt();
    const row = `  - { id: a, level: must, text: &t ${SORT}, excluded: *t }\n`;
    putFiles(root, { [checks]: `${header}requirements:\n${row}` });
    editFile(root, spec, "by name", "by their name");
    expect(await changesNothing(root, 2, "generate")).toContain("without anchors or aliases");
  });
});
