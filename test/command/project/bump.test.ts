import { check as isPretty } from "prettier";
import { beforeAll, describe, expect, it } from "vitest";
import { TEMPLATE_NAMES } from "../../../src/commands/create/templates.js";
import { renameIdentifier } from "../../../src/extension/rename.js";
import { nextIdentifier } from "../../../src/mcp/identifier.js";
import { createProject, readJson, readText } from "../../support/created.js";
import { commitAll, git, putFiles } from "../../support/run.js";
import {
  CHECKS,
  changeDefault,
  changedSince,
  changesNothing,
  editFile,
  editJson,
  filesWithBareLf,
  ID,
  passes,
  releasedProject,
  SCHEMA,
  SEP,
  SPEC,
  snapshot,
  TYPES,
  toCrlf,
} from "./support.js";

const MANIFEST = "mcp-extension.json";
const migrationFrom = (root, identifier) =>
  readText(root, SPEC)
    .split(/^(?=##)/m)
    .find((section) => section.startsWith(`### Migrating from \`${identifier}\``));

async function staysGreen(root) {
  await passes(root, "generate", "--check");
  for (const command of ["lint", "check"]) {
    const { findings } = JSON.parse(await passes(root, command, "--format", "json"));
    expect(
      findings.filter(({ severity, rule }) => severity !== "info" && rule !== "placeholder"),
    ).toEqual([]);
  }
}

describe("the identifier", () => {
  it.each([
    ["a.b/c", "a.b/c-v2"],
    ["a.b/c-v2", "a.b/c-v3"],
    ["a.b/c-v9", "a.b/c-v10"],
    ["a.b/v2-c", "a.b/v2-c-v2"],
  ])("%s is followed by %s", (identifier, next) => {
    expect(nextIdentifier(identifier)).toBe(next);
    expect(renameIdentifier(`"${identifier}/x"`, identifier, next)).toBe(`"${next}/x"`);
  });

  it.each([
    ["Use a.b/c.", "Use a.b/c-v2."],
    ["notifications/a.b/c/low", "notifications/a.b/c-v2/low"],
    ["_a.b/c_ (a.b/c)", "_a.b/c-v2_ (a.b/c-v2)"],
    [
      String.raw`/a\.b\/c/ "x\na.b/c" #/properties/a.b~1c`,
      String.raw`/a\.b\/c-v2/ "x\na.b/c-v2" #/properties/a.b~1c-v2`,
    ],
  ])("is replaced in %s", (before, after) => {
    expect(renameIdentifier(before, "a.b/c", "a.b/c-v2")).toBe(after);
  });

  it("can be replaced by any other, with the same escapes", () => {
    expect(renameIdentifier(String.raw`a.b/c /a\.b\/c/ #/a.b~1c`, "a.b/c", "x.y.z/$1")).toBe(
      String.raw`x.y.z/$1 /x\.y\.z\/$1/ #/x.y.z~1$1`,
    );
  });

  it.each([
    "a.b/cd",
    "a.b/c-pro",
    "a.b/c.v1",
    "a.b/c_d",
    "a.b/c-v2",
    "x.a.b/c",
    "xa.b/c",
    "axb/c",
    "@a.b/c",
    "https://example.com/a.b/c",
  ])("is not found in %s", (text) => {
    expect(renameIdentifier(text, "a.b/c", "a.b/c-v2")).toBe(text);
  });
});

describe("bump after a release and two breaking changes", () => {
  let root: string;
  let before: Record<string, string>;
  beforeAll(async () => {
    root = await releasedProject();
    putFiles(root, {
      "docs/guide.md": `[Status](../${SPEC}#comexamplerate-hintsstatus)\n\n| Id                       |\n| ------------------------ |\n| \`${ID}\` |\n`,
      "examples/other.ts": `export const ids = ["${ID}", "${ID}-pro"];\n`,
      "examples/logo.png": `\0${ID}`,
      "vendor/notes.txt": ID,
      "examples/node_modules/a.js": ID,
    });
    editFile(root, SPEC, "**MUST** keep every other entry", "**MAY** keep every other entry");
    editFile(root, CHECKS, / {2}- id: keep-other-meta\n.*?\n\n/s, "");
    await changeDefault(root);
    await passes(root, "check", "--accept", "--reason", "Nobody uses it yet.");
    before = snapshot(root);
    await changesNothing(root, 0, "bump", "--dry-run");
    await passes(root, "bump");
  });

  it("moves the author's files, and leaves history and foreign files alone", () => {
    expect(changedSince(before, root)).toEqual([
      "README.md",
      "docs/guide.md",
      "examples/other.ts",
      MANIFEST,
      "package.json",
      SCHEMA,
      SEP,
      CHECKS,
      SPEC,
      "src/generated/state.json",
      TYPES,
    ]);
    expect(readText(root, "vendor/notes.txt")).toBe(ID);
    expect(readText(root, "examples/other.ts")).toContain(`["${ID}-v2", "${ID}-pro"]`);
    expect(readJson(root, MANIFEST)).toMatchObject({
      identifier: `${ID}-v2`,
      answers: { name: "rate-hints" },
      accepted: [],
    });
  });

  it("keeps links to renamed headings working, and tables aligned", async () => {
    expect(readText(root, "docs/guide.md")).toContain("#comexamplerate-hints-v2status)");
    for (const filepath of ["docs/guide.md", SPEC, SEP]) {
      expect(await isPretty(readText(root, filepath), { filepath }), filepath).toBe(true);
    }
  });

  it("lists the breaking changes in the spec and the SEP", async () => {
    const section = migrationFrom(root, ID);
    expect(section.match(/^- /gm)).toHaveLength(2);
    expect(section).toMatch(/warnBelow.*keep every other entry/s);
    expect(readText(root, SEP)).toContain(section.trim());
    await staysGreen(root);
  });

  it("goes on to -v3 without rewriting the first migration or the changelog", async () => {
    await passes(root, "release", "--date", "2026-04-01");
    const [first, changelog] = [migrationFrom(root, ID), readText(root, "CHANGELOG.md")];
    expect(changelog).toContain(`The first release of \`${ID}-v2\`, which succeeds \`${ID}\``);
    // What the migration section quotes is not a requirement of the new release.
    expect(changelog.match(/.*Migrating from.*/g)).toEqual([
      `- Informative edits: section "Migrating from ${ID}"`,
    ]);
    expect(await isPretty(changelog, { parser: "markdown" })).toBe(true);
    editJson(root, SCHEMA, ({ $defs }) => {
      $defs.StatusResult.required = ["remaining"];
    });
    await passes(root, "bump");

    expect(readJson(root, MANIFEST).identifier).toBe(`${ID}-v3`);
    expect(migrationFrom(root, ID)).toBe(first);
    expect(migrationFrom(root, `${ID}-v2`).match(/^- .*/gm)).toEqual([
      expect.stringContaining("resetsInMs"),
    ]);
    expect(readText(root, "CHANGELOG.md")).toBe(changelog);
    await staysGreen(root);
  });
});

describe("bump", () => {
  it("leaves the migration to the author when nothing broke, and keeps CRLF line endings", async () => {
    const root = await createProject();
    toCrlf(root);
    expect(await passes(root, "bump")).toContain("No breaking change was found");
    expect(migrationFrom(root, ID)).toContain("TODO(author)");
    expect(filesWithBareLf(root)).toEqual([]);
    await staysGreen(root);
  });

  it("compares an identifier that was never released with its last commit", async () => {
    const root = await releasedProject();
    await changeDefault(root);
    await passes(root, "bump");
    await git(root, "init", "--quiet", "--initial-branch", "main");
    await commitAll(root);
    editFile(root, SCHEMA, /"remaining",\s*"resetsInMs"/, '"remaining"');
    await passes(root, "bump");
    expect(migrationFrom(root, `${ID}-v2`).match(/^- .*/gm)).toEqual([
      expect.stringContaining("resetsInMs"),
    ]);
  });

  it("does not repeat the changes that an earlier bump has listed", async () => {
    const root = await releasedProject();
    await changeDefault(root);
    await passes(root, "bump");
    expect(await passes(root, "bump")).toContain("No further breaking change was found");
    expect(migrationFrom(root, ID)).toContain("warnBelow");
    expect(migrationFrom(root, `${ID}-v2`)).not.toContain("warnBelow");
  });

  it("keeps an accepted edit of a frozen release, which no new identifier covers", async () => {
    const root = await releasedProject();
    await git(root, "init", "--quiet", "--initial-branch", "main");
    await commitAll(root);
    editFile(root, "schema/2026-03-01/schema.json", '"default": 0', '"default": 1');
    await passes(root, "check", "--accept", "--reason", "A typo in the release.");
    await passes(root, "bump");
    expect(readJson(root, MANIFEST).accepted).toMatchObject([
      { place: expect.stringContaining("2026-03-01") },
    ]);
    await staysGreen(root);
  });
});

describe("bump --revision", () => {
  it("raises the setting everywhere but in the handlers, and tells implementers once", async () => {
    const root = await releasedProject();
    editFile(root, SPEC, "**MUST** keep every other entry", "**MAY** keep every other entry");
    editFile(root, CHECKS, / {2}- id: keep-other-meta\n.*?\n\n/s, "");
    editJson(root, SCHEMA, ({ $defs }) => {
      $defs.StatusResult.required = ["remaining"];
    });
    const before = snapshot(root);
    await passes(root, "bump", "--revision");
    expect(changedSince(before, root)).toEqual([
      "CHANGELOG.md",
      // Its example of a result follows the schema.
      "README.md",
      "package.json",
      SCHEMA,
      SEP,
      CHECKS,
      SPEC,
      "src/generated/examples.ts",
      "src/generated/state.json",
      TYPES,
    ]);
    expect(readText(root, TYPES).match(/revision\?: "2"/g)).toHaveLength(2);
    for (const filepath of ["CHANGELOG.md", SPEC, SEP]) {
      expect(await isPretty(readText(root, filepath), { filepath }), filepath).toBe(true);
    }
    await staysGreen(root);

    await passes(root, "release", "--date", "2026-04-01");
    const changelog = readText(root, "CHANGELOG.md");
    const [release, entry] = changelog.split(/^## /m).slice(1);
    expect(release).toContain("at revision 2");
    expect(release).not.toContain("Breaking");
    expect(entry.match(/^- /gm)).toHaveLength(2);
    expect(entry).toMatch(/resetsInMs.*Before: .*`MUST` keep.*Now: .*`MAY` keep/s);
    expect(entry).not.toMatch(/valid:|Keep it|```/);

    await changeDefault(root);
    await changesNothing(root, 1, "check");
    await changesNothing(root, 2, "bump", "--revision", "2");
    await passes(root, "bump", "--revision");
    expect(readText(root, SPEC).match(/"2"/g)).toHaveLength(1);
    await staysGreen(root);
  });

  it("needs a reason where the baseline's peers do not know the rule, and then states it", async () => {
    const root = await createProject("--template", "blank");
    editFile(root, SPEC, /^The string setting `revision`.*\n\n/m, "");
    await passes(root, "generate");
    await passes(root, "release", "--date", "2026-03-01");
    expect(await changesNothing(root, 2, "bump", "--revision")).toContain("They will ignore `2`");
    await passes(root, "bump", "--revision", "--reason", "Nobody uses it yet.");
    expect(readText(root, SPEC)).toMatch(/does not know as absent.*update them first/s);
    await staysGreen(root);
  });
});

it("bump --to moves to an official identifier, with the keys under the old prefix", async () => {
  const root = await createProject();
  const key = ["--on", "tools/call", "--in", "request", "--wire", "com.example/trace"];
  await passes(root, "add", "meta", "trace", ...key);
  await passes(root, "release", "--date", "2026-03-01");
  for (const refused of [ID, "rate-hints", "com.mcp/rate-hints", "io.modelcontextprotocol/tasks"]) {
    await changesNothing(root, 2, "bump", "--to", refused);
  }
  await passes(root, "bump", "--to", "io.modelcontextprotocol/budget");
  expect(migrationFrom(root, ID)).toContain(
    "`com.example/trace` is now `io.modelcontextprotocol/trace`",
  );
  for (const path of ["README.md", SCHEMA, TYPES]) {
    expect(readText(root, path), path).not.toContain("com.example/");
  }
  await staysGreen(root);
  expect(await changesNothing(root, 2, "bump", "--to", ID)).toContain("used before");
});

it.each(TEMPLATE_NAMES.filter((name) => name !== "basic"))(
  "the %s template can be released, grown and bumped",
  async (template) => {
    const root = await createProject("--template", template);
    await passes(root, "release", "--date", "2026-03-01");
    for (const kind of ["setting", "method", "notification"]) {
      expect(await passes(root, "add", kind, "extra")).toMatch(/create {2}test\/extra-/);
    }
    await staysGreen(root);
    await passes(root, "bump");
    await staysGreen(root);
    const withOldIdentifier = Object.entries(snapshot(root)).filter(([, text]) =>
      /com\.example\/rate-hints(?!-v2)/.test(text),
    );
    expect(
      withOldIdentifier.map(([path]) => path).filter((path) => !path.includes("2026-03-01")),
    ).toEqual(["CHANGELOG.md", SEP, SPEC]);
  },
);

it("check passes after a bump of a released spec that has its identifier in a table row", async () => {
  const root = await createProject();
  editFile(
    root,
    SPEC,
    /^- \*\*Extension Identifier\*\*: (.*)/m,
    "| | |\n|---|---|\n| **Extension identifier** | $1 |\n",
  );
  await passes(root, "generate");
  await passes(root, "release", "--date", "2026-03-01");
  await passes(root, "bump");
  const { findings, note } = JSON.parse(await passes(root, "check", "--format=json"));
  expect(findings.filter(({ severity }) => severity !== "info")).toEqual([]);
  expect(note).toContain(`moved from \`${ID}\``);
});
