import { describe, expect, it } from "vitest";
import { checkRules } from "../../../src/compare/rules.js";
import { createUnpublished, readJson } from "../../support/created.js";
import { cli, commitAll, git, putFiles, tempFolder } from "../../support/run.js";
import { runInTerminal } from "../../support/terminal.js";
import * as generated from "../project/support.js";
import {
  BROKEN,
  branchOff,
  check,
  commit,
  draft,
  read,
  release,
  repository,
  SCHEMA,
  SPEC,
  schemaOf,
  specOf,
} from "./project.js";

const MANIFEST = "mcp-extension.json";
const FLAGGED = { [MANIFEST]: draft()[MANIFEST].replace("{", '{ "published": false,') };
const REWORDED = { [SPEC]: specOf({ keyword: "SHOULD" }) };
const NOTE = expect.stringContaining("not published yet");
const reasonsIn = (root) => readJson(root, MANIFEST).accepted.map(({ reason }) => reason);
const unpublished = (files = {}) => repository({ ...draft(), ...FLAGGED, ...files });

describe("before the first release", () => {
  it("a changed requirement or description is a warning", async () => {
    const described = (text) => ({
      [SCHEMA]: schemaOf().replace('"region": {', `"region": { "description": "${text}",`),
    });
    const root = await unpublished(described("A client MUST send at most 5 letters."));
    putFiles(root, { ...REWORDED, ...described("A client MUST send at most 2 letters.") });
    expect(await check(root)).toMatchObject({
      code: 0,
      rules: ["warning description-changed", "warning requirement-changed"],
      note: NOTE,
    });
  });

  it("a break of a type that the spec declares fails", async () => {
    const declaring = (type) => ({
      [SPEC]: `${specOf()}\n\`\`\`ts\ninterface TagResult { count: ${type} }\n\`\`\`\n`,
    });
    const root = await unpublished(declaring("number"));
    putFiles(root, declaring("string"));
    expect((await check(root)).code).toBe(1);
  });

  it("a break of the schema fails, is accepted without a reason, and leaves no trace", async () => {
    const root = await unpublished();
    putFiles(root, { [SCHEMA]: schemaOf(BROKEN) });
    expect(await check(root)).toMatchObject({ code: 1, rules: ["error required-added"] });
    expect(await check(root, ["--accept"])).toMatchObject({ code: 0 });
    expect(reasonsIn(root)).toEqual(["Not published yet."]);

    await commitAll(root);
    expect((await check(root)).rules).toEqual([]);
    expect((await check(root, ["--accept"])).note).not.toContain("loses");
    expect(reasonsIn(root)).toEqual([]);
  });

  it("a terminal asks whether to accept, and not why", async () => {
    const root = await unpublished();
    putFiles(root, { [SCHEMA]: schemaOf(BROKEN) });
    const { answer, exitCode } = runInTerminal(root, ["check", "--accept"]);
    await answer("Accept this change?", "y");
    expect(await exitCode).toBe(0);
  });

  it("the work that makes the release passes too, and the next is held to it", async () => {
    const { passes, editFile, SPEC: spec } = generated;
    const root = await createUnpublished();
    await git(root, "init", "--quiet", "--initial-branch", "main");
    await commitAll(root);
    const demand = async (text) => {
      editFile(root, spec, "## Fallback Behavior\n", `$&\nA server **MUST** ${text}.\n`);
      await passes(root, "generate");
    };
    await demand("log each call");
    await passes(root, "release", "--date", "2026-03-01");
    expect(readJson(root, MANIFEST)).not.toHaveProperty("published");
    expect(await check(root)).toMatchObject({ code: 0, note: NOTE });
    await demand("sort its tools");
    expect((await check(root)).rules).toContain("error requirement-added");
  });
});

describe("the flag frees nothing", () => {
  it("in the work that sets it on a published extension", async () => {
    const { before, bad, good } = checkRules.find(
      ({ id }) => id === "publication-withdrawn",
    ).example;
    const root = await repository({ ...draft(), [MANIFEST]: before });
    putFiles(root, { ...REWORDED, [MANIFEST]: good });
    expect((await check(root)).rules).toEqual(["error requirement-changed"]);
    putFiles(root, { [MANIFEST]: bad });
    expect((await check(root)).rules).toEqual([
      "error requirement-changed",
      "error publication-withdrawn",
    ]);
    expect((await check(root, ["--accept"])).code).toBe(2);
  });

  it("beside a release", async () => {
    const root = await unpublished(release("2026-03-01"));
    putFiles(root, REWORDED);
    expect((await check(root)).rules).toEqual([
      "error requirement-changed",
      "error publication-withdrawn",
    ]);
  });

  it("once it is deleted", async () => {
    const root = await unpublished();
    putFiles(root, draft({ keyword: "SHOULD" }));
    expect((await check(root)).rules).toEqual(["error requirement-changed"]);
  });
});

describe("an accepted finding", () => {
  const accept = (root, ...flags) => check(root, ["--accept", "--reason", "Meant.", ...flags]);

  it("stays while the default branch lacks its change, and goes once it has it", async () => {
    const root = await repository();
    await branchOff(root, draft(BROKEN));
    await accept(root);
    await commitAll(root);
    await check(root, ["--accept"]);
    expect(reasonsIn(root)).toEqual(["Meant."]);

    await git(root, "switch", "--quiet", "main");
    await git(root, "merge", "--quiet", "feature");
    expect((await check(root)).rules).toEqual(["warning acceptance-stale"]);
    expect(await check(root, ["--accept"])).toMatchObject({
      rules: [],
      note: expect.stringContaining("loses 1 stale accepted finding"),
    });
  });

  it.each(["--against", "--base"])("stays while it counts against its own %s", async (flag) => {
    const root = await repository();
    await git(root, "tag", "shipped");
    await commit(root, draft(BROKEN));
    await accept(root, flag, "shipped");
    await commitAll(root);
    expect((await check(root, ["--accept"])).rules).toEqual([]);
    expect((await check(root, [flag, "shipped"])).rules).toEqual(["info required-added"]);

    await git(root, "tag", "--delete", "shipped");
    await check(root, ["--accept"]);
    expect(reasonsIn(root)).toEqual(["Meant."]);
    await git(root, "tag", "shipped");
    await check(root, ["--accept"]);
    expect(reasonsIn(root)).toEqual([]);
  });

  it("stays without a baseline", async () => {
    const { bad } = checkRules.find(({ id }) => id === "acceptance-stale").example;
    const root = tempFolder({ ...draft(), [MANIFEST]: bad });
    expect((await cli(["check", "--accept"], { cwd: root })).code).toBe(0);
    expect(read(root, MANIFEST)).toBe(bad);
  });
});
