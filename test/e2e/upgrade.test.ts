import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readOwnPackageJson } from "../../src/base/package-info.js";
import { editFile } from "../command/project/support.js";
import { readJson } from "../support/created.js";
import { borrowInstall, mustRunScript, npm, runPacked, tarball } from "../support/packed.js";
import { commitAll, git } from "../support/run.js";
import { oldProject } from "../support/stored.js";

const { version } = readOwnPackageJson();

async function committedOldProject(template) {
  const root = oldProject(template);
  await git(root, "init", "--quiet");
  await commitAll(root);
  return root;
}

async function expectGreen(root) {
  for (const script of ["build", "lint", "check", "demo"]) await mustRunScript(root, script);
  await mustRunScript(root, "generate", "--check");
  // The project keeps the whole matrix that 0.1.0 gave it. test/runtime has the slow part of that.
  await mustRunScript(
    root,
    "test",
    "--testNamePattern",
    "^(?!.*(stdio|2025-06-18))",
    "--no-isolate",
  );
}

test("a basic project of 0.1.0 is installed and green after upgrade, and after add", async () => {
  const root = await committedOldProject("basic");
  expect(await npm(root, "install", "--package-lock-only")).toMatchObject({ code: 0 });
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

test.each(["tasks", "app", "auth"])(
  "a %s project of 0.1.0 is green after upgrade",
  async (template) => {
    const root = await committedOldProject(template);
    await runPacked(root, "mcp-extension", "upgrade", "--no-install");
    await borrowInstall(root, template);
    await expectGreen(root);
  },
);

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
