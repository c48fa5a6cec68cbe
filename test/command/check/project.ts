import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { cli, commitAll, git, mustRun, putFiles, tempFolder } from "../../support/run.js";

export const ID = "com.example/tags";
export const SCHEMA = "schema/draft/schema.json";
export const SPEC = "specification/draft/tags.md";

export function schemaOf({ identifier = ID, required = [] } = {}) {
  const properties = { region: { type: "string" }, zone: { type: "string" } };
  const $defs = {
    ClientSettings: { type: "object", properties, required },
    ListRequest: { type: "object", properties: { method: { const: `${identifier}/list` } } },
  };
  return `${JSON.stringify({ $defs }, null, 2)}\n`;
}

export function specOf({ identifier = ID, revision = "draft", keyword = "MUST" } = {}) {
  return `# Tags

- **Extension Identifier**: \`${identifier}\`
- **Revision**: ${revision}

## Messages

A server ${keyword} answer \`${identifier}/list\` with every tag.
`;
}

/** The files of a project's draft. */
export function draft(options = {}) {
  const manifest = {
    formatVersion: 1,
    identifier: options.identifier ?? ID,
    answers: { vendor: "com.example", name: "tags" },
  };
  return {
    "mcp-extension.json": `${JSON.stringify(manifest, null, 2)}\n`,
    [SCHEMA]: schemaOf(options),
    [SPEC]: specOf(options),
  };
}

export function release(date, options = {}) {
  return {
    [`schema/${date}/schema.json`]: schemaOf(options),
    [`specification/${date}/tags.md`]: specOf({ ...options, revision: date }),
  };
}

export const BROKEN = { required: ["region"] };

export function under(folder, files) {
  return Object.fromEntries(
    Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]),
  );
}

export async function repository(files = draft(), branch = "main") {
  const root = tempFolder(files);
  await git(root, "init", "--quiet", "--initial-branch", branch);
  await commitAll(root);
  return root;
}

export async function commit(root, files) {
  putFiles(root, files);
  await commitAll(root);
}

/** Commits `files` on a new branch `feature`. */
export async function branchOff(root, files) {
  await git(root, "switch", "--quiet", "--create", "feature");
  await commit(root, files);
}

export async function cloneOf(origin, ...flags) {
  const root = tempFolder();
  await git(root, "clone", "--quiet", ...flags, pathToFileURL(origin).href, ".");
  return root;
}

/** `rules` lists each finding as "severity rule". */
export async function check(cwd, args = [], env = {}) {
  const result = await cli(["check", "--format", "json", ...args], { cwd, env });
  const report = result.stdout ? JSON.parse(result.stdout) : {};
  const rules = report.findings?.map(({ severity, rule }) => `${severity} ${rule}`);
  return { ...result, ...report, rules };
}

/** Runs the git commands that an error message gives. */
export async function followAdvice(cwd, { stderr }) {
  const commands = stderr.match(/^ {2}git .*/gm);
  await mustRun("sh", ["-ec", commands.join("\n")], { cwd });
}

export function read(root, path) {
  return readFileSync(join(root, path), "utf8");
}
