import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { checkRules } from "../../../src/compare/rules.js";
import { putFiles, tempFolder } from "../../support/run.js";
import {
  BROKEN,
  branchOff,
  check,
  commit,
  draft,
  ID,
  release,
  repository,
  SCHEMA,
  STOPPED,
  schemaOf,
  stoppedBy,
} from "./project.js";

const [FIRST, SECOND] = ["2026-01-01", "2026-02-01"];
const V2 = { identifier: `${ID}-v2` };
const released = () => repository({ ...draft(), ...release(FIRST) });

describe("the newest release", () => {
  it("is the baseline, even for a break that is already on the default branch", async () => {
    const root = await released();
    await commit(root, draft(BROKEN));
    expect(await check(root)).toMatchObject({ code: 1, baseline: `release ${FIRST}` });
  });

  it("needs no repository", async () => {
    const root = tempFolder({ ...draft(BROKEN), ...release(FIRST) });
    expect(await check(root)).toMatchObject({ code: 1, rules: ["error required-added"] });
  });

  it.each([
    ["after another", released],
    ["as the first", repository],
  ])("hides no break when it is made %s on the same branch", async (_name, start) => {
    const root = await start();
    await branchOff(root, { ...draft(BROKEN), ...release(SECOND, BROKEN) });
    expect(await check(root)).toMatchObject({
      code: 1,
      findings: [{ rule: "required-added", file: `schema/${SECOND}/schema.json` }],
    });
  });

  it("is covered by what was accepted for the draft", async () => {
    const root = await released();
    await branchOff(root, draft(BROKEN));
    await check(root, ["--accept", "--reason", "No client yet."]);
    putFiles(root, release(SECOND, BROKEN));
    expect(await check(root)).toMatchObject({ code: 0, rules: ["info required-added"] });
  });
});

describe("a frozen release", () => {
  it("cannot be edited to match a break", async () => {
    const root = await released();
    const edit = { ...BROKEN, keyword: "MAY" };
    await branchOff(root, { ...draft(edit), ...release(FIRST, edit) });
    expect((await check(root)).findings).toMatchObject([
      { severity: "error", file: `schema/${FIRST}/schema.json` },
      { severity: "error", file: `specification/${FIRST}/tags.md` },
    ]);
  });

  it("stays protected under a new identifier, and when it is not the newest", async () => {
    const root = await repository({ ...draft(V2), ...release(FIRST), ...release(SECOND, V2) });
    putFiles(root, release(FIRST, BROKEN));
    expect(await check(root)).toMatchObject({ code: 1, rules: ["error required-added"] });
  });

  it.each([[["schema", "specification"]], [["schema"]], [["specification"]]])(
    "cannot lose %j",
    async (folders) => {
      const root = await released();
      for (const folder of folders) rmSync(join(root, folder, FIRST), { recursive: true });
      expect(await check(root)).toMatchObject({ code: 1, rules: ["error release-removed"] });
    },
  );

  it("can have a typo fixed, but not its identifier changed", async () => {
    const { before, bad, good } = checkRules.find(({ id }) => id === "release-removed").example;
    const path = `specification/${FIRST}/tags.md`;
    const root = await repository({
      ...draft(),
      ...release(FIRST),
      [path]: before,
      "specification/draft/tags.md": before,
    });
    putFiles(root, { [path]: good });
    expect(await check(root)).toMatchObject({
      code: 0,
      rules: ["warning prose-changed", "warning prose-changed"],
    });
    putFiles(root, { [path]: bad });
    expect(await check(root)).toMatchObject({
      code: 1,
      rules: expect.arrayContaining(["error release-removed"]),
    });
  });
});

it("lists the releases when --against names a date that is none", async () => {
  expect(await check(await released(), ["--against", "2020-01-01"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`Releases: ${FIRST}.`),
  });
});

describe("what the default branch has not released", () => {
  const withSettings = (properties) => {
    const schema = JSON.parse(schemaOf());
    Object.assign(schema.$defs.ClientSettings.properties, properties);
    return { [SCHEMA]: JSON.stringify(schema, null, 2) };
  };

  it("is protected under a new identifier", async () => {
    const root = await repository({ ...draft(V2), ...release(FIRST) });
    await branchOff(root, draft({ ...V2, ...BROKEN }));
    expect(await check(root)).toMatchObject(stoppedBy(/^main/));
    putFiles(root, release(SECOND, { ...V2, ...BROKEN }));
    expect(await check(root)).toMatchObject(STOPPED);
    putFiles(root, draft({ identifier: `${ID}-v3`, required: ["zone"] }));
    rmSync(join(root, "schema", SECOND), { recursive: true });
    rmSync(join(root, "specification", SECOND), { recursive: true });
    expect(await check(root)).toMatchObject({ code: 0 });
  });

  it("is protected under a released identifier, also from a release, and can be accepted", async () => {
    const root = await released();
    await commit(root, withSettings({ size: { type: "string" } }));
    const changed = withSettings({ size: { type: "integer" } });
    await branchOff(root, changed);
    expect(await check(root)).toMatchObject({
      code: 1,
      rules: ["info schema-added", "error type-changed"],
    });
    putFiles(root, { ...release(SECOND), [`schema/${SECOND}/schema.json`]: changed[SCHEMA] });
    expect(await check(root)).toMatchObject({
      code: 1,
      rules: ["info schema-added", "error type-changed"],
    });
    await check(root, ["--accept", "--reason", "A day old."]);
    expect(await check(root)).toMatchObject({
      code: 0,
      rules: ["info schema-added", "info type-changed"],
    });
  });

  it("is not hidden by a released change beside it", async () => {
    const root = await repository({ ...draft(), ...release(FIRST) });
    await commit(root, withSettings({ size: { type: "string" } }));
    await branchOff(root, withSettings({ zone: undefined }));
    expect((await check(root)).rules).toEqual(["error field-removed", "error field-removed"]);
  });

  it("gives one finding for an edit that differs from both baselines", async () => {
    const root = await released();
    await commit(root, {
      ...draft({ keyword: "SHOULD" }),
      ...withSettings({ zone: { type: "boolean" } }),
    });
    await branchOff(root, {
      ...draft({ keyword: "MAY" }),
      ...withSettings({ zone: { type: "integer" } }),
    });
    expect((await check(root)).rules).toEqual(["error type-changed", "error requirement-changed"]);
  });
});

describe("a new identifier", () => {
  it.each([
    ["a release", released, ["warning identifier-replaced"]],
    ["a commit", repository, []],
  ])("lets breaks pass as info against %s", async (_name, start, own) => {
    const root = await start();
    putFiles(root, draft(V2));
    expect(await check(root)).toMatchObject({ code: 0, rules: own });
    putFiles(root, draft({ ...V2, ...BROKEN, keyword: "MAY" }));
    expect(await check(root)).toMatchObject({
      code: 0,
      rules: ["info required-added", "info requirement-changed", ...own],
    });
  });

  it("gets a warning in place of a released one, until the spec tells of the move", async () => {
    const { before, bad, good } = checkRules.find(({ id }) => id === "identifier-replaced").example;
    const path = `specification/${FIRST}/tags.md`;
    const root = await repository({ ...draft(), ...release(FIRST), [path]: before });
    const moved = draft({ identifier: "com.example/labels" });
    putFiles(root, { ...moved, "specification/draft/tags.md": bad });
    expect((await check(root)).rules).toContain("warning identifier-replaced");
    putFiles(root, { "specification/draft/tags.md": good });
    expect(await check(root)).toMatchObject({
      code: 0,
      rules: expect.not.arrayContaining(["warning identifier-replaced"]),
    });
  });

  it("counts only once the spec has it too", async () => {
    const root = await released();
    putFiles(root, { ...draft(BROKEN), "mcp-extension.json": draft(V2)["mcp-extension.json"] });
    expect(await check(root)).toMatchObject({
      code: 1,
      rules: ["error required-added"],
      note: expect.stringContaining(`the spec still has \`${ID}\``),
    });
  });

  it("is held to its own first release", async () => {
    const root = await released();
    const next = { ...V2, ...BROKEN };
    await branchOff(root, { ...draft(next), ...release(SECOND, next) });
    expect(await check(root)).toMatchObject({ code: 0, baseline: `release ${SECOND}` });
    putFiles(root, draft({ ...V2, required: ["region", "zone"] }));
    expect(await check(root)).toMatchObject({ code: 1 });
  });

  it("cannot be one that was released before", async () => {
    const other = { identifier: "com.example/labels", ...BROKEN };
    const root = await repository({
      ...draft(other),
      ...release(FIRST),
      ...release(SECOND, other),
    });
    putFiles(root, draft(BROKEN));
    expect(await check(root)).toMatchObject({ code: 1, baseline: `release ${FIRST}` });
    putFiles(root, draft({ required: ["zone"] }));
    expect(await check(root, ["--against", "main"])).toMatchObject({ code: 1 });
  });

  it("cannot be an earlier one of the same family", async () => {
    const root = await repository(draft(V2));
    putFiles(root, draft(BROKEN));
    expect(await check(root)).toMatchObject({ code: 1, note: expect.stringContaining("not new") });
  });
});
