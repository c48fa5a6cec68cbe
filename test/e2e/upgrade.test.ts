import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readOwnPackageJson } from "../../src/base/package-info.js";
import { editFile, editJson, passes, SCHEMA, SPEC } from "../command/project/support.js";
import { readJson, readText } from "../support/created.js";
import {
  borrowInstall,
  createFromTarball,
  expectGreen,
  mustRunScript,
  npm,
  QUICK,
  runPacked,
  tarball,
} from "../support/packed.js";
import { commitAll, git } from "../support/run.js";
import { format2Project, OLD_TOOL, oldProject } from "../support/stored.js";

const { version } = readOwnPackageJson();

async function committedOldProject(template) {
  const root = oldProject(template);
  await git(root, "init", "--quiet");
  await commitAll(root);
  return root;
}

// The project keeps the whole matrix that 0.1.0 gave it. test/runtime has the slow part of that.
const QUICK_TESTS = [...QUICK, "--testNamePattern", "^(?!.*(stdio|2025-06-18|does not start))"];

test("a basic project of 0.1.0 is installed and green after upgrade, and after add", async () => {
  const root = await committedOldProject("basic");
  // Starting from a new project's lock file saves resolving every package again.
  cpSync(join(await createFromTarball(), "package-lock.json"), join(root, "package-lock.json"));
  expect(await npm(root, "install", "--package-lock-only")).toMatchObject({ code: 0 });
  expect(readText(root, "package-lock.json")).toContain(OLD_TOOL);
  await runPacked(root, "upgrade");
  const locked = readJson(root, "package-lock.json").packages;
  expect(locked["node_modules/create-mcp-extension"]).toMatchObject({
    version,
    resolved: `file:vendor/create-mcp-extension-${version}.tgz`,
  });
  expect(locked[""].peerDependencies).toHaveProperty(["@modelcontextprotocol/node"]);
  expect((await mustRunScript(root, "upgrade", "--no-install")).stdout).toContain("already");

  for (const addition of [
    "setting zone",
    "setting tier --side server",
    "method pause",
    "notification paused",
    "tasks",
  ]) {
    await passes(root, "add", ...addition.split(" "));
  }
  await expectGreen(root, ...QUICK_TESTS);
});

// Their other test files are the same as the basic project's.
test.each([
  ["tasks", "test/task"],
  ["app", "view.test"],
  ["auth", "test/auth"],
])("the %s project of 0.1.0 is green after upgrade", async (template, testFiles) => {
  const root = await committedOldProject(template);
  await borrowInstall(root);
  await passes(root, "upgrade", "--no-install");
  await expectGreen(root, ...QUICK_TESTS, testFiles);
});

test("the tasks project of 0.2.0 keeps its setting and its figures, and can drop them", async () => {
  const root = format2Project("tasks");
  await borrowInstall(root);
  await passes(root, "upgrade", "--no-install");
  await mustRunScript(root, "build");
  // Its test waits for a task's figures, and for the refusal at `maxRunning`.
  await mustRunScript(root, "test", ...QUICK, "test/tasks");

  editJson(root, SCHEMA, ({ $defs }) => delete $defs.TaskProgress);
  editFile(root, SPEC, /^.*begin fields TaskProgress[\s\S]*?mcp-extension:end.*\n/m, "");
  await passes(root, "generate");
  await mustRunScript(root, "build");

  editJson(root, SCHEMA, ({ $defs }) => delete $defs.ServerSettings.properties.maxRunning);
  editFile(root, "src/addons/tasks.ts", "settings.maxRunning ?? 32", "32");
  editFile(root, "test/tasks.test.ts", ", maxRunning: 1", "");
  await passes(root, "generate");
  await mustRunScript(root, "build");
});

test("the auth project of 0.2.0 builds after upgrade", async () => {
  const root = format2Project("auth");
  await borrowInstall(root);
  // Its diagram has been edited.
  await passes(root, "upgrade", "--no-install", "--force");
  await mustRunScript(root, "build");
});

test("with the tarball replaced by hand, the project's own copy keeps a stricter token check in force", async () => {
  const root = await committedOldProject("auth");
  editFile(root, "src/runtime/token-verifier.ts", '["exp"]', '["exp", "tenant"]');
  cpSync(tarball, join(root, `vendor/create-mcp-extension-${version}.tgz`));
  editFile(root, "package.json", "0.1.0.tgz", `${version}.tgz`);
  await borrowInstall(root);
  expect(
    await npm(root, "exec", "--no", "--", "mcp-extension", "upgrade", "--no-install"),
  ).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("token-verifier.ts has your edits"),
  });
  await mustRunScript(root, "build");
  // The development issuer's tokens have no such claim.
  await expect(mustRunScript(root, "demo")).rejects.toThrow("tenant");
});
