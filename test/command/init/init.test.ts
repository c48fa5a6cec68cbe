import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { readText } from "../../support/created.js";
import {
  cli,
  commitAll,
  git,
  putFiles,
  repositoryRoot,
  run,
  tempFolder,
} from "../../support/run.js";
import { ENTER, runInTerminal } from "../../support/terminal.js";
import { branchOff, cloneOf, refused, repository, under } from "../check/project.js";
import {
  BROKEN,
  entriesIn,
  FLAT,
  ID,
  MANIFEST,
  SDK,
  SIDE_BY_SIDE,
  STAGED,
  schema,
  sep,
  source,
  spec,
  untracked,
  VERSIONED,
} from "./repositories.js";

const TOOL = ".mcp-extension/tool.tgz";

describe("what init finds", () => {
  const versioned = { identifier: ID, spec: "specification/{version}/tags.md" };
  it.each([
    [
      "versioned folders",
      VERSIONED,
      {
        tags: {
          ...versioned,
          schema: "schema/{version}/schema.json",
          schemaSource: "schema/{version}/schema.ts",
        },
      },
    ],
    [
      "two specs in one folder",
      SIDE_BY_SIDE,
      {
        login: { spec: "specification/{version}/login.mdx" },
        logout: { spec: "specification/{version}/logout.mdx" },
      },
    ],
    [
      "a flat repository",
      FLAT,
      { cards: { spec: "docs/cards.md", schema: "schema.json", schemaSource: "schema.ts" } },
    ],
    [
      "an SDK",
      SDK,
      {
        views: {
          identifier: ID,
          spec: "specification/{version}/views.mdx",
          schema: "src/generated/schema.json",
          schemaSource: "src/spec.types.ts",
          peersIgnoreUnknownKeys: true,
          aheadOf: "2026-01-26",
        },
      },
    ],
    [
      "stage folders",
      STAGED,
      {
        tags: { identifier: ID, stage: "beta", spec: "specification/beta/tags.md" },
        pins: {
          identifier: "com.example/pins",
          stage: "experimental",
          spec: "specification/experimental/pins",
        },
        notes: {
          identifier: "com.example/notes",
          stage: "stable",
          spec: "specification/stable/notes/{version}",
          schema: "schema/notes/schema.json",
        },
      },
    ],
    [
      "chapters, and an open SEP",
      {
        "spec/draft/overview.md": spec({ more: "\nSee [limits](./limits.md).\n" }),
        "spec/draft/limits.md": spec({ identifier: "" }),
        "seps/0012-tags.md": sep("Draft"),
      },
      { tags: { identifier: ID, spec: "spec/{version}", seps: ["seps/0012-tags.md"] } },
    ],
    [
      "releases only, and a schema in TypeScript",
      { "specification/2026-01-01/tags.md": spec(), "schema.ts": source() },
      { tags: { ...versioned, schema: "schema.ts" } },
    ],
    [
      "a closed schema that was written by hand",
      { "SPEC.md": spec(), "schema.json": schema({ closed: true }) },
      { tags: { identifier: ID, spec: "SPEC.md", schema: "schema.json" } },
    ],
  ])("%s", async (_, files, expected) => {
    const cwd = await untracked(files);
    expect(await cli(["init", "--yes", "--no-workflow"], { cwd })).toMatchObject({ code: 0 });
    expect(entriesIn(cwd)).toEqual(expected);
    expect(await cli(["lint", "--strict"], { cwd })).toMatchObject({ code: 0 });
  });
});

it("shows what it found and decided, and writes nothing in a dry run", async () => {
  const cwd = await repository({
    ...SDK,
    "docs/guide.md": spec({ identifier: "" }),
    "seps/0012-tags.md": sep("Final"),
  });
  const { stdout } = await cli(["init", "--yes", "--dry-run"], { cwd });
  expect(stdout).toMatch(/versions +2026-01-26, draft/);
  expect(stdout).toMatch(/not linted:\n {2}seps\/0012-tags\.md/);
  expect(stdout).toMatch(/Not guarded.*\n {2}docs\/guide\.md/);
  expect(stdout).toContain("records that peers ignore unknown keys");
  expect(await git(cwd, "status", "--porcelain", "--ignored")).toBe("");
});

it("takes paths and identifiers from flags, and refuses what it cannot do", async () => {
  const cwd = await untracked({
    ...SIDE_BY_SIDE,
    "examples/a.json": schema(),
    ".github/workflows/mcp-extension.yml": "mine",
  });
  const init = (...args) => cli(["init", ...args], { cwd });
  expect(await init()).toMatchObject({ code: 2, stderr: expect.stringContaining("Pass --yes") });
  expect(await init("--id", ID)).toMatchObject(refused("login, logout"));
  expect(await init("--id", "login=tags")).toMatchObject(refused("is not valid"));
  expect(await init("--spec", "missing.md")).toMatchObject(refused("missing.md is neither"));
  expect((await init("--yes")).stderr).toContain(
    "there is already .github/workflows/mcp-extension.yml",
  );
  expect(existsSync(join(cwd, MANIFEST))).toBe(false);

  await init(
    "--no-workflow",
    "--spec",
    "./specification/draft/login.mdx",
    "--schema",
    "examples/a.json",
    "--id",
    ID,
  );
  expect(entriesIn(cwd)).toEqual({
    login: { identifier: ID, spec: "specification/{version}/login.mdx", schema: "examples/a.json" },
  });
  expect(await init("--yes")).toMatchObject(refused("exists already"));
  for (const command of [["generate"], ["add", "method", "list"]]) {
    expect(await cli(command, { cwd })).toMatchObject(refused("an adopted repository has neither"));
  }
  expect(await cli(["init"], { cwd: tempFolder(FLAT) })).toMatchObject(refused("git init"));
  expect(await cli(["init"], { cwd: await untracked({ "README.md": "# Hello\n" }) })).toMatchObject(
    refused("Found no spec"),
  );
});

it("asks only for what the files do not say", async () => {
  const cwd = await untracked({ ...SIDE_BY_SIDE, "schema/login.json": schema({ closed: true }) });
  const { answer, exitCode } = runInTerminal(cwd, ["init", "--no-workflow"]);
  await answer("Identifier of login", `com.example${ENTER}`);
  await answer("Not valid", `/login${ENTER}`);
  await answer("ignore keys that they do not know?", "y");
  await answer("Is login published", "y");
  await answer("Identifier of logout", ENTER);
  await answer("Is logout published", "n");
  expect(await exitCode).toBe(0);
  expect(entriesIn(cwd)).toEqual({
    login: {
      identifier: "com.example/login",
      spec: "specification/{version}/login.mdx",
      schema: "schema/login.json",
      peersIgnoreUnknownKeys: true,
    },
    logout: { spec: "specification/{version}/logout.mdx", published: false },
  });
});

it("takes --draft for an extension without a release, and for no other", async () => {
  const flags = ["init", "--yes", "--no-workflow", "--draft"];
  const cwd = await untracked(SIDE_BY_SIDE);
  await cli(flags, { cwd });
  expect(entriesIn(cwd).login.published).toBe(false);
  const released = { ...VERSIONED, "specification/2026-03-01/tags.md": spec() };
  expect(await cli(flags, { cwd: await untracked(released) })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("has no release"),
  });
});

it("writes a workflow that needs no package.json and no download, also below the top", async () => {
  const folder = "my: extension";
  const origin = await repository({
    ...under(folder, VERSIONED),
    ".gitignore": "*.tgz\nvendor/\n",
    ".gitattributes": "* text\n",
  });
  await git(origin, "switch", "--quiet", "--create", "adopt");
  await cli(["init"], { cwd: join(origin, folder) });
  expect(await git(origin, "diff", "--name-only")).toBe("");
  await branchOff(origin, { [`${folder}/specification/draft/tags.md`]: spec(BROKEN) });

  const cwd = await cloneOf(origin);
  const path = ".github/workflows/mcp-extension-my-extension.yml";
  if (process.env.CI || spawnSync("actionlint", ["-version"]).status === 0) {
    expect(await run("actionlint", [path], { cwd })).toMatchObject({ code: 0, stdout: "" });
  }
  const temporary = tempFolder();
  const env = {
    CI: "true",
    GITHUB_BASE_REF: "main",
    RUNNER_TEMP: temporary,
    GITHUB_STEP_SUMMARY: join(temporary, "summary"),
  };
  const { steps, defaults } = parse(readText(cwd, path)).jobs.check;
  const failed = {};
  for (const step of steps.filter((each) => each.run && !each.if?.includes("forced"))) {
    const result = await run("bash", ["-e", "-c", step.run], {
      cwd: join(cwd, defaults.run["working-directory"]),
      env,
    });
    if (result.code !== 0) failed[step.name] = result.stdout + result.stderr;
  }
  expect(failed).toEqual({
    "Check for breaking changes": expect.stringMatching(
      /^::error file=my%3A extension\/specification\/draft\/tags\.md,line=7/m,
    ),
  });
  expect(readText(temporary, "summary")).toContain("1 error");
});

it("upgrade replaces the copy of the tool, and nothing else", async () => {
  const cwd = await repository(FLAT);
  await cli(["init", "--yes"], { cwd });
  expect((await cli(["upgrade"], { cwd })).stdout).toContain("already");
  putFiles(cwd, { [TOOL]: "damaged" });
  await commitAll(cwd);
  expect(await cli(["upgrade"], { cwd })).toMatchObject({ code: 0 });
  expect(await git(cwd, "status", "--porcelain")).toBe(`M ${TOOL}`);
  expect(
    readFileSync(join(cwd, TOOL)).equals(readFileSync(join(repositoryRoot, "dist/vendor.tgz"))),
  ).toBe(true);
});
