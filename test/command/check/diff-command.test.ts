import { join } from "node:path";
import { expect, it } from "vitest";
import { cli, putFiles, tempFolder } from "../../support/run.js";
import { BROKEN, commit, repository, schemaOf, specOf } from "./project.js";

async function diff(cwd, ...args) {
  const result = await cli(["diff", ...args, "--format", "json"], { cwd });
  return { ...result, ...JSON.parse(result.stdout || "{}") };
}

const files = tempFolder({
  "old.json": schemaOf(),
  "new.json": schemaOf(BROKEN),
  "new.schema": schemaOf(BROKEN),
  "a:b.json": schemaOf(),
  "old.md": specOf(),
  "new.mdx": specOf({ keyword: "MAY" }),
  "utf16.md": Buffer.from(`\uFEFF${specOf().replaceAll("\n", "\r\n")}`, "utf16le"),
  "schema.yaml": "# A schema\ntype: object\n",
  "notes.txt": "Nothing to see.",
  "binary.md": Buffer.from([0x89, 0x50, 0, 0]),
  "broken.json": '{\n  "type": ,\n}',
  "folder/x": "",
});

it.each([
  ["old.json", "new.json", "required-added"],
  ["a:b.json", "new.schema", "required-added"],
  ["old.md", "new.mdx", "requirement-changed"],
  ["utf16.md", "new.mdx", "requirement-changed"],
])("compares %s with %s, without a project", async (old, now, rule) => {
  expect(await diff(files, old, now)).toMatchObject({ code: 1, findings: [{ rule, file: now }] });
  expect(await diff(files, old, old)).toMatchObject({ code: 0, findings: [] });
});

it.each([
  ["old.json", "old.md", /old.json is a schema and old.md is a spec/],
  ["old.md", "gone.md", /gone.md does not exist/],
  ["binary.md", "old.md", /binary/],
  ["folder", "old.md", /no Markdown or MDX file/],
  ["schema.yaml", "schema.yaml", /neither/],
  ["notes.txt", "notes.txt", /neither/],
  ["old.json", "broken.json", /broken.json:2:11/],
  ["HEAD:old.md", "old.md", /not in a git repository/],
  ["https://example.com/a.json", "old.json", /Download/],
])("refuses %s against %s", async (old, now, message) => {
  expect(await diff(files, old, now)).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});

it("reads REV:path from the top of the repository or from the working folder", async () => {
  const root = await repository({ "docs/é spec.md": specOf() });
  await commit(root, { "docs/é spec.md": specOf({ keyword: "MAY" }) });
  const cwd = join(root, "docs");
  for (const old of ["HEAD~1:docs/é spec.md", "HEAD~1:./é spec.md", "main^:é spec.md"]) {
    expect(await diff(cwd, old, "é spec.md")).toMatchObject({
      code: 1,
      findings: [{ file: "é spec.md" }],
    });
  }
  const args = ["diff", "HEAD~1:./é spec.md", "HEAD:./é spec.md", "--format", "github"];
  expect((await cli(args, { cwd })).stdout).toMatch(
    /^Broken: section "Messages"\n::error file=docs\/é spec.md,line=8,/,
  );
  expect((await diff(cwd, "HEAD:gone.md", "é spec.md")).stderr).toMatch(
    /gone.md does not exist in HEAD/,
  );
  expect((await diff(cwd, "HEAD~1:docs", ".")).stdout).toMatch(/requirement-/);
  expect((await diff(cwd, "mian:é spec.md", "é spec.md")).stderr).toMatch(/no revision mian/);
});

it("reads a relative $ref from the same revision", async () => {
  const root = await repository({
    "api/schema.json": '{"properties": {"id": {"$ref": "../shared/id.json"}}}',
    "shared/id.json": '{"type": "string"}',
  });
  putFiles(root, { "shared/id.json": '{"type": "integer"}' });
  expect(await diff(root, "HEAD:api/schema.json", "api/schema.json")).toMatchObject({
    code: 1,
    findings: [{ rule: "type-changed", file: join("shared", "id.json") }],
  });
});
