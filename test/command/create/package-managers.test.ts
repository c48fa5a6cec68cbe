import childProcess from "node:child_process";
import { existsSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { install } from "../../../src/cli/install.js";
import { readText } from "../../support/created.js";
import { cli, git, tempFolder } from "../../support/run.js";

async function createWith(manager, files = {}) {
  const cwd = tempFolder(files);
  const env = { npm_config_user_agent: `${manager} npm/? node/v20.19.0` };
  const flags = ["--vendor=com.example", "--name=rate-hints", "--no-install"];
  expect(await cli(["create", ".", ...flags], { cwd, env })).toMatchObject({ code: 0 });
  return cwd;
}

test("git ignores Yarn's state, and not its patches", async () => {
  const root = await createWith("yarn/4.9.0", {
    ".yarn/install-state.gz": "",
    ".yarn/patches/fix.patch": "",
  });
  const untracked = await git(root, "status", "--short", "--untracked-files", ".yarn");
  expect(untracked.trim()).toBe("?? .yarn/patches/fix.patch");
});

test("pnpm before 10.5 gets `packages`, and only it is told that it may add some", async () => {
  const old = await createWith("pnpm/10.4.1", { ".npmrc": "save-exact=true\n" });
  expect(readText(old, "pnpm-workspace.yaml")).toMatch(/^packages:/m);
  expect(readText(old, ".npmrc")).toMatch(
    /^save-exact=true\n.*^ignore-workspace-root-check=true$/ms,
  );
  expect(existsSync(join(await createWith("pnpm/10.5.0"), ".npmrc"))).toBe(false);
});

test("on Windows, the shell gets one command and no list of arguments, of which Node warns", async () => {
  const { spawn } = childProcess;
  const { platform } = process;
  const spy = vi.spyOn(childProcess, "spawn").mockImplementation(() => spawn("true"));
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  syncBuiltinESMExports();
  Object.defineProperty(process, "platform", { value: "win32" });
  const installed = install(tempFolder(), { name: "pnpm" }, {});
  Object.defineProperty(process, "platform", { value: platform });
  await installed;
  expect(spy.mock.calls).toMatchObject([
    ["pnpm install --no-frozen-lockfile", [], { shell: true }],
  ]);
});
