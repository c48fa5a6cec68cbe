import { describe, expect, test } from "vitest";
import { readJson, readText } from "../../support/created.js";
import { format2Project } from "../../support/stored.js";
import { CHECKS, changesNothing, editFile, passes, SCHEMA, SPEC, snapshot } from "./support.js";

const MANIFEST = "mcp-extension.json";
const TAGS_SPEC = "specification/draft/tags.md";
const TAGS_SCHEMA = "schema/draft/tags/schema.ts";

const upgrade = (root) => passes(root, "upgrade", "--no-install");

function entriesOf(root) {
  const manifest = readJson(root, MANIFEST);
  return Object.values(manifest.extensions ?? [manifest]).flatMap(({ accepted }) => accepted);
}

async function expectGreen(root) {
  await changesNothing(root, 0, "lint");
  const { findings } = JSON.parse(await changesNothing(root, 0, "check", "--format=json"));
  expect(findings.filter(({ rule }) => rule === "acceptance-stale")).toEqual([]);
}

function releasesOf(root) {
  return Object.entries(snapshot(root)).filter(([path]) => path.includes("/2026-03-01/"));
}

test.each(["basic", "tasks", "auth", "adopted", "half-upgraded"])(
  "%s passes lint and check as it stands",
  (name) => expectGreen(format2Project(name)),
);

test.each(["basic", "tasks", "adopted", "half-upgraded"])(
  "%s is green and whole after upgrade",
  async (name) => {
    const root = format2Project(name);
    const [entries, releases] = [entriesOf(root), releasesOf(root)];
    await upgrade(root);
    await expectGreen(root);
    expect(entriesOf(root)).toMatchObject(entries.map(({ place, reason }) => ({ place, reason })));
    expect(releases).not.toEqual([]);
    expect(releasesOf(root)).toEqual(releases);
    if (name !== "adopted") await changesNothing(root, 0, "generate", "--check");
    expect(await changesNothing(root, 0, "upgrade", "--no-install")).toContain("already");
  },
);

test("upgrade keeps what the author put into the checks, the manifest and package.json", async () => {
  const root = format2Project("basic");
  const rowsOf = () => readText(root, CHECKS).match(/^ {2}- id: .*/gm);
  const rows = rowsOf();
  await upgrade(root);
  expect(rowsOf()).toEqual(rows);
  expect(readText(root, CHECKS)).toContain(
    "# Asked for by the working group.\n    excluded: Our SDK review covers it.",
  );
  expect(readJson(root, MANIFEST)["x-team"]).toBe("limits");
  expect(readJson(root, "package.json").scripts.mine).toBe("echo mine");
});

test("upgrade does not overwrite an edited region", async () => {
  const root = format2Project("auth");
  expect(await changesNothing(root, 2, "upgrade", "--no-install")).toContain('"diagram"');
  editFile(root, SPEC, "Client as Host", "Client");
  await upgrade(root);
  await expectGreen(root);
});

describe.each([
  ["as it stands", async () => {}],
  ["after upgrade", upgrade],
])("%s, a new break fails", (_, prepare) => {
  test.each([
    ["basic", "an accepted bound moves", SCHEMA, '"maximum": 1000', '"maximum": 100'],
    ["basic", "an accepted unit changes", SCHEMA, "in seconds", "in minutes"],
    ["basic", "an accepted code changes", SCHEMA, "4291", "4292"],
    ["basic", "an accepted MUST changes", SPEC, "30 days", "3 days"],
    ["basic", "an accepted SHOULD is weakened", SPEC, "**SHOULD** ignore", "**MAY** ignore"],
    ["tasks", "a MUST joins accepted ones", SPEC, "30 days.", "30 days. It **MUST** sign it."],
    ["half-upgraded", "an accepted bound moves", SCHEMA, /"maximum": \d+/, '"maximum": 7'],
    ["adopted", "an accepted number changes", TAGS_SPEC, "at most 20", "at most 10"],
    ["adopted", "an accepted lead-in changes", TAGS_SPEC, "or renamed", "or hidden"],
    ["adopted", "an accepted name changes", TAGS_SCHEMA, "count:", "size:"],
    ["adopted", "an accepted constant changes", TAGS_SCHEMA, "-31002", "-31003"],
  ])("in %s, where %s", async (name, _, path, find, replacement) => {
    const root = format2Project(name);
    await prepare(root);
    editFile(root, path, find, replacement);
    await changesNothing(root, 1, "check");
  });

  test("in lint, beside the findings of the baseline", async () => {
    const root = format2Project("adopted");
    await prepare(root);
    editFile(root, TAGS_SPEC, "(#colors)", "(#colors) and [names](#names)");
    expect(await changesNothing(root, 1, "lint")).toContain("#names");
  });
});
