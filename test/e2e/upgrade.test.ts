import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readOwnPackageJson } from "../../src/base/package-info.js";
import { editFile, passes } from "../command/project/support.js";
import { readJson, readText } from "../support/created.js";
import {
  borrowInstall,
  createFromTarball,
  mustRunScript,
  npm,
  runPacked,
  tarball,
} from "../support/packed.js";
import { commitAll, git } from "../support/run.js";
import { OLD_TOOL, oldProject } from "../support/stored.js";

const { version } = readOwnPackageJson();

async function committedOldProject(template) {
  const root = oldProject(template);
  await git(root, "init", "--quiet");
  await commitAll(root);
  return root;
}

async function expectGreen(root, ...testFiles) {
  for (const script of ["build", "lint", "check", "demo"]) await mustRunScript(root, script);
  await mustRunScript(root, "generate", "--check");
  // The project keeps the whole matrix that 0.1.0 gave it. test/runtime has the slow part of that.
  const quick = ["--no-isolate", "--testNamePattern", "^(?!.*(stdio|2025-06-18|does not start))"];
  await mustRunScript(root, "test", ...quick, ...testFiles);
}

test("a basic project of 0.1.0 is installed and green after upgrade, and after add", async () => {
  const root = await committedOldProject("basic");
  // Starting from a new project's lock file saves resolving every package again.
  cpSync(join(await createFromTarball(), "package-lock.json"), join(root, "package-lock.json"));
  expect(await npm(root, "install", "--package-lock-only")).toMatchObject({ code: 0 });
  expect(readText(root, "package-lock.json")).toContain(OLD_TOOL);
  await runPacked(root, "mcp-extension", "upgrade");
  const locked = readJson(root, "package-lock.json").packages;
  expect(locked["node_modules/create-mcp-extension"]).toMatchObject({
    version,
    resolved: `file:vendor/create-mcp-extension-${version}.tgz`,
  });
  expect(locked["node_modules/@modelcontextprotocol/node"].dev).toBeUndefined();
  expect((await mustRunScript(root, "upgrade", "--no-install")).stdout).toContain("already");

  await mustRunScript(root, "add", "setting", "zone", "--side", "client");
  await mustRunScript(root, "add", "setting", "tier", "--side", "server");
  await mustRunScript(root, "add", "method", "pause");
  await mustRunScript(root, "add", "notification", "paused");
  await expectGreen(root);
});

// Their other test files are the same as the basic project's.
test.each([
  ["tasks", "test/task"],
  ["app", "view.test"],
  ["auth", "test/auth"],
])("the %s project of 0.1.0 is green after upgrade", async (template, testFiles) => {
  const root = await committedOldProject(template);
  await borrowInstall(root, template);
  await passes(root, "upgrade", "--no-install");
  await expectGreen(root, testFiles);
});

test("with the tarball replaced by hand, the project's own copy keeps a stricter token check in force", async () => {
  const root = await committedOldProject("auth");
  editFile(root, "src/runtime/token-verifier.ts", '["exp"]', '["exp", "tenant"]');
  cpSync(tarball, join(root, `vendor/create-mcp-extension-${version}.tgz`));
  editFile(root, "package.json", "0.1.0.tgz", `${version}.tgz`);
  await borrowInstall(root, "auth");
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
