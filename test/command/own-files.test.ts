import { appendFileSync, linkSync, mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { createProject, readText } from "../support/created.js";
import { cli, commitAll, git, putFiles, tempFolder } from "../support/run.js";
import {
  changeDefault,
  changedSince,
  changesNothing,
  editFile,
  editJson,
  ID,
  passes,
  releasedProject,
  SCHEMA,
  SPEC,
  snapshot,
  TYPES,
} from "./project/support.js";

const OLD = `It is ${ID} here.\n`;
const NEW = `It is ${ID}-v2 here.\n`;
const FIXABLE = "\nA peer MUST not stall.\n";
const FROZEN_SPEC = SPEC.replace("draft", "2026-03-01");

async function initRepository(root) {
  await git(root, "init", "--quiet", "--initial-branch=main");
  await commitAll(root);
  return root;
}

/** Moves a file or folder, and leaves a symbolic link in its place. */
function moveBehindLink(root, path, target) {
  mkdirSync(dirname(target), { recursive: true });
  renameSync(join(root, path), target);
  symlinkSync(target, join(root, path));
}

function replaceWithLink(root, path, target, link = symlinkSync) {
  rmSync(join(root, path), { recursive: true });
  link(join(root, target), join(root, path));
}

/** A project in `packages/hints` of a repository whose .gitignore has these lines. */
async function inLargerRepository(ignores) {
  const top = tempFolder({ ".gitignore": ignores, "packages/README.md": OLD });
  const root = join(top, "packages/hints");
  renameSync(await createProject(), root);
  await initRepository(top);
  return root;
}

describe("bump", () => {
  it.each([
    ["its own repository", async () => initRepository(await createProject())],
    ["no repository", createProject],
    ["a larger repository", () => inLargerRepository("")],
  ])("leaves ignored files and clones alone, in a project with %s", async (_, make) => {
    const root = await make();
    appendFileSync(join(root, ".gitignore"), "backup/\n*.log\n*.old.md\n");
    const foreign = [
      "backup/deep/spec.md",
      "traffic.log",
      "docs/local.txt",
      "docs/peer/README.md",
      "specification/draft/notes.old.md",
    ];
    const own = ["docs/guide.md", "docs/kept.log"];
    putFiles(root, Object.fromEntries([...foreign, ...own].map((path) => [path, OLD])));
    putFiles(root, { "docs/.gitignore": "local.txt\n!kept.log\n" });
    await initRepository(join(root, "docs/peer"));
    await passes(root, "bump");
    for (const path of foreign) expect(readText(root, path), path).toBe(OLD);
    for (const path of own) expect(readText(root, path), path).toBe(NEW);
  });

  it("follows the rules of the repository around it, and changes a tracked file", async () => {
    const root = await inLargerRepository("*.txt\n");
    putFiles(root, { "tracked.txt": OLD, "ignored.txt": OLD, "mine.md": OLD });
    putFiles(root, { "../../.git/info/exclude": "mine.md\n" });
    await git(root, "add", "--force", "tracked.txt");
    await passes(root, "bump");
    expect(readText(root, "tracked.txt")).toBe(NEW);
    for (const path of ["ignored.txt", "mine.md", "../README.md"]) {
      expect(readText(root, path), path).toBe(OLD);
    }
  });

  it("leaves a bare clone alone, in a project that is entered through a link", async () => {
    const root = await createProject();
    await git(root, "init", "--quiet", "--bare", "mirror");
    putFiles(root, { "mirror/description": OLD, "notes.md": OLD });
    const link = join(tempFolder(), "link");
    symlinkSync(root, link);
    expect(await passes(link, "bump")).toContain("update  notes.md");
    expect(readText(root, "mirror/description")).toBe(OLD);
  });

  it("leaves a submodule alone", async () => {
    const root = await initRepository(await createProject());
    const peer = await initRepository(tempFolder({ "README.md": OLD }));
    await git(root, "-c", "protocol.file.allow=always", "submodule", "add", peer, "peer");
    await commitAll(root);
    await passes(root, "bump");
    expect(readText(root, "peer/README.md")).toBe(OLD);
  });

  it.each([
    ["the spec", SPEC, "docs/spec.md"],
    ["the schema, to a folder that is not searched", SCHEMA, ".hidden/schema.json"],
    ["the draft folder", "specification/draft", "docs/next"],
  ])("renames behind a link for %s, and reports what it wrote", async (_, path, target) => {
    const root = await createProject();
    moveBehindLink(root, path, join(root, target));
    const before = snapshot(root);
    const output = await passes(root, "bump");
    expect(readText(root, SPEC)).toMatch(/Extension Identifier.*rate-hints-v2.*Migrating from/s);
    expect(readText(root, SCHEMA)).toContain(`${ID}-v2/status`);
    const reported = [...output.matchAll(/^ {2}(?:update|create) {2}(.*)/gm)].map(([, at]) => at);
    expect(reported.sort()).toEqual(
      changedSince(before, root).filter((at) => !at.startsWith(path)),
    );
  });

  it.each([
    ["specification", "docs/specification"],
    ["specification/2026-03-01", "archive/first"],
    [FROZEN_SPEC, "docs/first.md"],
  ])("keeps a release of which %s is a link", async (path, target) => {
    const root = await releasedProject();
    moveBehindLink(root, path, join(root, target));
    const frozen = readText(root, FROZEN_SPEC);
    await passes(root, "bump");
    expect(readText(root, FROZEN_SPEC)).toBe(frozen);
    expect(readText(root, SPEC)).toContain(`${ID}-v2`);
  });

  it("keeps a release, and a file elsewhere, that are hard links of the draft", async () => {
    const root = await releasedProject();
    const [frozen, elsewhere] = [SCHEMA.replace("draft", "2026-03-01"), tempFolder()];
    replaceWithLink(root, frozen, SCHEMA, linkSync);
    linkSync(join(root, SCHEMA), join(elsewhere, "schema.json"));
    const before = readText(root, SCHEMA);
    await passes(root, "bump");
    expect(readText(root, SCHEMA)).toContain(`${ID}-v2`);
    expect([readText(root, frozen), readText(elsewhere, "schema.json")]).toEqual([before, before]);
  });
});

const ADD = ["add", "setting", "window", "--side=server", "--type=integer"];

describe("a command that would have to write elsewhere is refused", () => {
  it.each([[["bump"]], [["bump", "--dry-run"]], [ADD], [["generate"]], [["lint", "--fix"]]])(
    "%j, with a spec outside the project",
    async (args) => {
      const root = await createProject();
      moveBehindLink(root, SPEC, join(tempFolder(), "spec.md"));
      appendFileSync(join(root, SPEC), FIXABLE);
      editJson(root, SCHEMA, ({ $defs }) => {
        $defs.ClientSettings.properties.warnBelow.description = "Another description.";
      });
      expect(await changesNothing(root, 2, ...args)).toContain("outside the project");
    },
  );

  it.each([
    ["the draft is a link to a release", SPEC, FROZEN_SPEC],
    ["a release is a link to the draft", FROZEN_SPEC, SPEC],
    ["a release's folder is a link to the draft's", "schema/2026-03-01", "schema/draft"],
  ])("where %s", async (_, path, target) => {
    const root = await releasedProject();
    replaceWithLink(root, path, target);
    for (const args of [ADD, ["bump"]]) {
      expect(await changesNothing(root, 2, ...args)).toContain("a release never changes");
    }
  });

  it("bump, in an adopted repository whose draft schema is a link to a release", async () => {
    const extensions = { tags: { identifier: ID, schema: "wire/tags-{version}.json" } };
    const root = tempFolder({
      "mcp-extension.json": JSON.stringify({ formatVersion: 2, extensions }),
      "wire/tags-2026-03-01.json": JSON.stringify({ description: `The schema of ${ID}` }),
    });
    symlinkSync("tags-2026-03-01.json", join(root, "wire/tags-draft.json"));
    expect(await changesNothing(root, 2, "bump")).toContain("release 2026-03-01 has this file");
  });

  it("release, into another repository", async () => {
    const root = await createProject();
    await initRepository(join(root, "schema"));
    const output = await changesNothing(root, 2, "release", "--date=2026-03-01");
    expect(output).toContain("schema is another git repository");
  });

  it("check --accept, with a manifest outside the project", async () => {
    const root = await releasedProject();
    await changeDefault(root);
    moveBehindLink(root, "mcp-extension.json", join(tempFolder(), "manifest.json"));
    const output = await changesNothing(root, 2, "check", "--accept", "--reason=Agreed");
    expect(output).toContain("outside the project");
  });

  it("upgrade, with generated code in a nested project", async () => {
    const root = await createProject();
    putFiles(root, { "other/mcp-extension.json": "{}" });
    moveBehindLink(root, TYPES, join(root, "other/types.ts"));
    putFiles(root, { [TYPES]: "// The other project's.\n" });
    expect(await changesNothing(root, 2, "upgrade")).toContain("other is another project");
  });

  it("add, with handlers that git ignores", async () => {
    const root = await createProject();
    appendFileSync(join(root, ".gitignore"), "/src/server.ts\n");
    await initRepository(root);
    expect(await changesNothing(root, 2, "add", "method", "reset")).toContain("git ignores it");
  });
});

it("add works in a project that the repository around it ignores", async () => {
  const root = await inLargerRepository("hints/\n");
  await passes(root, "add", "method", "reset");
  expect(readText(root, "src/server.ts")).toContain("reset");
});

it("generate rewrites generated code that git ignores", async () => {
  const root = await createProject();
  appendFileSync(join(root, ".gitignore"), "src/generated/\n");
  await initRepository(root);
  editFile(root, TYPES, "warnBelow", "warnAbove");
  await passes(root, "generate");
  expect(readText(root, TYPES)).not.toContain("warnAbove");
});

describe("lint --fix", () => {
  const isFixed = (root, path) => readText(root, path).includes("MUST NOT stall");
  const fix = async (cwd, ...paths) => {
    expect((await cli(["lint", "--fix", ...paths], { cwd })).stderr).toBe("");
  };

  it.each([["docs"], ["docs/**/*.md"]])("fixes only own files among %s", async (path) => {
    const cwd = tempFolder({ ".gitignore": "old/\n", "docs/a.md": FIXABLE });
    await initRepository(cwd);
    putFiles(cwd, { "docs/old/a.md": FIXABLE, "docs/peer/a.md": FIXABLE });
    await initRepository(join(cwd, "docs/peer"));
    symlinkSync(tempFolder({ "a.md": FIXABLE }), join(cwd, "docs/away"));
    await fix(cwd, path);
    const paths = ["docs/a.md", "docs/old/a.md", "docs/peer/a.md", "docs/away/a.md"];
    expect(paths.filter((each) => isFixed(cwd, each))).toEqual(["docs/a.md"]);
    await fix(cwd, ...paths);
    expect(paths.filter((each) => isFixed(cwd, each))).toEqual(paths);
  });

  it("leaves a release alone that is named through a link", async () => {
    const root = await releasedProject();
    appendFileSync(join(root, FROZEN_SPEC), FIXABLE);
    const cwd = tempFolder();
    for (const folder of [root, cwd]) {
      symlinkSync(join(root, FROZEN_SPEC), join(folder, "latest.md"));
      await fix(folder, "latest.md");
    }
    expect(isFixed(root, FROZEN_SPEC)).toBe(false);
  });
});
