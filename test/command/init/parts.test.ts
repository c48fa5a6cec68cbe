import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { readJson, readText } from "../../support/created.js";
import { cli, cliPath, commitAll, putFiles } from "../../support/run.js";
import { check, refused, repository } from "../check/project.js";
import { passes } from "../project/support.js";
import { editExtensions, ID, lint, MANIFEST, source, spec } from "./repositories.js";

const [ANSWER, SETTINGS, OWNER] = ["answer", "server-settings", "owner"].map(
  (name) => `spec/schema/${name}.json`,
);
const PART = "spec/limits.md";
const DATE = "2026-03-01";
const ACCEPT = ["--accept", "--reason", "Nobody uses it."];
const PASSED = { code: 0, rules: [] };

const object = (required = [], more = {}) =>
  JSON.stringify({ type: "object", properties: { label: { type: "string" }, ...more }, required });
const part = (keyword = "MUST") =>
  `# Limits\n\nA client ${keyword} send at most 5 tags. See [the overview](../SPEC.md).\n`;
const manifest = (entry) =>
  JSON.stringify({ formatVersion: 3, extensions: { tags: { identifier: ID, ...entry } } });

const FILES = {
  "SPEC.md": spec({ more: `\nSee [the limits](${PART}) and [the answer](${ANSWER}).\n` }),
  [PART]: part(),
  [ANSWER]: object([], { owner: { $ref: "owner.json" } }),
  [SETTINGS]: object([], { level: { type: "integer" } }),
  [OWNER]: object(),
  [MANIFEST]: manifest({ spec: ["SPEC.md", "spec"], schema: [ANSWER, SETTINGS, OWNER] }),
};
const project = (files = {}) => repository({ ...FILES, ...files });
const list = (root, schema) => editExtensions(root, ({ tags }) => Object.assign(tags, { schema }));
const breakSettings = (root, path = SETTINGS) =>
  putFiles(root, { [path]: object(["label"], { level: { type: "integer" } }) });
const placesOf = (root) =>
  readJson(root, MANIFEST).extensions.tags.accepted.map(({ place }) => place);

async function released(files) {
  const root = await project(files);
  await passes(root, "lint", "--update-baseline");
  await passes(root, "release", "--date", DATE);
  await commitAll(root);
  return root;
}

it.each([
  [[], "The list is empty"],
  [[ANSWER, `./${ANSWER}`], "The list has a path twice"],
  [[ANSWER, "../other.json"], "Not a path below"],
  [7, "Expected a path or a list of paths"],
])("refuses %j as a schema", async (schema, message) => {
  const root = await project({ [MANIFEST]: manifest({ schema }) });
  expect(await check(root)).toMatchObject(refused(message));
});

describe("check", () => {
  it("guards each file, and accepts a change in one file only", async () => {
    const root = await project();
    expect(await check(root)).toMatchObject(PASSED);
    breakSettings(root);
    putFiles(root, { [PART]: part("MUST NOT") });
    expect((await check(root)).findings).toMatchObject([{ file: SETTINGS }, { file: PART }]);
    expect(await check(root, ACCEPT)).toMatchObject({ code: 0 });
    expect(placesOf(root)).toEqual([expect.stringContaining(`${SETTINGS}#`), `${PART}#Limits`]);
    putFiles(root, { [ANSWER]: object(["label"], { owner: { $ref: "owner.json" } }) });
    const { code, findings } = await check(root);
    expect(code).toBe(1);
    expect(findings.filter(({ severity }) => severity === "error")).toMatchObject([
      { file: ANSWER },
    ]);
  });

  it("reports a break once, though another file refers to it", async () => {
    const root = await project();
    putFiles(root, { [OWNER]: object(["label"]) });
    expect(await check(root)).toMatchObject({ code: 1, findings: [{ file: OWNER }] });
  });

  it("guards TypeScript files", async () => {
    const root = await project({
      "a.ts": source(),
      "b.ts": source(),
      [MANIFEST]: manifest({ schema: ["a.ts", "b.ts"] }),
    });
    putFiles(root, { "b.ts": source({ required: ["label"] }) });
    expect(await check(root, ACCEPT)).toMatchObject({ code: 0 });
    expect(placesOf(root)).toEqual([expect.stringMatching(/^b\.ts#/)]);
  });

  it("stops a file that leaves the list or is deleted", async () => {
    const root = await project();
    list(root, [ANSWER, OWNER]);
    expect(await check(root)).toMatchObject({ code: 1, rules: ["error file-unchecked"] });
    rmSync(join(root, SETTINGS));
    expect(await check(root)).toMatchObject({ code: 1, rules: ["error definition-removed"] });
    expect(await check(root, ACCEPT)).toMatchObject({ code: 0 });
    expect(placesOf(root)).toEqual([SETTINGS]);
    list(root, [ANSWER, SETTINGS, OWNER]);
    expect(await check(root)).toMatchObject(refused(`${SETTINGS} does not exist`));
    for (const command of [["lint"], ["verify", "--", "node"]]) {
      expect((await cli(command, { cwd: root })).stderr).toContain(`${SETTINGS} does not exist`);
    }
  });

  it("stops a part of the spec that leaves the list", async () => {
    const root = await project();
    editExtensions(root, ({ tags }) => Object.assign(tags, { spec: "SPEC.md" }));
    expect((await check(root)).rules).toContain("error file-unchecked");
  });

  it("follows a file that is renamed, and names one that is new", async () => {
    const root = await project();
    renameSync(join(root, SETTINGS), join(root, "spec/offer.json"));
    putFiles(root, { "spec/new.json": object(["label"]) });
    list(root, [OWNER, "spec/new.json", "spec/offer.json", ANSWER]);
    expect(await check(root)).toMatchObject({
      ...PASSED,
      note: expect.stringContaining("new.json"),
    });
    list(root, [OWNER, "spec/offer.json", ANSWER]);
    breakSettings(root, "spec/offer.json");
    expect(await check(root)).toMatchObject({ code: 1, findings: [{ file: "spec/offer.json" }] });
  });
});

describe("lint", () => {
  it("holds an example in any part to a definition in any file", async () => {
    const example = { capabilities: { extensions: { [ID]: { level: "high" } } } };
    const answer = JSON.stringify({ jsonrpc: "2.0", id: 1, result: example });
    const root = await project({
      [PART]: `${part()}\nThe server declares:\n\n\`\`\`json\n${answer}\n\`\`\`\n`,
    });
    const { findings } = await lint(root);
    expect(findings.filter(({ rule }) => rule === "example-invalid")).toMatchObject([
      { file: PART, severity: "error" },
    ]);
  });

  it("reports a fault of any file once, and takes it into the baseline", async () => {
    const root = await project();
    await passes(root, "lint", "--update-baseline");
    putFiles(root, { [OWNER]: JSON.stringify({ type: "strin" }) });
    const expected = { code: 1, findings: [{ rule: "schema-invalid", file: OWNER }] };
    expect(await lint(root)).toMatchObject(expected);
    expect(await lint(root, OWNER)).toMatchObject(expected);
    await passes(root, "lint", "--update-baseline");
    expect(await lint(root)).toMatchObject(PASSED);
  });
});

describe("a release", () => {
  const FROZEN = `schema/${DATE}/server-settings.json`;
  const FROZEN_PART = `specification/${DATE}/tags/${PART}`;

  it("freezes every file, with links that stay in it", async () => {
    const root = await released();
    expect(readText(root, FROZEN)).toBe(FILES[SETTINGS]);
    expect(readText(root, FROZEN_PART)).toContain("(../../tags.md)");
    expect(readText(root, `specification/${DATE}/tags.md`)).toContain(`(tags/${PART})`);
    expect(await check(root)).toMatchObject(PASSED);
    breakSettings(root, FROZEN);
    putFiles(root, { [FROZEN_PART]: part("MUST NOT") });
    const errors = (await check(root)).findings.filter(({ severity }) => severity === "error");
    expect(errors.map(({ file }) => file)).toEqual(expect.arrayContaining([FROZEN, FROZEN_PART]));
  });

  it("is the baseline of each file, and is left alone by lint --fix", async () => {
    const root = await released();
    breakSettings(root);
    await commitAll(root);
    expect(await check(root)).toMatchObject({ code: 1, findings: [{ file: SETTINGS }] });
    const fixable = "# Limits\n\nA client MUST not wait.\n";
    putFiles(root, { [PART]: fixable, [FROZEN_PART]: fixable });
    await cli(["lint", "--fix", PART, FROZEN_PART], { cwd: root });
    expect(readText(root, PART)).toContain("MUST NOT");
    expect(readText(root, FROZEN_PART)).toBe(fixable);
  });

  it("places a requirement that is gone in the draft's file, and sees a link that has changed", async () => {
    const root = await released();
    putFiles(root, {
      "SPEC.md": FILES["SPEC.md"].replace(/A server MUST.*/, "").replace(ANSWER, OWNER),
    });
    expect((await check(root)).findings).toMatchObject([
      { rule: "requirement-removed", file: "SPEC.md" },
      { rule: "prose-changed", file: "SPEC.md" },
    ]);
  });

  it("keeps a file that the draft has lost, whose removal is one error", async () => {
    const root = await released();
    rmSync(join(root, SETTINGS));
    expect(await check(root)).toMatchObject({ code: 1, rules: ["error definition-removed"] });
    expect(await check(root, ACCEPT)).toMatchObject({ code: 0 });
    await commitAll(root);
    await passes(root, "release", "--date", "2026-04-01");
    expect(existsSync(join(root, "schema/2026-04-01/server-settings.json"))).toBe(false);
  });

  it("follows the main file to a new name", async () => {
    const root = await released();
    renameSync(join(root, ANSWER), join(root, "spec/schema/reply.json"));
    list(root, [ANSWER, SETTINGS, OWNER, "spec/schema/reply.json"]);
    expect(await check(root)).toMatchObject({ code: 0 });
    await passes(root, "release", "--date", "2026-04-01");
    expect(readText(root, "CHANGELOG.md")).toContain("(schema/2026-04-01/server-settings.json)");
  });

  it("does not hide a break in a later file behind the same break in one of its own", async () => {
    const root = await released();
    putFiles(root, { "spec/schema/later.json": FILES[SETTINGS] });
    list(root, [ANSWER, SETTINGS, OWNER, "spec/schema/later.json"]);
    await commitAll(root);
    breakSettings(root);
    breakSettings(root, "spec/schema/later.json");
    const { findings } = await check(root);
    expect(findings.filter(({ severity }) => severity === "error")).toHaveLength(2);
  });

  it("takes a file that only a schema refers to, and files with the version in their names", async () => {
    const root = await released({
      "v/a-draft.json": object(),
      "v/b-draft.json": object(),
      [MANIFEST]: manifest({
        spec: "SPEC.md",
        schema: [ANSWER, "v/a-{version}.json", "v/b-{version}.json"],
      }),
    });
    expect(readText(root, `schema/${DATE}/owner.json`)).toBe(FILES[OWNER]);
    putFiles(root, {
      "v/a-draft.json": object(["label"]),
      "v/b-draft.json": object([], { n: {} }),
    });
    await check(root, ACCEPT);
    expect(placesOf(root)).toEqual([expect.stringContaining("v/a-draft.json#")]);
  });
});

describe("bump", () => {
  it("moves the identifier in every file", async () => {
    const root = await project({
      [PART]: `${part()}\nThey are those of \`${ID}\`.\n`,
      [OWNER]: JSON.stringify({ description: `An owner in ${ID}`, type: "object" }),
    });
    breakSettings(root);
    await passes(root, "bump");
    for (const path of [PART, OWNER]) expect(readText(root, path)).toContain(`${ID}-v2`);
    expect(await check(root)).toMatchObject({ code: 0 });
  });

  it("raises the revision in the file that has the settings", async () => {
    const root = await project();
    await passes(root, "bump", "--revision", "--reason", "No peer is in use.");
    expect(readJson(root, SETTINGS).properties.revision.const).toBe("2");
    expect(readText(root, ANSWER)).toBe(FILES[ANSWER]);
  });
});

describe("a file for each message, in two folders", () => {
  const CHECKS = "SPEC.checks.yaml";
  const paths = ["messages/list-tags-request", "messages/list-tags-result", "common/size"].map(
    (name) => `schemas/${name}.json`,
  );
  const [REQUEST, RESULT, SIZE] = paths;
  const size = { $ref: "../common/size.json" };
  const files = {
    [REQUEST]: object(["method"], { method: { const: "tags/list" } }),
    [RESULT]: object(["size"], { size }),
    [SIZE]: JSON.stringify({ type: "integer", minimum: 3 }),
    [MANIFEST]: manifest({ spec: ["SPEC.md", "spec"], schema: paths }),
    [CHECKS]: `formatVersion: 1\nextension: ${ID}\nprotocols: [2026-07-28]\nspec: SPEC.md\nschema: ${REQUEST}\nrequirements: []\n`,
  };

  async function generated() {
    const root = await project(files);
    await passes(root, "generate");
    await passes(root, "lint", "--update-baseline");
    await passes(root, "release", "--date", DATE);
    await commitAll(root);
    return root;
  }

  it("gives checks that verify and mock run, also from a release", async () => {
    const root = await generated();
    expect(parse(readText(root, CHECKS))).toMatchObject({ schema: paths });
    expect(readText(root, CHECKS)).toContain(`file: ${PART}`);
    for (const named of [[], ["--checks", `specification/${DATE}/tags.checks.yaml`]]) {
      const mock = [process.execPath, cliPath, "mock", ...named];
      expect(await passes(root, "verify", ...named, "--", ...mock)).toMatch(
        /passed +MUST +valid-results/,
      );
    }
  });

  it("is compared with a release whose references stay in it", async () => {
    const root = await generated();
    expect(await check(root)).toMatchObject(PASSED);
    putFiles(root, { [SIZE]: JSON.stringify({ type: "integer", minimum: 4 }) });
    await commitAll(root);
    expect(await check(root)).toMatchObject({
      code: 1,
      findings: [{ file: SIZE, definition: "Size" }],
    });
  });
});
