import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { extendSpecWith } from "../../../src/commands/add/addon/extend-spec.js";
import { SpecFile } from "../../../src/extension/spec.js";
import { createProject, listFiles, readJson, readText } from "../../support/created.js";
import { cli, putFiles } from "../../support/run.js";
import { oldProject } from "../../support/stored.js";
import {
  changesNothing,
  editFile,
  editJson,
  filesWithBareLf,
  passes,
  SCHEMA,
  SPEC,
  snapshot,
  toCrlf,
} from "./support.js";

const blank = () => createProject("--template=blank");

test.each(["tasks", "app", "auth"])("the %s template is blank and that add-on", async (addon) => {
  const root = await createProject("--template=blank", `--mandatory=${addon === "auth"}`);
  await passes(root, "add", addon);
  editFile(root, "mcp-extension.json", '"blank"', `"${addon}"`);
  expect(snapshot(root)).toEqual(snapshot(await createProject("--template", addon)));
  expect(await changesNothing(root, 2, "add", addon)).toContain("already");
});

test.each(["tasks", "app", "auth"])("%s writes one paragraph, and no schema", async (addon) => {
  const root = await blank();
  const blocks = () => readText(root, SPEC).split("\n\n").slice(2);
  const [schema, before] = [readText(root, SCHEMA), blocks()];
  await passes(root, "add", addon);
  expect(readText(root, SCHEMA)).toBe(schema);
  expect(blocks().filter((block) => !before.includes(block))).toEqual([
    expect.stringMatching(/^## .*$/),
    expect.stringMatching(/^.*\*\*MUST\*\*.*$/),
  ]);
});

test.each(["blank", "basic"])("on a released %s, only auth is a break", async (template) => {
  const root = await createProject("--template", template);
  await passes(root, "release", "--date", "2026-03-01");
  for (const addon of ["app", "tasks"]) {
    expect(await passes(root, "add", addon)).not.toContain("breaking");
  }
  for (const command of ["lint", "check"]) await passes(root, command);
  expect(readText(root, SPEC)).toContain(
    "- **Required extensions**: `io.modelcontextprotocol/ui` (server), `io.modelcontextprotocol/tasks` (server)\n",
  );

  expect(await passes(root, "add", "auth")).toContain("This is a breaking change");
  expect((await cli(["check"], { cwd: root })).code).toBe(1);
  await passes(root, "lint");
});

test("a project of 0.1.0 gets an add-on once it is upgraded", async () => {
  const root = oldProject("tasks");
  expect(await changesNothing(root, 2, "add", "app")).toContain("upgrade");
  await passes(root, "upgrade", "--no-install");
  await changesNothing(root, 2, "add", "tasks");
  await passes(root, "add", "app");
  // Its handler calls withTasks itself.
  expect(readText(root, "src/generated/addons.ts")).toContain("=> [app];");
  for (const command of ["lint", "generate --check"]) await passes(root, ...command.split(" "));
});

test("a file of the author's is never overwritten", async () => {
  const root = await blank();
  putFiles(root, { "view/main.ts": "mine" });
  expect(await changesNothing(root, 2, "add", "app")).toContain("  view/main.ts\n");
  expect(await changesNothing(root, 2, "add", "auth", "name")).toContain("takes no name");
});

test("an edited project keeps its scripts, prose and line breaks", async () => {
  const root = await blank();
  editJson(root, "package.json", ({ scripts }) => Object.assign(scripts, { start: "node my.js" }));
  editFile(root, "tsconfig.json", '  "include"', '  // Mine.\n  "include"');
  rmSync(join(root, "seps"), { recursive: true });
  putFiles(root, { [SPEC]: "# Mine\n\nOnly this.\n", "examples/server.ts": "export {};\n" });
  toCrlf(root);

  const output = (await passes(root, "add", "auth")) + (await passes(root, "add", "app"));
  expect(output).toContain('Kept your "start"');
  expect(output).toContain("test/auth.test.ts was left out");
  expect(listFiles(root)).not.toContain("test/auth.test.ts");
  expect(readJson(root, "package.json").scripts.start).toBe("node my.js");
  expect(readText(root, "tsconfig.json")).toMatch(/Mine.*"view"\]/s);
  expect(readText(root, SPEC)).toMatch(/^# Mine\r\n\r\nOnly this\.\r\n.*## Authorization/s);
  expect(filesWithBareLf(root)).toEqual([]);
});

test("the extensions that the spec requires reach the runtime, the README and check", async () => {
  const root = await blank();
  await passes(root, "release", "--date", "2026-03-01");
  editFile(root, SPEC, "- **Kind**", "- **Required extensions**: `com.example/base`\n$&");
  await passes(root, "generate");
  expect(readText(root, "src/generated/required.ts")).toContain(
    '{ id: "com.example/base", serverOnly: false }',
  );
  expect(readText(root, "README.md")).toContain("Both also need `com.example/base`");
  expect(await changesNothing(root, 1, "check")).toContain("Both peers now need");
  await passes(root, "lint");
});

test.each([
  ["a sentence", "It has no required extensions of its own."],
  ["a row", "| | |\n|-|-|\n| Required extensions | `com.example/base` |"],
  ["two lines", "- **Required extensions**: `com.example/base`,\n  `com.example/more`"],
])("an add-on's extension joins a header with %s on required ones", (_, header) => {
  const requiredIn = (text) => new SpecFile({ name: "", text }).required.map(({ id }) => id);
  const text = `# Mine\n\n${header}\n\n## A\n`;
  const extended = extendSpecWith(text, "## B", "com.example/new");
  expect(requiredIn(extended)).toEqual([...requiredIn(text), "com.example/new"]);
});

test("an add-on is refused where there are no handlers", async () => {
  const root = await createProject();
  rmSync(join(root, "package.json"));
  const output = await changesNothing(root, 2, "add", "tasks");
  expect(output).toContain("An add-on needs a package.json");
});
