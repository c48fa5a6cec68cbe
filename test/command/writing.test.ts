import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createProject, readText } from "../support/created.js";
import {
  cli,
  cliPath,
  commitAll,
  git,
  putFiles,
  repositoryRoot,
  run,
  spawnCli,
  tempFolder,
} from "../support/run.js";
import { changedSince, editFile, passes, SCHEMA, SPEC, snapshot } from "./project/support.js";

const LOCK = ".mcp-extension.lock";
const STAGING = ".mcp-extension.staging";

const WHILE_READING = { method: "readFileSync", path: "schema\\.json$" };
const WHILE_STAGING = { method: "writeFileSync", path: "\\d\\.new$", nth: 3 };
const WHILE_RENAMING = { method: "renameSync", path: "\\d\\.new$", nth: 3 };

function runWith(event, cwd, ...args) {
  const preload = join(repositoryRoot, "test/support/at-call.cjs");
  const env = { AT_CALL: JSON.stringify(event) };
  return run(process.execPath, ["--require", preload, cliPath, ...args], { cwd, env });
}

function leftovers(root) {
  return readdirSync(root, { recursive: true }).filter((path) =>
    /\.mcp-extension\.|\.tmp$/.test(path),
  );
}

function expectUntouched(before, root) {
  expect(changedSince(before, root)).toEqual([]);
  expect(leftovers(root)).toEqual([]);
}

describe("commands that run at once", () => {
  test("keep each other's edits", async () => {
    const cwd = await createProject();
    editFile(cwd, SPEC, "**MUST** validate", "**MUST not** validate");
    const names = ["aa", "bb", "cc"];
    const results = await Promise.all([
      ...names.map((name) => spawnCli(["add", "method", name], { cwd })),
      spawnCli(["lint", "--fix"], { cwd }),
      spawnCli(["bump"], { cwd }),
    ]);
    expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 0, 0]);
    for (const name of names) {
      for (const path of [SCHEMA, SPEC])
        expect(readText(cwd, path)).toContain(`rate-hints-v2/${name}`);
    }
    expect(readText(cwd, SPEC)).toContain("**MUST NOT** validate");
    await passes(cwd, "generate", "--check");
    expect(leftovers(cwd)).toEqual([]);
  });

  test("of two that create the same folder, one is refused", async () => {
    const cwd = tempFolder();
    const create = (name) =>
      cli(["create", "a/b", "--vendor=com.example", `--name=${name}`, "--no-install", "--no-git"], {
        cwd,
      });
    const results = await Promise.all([create("one"), create("two")]);
    expect(results.map(({ code }) => code).sort()).toEqual([0, 2]);
    expect(readdirSync(join(cwd, "a/b/seps"))).toHaveLength(1);
    expect(leftovers(cwd)).toEqual([]);
  });

  test("wait for a live claim, and read the project only afterwards", async () => {
    const cwd = await createProject();
    const claim = join(cwd, LOCK, `${process.pid}@x@${encodeURIComponent(hostname())}`);
    mkdirSync(claim, { recursive: true });
    const bump = cli(["bump"], { cwd });
    await new Promise((resolve) => setTimeout(resolve, 300));
    editFile(cwd, "mcp-extension.json", "com.example/rate-hints", "com.example/rate-hints-v7");
    rmSync(claim, { recursive: true });
    expect((await bump).stdout).toContain("rate-hints-v7 to com.example/rate-hints-v8");
  });

  test("do not wait for a process that has ended, or for an old claim from elsewhere", async () => {
    const cwd = await createProject();
    const { pid } = spawnSync("git", ["--version"]);
    mkdirSync(join(cwd, LOCK, `${pid}@x@${encodeURIComponent(hostname())}`), { recursive: true });
    mkdirSync(join(cwd, LOCK, "1@x@elsewhere"));
    utimesSync(join(cwd, LOCK, "1@x@elsewhere"), 1, 1);
    expect(await cli(["bump"], { cwd })).toMatchObject({ code: 0, stderr: "" });
    expect(leftovers(cwd)).toEqual([]);
  });
});

test("a folder that is reached by two paths is locked once", async () => {
  const spec = "# Spec\n\nA server **MUST not** wait.\n";
  const cwd = tempFolder({ "docs/a.md": spec, "docs/b.md": spec });
  symlinkSync("docs", join(cwd, "link"));
  expect((await cli(["lint", "--fix", "docs/a.md", "link/b.md"], { cwd })).stderr).toBe("");
  for (const path of ["docs/a.md", "docs/b.md"]) expect(readText(cwd, path)).toContain("MUST NOT");
});

test("freeing the lock deletes nothing that the tool did not make", async () => {
  const root = await createProject();
  const elsewhere = tempFolder({ "notes/mine.md": "mine" });
  utimesSync(join(elsewhere, "notes"), 1, 1);
  symlinkSync(elsewhere, join(root, LOCK));
  await passes(root, "bump");
  expect(readText(elsewhere, "notes/mine.md")).toBe("mine");
});

test.each([
  ["before staging", { method: "mkdirSync", path: "staging$" }],
  ["after staging", { method: "renameSync", path: "journal" }],
])("a file that an editor saves %s is not overwritten", async (_, moment) => {
  const root = await createProject();
  const before = snapshot(root);
  const result = await runWith({ ...moment, append: [SPEC, "Typed meanwhile.\n"] }, root, "bump");
  expect(result.code).toBe(2);
  expect(result.stderr).toContain(`${SPEC}: it changed while this command ran`);
  expectUntouched({ ...before, [SPEC]: `${before[SPEC]}Typed meanwhile.\n` }, root);
});

test("a file in a legacy encoding that is saved meanwhile is not overwritten", async () => {
  const root = await createProject();
  putFiles(root, { "notes.txt": Buffer.from("größer com.example/rate-hints\n", "latin1") });
  const event = { method: "mkdirSync", path: "staging$", append: ["notes.txt", "Typed.\n"] };
  expect((await runWith(event, root, "bump")).stderr).toContain("notes.txt: it changed");
});

describe.each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
  ["SIGHUP", 129],
])("%s", (signal, code) => {
  test("before the write changes nothing", async () => {
    const root = await createProject();
    const before = snapshot(root);
    expect(await runWith({ ...WHILE_READING, signal }, root, "bump")).toMatchObject({
      code,
      stderr: `Stopped by ${signal}. Nothing was changed.\n`,
    });
    expectUntouched(before, root);
  });

  test("during the write lets it finish", async () => {
    const [root, undisturbed] = [await createProject(), await createProject()];
    await passes(undisturbed, "bump");
    expect(await runWith({ ...WHILE_RENAMING, signal }, root, "bump")).toMatchObject({
      code,
      stderr: `Stopped by ${signal}. Every file had already been written.\n`,
    });
    expectUntouched(snapshot(undisturbed), root);
  });
});

describe("a write error", () => {
  test.each([
    ["staging", WHILE_STAGING],
    ["renaming", WHILE_RENAMING],
  ])("while %s leaves no file and no folder", async (_, moment) => {
    const root = await createProject();
    const before = snapshot(root);
    const { code, stderr } = await runWith({ ...moment, fail: true }, root, "release");
    expect({ code, stderr }).toEqual({
      code: 2,
      stderr: expect.stringMatching(/EIO.*\nNothing was changed/),
    });
    expectUntouched(before, root);
    expect(readdirSync(join(root, "schema"))).toEqual(["draft"]);
  });

  test("from a real size limit leaves nothing of a new project", async () => {
    const cwd = tempFolder();
    const create = [cliPath, "create", "a/b", "--vendor=com.example", "--name=x", "--no-install"];
    const limited = ["-c", 'ulimit -f 8; exec "$@"', "sh", process.execPath, ...create];
    const { code, stderr } = await run("sh", limited, { cwd });
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining("EFBIG") });
    expect(readdirSync(cwd)).toEqual([]);
  });

  test("that also stops the rollback says where the old files are, and is undone later", async () => {
    const root = await createProject();
    const before = snapshot(root);
    const { code, stderr } = await runWith(
      { ...WHILE_RENAMING, fail: "from then on" },
      root,
      "bump",
    );
    expect(code).toBe(2);
    expect(stderr).not.toContain("Nothing was changed");
    const listed = [...stderr.matchAll(/^ {2}(\S+) \(its old content is in (.+)\)/gm)];
    expect(listed).toHaveLength(2);
    for (const [, path, copy] of listed)
      expect(Buffer.from(readText("/", copy)).toString("latin1")).toBe(before[path]);
    await passes(root, "generate");
    expectUntouched(before, root);
  });
});

describe("after SIGKILL", () => {
  async function killedBump(moment) {
    const root = await createProject();
    await git(root, "init", "--quiet");
    await commitAll(root);
    const before = snapshot(root);
    expect((await runWith({ ...moment, signal: "SIGKILL" }, root, "bump")).code).toBe(null);
    return { root, before };
  }

  test("while staging, git sees nothing, and the next command cleans up", async () => {
    const { root, before } = await killedBump(WHILE_STAGING);
    expect(leftovers(root)).toEqual(expect.arrayContaining([LOCK, STAGING]));
    expect(await git(root, "status", "--short")).toBe("");
    expect(await cli(["generate"], { cwd: root })).toMatchObject({ code: 0, stderr: "" });
    expectUntouched(before, root);
  });

  test("between renames, the next command restores the files, but not from a copy of the project", async () => {
    const { root, before } = await killedBump(WHILE_RENAMING);
    const copy = tempFolder();
    cpSync(root, copy, { recursive: true });
    expect((await cli(["generate"], { cwd: copy })).stderr).toContain("another folder");
    expect((await git(root, "status", "--short")).split("\n")).toHaveLength(2);

    const { code, stderr } = await cli(["generate"], { cwd: root });
    expect({ code, stderr }).toEqual({
      code: 0,
      stderr: expect.stringContaining("2 of its files"),
    });
    expectUntouched(before, root);
  });

  test("between renames, nothing is restored over a later edit", async () => {
    const { root } = await killedBump(WHILE_RENAMING);
    editFile(root, "README.md", /$/, "Typed later.\n");
    const edited = snapshot(root);
    const { code, stderr } = await cli(["generate"], { cwd: root });
    expect({ code, stderr }).toEqual({
      code: 2,
      stderr: expect.stringContaining("README.md (its old"),
    });
    expect(changedSince(edited, root)).toEqual([]);
  });
});
