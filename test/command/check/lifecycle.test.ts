import { describe, expect, it } from "vitest";
import { checkRules } from "../../../src/compare/rules.js";
import { cli, commitAll, putFiles, tempFolder } from "../../support/run.js";
import { branchOff, check, commit, ID, read, repository, SCHEMA, SPEC } from "./project.js";

const MANIFEST = "mcp-extension.json";
const RULE = "A peer SHOULD NOT enable the extension for a `revision` that it does not know.";
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

/** An adopted extension's files. `needs` has the required settings, so each further one is a break. */
function edition(options = {}, version = "draft") {
  const { identifier = ID, stage, needs = [], rule = RULE, protocol = "2026-07-28" } = options;
  const { revision, ofServer = revision } = options;
  const settings = (value) => ({
    type: "object",
    properties: { a: {}, b: {}, ...(value && { revision: { const: value } }) },
    required: value ? ["revision"] : [],
  });
  const client = settings(revision);
  client.required.push(...needs);
  const [spec, schema] = [SPEC, SCHEMA].map((path) => path.replace("draft", "{version}"));
  const tags = { identifier, stage, spec, schema };
  return {
    ...(version === "draft" && { [MANIFEST]: json({ formatVersion: 2, extensions: { tags } }) }),
    [SCHEMA.replace("draft", version)]: json({
      $defs: { ClientSettings: client, ServerSettings: settings(ofServer) },
    }),
    [SPEC.replace("draft", version)]:
      `# Tags\n\n- **Extension Identifier**: \`${identifier}\`\n- **Protocol revisions**: ${protocol}\n\n## Settings\n\nA server MUST list tags. ${rule}\n`,
  };
}

const errorsOf = ({ rules }) => rules.filter((rule) => rule.startsWith("error"));
const run = (cwd, ...args) => cli(args, { cwd });
const acceptedIn = (root) => JSON.parse(read(root, MANIFEST)).extensions.tags.accepted ?? [];
const A = { needs: ["a"] };
const AB = { needs: ["a", "b"] };

async function judge(before, after) {
  return check(tempFolder({ ...edition(before, "2026-08-01"), ...edition(after) }));
}

describe("a revision that was raised by hand", () => {
  it("lets the break pass, and is no finding itself", async () => {
    expect(await judge({}, { ...A, revision: "2" })).toMatchObject({
      code: 0,
      rules: ["info required-added"],
      note: expect.stringContaining("moved from `1` to `2`, so breaking changes pass"),
    });
  });

  it.each([
    ["stayed", { revision: "2" }, { revision: "2" }, undefined],
    ["went back", { revision: "10" }, { revision: "9" }, "not above every earlier one"],
    ["was removed", { revision: "2" }, {}, "not above every earlier one"],
    ["is one peer's only", {}, { revision: "2", ofServer: null }, "both peers' settings alike"],
    ["is Stable", {}, { revision: "2", stage: "stable" }, "a Stable extension cannot"],
  ])("allows nothing if it %s", async (_, before, after, why) => {
    const { code, note } = await judge(before, { ...A, ...after });
    expect({ code, note }).toEqual({ code: 1, note: why && expect.stringContaining(why) });
  });

  it("allows nothing if an earlier release had it", async () => {
    const root = tempFolder({
      ...edition({ revision: "2" }, "2026-08-01"),
      ...edition({}, "2026-09-01"),
      ...edition({ ...A, revision: "2" }),
    });
    expect((await check(root)).code).toBe(1);
  });

  it("is protected once it is on the default branch, although no release has it", async () => {
    const root = await repository({
      ...edition({}, "2026-08-01"),
      ...edition({ ...A, revision: "3" }),
    });
    expect((await check(root)).code).toBe(0);
    await branchOff(root, edition({ ...AB, revision: "3" }));
    const again = await check(root);
    expect(errorsOf(again)).toEqual(["error required-added"]);
    expect(again.note).not.toContain("pass");
    putFiles(root, edition({ ...AB, revision: "2" }));
    expect((await check(root)).code).toBe(1);

    putFiles(root, edition({ ...AB, revision: "3" }));
    expect((await run(root, "bump", "--revision")).stdout).toContain("from revision 3 to 4");
    expect(read(root, "CHANGELOG.md").match(/^- .*/gm)).toEqual([
      expect.stringContaining("ClientSettings.b"),
    ]);
    expect((await check(root)).code).toBe(0);
  });

  it("is one error to accept where old peers were not told of revisions", async () => {
    const root = await repository(edition({ rule: "" }));
    putFiles(root, edition({ ...AB, revision: "2" }));
    expect(errorsOf(await check(root))).toEqual(["error revision-rule-missing"]);
    expect((await check(root, ["--accept", "--reason", "No users."])).code).toBe(0);
  });

  it("is read from a spec without a schema, as the rule's example has it", async () => {
    const { before, bad } = checkRules.find(({ id }) => id === "revision-rule-missing").example;
    const tags = { identifier: ID, spec: "tags.md" };
    const root = await repository({
      [MANIFEST]: json({ formatVersion: 2, extensions: { tags } }),
      "tags.md": before,
    });
    putFiles(root, { "tags.md": bad });
    expect(errorsOf(await check(root))).toEqual(["error revision-rule-missing"]);
  });
});

describe("a Stable extension", () => {
  const stable = { stage: "stable" };

  it.each([
    ["2027-01-01", 0],
    ["2027-01-01, 2026-07-28", 1],
    ["2027-01-01 and earlier", 1],
    ["2025-11-25", 1],
    ["the next", 1],
  ])("with a break for the protocol revisions %s exits with %i", async (protocol, code) => {
    expect((await judge({}, { ...A, ...stable, protocol })).code).toBe(code);
  });

  it("gathers breaks in a draft for a later protocol revision", async () => {
    const next = { ...stable, protocol: "2027-01-01" };
    const root = await repository({ ...edition({}, "2026-07-28"), ...edition({ ...A, ...next }) });
    putFiles(root, edition({ ...AB, ...next }));
    expect((await check(root)).code).toBe(0);
  });

  it("stays so for the change that lowers its stage", async () => {
    const root = await repository(edition(stable));
    putFiles(root, edition({ ...A, stage: "beta" }));
    expect(await run(root, "bump", "--revision")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("Lowering the stage"),
    });
    putFiles(root, edition({ ...A, stage: "beta", revision: "2" }));
    expect((await check(root)).code).toBe(1);
  });
});

it.each([
  [{}, "a new identifier or a higher revision.", /bump`, raise .* --revision`, or accept/],
  [{ rule: "" }, "a new extension identifier.", /bump`, or accept/],
  [{ stage: "stable" }, "a new identifier or a later protocol revision.", /bump`, make the spec/],
])("hints for %j name %s", async (options, hint, advice) => {
  const root = tempFolder({ ...edition(options, "2026-08-01"), ...edition({ ...options, ...A }) });
  const { stdout } = await run(root, "check");
  expect(stdout.replaceAll("`", "")).toContain(`or move to ${hint}`);
  expect(stdout).toMatch(advice);
});

it("going back to an unreleased identifier of another family is not new", async () => {
  const root = await repository(edition());
  await commit(root, edition({ identifier: "com.example/labels" }));
  expect((await run(root, "bump", "--to", ID)).stderr).toContain("it was used before");
  putFiles(root, edition(A));
  expect(await check(root)).toMatchObject({ code: 1, note: expect.stringContaining("not new") });
});

it("bump moves an adopted extension's draft, and nothing else", async () => {
  const root = tempFolder({ ...edition({}, "2026-08-01"), ...edition(A), "sdk.py": ID });
  expect((await run(root, "bump", "--to", "org.example/tags")).code).toBe(0);
  expect(read(root, "sdk.py")).toBe(ID);
  expect(await check(root)).toMatchObject({
    code: 0,
    rules: expect.arrayContaining(["info required-added"]),
  });
});

it("bump --revision raises the setting in a TypeScript schema, time after time", async () => {
  const tags = { identifier: ID, spec: SPEC, schema: "schema.ts" };
  const root = await repository({
    [SPEC]: edition()[SPEC],
    [MANIFEST]: json({ formatVersion: 2, extensions: { tags } }),
    "schema.ts": `export type ServerSettings = Record<string, never>;\nexport interface ClientSettings {\n  /** Doc. */\n  a?: string;\n}\n`,
  });
  for (const revision of ["2", "3"]) {
    expect((await run(root, "bump", "--revision")).code).toBe(0);
    expect(read(root, "schema.ts").match(/revision: "\d"/g)).toEqual(
      Array(2).fill(`revision: "${revision}"`),
    );
    expect((await check(root)).note).toContain(`to \`${revision}\`, so breaking changes pass`);
    await commitAll(root);
  }
});

it("the next write clears what is released or undone, and keeps what still counts", async () => {
  const root = await repository(edition());
  const accept = (reason) => check(root, ["--accept", "--reason", reason]);
  const editSchema = (options) => putFiles(root, { [SCHEMA]: edition(options)[SCHEMA] });
  editSchema({ needs: ["b"] });
  await accept("Undone.");
  editSchema(A);
  await accept("Released.");
  putFiles(root, edition(A, "2026-08-01"));
  await commitAll(root);

  putFiles(root, { [SPEC]: edition({ rule: "" })[SPEC].replace("MUST", "MUST NOT") });
  expect((await accept("Current.")).note).toContain("loses 1 stale accepted finding");
  expect([...new Set(acceptedIn(root).map(({ reason }) => reason))]).toEqual(["Current."]);
});
