import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, inject, vi } from "vitest";
import { readJson } from "./created.js";
import { mustRun, run, tempFolder } from "./run.js";

export const tarball = inject("tarball");

const npmEnv = {
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_fund: "false",
};

/** Markup, template and replacement syntax, which must all stay text in the app template's view. */
export const APP_DESCRIPTION = `<img src=x onerror="document.title='ran'"></script><!-- <script> $& {{x}} \\ "é" 漢字`;

/** Runs one of the packed tool's commands, as npx does for a user. */
export function runPacked(cwd, ...args) {
  return mustRun("npx", ["--yes", "--package", tarball, ...args], { cwd, env: npmEnv });
}

/** A copy of `com.example/rate-hints`, created and installed from the packed tarball. */
export async function createFromTarball(template = "basic") {
  const root = tempFolder();
  const original = await installOnce(template);
  cpSync(original, root, { recursive: true, filter: (path) => !path.endsWith("node_modules") });
  await borrowInstall(root, template);
  return root;
}

/** Gives a project the packages of that template's install, as hard links. */
export async function borrowInstall(root, template = "basic") {
  await mustRun("cp", ["-al", join(await installOnce(template), "node_modules"), root]);
}

/** The first test file to ask does the work. The others, in their own processes, wait for it. */
async function installOnce(template) {
  const cwd = join(inject("installs"), template);
  const outcome = join(cwd, "outcome");
  if (claim(cwd)) {
    const flags = ["--vendor=com.example", "--name=rate-hints", `--template=${template}`];
    if (template === "app") flags.push("--description", APP_DESCRIPTION);
    const result = await runPacked(cwd, "create-mcp-extension", ...flags).then(
      () => "installed",
      String,
    );
    writeFileSync(outcome, result);
  }
  const result = await vi.waitUntil(() => existsSync(outcome) && readFileSync(outcome, "utf8"), {
    timeout: 600_000,
    interval: 200,
  });
  expect(result).toBe("installed");
  return join(cwd, "rate-hints");
}

function claim(folder) {
  try {
    mkdirSync(folder);
    return true;
  } catch (error) {
    if (error.code === "EEXIST") return false;
    throw error;
  }
}

/** Runs npm in `cwd`. Resolves to `{ code, stdout, stderr }`. */
export function npm(cwd, ...args) {
  return run("npm", args, { cwd, env: npmEnv });
}

/**
 * Runs one of a project's scripts as npm would, without the time that npm takes to start. Throws
 * with its output unless it passes.
 */
export function mustRunScript(cwd, script, ...args) {
  const command = `${readJson(cwd, "package.json").scripts[script]} "$@"`;
  const env = { PATH: join(cwd, "node_modules/.bin") + delimiter + process.env.PATH };
  return mustRun("sh", ["-c", command, script, ...args], { cwd, env });
}
