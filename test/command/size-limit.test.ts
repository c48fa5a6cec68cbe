import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { createProject } from "../support/created.js";
import { cli, cliPath, commitAll, git, putFiles, run, tempFolder } from "../support/run.js";
import { CHECKS, SCHEMA, SPEC } from "./project/support.js";

const LIMIT = 32 * 1024 * 1024;
const REFUSAL = { code: 2, stderr: expect.stringContaining("larger than the limit of 32 MiB") };

const padded = (size) => "{}".padEnd(size);

function inShell(script, cwd = tempFolder({ "a.json": "{}" })) {
  const env = { NODE: process.execPath, CLI: cliPath };
  return run("bash", ["-c", `tool() { "$NODE" "$CLI" "$@"; }; ${script}`], { cwd, env });
}

it.each([
  "tool diff a.json <(yes)",
  "yes | tool diff /dev/stdin a.json",
  "tool diff /dev/zero a.json",
  "tool lint <(yes)",
  "ln -s /dev/zero a.md && tool create new --from a.md --vendor com.example --name a --no-install",
  "GITHUB_EVENT_PATH=/dev/zero tool check",
])("refuses endless input: %s", async (script) => {
  expect(await inShell(script)).toMatchObject(REFUSAL);
});

it("reads a pipe up to the limit, and not one byte more", async () => {
  const cwd = tempFolder({ "a.json": "{}", "b.json": padded(LIMIT) });
  expect((await inShell("tool diff a.json <(cat b.json)", cwd)).code).toBe(0);
  expect(await inShell("tool diff a.json <(cat b.json; echo)", cwd)).toMatchObject(REFUSAL);
});

it("lints a document from a pipe", async () => {
  const { stdout } = await inShell("tool lint <(echo 'A peer MUST not stall.')");
  expect(stdout).toContain("MUST not");
});

it.each([SCHEMA, SPEC, CHECKS, "mcp-extension.json"])("refuses a device as %s", async (path) => {
  const cwd = await createProject();
  rmSync(join(cwd, path));
  symlinkSync("/dev/zero", join(cwd, path));
  for (const command of ["lint", "generate"]) {
    expect(await cli([command], { cwd })).toMatchObject(REFUSAL);
  }
});

it("refuses a large git object, and reads the files beside it", async () => {
  const cwd = tempFolder({
    "spec/a.json": padded(LIMIT + 1),
    "spec/b.json": padded(LIMIT / 2 + 1e6),
    "spec/c.json": padded(LIMIT / 2 + 1e6),
    "spec/d.md": "A peer MUST answer.\n",
  });
  await git(cwd, "init", "--quiet");
  await commitAll(cwd);
  putFiles(cwd, { "spec/d.md": "A peer MUST NOT answer.\n", "small.json": "{}" });
  expect(await cli(["diff", "HEAD:spec/a.json", "small.json"], { cwd })).toMatchObject(REFUSAL);
  expect(await cli(["diff", "HEAD:spec", "spec"], { cwd })).toMatchObject({ code: 1, stderr: "" });
});
