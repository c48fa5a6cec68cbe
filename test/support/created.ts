import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { cli, tempFolder } from "./run.js";

/** Creates `com.example/rate-hints`, the worked example unless a flag says otherwise. Gives its folder. */
export async function createProject(...flags) {
  const root = tempFolder();
  const answers = ["--vendor", "com.example", "--name", "rate-hints", "--no-install", "--no-git"];
  // In this repository, its git settings would name the author.
  const args = ["create", root, "--template=basic", ...answers, ...flags];
  const { code, stderr } = await cli(args, { cwd: root });
  if (code !== 0) throw new Error(`create exited with ${code}\n${stderr}`);
  return root;
}

export function readText(root, path) {
  return readFileSync(join(root, path), "utf8");
}

export function readJson(root, path) {
  return JSON.parse(readText(root, path));
}

export function listFiles(root) {
  return readdirSync(root, { recursive: true })
    .filter((path) => statSync(join(root, path)).isFile())
    .sort();
}
