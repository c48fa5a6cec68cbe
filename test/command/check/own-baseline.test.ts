import { renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { commitAll, git, putFiles, tempFolder } from "../../support/run.js";
import {
  BROKEN,
  branchOff,
  check,
  cloneOf,
  commit,
  draft,
  expectFixed,
  followAdvice,
  githubEvent,
  NOTHING_YET,
  originWithBreak,
  refused,
  release,
  repository,
  SCHEMA,
  SPEC,
  STOPPED,
  schemaOf,
  stoppedBy,
  under,
} from "./project.js";

const PULL_REQUEST = { GITHUB_BASE_REF: "main" };
const OWN = refused(/already has the work/);
const onMain = (name, event) =>
  githubEvent(name, { ref: "refs/heads/main", repository: { default_branch: "main" }, ...event });

it.each(["main", "work"])(
  "a newcomer on %s needs no setting, before or after a push",
  async (name) => {
    const root = await repository(draft(), name);
    const unchanged = { code: 0, note: expect.stringContaining("Nothing has changed") };
    expect(await check(root)).toMatchObject(unchanged);
    const remote = tempFolder();
    await git(remote, "init", "--quiet", "--bare");
    await git(root, "remote", "add", "origin", remote);
    await git(root, "push", "--quiet", "origin", name);
    expect(await check(root)).toMatchObject(unchanged);
    await commit(root, draft(BROKEN));
    expect(await check(root)).toMatchObject(STOPPED);
    // Commits that were never pushed stay under review on a branch that starts from them.
    await git(root, "switch", "--quiet", "--create", "later");
    expect(await check(root)).toMatchObject(STOPPED);
  },
);

it.each([
  ["feature:refs/remotes/origin/feature", "--detach"],
  ["feature:refs/remotes/origin/master", "--force-create=master"],
  ["feature", "--force-create=main"],
])("a clone that fetched only %s is not its own baseline", async (refspec, how) => {
  const [origin, root] = [await originWithBreak(), tempFolder()];
  await git(origin, "branch", "master", "feature");
  await git(root, "init", "--quiet");
  await git(root, "remote", "add", "origin", pathToFileURL(origin).href);
  await git(root, "fetch", "--quiet", "--refmap=", "origin", refspec);
  await git(root, "switch", "--quiet", how, "FETCH_HEAD");
  await expectFixed(root);
});

describe("in CI", () => {
  it("there has to be a repository, and a commit", async () => {
    const root = tempFolder({ ...draft(), ...release("2026-01-01") });
    for (const env of [PULL_REQUEST, { CI: "true" }]) {
      expect(await check(root, [], env)).toMatchObject(refused(/no git repository/));
    }
    expect(await check(root, ["--against", "2026-01-01"], { CI: "1" })).toMatchObject({ code: 0 });
    await git(root, "init", "--quiet", "--initial-branch=main");
    expect(await check(root, [], PULL_REQUEST)).toMatchObject(refused(/full clone/));
    await commitAll(root);
    expect(await check(root, [], PULL_REQUEST)).toMatchObject(OWN);
  });

  it("no option can name the work", async () => {
    const root = await cloneOf(await originWithBreak());
    const sha = await git(root, "rev-parse", "origin/feature");
    await git(root, "switch", "--quiet", "--detach");
    await git(root, "merge", "--quiet", "--no-edit", sha);
    const env = { ...PULL_REQUEST, ...onMain("pull_request", { pull_request: { head: { sha } } }) };
    expect(await check(root, ["--base", "HEAD"], env)).toMatchObject(OWN);
    expect(await check(root, ["--against", "origin/feature"], env)).toMatchObject(OWN);
    expect(await check(root, ["--base", `${sha}~1`], env)).toMatchObject(refused(/part of the/));
    expect(await check(root, ["--base", "origin/main"], env)).toMatchObject(STOPPED);
    expect(await check(root, [], env)).toMatchObject(STOPPED);

    await commit(root, release("2026-01-01", BROKEN));
    expect(await check(root, ["--against", "2026-01-01"], env)).toMatchObject(STOPPED);
  });

  it("the default branch is compared with an earlier commit, or not at all", async () => {
    const origin = await repository();
    await commit(origin, draft(BROKEN));
    const root = await cloneOf(origin);
    const result = await check(root, [], { CI: "true" });
    expect(result).toMatchObject(OWN);
    const advice = /mcp-extension check (.*)/.exec(result.stderr)[1].split(" ");
    expect(await check(root, advice, { CI: "true" })).toMatchObject(STOPPED);
    expect(await check(root, [], onMain("schedule"))).toMatchObject(stoppedBy(/before HEAD/));
    await expectFixed(await cloneOf(origin, "--depth=1"), [], onMain("schedule"));
  });

  it("a force push is compared with what it replaced", async () => {
    const origin = await repository();
    const before = await git(origin, "rev-parse", "HEAD");
    putFiles(origin, draft(BROKEN));
    await git(origin, "commit", "--quiet", "--all", "--amend", "--no-edit");
    await expectFixed(await cloneOf(origin), [], onMain("push", { before }));
  });

  it("a merge queue is compared with its target, and a new project with nothing", async () => {
    const root = await cloneOf(await originWithBreak(), "--branch=feature");
    const env = githubEvent("merge_group", { merge_group: { base_ref: "refs/heads/main" } });
    await commit(root, under("new", draft({ identifier: "com.example/new" })));
    expect(await check(root, [], env)).toMatchObject(STOPPED);
    expect(await check(join(root, "new"), [], env)).toMatchObject(NOTHING_YET);
  });
});

describe("a schema or spec", () => {
  it("in a submodule is read from the commit that the baseline names", async () => {
    const module = await repository({ "draft/schema.json": schemaOf() });
    const { [SCHEMA]: _, ...rest } = draft();
    const root = await repository(rest);
    const submodule = (cwd, ...args) =>
      git(cwd, "-c", "protocol.file.allow=always", "submodule", "--quiet", ...args);
    await submodule(root, "add", pathToFileURL(module).href, "schema");
    await commitAll(root);
    await commit(module, { "draft/schema.json": schemaOf(BROKEN) });
    await submodule(root, "update", "--remote");
    await branchOff(root, {});
    expect(await check(root)).toMatchObject(STOPPED);

    await git(root, "switch", "--quiet", "main");
    const shallow = await cloneOf(root, "--branch=feature");
    await submodule(shallow, "update", "--init", "--depth=1");
    await expectFixed(shallow);

    // The work has replaced the submodule with a plain folder.
    rmSync(join(shallow, "schema/.git"));
    await expectFixed(shallow);
  });

  it.each([
    ["schema", BROKEN],
    ["specification", { keyword: "MAY" }],
    ["*", BROKEN],
  ])("that git ignores (%s) is refused until it is added", async (pattern, edit) => {
    const root = await repository({ ...draft(), ".gitignore": `${pattern}\n!.gitignore\n` });
    for (let result = await check(root); result.code === 2; result = await check(root)) {
      expect(result).toMatchObject(refused(/does not track/));
      await followAdvice(root, result);
      await commitAll(root);
    }
    putFiles(root, draft(edit));
    expect(await check(root)).toMatchObject({ code: 1 });
  });

  it("behind a link is compared if the link stays in the repository, and refused if not", async () => {
    const root = await repository();
    const moveAndLink = async (from, to, link) => {
      renameSync(join(root, from), to);
      rmSync(join(root, "schema"), { force: true });
      symlinkSync(link, join(root, "schema"));
      await commitAll(root);
      putFiles(root, draft(BROKEN));
    };
    await moveAndLink("schema", join(root, "shared"), "shared");
    expect(await check(root)).toMatchObject(STOPPED);
    const outside = join(tempFolder(), "schema");
    await moveAndLink("shared", outside, outside);
    expect(await check(root)).toMatchObject(refused(/leaves the repository/));
  });

  it("that the baseline has lost is compared with its last version", async () => {
    const root = await repository();
    rmSync(join(root, SPEC));
    await commitAll(root);
    putFiles(root, draft({ keyword: "MAY" }));
    const untracked = await check(root);
    expect(untracked).toMatchObject(refused(/does not track/));
    await followAdvice(root, untracked);
    expect(await check(root)).toMatchObject({ rules: ["error requirement-changed"] });
  });

  it("that is older than the manifest is compared all the same", async () => {
    const { "mcp-extension.json": _, ...files } = draft();
    const root = await repository(files);
    await branchOff(root, draft(BROKEN));
    expect(await check(root, [], PULL_REQUEST)).toMatchObject(STOPPED);
  });
});
