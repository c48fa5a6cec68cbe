import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, inject, vi } from "vitest";
import { readJson } from "./created.js";
import { commitAll, git, mustRun, npmEnv, run, tempFolder } from "./run.js";

const { tarball, tool, project: installed, outcome } = inject("packed");

export { tarball };

const ANSWERS = ["--vendor=com.example", "--name=rate-hints", "--no-install"];

/** Runs the tool as it is installed from the packed tarball. */
export async function runPacked(cwd, ...args) {
  await waitForInstall();
  return mustRun(tool, args, { cwd, env: npmEnv });
}

/** `com.example/rate-hints`, created from the packed tarball, with the shared install. */
export async function createFromTarball(template = "basic", ...flags) {
  const root = tempFolder();
  await runPacked(root, "create", ".", ...ANSWERS, `--template=${template}`, ...flags);
  await borrowInstall(root);
  cpSync(join(installed, "package-lock.json"), join(root, "package-lock.json"));
  return root;
}

/** Gives a project links to the packages of the one real install, which has every add-on's. */
export async function borrowInstall(root) {
  await waitForInstall();
  mkdirSync(join(root, "node_modules"));
  for (const name of readdirSync(join(installed, "node_modules"))) {
    symlinkSync(join(installed, "node_modules", name), join(root, "node_modules", name));
  }
}

async function waitForInstall() {
  const result = await vi.waitUntil(() => existsSync(outcome) && readFileSync(outcome, "utf8"), {
    timeout: 600_000,
    interval: 200,
  });
  expect(result).toBe("installed");
}

/** Runs npm in `cwd`. Resolves to `{ code, stdout, stderr }`. */
export function npm(cwd, ...args) {
  return run("npm", args, { cwd, env: npmEnv });
}

/** One of a project's scripts as npm would start it, without the time that npm takes to start. */
export function scriptCall(cwd, script, args = [], env = {}) {
  const command = `${readJson(cwd, "package.json").scripts[script]} "$@"`;
  const PATH = join(cwd, "node_modules/.bin") + delimiter + process.env.PATH;
  return ["sh", ["-c", command, script, ...args], { cwd, env: { PATH, ...env } }] as const;
}

/** Throws with the script's output unless it passes. */
export function mustRunScript(cwd, script, ...args) {
  return mustRun(...scriptCall(cwd, script, args));
}

/** Runs every script that must pass, and gives the demo's output. */
export async function expectGreen(root, ...testFlags) {
  for (const script of ["build", "lint", "check"]) await mustRunScript(root, script);
  await mustRunScript(root, "generate", "--check");
  await mustRunScript(root, "test", ...testFlags);
  return mustRunScript(root, "demo");
}

/** For a project as `create` wrote it. */
export async function expectGreenAndClean(root, ...testFlags) {
  await commitAll(root);
  const demo = await expectGreen(root, ...testFlags);
  expect(await git(root, "status", "--short")).toBe("");
  return demo;
}

/** The code of the README's examples. */
export function readmeExamples(root) {
  return readFileSync(join(root, "README.md"), "utf8").match(/(?<=```ts\n).*?(?=```)/gs);
}

/** Test files that share a thread load the SDK once. */
export const QUICK = ["--no-isolate", "--pool=threads", "--maxWorkers=1"];

/** Runs the `verify` script in one revision, and expects no finding for the server or the client. */
export async function expectVerified(root, revision = "2025-11-25") {
  const { stdout } = await mustRunScript(root, "verify", "--strict", `--protocol=${revision}`);
  expect(stdout.match(/^Requirements: [1-9]\d* passed/gm)).toHaveLength(2);
}
