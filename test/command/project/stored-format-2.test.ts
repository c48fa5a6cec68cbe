import { renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readJson, readText } from "../../support/created.js";
import { commitAll, git } from "../../support/run.js";
import { format2Project, oldProject } from "../../support/stored.js";
import {
  CHECKS,
  changesNothing,
  editFile,
  editJson,
  passes,
  SCHEMA,
  SEP,
  SPEC,
  snapshot,
} from "./support.js";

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
    expect(readJson(root, MANIFEST).formatVersion).toBe(3);
    for (const entry of entriesOf(root)) {
      expect(Object.keys(entry)).toEqual(["rule", "place", "old", "new", "reason"]);
    }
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

test("upgrade overwrites an edited region only with --force", async () => {
  const root = format2Project("auth");
  expect(await changesNothing(root, 2, "upgrade", "--no-install")).toMatch(
    /"diagram".*upgrade --force/s,
  );
  await passes(root, "upgrade", "--no-install", "--force");
  expect(readText(root, SPEC)).not.toContain("Client as Host");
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

test("check --accept keeps format 2, and adds the digest that 0.2.0 reads", async () => {
  const root = format2Project("basic");
  const stored = entriesOf(root);
  editJson(root, MANIFEST, (manifest) => {
    manifest.accepted = [];
  });
  await passes(root, "check", "--accept", "--reason", stored[0].reason);
  expect(readJson(root, MANIFEST).formatVersion).toBe(2);
  const byDigest = (entries) => entries.toSorted((a, b) => a.change.localeCompare(b.change));
  expect(byDigest(entriesOf(root))).toEqual(
    byDigest(stored).map((entry) => ({
      ...entry,
      old: expect.any(Object),
      new: expect.any(Object),
    })),
  );
  await upgrade(root);
  expect(entriesOf(root).filter(({ change }) => change)).toEqual([]);
  await expectGreen(root);
});

describe.each([
  ["0.1.0", () => oldProject()],
  ["0.2.0", () => format2Project("basic")],
])("an entry of %s", (_, open) => {
  test("whose change was edited is kept and named, and counts once that is undone", async () => {
    const root = open();
    const [entry] = entriesOf(root);
    editFile(root, SCHEMA, /"maximum": /, '"maximum": 1');
    editFile(root, SPEC, /Maximum: `/, "Maximum: `1");
    editFile(root, SEP, /Maximum: `/, "Maximum: `1");
    expect(await upgrade(root)).toContain(`  values-narrowed at ${entry.place}`);
    expect(entriesOf(root).filter(({ change }) => change)).toEqual([entry]);
    await changesNothing(root, 1, "check");
    editFile(root, SCHEMA, /"maximum": 1/, '"maximum": ');
    await changesNothing(root, 0, "check");
  });

  test("still counts if check cannot run in upgrade, and gets its text in the next", async () => {
    const root = open();
    const entries = entriesOf(root);
    const [release, away] = ["schema/2026-03-01/schema.json", "away"].map((path) =>
      join(root, path),
    );
    renameSync(release, away);
    expect(await upgrade(root)).toContain("`check` cannot run here");
    renameSync(away, release);
    expect(entriesOf(root)).toEqual(entries);
    await expectGreen(root);
    await upgrade(root);
    expect(entriesOf(root).filter(({ change }) => change)).toEqual([]);
  });

  test("is read from the baseline of the work that upgrades, and hides no later break", async () => {
    const root = open();
    await git(root, "init", "--quiet", "--initial-branch", "main");
    await commitAll(root);
    await git(root, "switch", "--quiet", "--create", "upgrade");
    await upgrade(root);
    await commitAll(root);
    await expectGreen(root);
    // This is safe for peers of the release, and breaks those of the default branch.
    editFile(root, SCHEMA, /,\s*"maximum": \d+/, "");
    expect(await changesNothing(root, 1, "check")).toContain("comparing with main");
  });
});
