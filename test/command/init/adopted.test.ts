import { mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readJson, readText } from "../../support/created.js";
import { cli, commitAll, git, putFiles } from "../../support/run.js";
import { check, refused, repository } from "../check/project.js";
import {
  adopted,
  BROKEN,
  editExtensions,
  FLAT,
  ID,
  lint,
  MANIFEST,
  SDK,
  SIDE_BY_SIDE,
  STAGED,
  schema,
  source,
  spec,
  VERSIONED,
} from "./repositories.js";

const PASSED = { code: 0, rules: [] };
const STOPPED = { code: 1, rules: [expect.stringMatching(/^error requirement-/)] };
const ACCEPT = ["--accept", "--reason", "Nobody uses it."];
const undo = async (root) => {
  await git(root, "reset", "--quiet", "--hard");
  await git(root, "clean", "--quiet", "-fd");
};

describe("check", () => {
  it("compares the adopting commit with the one before it", async () => {
    const root = await repository(SIDE_BY_SIDE);
    putFiles(root, {
      "specification/draft/logout.mdx": spec({ title: "Logout", identifier: "", ...BROKEN }),
    });
    await cli(["init", "--yes", "--no-workflow", "--id", "logout=com.example/logout"], {
      cwd: root,
    });
    expect(await check(root)).toMatchObject(STOPPED);
    expect(await check(root, ["--extension", "login"])).toMatchObject(PASSED);
    expect(await check(root, ["--extension", "other"])).toMatchObject(refused("login, logout"));
    expect(await check(root, ACCEPT)).toMatchObject({ code: 0 });
    const { login, logout } = readJson(root, MANIFEST).extensions;
    expect(login.accepted).toBeUndefined();
    expect(logout.accepted).toMatchObject([{ place: "specification/draft/logout.mdx#Listing" }]);
  });

  it("judges a change to the source alone, and reports a change to both once", async () => {
    const root = await adopted(FLAT);
    const change = { required: ["label"] };
    const inSource = { code: 1, findings: [{ rule: "required-added", file: "schema.ts" }] };
    putFiles(root, { "schema.ts": source(change) });
    expect(await check(root)).toMatchObject(inSource);
    expect((await lint(root)).rules).toContain("schema-stale");
    putFiles(root, { "schema.json": schema(change) });
    expect(await check(root)).toMatchObject(inSource);
    expect((await lint(root)).rules).not.toContain("schema-stale");
    expect(await check(root, ACCEPT)).toMatchObject({ code: 0 });
    putFiles(root, {
      "schema.json": schema({ fields: ["label", "color"], required: ["label", "color"] }),
    });
    expect((await check(root)).findings).toMatchObject([
      { severity: "info" },
      { severity: "error", file: "schema.json" },
    ]);
  });

  it("lets a closed object gain a field only if the baseline says that peers ignore it", async () => {
    const root = await adopted(SDK, "--no-ignore-unknown-keys");
    const fields = ["label", "color"];
    const grow = () =>
      putFiles(root, {
        "src/spec.types.ts": source({ fields }),
        "src/generated/schema.json": schema({ fields, closed: true }),
      });
    const record = () =>
      editExtensions(root, ({ views }) => Object.assign(views, { peersIgnoreUnknownKeys: true }));
    grow();
    record();
    expect(await check(root)).toMatchObject({
      rules: ["error closed-object-extended"],
      note: expect.stringContaining("is new in this work"),
    });
    await undo(root);
    record();
    await commitAll(root);
    grow();
    expect(await check(root)).toMatchObject({ code: 0, rules: ["info schema-added"] });
    expect(await check(root, ["--against", "2026-01-26"])).toMatchObject(STOPPED);
  });

  it("is not blinded by an edit to the manifest", async () => {
    const root = await adopted(VERSIONED);
    const path = "specification/draft/tags.md";
    const afterBreak = async (edit, files = {}) => {
      await undo(root);
      putFiles(root, { [path]: spec(BROKEN), ...files });
      editExtensions(root, edit);
      return check(root);
    };
    expect(
      await afterBreak(({ tags }) => Object.assign(tags, { spec: "copy.md" }), {
        "copy.md": spec(),
      }),
    ).toMatchObject({ code: 1, rules: ["error file-unchecked"] });
    expect(await afterBreak(({ tags }) => delete tags.spec)).toMatchObject({
      code: 1,
      rules: ["error file-unchecked"],
    });
    expect(await afterBreak(({ tags }) => delete tags.identifier)).toMatchObject(STOPPED);
    expect(
      await afterBreak(({ tags }) => Object.assign(tags, { identifier: `${ID}-v2` })),
    ).toMatchObject(STOPPED);
    expect(
      await afterBreak((all) => Object.assign(all, { labels: all.tags, tags: undefined })),
    ).toMatchObject(STOPPED);
    expect(await afterBreak(({ tags }) => Object.assign(tags, { shema: "a.json" }))).toMatchObject(
      refused("shema: Unknown member"),
    );
    expect(
      await afterBreak(({ tags }) => Object.assign(tags, { spec: "../tags.md" })),
    ).toMatchObject(refused("Not a path below"));
    const moved = { [path]: spec({ ...BROKEN, identifier: `${ID}-v2` }) };
    expect(
      await afterBreak(({ tags }) => Object.assign(tags, { identifier: `${ID}-v2` }), moved),
    ).toMatchObject({ code: 0 });
    expect(await afterBreak((all) => delete all.tags)).toMatchObject({
      code: 1,
      rules: ["error extension-removed"],
    });
    expect(await check(root, ACCEPT)).toMatchObject({ code: 0, rules: ["info extension-removed"] });

    const twice = `"tags": { "spec": "${path}" }, "tags": { "spec": "README.md" }`;
    putFiles(root, { [MANIFEST]: `{ "formatVersion": 2, "extensions": { ${twice} } }` });
    expect(await check(root)).toMatchObject(refused("`tags` appears twice"));
  });

  it("clears the accepted removal of an extension once that is merged, and not before", async () => {
    const root = await adopted(SIDE_BY_SIDE);
    editExtensions(root, (all) => delete all[Object.keys(all)[0]]);
    await check(root, ACCEPT);
    expect(await check(root, ACCEPT)).toMatchObject({ code: 0, rules: ["info extension-removed"] });
    await commitAll(root);
    expect((await check(root)).rules).toEqual(["warning acceptance-stale"]);
    expect(await check(root, ACCEPT)).toMatchObject({
      ...PASSED,
      note: expect.stringContaining("loses 1 stale accepted finding"),
    });
  });

  it("follows a spec into another stage's folder, and passes what is new", async () => {
    const root = await adopted(STAGED);
    putFiles(root, {
      "specification/experimental/pins/terms.md": "# Terms\n\nA pin marks a tool.\n",
      "specification/experimental/votes.md": spec({ identifier: "com.example/votes" }),
    });
    expect((await check(root)).note).toContain(
      "manifest has it: specification/experimental/votes.md.",
    );
    editExtensions(root, (all) =>
      Object.assign(all, { votes: { spec: "specification/experimental/votes.md" } }),
    );
    await commitAll(root);
    expect(await check(root, ["--base", "HEAD~1"], { CI: "true" })).toMatchObject({ code: 0 });

    const stable = "specification/stable/tags/draft";
    mkdirSync(join(root, stable), { recursive: true });
    renameSync(join(root, "specification/beta/tags.md"), join(root, stable, "tags.md"));
    expect(await check(root)).toMatchObject(refused("if it has moved, correct `spec`"));
    editExtensions(root, ({ tags }) =>
      Object.assign(tags, { stage: "stable", spec: "specification/stable/tags/{version}" }),
    );
    expect(await check(root)).toMatchObject(PASSED);
    putFiles(root, { [`${stable}/tags.md`]: spec(BROKEN) });
    expect(await check(root)).toMatchObject(STOPPED);
  });

  it("reports an extension that is dropped while the manifest moves", async () => {
    const root = await adopted(SIDE_BY_SIDE);
    editExtensions(root, (all) => delete all.logout);
    mkdirSync(join(root, "auth"));
    await git(root, "mv", MANIFEST, "specification", "auth");
    expect(await check(join(root, "auth"))).toMatchObject({
      code: 1,
      rules: ["error extension-removed"],
    });
  });

  it("guards the releases of an extension that has no draft", async () => {
    const root = await adopted({ "spec/2026-01-01.md": spec() });
    expect(await check(root)).toMatchObject({
      ...PASSED,
      note: expect.stringContaining("no draft"),
    });
    putFiles(root, { "spec/2026-01-01.md": spec(BROKEN) });
    expect(await check(root)).toMatchObject(STOPPED);
    putFiles(root, { "spec/2026-01-01.md": spec(), "spec/2026-02-01.md": spec(BROKEN) });
    expect(await check(root)).toMatchObject(STOPPED);
    expect(await cli(["release"], { cwd: root })).toMatchObject(refused("no draft"));
  });
});

it("lint fails on new findings only, wherever the old ones move", async () => {
  const path = "specification/draft/tags.md";
  const old = "\nA client MUST not retry.\n";
  const root = await adopted({ ...VERSIONED, [path]: spec({ more: old }) });
  expect((await lint(root, "--no-baseline")).rules).toContain("keyword-case");
  putFiles(root, { [path]: spec({ more: `\n## Retries\n\nThey are rare.${old}` }) });
  expect(await lint(root)).toMatchObject(PASSED);
  expect(await lint(root, path)).toMatchObject(PASSED);

  putFiles(root, { [path]: spec({ more: `${old}\nA server MUST not wait.\n` }) });
  expect(await lint(root, "--strict")).toMatchObject({
    code: 1,
    rules: expect.arrayContaining(["keyword-case"]),
  });
  expect(await lint(root, "--fix")).toMatchObject({
    ...PASSED,
    note: expect.stringContaining("--update-baseline"),
  });
  await cli(["lint", "--update-baseline"], { cwd: root });
  putFiles(root, { [path]: spec({ more: old }) });
  expect(await lint(root, "--strict")).toMatchObject({ code: 1, rules: ["keyword-case"] });
});

describe("release", () => {
  const DATE = "2026-03-01";
  async function released(root, ...args) {
    expect(await cli(["release", "--date", DATE, ...args], { cwd: root })).toMatchObject({
      code: 0,
    });
    expect(await check(root)).toMatchObject(PASSED);
    return (await git(root, "ls-files", "--others")).split("\n");
  }

  it.each([
    [
      "versioned folders",
      VERSIONED,
      ["schema/D/base.ts", "schema/D/schema.json", "schema/D/schema.ts", "specification/D/tags.md"],
    ],
    [
      "an SDK",
      SDK,
      ["schema/D/schema.json", "schema/D/src/spec.types.ts", "specification/D/views.mdx"],
    ],
    [
      "stage folders",
      STAGED,
      ["schema/D/notes/schema.json", "specification/stable/notes/D/notes.md"],
    ],
  ])("freezes %s", async (_, files, paths) => {
    const expected = ["CHANGELOG.md", ...paths.map((path) => path.replace("D", DATE))];
    expect(await released(await adopted(files))).toEqual(expected);
  });

  it("carries an accepted change of the source into the release, with what it imports", async () => {
    const withImport = (change) =>
      `export type { Base } from "../shared/base.js";\n${source(change)}`;
    const root = await adopted({
      ...SDK,
      "src/spec.types.ts": withImport(),
      "shared/base.ts": "export interface Base {}\n",
    });
    const change = { required: ["label"], closed: true };
    putFiles(root, {
      "src/spec.types.ts": withImport(change),
      "src/generated/schema.json": schema(change),
    });
    await check(root, ACCEPT);
    await cli(["release", "--date", DATE], { cwd: root });
    expect(await check(root)).toMatchObject({ code: 0, rules: ["info required-added"] });
    expect(readText(root, `schema/${DATE}/shared/base.ts`)).toContain("Base");

    rmSync(join(root, `schema/${DATE}/src`), { recursive: true });
    editExtensions(root, ({ views }) => delete views.accepted);
    await commitAll(root);
    const next = { fields: ["label", "color"], required: ["label", "color"], closed: true };
    putFiles(root, {
      "src/spec.types.ts": withImport(next),
      "src/generated/schema.json": schema(next),
    });
    expect(await check(root)).toMatchObject({ code: 1, rules: ["error required-added"] });
  });

  it("refuses a break under an identifier that only the manifest has", async () => {
    const root = await adopted(
      { "spec.md": spec({ identifier: "" }) },
      "--spec=spec.md",
      "--id",
      ID,
    );
    putFiles(root, { "spec.md": spec({ identifier: "", ...BROKEN }) });
    editExtensions(root, (all) => Object.assign(Object.values(all)[0], { identifier: `${ID}-v2` }));
    expect(await cli(["release"], { cwd: root })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("check has errors"),
    });
  });

  it("never puts one extension's file in the place of another's", async () => {
    const filesOf = (name) => ({
      [`${name}/spec.markdown`]: spec({
        identifier: `com.example/${name}`,
        more: "\n![](a.svg)\n",
      }),
      [`${name}/a.svg`]: name,
    });
    const root = await adopted(
      { ...filesOf("pins"), ...filesOf("tags") },
      "--spec=pins/spec.markdown",
      "--spec=tags/spec.markdown",
    );
    const clash = refused(`specification/${DATE}/a.svg`);
    expect(await cli(["release", "--date", DATE], { cwd: root })).toMatchObject(clash);
    await released(root, "--extension", "pins");
    const second = ["release", "--date", DATE, "--extension", "tags"];
    expect(await cli(second, { cwd: root })).toMatchObject(clash);
    putFiles(root, { "tags/a.svg": "pins" });
    await released(root, "--extension", "tags");
  });

  it("says which extensions it passes over", async () => {
    const { stdout } = await cli(["release", "--dry-run", "--date", DATE], {
      cwd: await adopted(STAGED),
    });
    expect(stdout).toContain("Would release com.example/notes as");
    expect(stdout).toContain("tags is in a stage folder that has no dated releases");
  });

  it("freezes one of several extensions, and keeps its links to the others", async () => {
    const root = await adopted(SIDE_BY_SIDE);
    const frozen = `specification/${DATE}/login.mdx`;
    expect(await released(root, "--extension", "login")).toEqual(["CHANGELOG.md", frozen]);
    expect(readText(root, frozen)).toContain("[logout](../draft/logout.mdx)");
    expect(readText(root, "CHANGELOG.md")).toContain(
      `## login ${DATE}\n\nThe first release of \`login\`: [specification](${frozen}).`,
    );
  });

  it("gives files without a version the usual folders, and guards the release", async () => {
    const root = await adopted(FLAT);
    const frozen = `specification/${DATE}/cards.md`;
    expect(await released(root)).toEqual([
      "CHANGELOG.md",
      `schema/${DATE}/schema.json`,
      `schema/${DATE}/schema.ts`,
      frozen,
    ]);
    expect(readText(root, frozen)).toContain(
      `[schema](../../schema/${DATE}/schema.json) and the [README](../../README.md)`,
    );
    await commitAll(root);
    expect(await check(root)).toMatchObject(PASSED);
    rmSync(join(root, frozen));
    expect(await check(root)).toMatchObject({ code: 1, rules: ["error release-removed"] });
  });
});
