import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { createProject, listFiles, readJson, readText } from "../../support/created.js";
import { cli, putFiles } from "../../support/run.js";

export const ID = "com.example/rate-hints";
export const SCHEMA = "schema/draft/schema.json";
export const SPEC = "specification/draft/rate-hints.md";
export const CHECKS = "specification/draft/rate-hints.checks.yaml";
export const SEP = "seps/0000-rate-hints.md";
export const TYPES = "src/generated/types.ts";

/** Every file's bytes, to show that a command has changed nothing or only some files. */
export function snapshot(root) {
  const paths = listFiles(root).filter((path) => !/^(\.git|vendor)\//.test(path));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(root, path), "latin1")]));
}

export function changedSince(before, root) {
  const after = snapshot(root);
  return Object.keys({ ...before, ...after })
    .filter((path) => before[path] !== after[path])
    .sort();
}

export function editFile(root, path, find, replacement) {
  const text = readText(root, path);
  const edited = text.replace(find, replacement);
  expect(edited, `${path} has ${find}`).not.toBe(text);
  putFiles(root, { [path]: edited });
}

export function editJson(root, path, change) {
  const json = readJson(root, path);
  change(json);
  putFiles(root, { [path]: `${JSON.stringify(json, null, 2)}\n` });
}

export function toCrlf(root) {
  for (const path of Object.keys(snapshot(root))) {
    putFiles(root, { [path]: readText(root, path).replaceAll("\n", "\r\n") });
  }
}

export function filesWithBareLf(root) {
  return Object.entries(snapshot(root)).flatMap(([path, text]) =>
    /(?<!\r)\n/.test(text) ? path : [],
  );
}

/** Runs the CLI in `root`, expects it to pass, and gives what it printed. */
export async function passes(root, ...args) {
  const { code, stdout, stderr } = await cli(args, { cwd: root });
  expect(code, `${args.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

/** Runs the CLI in `root`, expects `code` and no change on disk, and gives what it printed. */
export async function changesNothing(root, code, ...args) {
  const before = snapshot(root);
  const result = await cli(args, { cwd: root });
  const output = result.stdout + result.stderr;
  expect(result.code, output).toBe(code);
  expect(changedSince(before, root)).toEqual([]);
  return output;
}

export async function releasedProject() {
  const root = await createProject();
  await passes(root, "release", "--date", "2026-03-01");
  return root;
}

/** A breaking change that leaves the spec's examples true. */
export async function changeDefault(root) {
  editJson(root, SCHEMA, ({ $defs }) => {
    $defs.ClientSettings.properties.warnBelow.default = 5;
  });
  await passes(root, "generate");
}
