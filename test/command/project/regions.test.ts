import { describe, expect, it } from "vitest";
import { createProject, readText } from "../../support/created.js";
import { commitAll, git, putFiles, run } from "../../support/run.js";
import {
  CHECKS,
  changedSince,
  changesNothing,
  editFile,
  passes,
  releasedProject,
  SCHEMA,
  SEP,
  SPEC,
  snapshot,
} from "./support.js";

const lineOf = (root, path, text) =>
  readText(root, path)
    .split("\n")
    .findIndex((line) => line.includes(text)) + 1;

function removeChecksums(root) {
  for (const path of [SPEC, SEP]) editFile(root, path, /(mcp-extension:end) \w{8}/g, "$1");
}

function editSources(root) {
  editFile(root, SCHEMA, "The length of one window", "How long a window is");
  editFile(root, SPEC, "The budget is advisory", "The budget is advice");
}

async function initGit(root) {
  await git(root, "init", "--quiet", "--initial-branch", "main");
}

describe.each([
  ["with checksums", () => {}],
  ["without checksums", removeChecksums],
])("an edited region, %s", (_, prepare) => {
  it.each([
    ["prose", SPEC, /^.*begin fields ServerSettings.*$/m, "$&\n\nMINE."],
    ["a row", SPEC, /^\| `warnBelow`.*$/m, "$&\n| MINE | | | |"],
    ["a cell", SPEC, "The length of one window", "MINE"],
    ["a sentence of the SEP", SEP, "The budget is advisory", "MINE"],
  ])("stops every command that would lose %s", async (_, path, find, replacement) => {
    const root = await createProject();
    prepare(root);
    const clean = snapshot(root);
    editFile(root, path, find, replacement);
    await initGit(root);
    await commitAll(root);
    const place = new RegExp(`${path}: .*\n {2}line ${lineOf(root, path, "MINE")}, .*--force`, "s");
    for (const args of [["generate"], ["add", "method", "reset"], ["bump"]]) {
      expect(await changesNothing(root, 2, ...args)).toMatch(place);
    }
    expect(await changesNothing(root, 1, "generate", "--check")).toMatch(place);
    await changesNothing(root, 1, "release", "--date", "2026-03-01");

    await passes(root, "generate", "--force");
    prepare(root);
    expect(changedSince(clean, root)).toEqual([]);
  });

  it("stops lint --fix, which otherwise copies the fixed spec", async () => {
    const root = await createProject();
    editFile(root, SPEC, "**MUST** keep every other", "**MUST** not keep every other");
    await passes(root, "generate");
    prepare(root);
    editFile(root, SEP, "The budget is advisory", "MINE");
    expect(await changesNothing(root, 2, "lint", "--fix")).toContain(`${SEP}: these lines`);
    editFile(root, SEP, "MINE", "The budget is advisory");
    await passes(root, "lint", "--fix");
    expect(readText(root, SEP)).toContain("MUST NOT");
    await passes(root, "generate", "--check");
  });

  it("keeps the sections between two lost markers", async () => {
    const root = await createProject();
    prepare(root);
    editFile(root, SPEC, /(begin fields ServerSettings.*?)[^\n]*mcp-extension:end[^\n]*/s, "$1");
    editFile(root, SPEC, /^.*begin messages.*$/m, "");
    expect(await changesNothing(root, 2, "generate")).toContain('region "fields ServerSettings"');
  });
});

describe("markers without a checksum", () => {
  it("pass --check, release, add and bump, and get one from generate", async () => {
    const root = await createProject();
    const stamped = snapshot(root);
    removeChecksums(root);
    await changesNothing(root, 0, "generate", "--check");
    for (const args of [["release"], ["add", "setting", "zone"], ["bump"]]) {
      await changesNothing(root, 0, ...args, "--dry-run");
    }
    await passes(root, "generate");
    expect(changedSince(stamped, root)).toEqual([]);
  });

  it.each([
    ["HEAD", (root) => commitAll(root), (root) => git(root, "add", "--all")],
    ["the index", (root) => git(root, "add", "--all"), () => {}],
  ])("follow edited sources that %s knows", async (_, beforeEdit, afterEdit) => {
    const root = await createProject();
    removeChecksums(root);
    await initGit(root);
    await beforeEdit(root);
    editSources(root);
    await afterEdit(root);
    await passes(root, "generate");
    expect(readText(root, SEP)).toMatch(/The budget is advice.*How long a window is/s);
  });

  it("follow edited sources that a release knows", async () => {
    const root = await releasedProject();
    removeChecksums(root);
    editSources(root);
    await passes(root, "generate");
    expect(readText(root, SEP)).toMatch(/The budget is advice.*How long a window is/s);
  });

  it("are refused when no earlier source is known", async () => {
    const root = await createProject();
    removeChecksums(root);
    editSources(root);
    expect(await changesNothing(root, 2, "generate")).toContain("generate --force");
  });
});

it.each(["merge", "diff3"])("resolves a %s conflict that is only in checksums", async (style) => {
  const root = await createProject();
  const commitEdit = async (find, replacement) => {
    editFile(root, SPEC, find, replacement);
    await passes(root, "generate");
    await commitAll(root);
  };
  await initGit(root);
  await commitAll(root);
  await git(root, "switch", "--quiet", "--create", "topic");
  await commitEdit("keep every other entry", "keep each other entry");
  await git(root, "switch", "--quiet", "main");
  await commitEdit("## Errors\n", "## Errors\n\nFrom main.\n");
  await run("git", ["-c", `merge.conflictStyle=${style}`, "merge", "topic"], { cwd: root });
  expect(readText(root, SEP)).toContain("<<<<<<<");

  await changesNothing(root, 1, "generate", "--check");
  await passes(root, "generate");
  expect(readText(root, SEP)).not.toMatch(/^([<=>|])\1{6}/m);
  expect(readText(root, SEP)).toMatch(/keep each other entry.*From main/s);
  await passes(root, "generate", "--check");
});

it("leaves front matter out of the SEP, also when it starts with a blank line", async () => {
  const root = await createProject();
  putFiles(root, { [SPEC]: `---\n\ntitle: Rate hints\n---\n\n${readText(root, SPEC)}` });
  const before = snapshot(root);
  await passes(root, "generate");
  // The requirements have moved down.
  expect(changedSince(before, root)).toEqual([CHECKS]);
});

// The bundle loads the table of entities by a way of its own: see scripts/slim-markdown-it.ts.
it("finds a section whose title is written with an entity", async () => {
  const root = await createProject();
  editFile(root, SPEC, "## Overview", "## R&eacute;sum&eacute;");
  editFile(root, SEP, "section Overview", "section Résumé");
  await changesNothing(root, 0, "generate", "--check");
});
