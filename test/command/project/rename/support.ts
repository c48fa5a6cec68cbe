import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { listFiles, readText } from "../../../support/created.js";
import { cli, putFiles, repositoryRoot, run } from "../../../support/run.js";

export const SCHEMA = "schema/draft/schema.json";
export const SPEC = "specification/draft/rate-hints.md";
export const CHECKS = "specification/draft/rate-hints.checks.yaml";

/** Runs a command that has to pass. */
export async function must(root, command) {
  const { code, stdout, stderr } = await cli(command.split(" "), { cwd: root });
  expect(code, `${command}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

export function contentsOf(root) {
  const own = listFiles(root).filter((path) => !/^(?:\.git|vendor)\//.test(path));
  return Object.fromEntries(own.map((path) => [path, readFileSync(join(root, path), "utf8")]));
}

export function edit(root, path, change) {
  const text = readText(root, path);
  expect(change(text)).not.toBe(text);
  putFiles(root, { [path]: change(text) });
}

export async function expectGreen(root) {
  for (const command of ["generate --check", "lint", "check"]) await must(root, command);
}

/** With this repository's packages. Call it last, because they stay in the folder. */
export async function expectCompiles(root) {
  symlinkSync(join(repositoryRoot, "node_modules"), join(root, "node_modules"));
  const { code, stdout } = await run(join(root, "node_modules/.bin/tsc"), [], { cwd: root });
  expect(code, stdout).toBe(0);
}
