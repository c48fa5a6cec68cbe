import { chmodSync, existsSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { createProject, readText } from "../../support/created.js";
import { cli, putFiles, tempFolder } from "../../support/run.js";
import { changesNothing, editFile, editJson, ID, passes, SCHEMA, SPEC } from "./support.js";

const DATE = "2026-03-01";
const RELEASE = ["release", "--date", DATE];
const ENCODINGS = {
  bom: (text) => Buffer.from(`\uFEFF${text}`),
  "utf-16le": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  "utf-16be": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
  "latin-1": (text) => Buffer.from(text, "latin1"),
  "bom-and-latin-1": (text) => Buffer.from(`\xEF\xBB\xBF${text}`, "latin1"),
};

function encoded(folder, extension, text) {
  return Object.fromEntries(
    Object.entries(ENCODINGS).map(([name, encode]) => [
      `${folder}/${name}.${extension}`,
      encode(text),
    ]),
  );
}

function expectBytes(root, files) {
  for (const [path, bytes] of Object.entries(files)) {
    expect(readFileSync(join(root, path)), path).toEqual(bytes);
  }
}

async function referTo(root, $ref) {
  editJson(root, SCHEMA, ({ $defs }) => {
    $defs.ClientSettings.properties.zone = { $ref };
  });
  await passes(root, "generate");
}

async function expectRefusal(root, reason) {
  expect(await cli(RELEASE, { cwd: root })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(reason),
  });
  for (const path of [`schema/${DATE}`, `specification/${DATE}`, "CHANGELOG.md"]) {
    expect(existsSync(join(root, path)), path).toBe(false);
  }
}

describe("release", () => {
  it("changes no byte but the dates, in any encoding", async () => {
    const root = await createProject();
    const notes = (version) =>
      `# Café\r\n\r\n| Field | Value |\r\n|-|-|\r\n| **Revision** | \`${version}\` |\r\n\r\n[Zürich](../../schema/${version}/schema.json) [a](./draft/a.md) [MCP](/specification/draft/basic)\r\n\r\n## Body\r\n\r\nRevision: draft`;
    putFiles(root, encoded("specification/draft", "md", notes("draft")));
    await passes(root, ...RELEASE);
    expectBytes(root, encoded(`specification/${DATE}`, "md", notes(DATE)));
  });

  it("dates a spec whose header is a table, and finds no change in it afterwards", async () => {
    const root = await createProject();
    editFile(root, SPEC, /^- \*\*(.*?)\*\*: (.*)$/gm, "| $1 | $2 |");
    editFile(root, SPEC, "| Extension Identifier", "| Field | Value |\n| - | - |\n$&");
    await passes(root, "generate");
    await passes(root, ...RELEASE);
    expect(readText(root, SPEC.replace("draft", DATE))).toContain(`| Release | ${DATE} |`);
    expect(JSON.parse(await passes(root, "check", "--format=json")).findings).toEqual([]);
  });

  it("copies what links lead to, file modes, and the hidden files that are referred to", async () => {
    const root = await createProject();
    putFiles(root, {
      "common/zone.json": '{ "$ref": ".name.json" }',
      "common/.name.json": '{ "type": "string" }',
      "common/check.sh": "#!/bin/sh\n",
      "schema/draft/.env": "SECRET=1",
    });
    chmodSync(join(root, "common/check.sh"), 0o755);
    symlinkSync("../../common", join(root, "schema/draft/common"));
    symlinkSync("../../LICENSE", join(root, "specification/draft/LICENSE"));
    await referTo(root, "common/zone.json");
    await passes(root, ...RELEASE);

    expect(lstatSync(join(root, `schema/${DATE}/common`)).isDirectory()).toBe(true);
    expect(readText(root, `schema/${DATE}/common/.name.json`)).toContain("string");
    expect(readText(root, `specification/${DATE}/LICENSE`)).toBe(readText(root, "LICENSE"));
    expect(statSync(join(root, `schema/${DATE}/common/check.sh`)).mode & 0o100).toBe(0o100);
    expect(existsSync(join(root, `schema/${DATE}/.env`))).toBe(false);
  });

  it.each([
    ["gone", "leads nowhere"],
    ["link", "leads nowhere"],
    [".", "a folder that holds it"],
    ["../..", "a folder that holds it"],
    [tempFolder(), "outside the project"],
  ])("refuses a link to %s", async (target, reason) => {
    const root = await createProject();
    symlinkSync(target, join(root, "schema/draft/link"));
    await expectRefusal(root, reason);
  });

  it.each([
    ["../shared.json", "schema/shared.json", "outside the draft folders"],
    ["../draft/zone.json", "schema/draft/zone.json", "still lead to the draft"],
  ])("refuses the reference %s, whose target could change", async (reference, path, reason) => {
    const root = await createProject();
    putFiles(root, { [path]: '{ "type": "string" }' });
    await referTo(root, reference);
    await expectRefusal(root, reason);
  });

  it("refuses an image outside the draft, but not a link to the README", async () => {
    const root = await createProject();
    const notes = "specification/draft/notes.md";
    putFiles(root, { "flow.png": "", [notes]: "![Flow][f]\n\n[f]: ../../flow.png\n" });
    await expectRefusal(root, `${notes}: ../../flow.png is outside`);
    putFiles(root, { [notes]: "[Read me](../../README.md)\n" });
    await passes(root, ...RELEASE);
  });
});

describe("bump", () => {
  it("changes no byte but the identifier, in any encoding", async () => {
    const root = await createProject();
    const files = (identifier) => ({
      ...encoded("docs", "md", `# Café\r\n\r\n\`${identifier}\` in Zürich`),
      ...encoded("docs", "txt", `Café ${identifier}\n`),
    });
    putFiles(root, files(ID));
    await passes(root, "bump");
    expectBytes(root, files(`${ID}-v2`));
  });

  it("follows a renamed heading from other documents, and passes over the rest", async () => {
    const root = await createProject();
    const link = (anchor) => `[\`status\`](../${SPEC}#${anchor})`;
    putFiles(root, {
      "docs/a.md": link("comexamplerate-hintsstatus"),
      "docs/deep.md": `${"> ".repeat(200)}Nested too deeply to parse.`,
    });
    await passes(root, "bump");
    expect(readText(root, "docs/a.md")).toBe(link("comexamplerate-hints-v2status"));
  });

  it("refuses a spec that is not valid UTF-8", async () => {
    const root = await createProject();
    putFiles(root, { [SPEC]: Buffer.from(`${readText(root, SPEC)}\nCafé\n`, "latin1") });
    expect(await changesNothing(root, 2, "bump")).toContain("not valid UTF-8");
  });
});
