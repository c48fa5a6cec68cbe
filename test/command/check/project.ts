import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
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
    formatVersion: 3,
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

export const STOPPED = { code: 1, rules: ["error required-added"] };
export const NOTHING_YET = {
  code: 0,
  rules: [],
  note: expect.stringContaining("Nothing to compare yet"),
};
export const stoppedBy = (baseline) => ({ ...STOPPED, baseline: expect.stringMatching(baseline) });
export const refused = (message) => ({
  code: 2,
  stdout: "",
  stderr: expect.stringMatching(message),
});

/** A repository whose branch `feature` has a break and then one more commit. */
export async function originWithBreak(branch = "main", files = draft()) {
  const origin = await repository(files, branch);
  await branchOff(origin, draft(BROKEN));
  await commit(origin, { "notes.txt": "later" });
  await git(origin, "switch", "--quiet", branch);
  await commit(origin, { "other.txt": "meanwhile" });
  return origin;
}

export function githubEvent(name, event) {
  const folder = tempFolder({ "event.json": JSON.stringify(event) });
  return { GITHUB_EVENT_NAME: name, GITHUB_EVENT_PATH: join(folder, "event.json") };
}

/** `check` refuses, and finds the break once its advice has been followed. */
export async function expectFixed(root, args = [], env = {}) {
  const result = await check(root, args, env);
  expect(result).toMatchObject(refused(/^ {2}git /m));
  await followAdvice(root, result);
  expect(await check(root, args, env)).toMatchObject(STOPPED);
}
