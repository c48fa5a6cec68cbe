import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { cli, putFiles, tempFolder } from "./run.js";

/** A new project that others already depend on. */
export async function createProject(...flags) {
  const root = await createUnpublished(...flags);
  publish(root);
  return root;
}

/** As an author does whose draft is in use before its first release. */
export function publish(root) {
  const manifest = readText(root, "mcp-extension.json").replace(/ *"published": false,\n/, "");
  putFiles(root, { "mcp-extension.json": manifest });
}

/** Creates `com.example/rate-hints`, the worked example unless a flag says otherwise. Gives its folder. */
export async function createUnpublished(...flags) {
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
