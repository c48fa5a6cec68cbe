import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const repositoryRoot = fileURLToPath(new URL("../..", import.meta.url));
export const cliPath = join(repositoryRoot, "bin/mcp-extension.js");

/** For a command that downloads. The others go without the certificates, which slow Node's start. */
export const npmEnv = {
  NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS,
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_fund: "false",
};

/** A user's environment: nothing of npm, CI or git settings from the process that runs the tests. */
export const cleanEnv = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) =>
        !/^(npm_(?!config_(registry|cache|userconfig|cafile)$)|GITHUB_|GIT_|VITEST|CI$|INIT_CWD$|NODE_(ENV|EXTRA_CA_CERTS)$|(FORCE|NO)_COLOR$)/.test(
          name,
        ),
    ),
  ),
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

const folders = [];

export function removeTempFolders() {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
}

/** A folder outside the checkout that holds `files`. It is removed after the test file. */
export function tempFolder(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "mcp-extension-test-")));
  folders.push(folder);
  putFiles(folder, files);
  return folder;
}

export function putFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** Resolves to `{ code, stdout, stderr }`. */
export function run(command, args, { cwd, env } = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(command, args, {
      cwd,
      env: { ...cleanEnv, ...env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) {
      child[stream].setEncoding("utf8").on("data", (chunk) => {
        output[stream] += chunk;
      });
    }
    child.on("error", reject).on("close", (code) => resolve({ code, ...output }));
  });
}

/** Like `run`, but throws with the output unless the exit code is 0. */
export async function mustRun(command, args, options) {
  const result = await run(command, args, options);
  if (result.code === 0) return result;
  const call = [command, ...args].join(" ");
  throw new Error(`${call} exited with ${result.code}\n${result.stdout}\n${result.stderr}`);
}

/** Runs the built CLI as a process of its own. */
export function spawnCli(args, options) {
  return run(process.execPath, [cliPath, ...args], options);
}

/** Runs the built CLI in this process. Resolves to `{ code, stdout, stderr }`. */
export async function cli(args, { cwd = repositoryRoot, env = {} } = {}) {
  // git gets the environment of the real process.
  if (Object.keys(env).some((name) => /^(PATH$|GIT_)/.test(name)))
    return spawnCli(args, { cwd, env });
  const { main } = createRequire(import.meta.url)("../../dist/bundle/cli.cjs");
  const output = { stdout: "", stderr: "" };
  const stream = (name) => ({
    write: (text) => {
      output[name] += text;
    },
  });
  const code = await main(args, {
    cwd: () => cwd,
    env: { ...cleanEnv, ...env },
    stdin: {},
    stdout: stream("stdout"),
    stderr: stream("stderr"),
  });
  return { code, ...output };
}

export async function git(cwd, ...args) {
  return (await mustRun("git", args, { cwd })).stdout.trim();
}

export async function commitAll(cwd, message = "Save") {
  await git(cwd, "add", "--all");
  await git(cwd, "commit", "--quiet", "--message", message);
}
