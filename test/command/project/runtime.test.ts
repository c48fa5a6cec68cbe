import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { stamp } from "../../../src/emit/typescript/runtime/stamp.js";
import { createProject, listFiles, readJson, readText } from "../../support/created.js";
import { commitAll, git, putFiles } from "../../support/run.js";
import { oldProject } from "../../support/stored.js";
import { changedSince, changesNothing, editJson, passes, snapshot } from "./support.js";

const CALLER = "src/generated/runtime/core/caller.ts";
const LEFTOVER = "src/generated/runtime/core/gone.ts";

const runtimeParts = (root) => [
  ...new Set(listFiles(join(root, "src/generated/runtime")).map((path) => path.split("/")[0])),
];

test.each([
  ["basic", []],
  ["tasks", ["tasks"]],
  ["app", ["app"]],
  ["auth", ["auth"]],
])("a %s project gets only the parts that it uses", async (template, addons) => {
  const root = await createProject("--template", template);
  expect(readJson(root, "mcp-extension.json")).toMatchObject({ formatVersion: 3, addons });
  expect(runtimeParts(root)).toEqual(["core", "http", ...addons].sort());
});

test("generate follows the manifest's add-ons", async () => {
  const root = await createProject("--template", "tasks");
  editJson(root, "mcp-extension.json", (manifest) => Object.assign(manifest, { addons: [] }));
  await passes(root, "generate");
  expect(runtimeParts(root)).toEqual(["core", "http"]);
  expect(existsSync(join(root, "src/generated/tasks"))).toBe(false);
});

test.each([
  ["an old", CALLER, stamp("export {};\n", "0.1.9")],
  ["a missing", CALLER, undefined],
  ["a leftover", LEFTOVER, stamp("export {};\n", "0.1.9")],
])("--check notices %s file, and generate fixes it", async (_case, path, text) => {
  const root = await createProject();
  const before = snapshot(root);
  if (text) putFiles(root, { [path]: text });
  else rmSync(join(root, path));
  expect(await changesNothing(root, 1, "generate", "--check")).toContain(`stale  ${path}`);
  await passes(root, "generate");
  expect(changedSince(before, root)).toEqual([]);
});

test.each([
  ["an edited file", CALLER, `${stamp("export {};\n", "0.1.9")}// Mine.\n`],
  ["a file without its header", CALLER, "export {};\n"],
  ["an edited leftover", LEFTOVER, `${stamp("export {};\n", "0.1.9")}// Mine.\n`],
  ["a file of the author's", LEFTOVER, "export {};\n"],
])("%s is named and kept by every command", async (_case, path, text) => {
  const root = await createProject();
  putFiles(root, { [path]: text });
  expect(await changesNothing(root, 1, "generate", "--check")).toContain(path);
  for (const command of ["generate", "add method reset", "bump", "upgrade --no-install"]) {
    expect(await passes(root, ...command.split(" "))).toContain(path);
    expect(readText(root, path)).toBe(text);
  }
});

test.each([
  ["an edited file", (text) => `${text}// Mine.\n`],
  ["a file without its header", () => "export {};\n"],
  ["a file with conflict markers", (text) => `<<<<<<< ours\n${text}=======\n>>>>>>> theirs\n`],
])("generate --force restores %s, and says so", async (_case, edit) => {
  const root = await createProject();
  putFiles(root, { [LEFTOVER]: "export {};\n" });
  const before = snapshot(root);
  putFiles(root, { [CALLER]: edit(readText(root, CALLER)) });
  expect(await passes(root, "generate", "--force")).toContain(`discards the edits in ${CALLER}`);
  expect(changedSince(before, root)).toEqual([]);
});

test("another generator's file beside the runtime is no concern", async () => {
  const root = await createProject();
  putFiles(root, { "src/generated/api.ts": "export {};\n" });
  await changesNothing(root, 0, "generate", "--check");
});

test("no command takes a newer runtime back", async () => {
  const root = await createProject();
  putFiles(root, { [CALLER]: stamp("export {};\n", "10.0.0") });
  for (const command of ["generate", "add method reset", "bump", "upgrade --no-install"]) {
    expect(await changesNothing(root, 2, ...command.split(" "))).toContain("10.0.0");
  }
});

describe("a project of format 1 that has not been upgraded", () => {
  test.each(["basic", "tasks", "app", "auth"])("%s passes lint and check", async (template) => {
    const root = oldProject(template);
    await git(root, "init", "--quiet");
    await commitAll(root);
    for (const command of ["lint", "check"]) await changesNothing(root, 0, command);
  });

  test.each([
    "generate",
    "generate --check",
    "add method pause",
    "release --date 2026-04-01",
    "bump",
    "check --accept --reason Agreed.",
  ])("is told by %s to run upgrade", async (command) => {
    const output = await changesNothing(oldProject(), 2, ...command.split(" "));
    expect(output).toContain("Run `mcp-extension upgrade`");
  });
});
