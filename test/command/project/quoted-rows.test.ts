import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { createProject, readText } from "../../support/created.js";
import { cli, putFiles } from "../../support/run.js";
import { CHECKS, changesNothing, editFile, passes, SPEC } from "./support.js";

const rowOf = (root, id, path = CHECKS) =>
  parse(readText(root, path), { merge: true }).requirements.find((row) => row.id === id);
const lineOf = (root, words) =>
  readText(root, SPEC)
    .split("\n")
    .findIndex((line) => line.includes(words)) + 1;

async function staleIn(root) {
  const { stdout } = await cli(["lint", "--format=json"], { cwd: root });
  return JSON.parse(stdout).findings.flatMap(({ rule, message }) =>
    rule === "row-stale" ? message : [],
  );
}

function addRow(root, id, text) {
  const row = `\n  - id: ${id}\n    level: should\n    text: ${JSON.stringify(text)}\n    excluded: Mine.\n`;
  putFiles(root, { [CHECKS]: readText(root, CHECKS) + row });
}

describe("a row that quotes words without a keyword", () => {
  const SENTENCE = "A shelf keeps its books in the order\nof `shelfName`, as they came.";

  async function project() {
    const root = await createProject("--template=blank");
    await passes(root, "add", "setting", "shelfName", "--side=client", "--type=string");
    await passes(root, "add", "method", "reset", "--field=depth:integer");
    editFile(root, SPEC, /^#+ .*reset.*\n/im, (heading) => `${heading}\nA reset is quick.\n`);
    editFile(root, SPEC, "## Security", `## Shelves\n\n${SENTENCE}\n\n## Security`);
    addRow(root, "order", SENTENCE.replace("\n", " "));
    addRow(root, "quick", "A reset is quick.");
    addRow(root, "depth", /^\| `depth`.*/m.exec(readText(root, SPEC))[0]);
    await passes(root, "generate");
    return root;
  }

  test("keeps its level, follows the spec, and stays when the words are gone", async () => {
    const root = await project();
    expect(await staleIn(root)).toEqual([]);
    expect(rowOf(root, "depth")).toMatchObject({
      level: "should",
      line: lineOf(root, "| `depth`"),
    });

    editFile(root, SPEC, "## Shelves\n\n", "## Shelves\n\nNew.\n\n");
    editFile(root, SPEC, "as they came", "as they arrived");
    editFile(root, SPEC, "A reset is quick.\n", "");
    const gone = expect.stringContaining("`quick` is not in the spec");
    expect(await staleIn(root)).toEqual([expect.stringContaining("`order` differs"), gone]);
    expect(await changesNothing(root, 1, "release", "--date=2026-03-01")).toContain(CHECKS);

    await passes(root, "generate");
    expect(await staleIn(root)).toEqual([gone]);
    expect(rowOf(root, "quick")).toEqual({
      id: "quick",
      level: "should",
      text: "A reset is quick.",
      excluded: "Mine.",
    });
    await passes(root, "release", "--date=2026-03-01");
    expect(rowOf(root, "order", CHECKS.replace("draft", "2026-03-01"))).toMatchObject({
      level: "should",
      line: lineOf(root, "A shelf keeps"),
      text: expect.stringMatching(/arrived\.$/),
    });
  });

  test("follows rename, in a wrapped sentence and in a generated table", async () => {
    const root = await project();
    await passes(root, "rename", "setting", "shelfName", "rack");
    await passes(root, "rename", "field", "depth", "level", "--to=reset");
    expect(rowOf(root, "order").text).toContain("of `rack`, as");
    expect(rowOf(root, "depth").text).toContain("`level`");
    expect(await staleIn(root)).toEqual([]);
  });

  test("goes with its words only by remove --force, and else stays", async () => {
    const kept = await project();
    await passes(kept, "remove", "method", "reset");
    expect(rowOf(kept, "quick")).toHaveProperty("line");
    expect(await staleIn(kept)).toContainEqual(expect.stringContaining("`depth` is not in"));

    const root = await project();
    editFile(root, CHECKS, /(id: order\n.*?excluded:) Mine\./s, "$1 See ResetRequest.");
    await passes(root, "remove", "method", "reset", "--force");
    expect(readText(root, SPEC)).not.toContain("A reset is quick.");
    expect([rowOf(root, "quick"), rowOf(root, "depth")]).toEqual([undefined, undefined]);
    expect(rowOf(root, "order")).toHaveProperty("line");
  });
});
