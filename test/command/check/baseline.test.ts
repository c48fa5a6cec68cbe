import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { cli, commitAll, git, putFiles, tempFolder } from "../../support/run.js";
import {
  BROKEN,
  branchOff,
  check,
  cloneOf,
  commit,
  draft,
  expectFixed,
  githubEvent,
  NOTHING_YET,
  originWithBreak,
  refused,
  release,
  repository,
  SCHEMA,
  STOPPED,
  stoppedBy,
  under,
} from "./project.js";

describe("without history there is nothing to compare", () => {
  it("outside a repository, even without git", async () => {
    expect(await check(tempFolder(draft()), [], { PATH: "" })).toMatchObject(NOTHING_YET);
  });

  it("before the first commit", async () => {
    const root = tempFolder(draft());
    await git(root, "init", "--quiet");
    await git(root, "remote", "add", "origin", tempFolder());
    expect(await check(root)).toMatchObject(NOTHING_YET);
  });

  it("for a project that is new in a monorepo, until it is committed", async () => {
    const root = await repository(under("old", draft({ identifier: "com.example/other" })));
    await git(root, "switch", "--quiet", "--create", "feature");
    putFiles(root, under("new", draft()));
    expect(await check(join(root, "new"))).toMatchObject(NOTHING_YET);
    await commitAll(root);
    putFiles(root, under("new", draft(BROKEN)));
    expect(await check(join(root, "new"))).toMatchObject(stoppedBy(/^HEAD .* main .* lacks/));
    expect(await check(join(root, "new"), ["--against", "main"])).toMatchObject(
      refused(/does not have this project/),
    );
  });
});

describe("the baseline", () => {
  it("is the last commit on the default branch", async () => {
    const root = await repository();
    putFiles(root, draft(BROKEN));
    const id = await git(root, "rev-parse", "--short=7", "HEAD");
    expect(await check(root)).toMatchObject({ ...STOPPED, baseline: `main (${id})` });
    await commitAll(root);
    expect(await check(root)).toMatchObject({ code: 0, rules: [] });
  });

  it("is the pushed commit while the default branch has commits that are not", async () => {
    const root = await cloneOf(await repository());
    await commit(root, draft(BROKEN));
    expect(await check(root)).toMatchObject(stoppedBy(/^origin\/main/));
  });

  it("is the merge base on a branch, whatever the default branch did since", async () => {
    const root = await repository();
    await branchOff(root, draft({ keyword: "SHOULD" }));
    await git(root, "switch", "--quiet", "main");
    await commit(root, draft(BROKEN));
    await git(root, "switch", "--quiet", "feature");
    expect(await check(root)).toMatchObject({
      rules: ["error requirement-changed"],
      baseline: expect.stringMatching(/^the merge base with main/),
    });
  });

  it.each(["master", "trunk", "stable"])("is found when the default branch is %s", async (name) => {
    const origin = await originWithBreak(name);
    expect(await check(await cloneOf(origin, "--branch", "feature"))).toMatchObject(
      stoppedBy(name),
    );
    await git(origin, "switch", "--quiet", "feature");
    expect(await check(origin)).toMatchObject(stoppedBy(name));
  });

  it("is found on a detached HEAD", async () => {
    const root = await originWithBreak();
    await git(root, "switch", "--quiet", "--detach", "feature");
    expect(await check(root)).toMatchObject(stoppedBy(/main/));
  });

  it("is the pull request's base", async () => {
    const root = await cloneOf(await originWithBreak(), "--branch", "feature");
    await git(root, "update-ref", "refs/remotes/origin/stacked", "HEAD~1");
    expect(await check(root, [], { GITHUB_BASE_REF: "stacked" })).toMatchObject({ code: 0 });
    expect(await check(root, [], { GITHUB_BASE_REF: "main" })).toMatchObject(STOPPED);
  });

  it("is the commit before a push to the default branch", async () => {
    const root = await repository();
    const before = await git(root, "rev-parse", "HEAD");
    await commit(root, draft(BROKEN));
    await commit(root, { "notes.txt": "later" });
    const push = (event) =>
      githubEvent("push", {
        ref: "refs/heads/main",
        repository: { default_branch: "main" },
        ...event,
      });
    expect(await check(root, [], push({ before }))).toMatchObject(stoppedBy(/before this push/));
    expect(await check(root, [], push({ before: "0".repeat(40) }))).toMatchObject({ code: 0 });
    expect(await check(root, ["--base", before])).toMatchObject(STOPPED);
  });

  it("follows a project that moved", async () => {
    const root = await repository();
    mkdirSync(join(root, "packages/tags"), { recursive: true });
    await git(root, "mv", "mcp-extension.json", "schema", "specification", "packages/tags");
    await branchOff(root, under("packages/tags", draft(BROKEN)));
    expect(await check(join(root, "packages/tags"))).toMatchObject(stoppedBy(/^main/));
  });

  it("is what --against names, before any release", async () => {
    const root = await repository();
    await git(root, "tag", "--annotate", "--message", "First", "v1");
    await commit(root, {
      ...draft(BROKEN),
      ...release("2026-01-01"),
      ...release("2026-02-01", BROKEN),
    });
    expect(await check(root)).toMatchObject({ code: 0, baseline: "release 2026-02-01" });
    expect(await check(root, ["--against", "v1"])).toMatchObject(stoppedBy(/^v1 /));
    expect(await check(root, ["--against", "2026-01-01"])).toMatchObject(stoppedBy(/2026-01-01/));
  });

  it("includes the files that the schema refers to", async () => {
    const shared = (type) => ({ "schema/draft/shared.json": JSON.stringify({ type }) });
    const schema = JSON.stringify({ $defs: { ClientSettings: { $ref: "shared.json" } } });
    const root = await repository({ ...draft(), [SCHEMA]: schema, ...shared("string") });
    putFiles(root, shared("integer"));
    expect(await check(root)).toMatchObject({ code: 1, rules: ["error type-changed"] });
  });
});

describe("history that is missing is exit 2, with a command that fixes it", () => {
  describe.each(["main", "stable"])("with the default branch %s", (name) => {
    it.each(["--depth=1", "--single-branch", "--depth=1 --no-single-branch"])(
      "git clone %s",
      async (flags) => {
        await expectFixed(
          await cloneOf(await originWithBreak(name), "--branch=feature", ...flags.split(" ")),
        );
      },
    );
  });

  it("in a shallow clone of a folder that has the branch checked out", async () => {
    const origin = await originWithBreak();
    await git(origin, "switch", "--quiet", "feature");
    await expectFixed(await cloneOf(origin, "--depth=1"));
  });

  it("in a shallow clone with a release, which the branch may have edited", async () => {
    const origin = await originWithBreak("main", { ...draft(), ...release("2026-01-01") });
    await expectFixed(await cloneOf(origin, "--branch=feature", "--depth=1"));
  });

  it("in the checkout that GitHub Actions makes of a pull request", async () => {
    const origin = await originWithBreak();
    await git(origin, "switch", "--quiet", "--detach");
    await git(origin, "merge", "--quiet", "--no-edit", "feature");
    await git(origin, "update-ref", "refs/pull/1/merge", "HEAD");
    const root = tempFolder();
    await git(root, "init", "--quiet");
    await git(root, "remote", "add", "origin", pathToFileURL(origin).href);
    await git(root, "fetch", "--depth=1", "origin", "+refs/pull/1/merge:refs/remotes/pull/1/merge");
    await git(root, "switch", "--quiet", "--detach", "pull/1/merge");
    await expectFixed(root, [], { GITHUB_BASE_REF: "main" });
  });

  it.each(["main", "origin/main", "HEAD~2", "v1", "the commit's id"])(
    "for --against %s",
    async (name) => {
      const origin = await originWithBreak();
      await git(origin, "tag", "v1", "main~1");
      const revision = name.includes(" ") ? await git(origin, "rev-parse", "v1") : name;
      await expectFixed(await cloneOf(origin, "--branch=feature", "--depth=1"), [
        "--against",
        revision,
      ]);
    },
  );

  it("for a branch that only the remote has", async () => {
    await expectFixed(await cloneOf(await originWithBreak(), "--branch=feature"), [
      "--against",
      "main",
    ]);
  });
});

describe("exit 2, and never a pass, is the answer to", () => {
  it("a mistyped revision", async () => {
    expect(await check(await repository(), ["--against", "mian"])).toMatchObject(
      refused(/no revision mian.*git /s),
    );
  });

  it("a revision that looks like an option", async () => {
    const root = await repository();
    expect(await check(root, ["--against=--output=written"])).toMatchObject(
      refused(/no revision --output/),
    );
    expect(await check(root, [], { GITHUB_BASE_REF: "--output=written" })).toMatchObject({
      code: 2,
    });
    expect(existsSync(join(root, "written"))).toBe(false);
  });

  it("an empty revision, as from a variable that is not set", async () => {
    expect(await check(await repository(), ["--against", ""])).toMatchObject({ code: 2 });
  });

  it("a revision that `npm run check --against=REV` keeps from the script", async () => {
    expect(await check(await repository(), [], { npm_config_against: "v1" })).toMatchObject(
      refused(/npm kept --against/),
    );
  });

  it("a revision outside a repository", async () => {
    expect(await check(tempFolder(draft()), ["--against", "main"])).toMatchObject(
      refused(/not in a git repository/),
    );
  });

  it("a repository without git", async () => {
    expect(await check(await repository(), [], { PATH: "" })).toMatchObject(refused(/Install git/));
  });

  it("a repository that git does not trust", async () => {
    const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1", GIT_CONFIG_NOSYSTEM: "1" };
    expect(await check(await repository(), [], env)).toMatchObject(refused(/safe\.directory/));
  });

  it("a repository that lost the baseline's file", async () => {
    const root = await repository();
    const id = await git(root, "rev-parse", `HEAD:${SCHEMA}`);
    rmSync(join(root, ".git/objects", id.slice(0, 2), id.slice(2)));
    expect(await check(root)).toMatchObject(refused(/git fsck/));
  });

  it("a draft without its schema", async () => {
    const root = await repository();
    rmSync(join(root, SCHEMA));
    expect(await check(root)).toMatchObject(refused(/schema.json does not exist/));
  });
});

it("from a subfolder of a monorepo, each format has the baseline and its reader's path", async () => {
  const root = await repository(under("packages/my tags", draft()));
  putFiles(root, under("packages/my tags", draft(BROKEN)));
  const cwd = join(root, "packages/my tags/specification");
  const paths = {
    text: `../${SCHEMA}:`,
    json: `"../${SCHEMA}"`,
    markdown: `\`../${SCHEMA}:`,
    github: `::error file=packages/my tags/${SCHEMA},line=`,
    sarif: `"packages/my%20tags/${SCHEMA}"`,
  };
  for (const [format, path] of Object.entries(paths)) {
    const { stdout, code } = await cli(["check", "--format", format], { cwd });
    expect([code, stdout]).toEqual([1, expect.stringContaining(path)]);
    expect(stdout).toMatch(/baseline.*main \([0-9a-f]{7}\)/i);
  }
});
