import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { readText } from "../../support/created.js";
import { cli, git, tempFolder } from "../../support/run.js";
import { changesNothing, editFile, editJson, passes } from "../project/support.js";
import { MANIFEST, spec } from "./repositories.js";

it.each([
  ["", "2026-07-28, 2025-11-25, 2025-06-18", true],
  ["\nThis extension targets MCP 2026-07-28.\n", "2026-07-28", false],
])("init --checks says when the revisions are not the spec's: %#", async (claim, dates, isSaid) => {
  const cwd = tempFolder({ "specification/draft/tags.md": spec() + claim });
  await git(cwd, "init", "--quiet");
  const { stdout, stderr } = await cli(["init", "--checks", "--no-workflow", "-y"], { cwd });
  expect(readText(cwd, "specification/draft/tags.checks.yaml")).toContain(`protocols: [${dates}]`);
  expect((stdout + stderr).includes("Remove from `protocols`")).toBe(isSaid);
});

describe("the checks of an adopted schema", () => {
  const [SPEC, CHECKS] = ["specification/draft/tags.md", "specification/draft/tags.checks.yaml"];
  const SCHEMA = "schema/draft/schema.json";
  const more = "\nA server MUST serve `tags/list`. A client SHOULD wait.\n";
  const $defs = {
    ListTagsRequest: { type: "object", properties: { method: { const: "tags/list" } } },
    Trace: { type: "string", "x-mcp-meta": { on: ["tools/call"], in: "request" } },
  };
  const rowsOf = (cwd) => parse(readText(cwd, CHECKS)).requirements;
  const idsOf = (cwd) => rowsOf(cwd).flatMap(({ id, source }) => (source ? id : []));

  async function adopt(schema = { $defs }) {
    const cwd = tempFolder({ [SPEC]: spec({ more }), [SCHEMA]: JSON.stringify(schema) });
    await git(cwd, "init", "--quiet");
    const output = await passes(cwd, "init", "--checks", "--no-workflow", "-y");
    return { cwd, output };
  }

  async function lint(cwd) {
    const { findings } = JSON.parse(await passes(cwd, "lint", "--format=json"));
    return findings.filter(({ rule }) => /^(?:requirement-untraced|row-stale)$/.test(rule));
  }

  it("get rows of their own, and no sentence gets one on a guess", async () => {
    const { cwd, output } = await adopt();
    expect(idsOf(cwd)).toEqual([
      "serves-methods",
      "refuses-invalid-params",
      "valid-results",
      "client-valid-requests",
      "client-valid-meta",
      "accepts-missing-meta-trace",
      "refuses-invalid-meta-trace",
      "client-silent-to-undeclared-trace",
    ]);
    expect(rowsOf(cwd).filter(({ source, generic }) => !source && generic)).toEqual([]);
    expect(output).toMatch(/schema: 8\..* 3 of 3/);
    await changesNothing(cwd, 0, "generate", "--check");
  });

  it("leave out the messages between a view and its host, which no server sees", async () => {
    const MessageRequest = { type: "object", properties: { method: { const: "ui/message" } } };
    const { cwd } = await adopt({ $defs: { MessageRequest } });
    expect(idsOf(cwd)).toEqual([]);
  });

  it("leave one finding for the untraced rest, which no baseline hides", async () => {
    const { cwd } = await adopt();
    expect(await lint(cwd)).toMatchObject([
      { message: expect.stringMatching(/^3 rows have no check: `listing-/), also: [{}, {}] },
    ]);
    await passes(cwd, "lint", "--update-baseline");
    editFile(cwd, SPEC, "wait.", "wait. It MUST ask. It MUST pay.");
    expect((await lint(cwd)).map(({ message }) => message).sort()).toEqual([
      "2 requirements have no row in the checks file.",
      expect.stringMatching(/^3 rows/),
    ]);
    await passes(cwd, "generate");
    expect(await lint(cwd)).toMatchObject([{ message: expect.stringMatching(/^5 rows/) }]);
  });

  it("follow the schema, and keep what the author made of them", async () => {
    const { cwd } = await adopt();
    editFile(cwd, CHECKS, /generic: accepts-missing-meta\n.*/, "excluded: We require it.");
    editJson(cwd, SCHEMA, ({ $defs }) => {
      $defs.Trace["x-mcp-meta"].ignoreInvalid = true;
    });
    const before = rowsOf(cwd);
    await passes(cwd, "generate");
    const added = expect.objectContaining({ id: "ignores-invalid-meta-trace", about: "Trace" });
    expect(rowsOf(cwd)).toEqual(before.toSpliced(8, 0, added));
    expect((await lint(cwd)).map(({ message }) => message)).toContain(
      "The row `refuses-invalid-meta-trace` no longer follows from the schema.",
    );
  });

  it("wait for upgrade in a repository whose own copy of the tool is older", async () => {
    const { cwd } = await adopt();
    editFile(cwd, CHECKS, /^ {2}- id: .*\n.*\n {4}source: schema\n(?: {4}.*\n)+\n/gm, "");
    editJson(cwd, MANIFEST, (manifest) => {
      manifest.formatVersion = 2;
      delete manifest.extensions.tags.lintBaseline;
    });
    await changesNothing(cwd, 0, "generate");
    await passes(cwd, "upgrade");
    expect(idsOf(cwd)).toHaveLength(8);
  });
});
