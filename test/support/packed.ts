import { join } from "node:path";
import { inject } from "vitest";
import { mustRun, run, tempFolder } from "./run.js";

export const tarball = inject("tarball");

const npmEnv = { npm_config_prefer_offline: "true", npm_config_audit: "false" };

/** Creates and installs `com.example/rate-hints` from the packed tarball. Gives its folder. */
export async function createFromTarball(...flags) {
  const cwd = tempFolder();
  const create = ["create-mcp-extension", "--vendor", "com.example", "--name", "rate-hints"];
  await mustRun("npx", ["--yes", "--package", tarball, ...create, ...flags], { cwd, env: npmEnv });
  return join(cwd, "rate-hints");
}

/** Runs npm in `cwd`. Resolves to `{ code, stdout, stderr }`. */
export function npm(cwd, ...args) {
  return run("npm", args, { cwd, env: npmEnv });
}

/** Runs one of a project's scripts, and throws with its output unless it passes. */
export function mustRunScript(cwd, script, ...args) {
  return mustRun("npm", ["run", "--silent", script, "--", ...args], { cwd, env: npmEnv });
}
