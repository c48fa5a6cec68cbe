import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { cleanEnv, cli, cliPath, putFiles, run } from "../../support/run.js";
import { DOWN, ENTER, runInTerminal } from "../../support/terminal.js";
import { check, refused } from "../check/project.js";
import {
  adopted,
  entriesIn,
  ID,
  MANIFEST,
  schema,
  source,
  spec,
  untracked,
} from "./repositories.js";

const INIT = ["init", "--yes", "--no-workflow"];
const unrelated = spec({ title: "Login page", identifier: "" });
const linking = (...paths) => `\nSee ${paths.map((path) => `[this](${path})`).join(" and ")}.\n`;
const negotiating = (identifier) =>
  `# Tags\n\nA server MUST advertise \`${identifier}\`:\n\n\`\`\`json\n${JSON.stringify({
    capabilities: { extensions: { "io.modelcontextprotocol/tasks": {}, [identifier]: {} } },
  })}\n\`\`\`\n`;
const commandsIn = (text) => text.match(/mcp-extension init .*/g);

describe("init adopts the extension's own files", () => {
  it.each([
    [
      "beside an unrelated spec and schema",
      {
        "docs/extensions/v0.1.md": spec(),
        "planning/login/spec.md": unrelated,
        "spec/core.md": unrelated,
        "schemas/config.json": schema(),
      },
      { spec: "docs/extensions/v0.1.md" },
    ],
    [
      "by the identifier that lint reads from examples",
      { "a.md": negotiating(ID) },
      { spec: "a.md" },
    ],
    [
      "and not the pages that repeat its identifier",
      {
        "README.md": spec({ more: linking("docs/tags.md") }),
        "docs/guide.md": negotiating(ID),
        "docs/news.md": `# News\n\n- **Extension Identifier**: \`${ID}\`\n`,
        "docs/tags.md": spec(),
        "docs/apps.md": spec({ identifier: "io.modelcontextprotocol/ui" }),
      },
      { spec: "docs/tags.md" },
    ],
    [
      "with the parts in its own folder",
      {
        "SPEC.md": spec({ more: linking("./spec/model.md", "spec/the%20binding.md#top") }),
        "spec/model.md": unrelated,
        "spec/the binding.md": spec(),
      },
      { spec: ["SPEC.md", "spec"] },
    ],
    [
      "with the JSON that is generated from the TypeScript that it links to",
      {
        "docs/tags.md": spec({ more: linking("../protocol/schema.ts") }),
        "protocol/schema.ts": source(),
        "protocol/schema.json": schema(),
      },
      { spec: "docs/tags.md", schema: "protocol/schema.json", schemaSource: "protocol/schema.ts" },
    ],
    [
      "with the parts that have its requirements",
      {
        "docs/tags.md": `# Tags\n\n- **Extension Identifier**: \`${ID}\`\n${linking("model.md")}`,
        "docs/model.md": unrelated,
        "docs/login.md": unrelated,
      },
      { spec: ["docs/tags.md", "docs/model.md"] },
    ],
    [
      "without the product's spec that it builds on, or that spec's schema",
      {
        "specs/mcp.md": spec({ more: linking("core.md", "../api/settings.schema.json") }),
        "specs/core.md": unrelated,
        "specs/schema/core.json": schema(),
        "specs/schema/tags-result.json": schema(),
        "api/settings.schema.json": schema(),
      },
      {
        spec: "specs/mcp.md",
        schema: ["api/settings.schema.json", "specs/schema/tags-result.json"],
      },
    ],
  ])("%s", async (_, files, entry) => {
    const cwd = await untracked(files);
    expect(await cli(INIT, { cwd })).toMatchObject({ code: 0, stderr: "" });
    expect(entriesIn(cwd)).toEqual({ tags: { identifier: ID, ...entry } });
  });
});

it("--id replaces an identifier that the spec only uses, and none that it declares", async () => {
  const flags = [...INIT, "--id", "com.example/pins"];
  const cwd = await untracked({ "a.md": negotiating(ID) });
  await cli(flags, { cwd });
  expect(Object.values(entriesIn(cwd))).toMatchObject([{ identifier: "com.example/pins" }]);
  const declared = await untracked({ "a.md": spec() });
  expect(await cli(flags, { cwd: declared })).toMatchObject(refused(`${ID} already`));
});

it("guards every schema file of the extension", async () => {
  const root = await adopted({
    "spec/tags.md": spec(),
    "spec/schema/answer.json": schema(),
    "spec/schema/settings.json": '{"type":"object","properties":{"level":{"type":"string"}}}',
  });
  putFiles(root, {
    "spec/schema/settings.json":
      '{"type":"object","properties":{"level":{"type":"string"}},"required":["level"]}',
  });
  expect(await check(root)).toMatchObject({ code: 1, rules: ["error required-added"] });
});

it("takes parts and schemas from flags, and lists what it leaves", async () => {
  const cwd = await untracked({
    "a/login.md": unrelated,
    "a/binary.md": "\0",
    "specs/mcp.md": spec(),
    "specs/core.md": unrelated,
    "specs/http.md": unrelated,
    "one.json": schema(),
    "two.json": "{}",
  });
  const part = ["--part", "specs/core.md"];
  expect(await cli([...INIT, ...part], { cwd })).toMatchObject(refused("exactly one --spec"));
  const flags = ["--spec=specs/mcp.md", ...part, "--schema=one.json", "--schema=two.json"];
  const { stdout } = await cli([...INIT, ...flags], { cwd });
  expect(entriesIn(cwd).tags).toMatchObject({
    spec: ["specs/mcp.md", "specs/core.md"],
    schema: ["one.json", "two.json"],
  });
  expect(stdout).toMatch(/Guarded: tags\n.*\n {2}spec +specs\/mcp\.md\n +specs\/core\.md\n/);
  expect(stdout).toMatch(/Not guarded.*\n {2}specs\/http\.md\n {2}a\/login\.md\n\n/);
  expect(stdout).toMatch(/cannot be read:\n {2}a\/binary\.md\n/);
});

describe("where it cannot know", () => {
  const PINS = "com.example/pins";
  const several = { "it's $HOME/tags.md": spec(), "-pins.md": spec({ identifier: PINS }) };

  it("--yes stops, with a command for each choice that a shell can run", async () => {
    const stopped = await untracked(several);
    const { code, stderr } = await cli([...INIT, "--no-draft"], { cwd: stopped });
    expect(code).toBe(2);
    expect(existsSync(join(stopped, MANIFEST))).toBe(false);
    const names = [];
    for (const command of commandsIn(stderr)) {
      expect(command).toContain("--no-draft --no-workflow");
      const cwd = await untracked(several);
      const script = `mcp-extension() { "$NODE" "$CLI" "$@"; }\n${command}`;
      const env = { ...cleanEnv, NODE: process.execPath, CLI: cliPath };
      await run("bash", ["-c", script], { cwd, env });
      names.push(Object.keys(entriesIn(cwd)));
    }
    expect(names).toEqual([["pins"], ["tags"], ["pins", "tags"]]);
  });

  it.each([
    ["an unrelated spec", { "spec/login.md": unrelated }, ["--spec spec/login.md"]],
    [
      "notes on one of MCP's extensions",
      { "apps.md": spec({ identifier: "io.modelcontextprotocol/ui" }) },
      ["--spec apps.md"],
    ],
    [
      "two documents with one identifier",
      { "v1.md": spec(), "v2.md": spec() },
      ["--spec v1.md", "--spec v2.md", "--spec v1.md --part v2.md"],
    ],
    ["a page without keywords", { "a.md": "# Our MCP extension\n\nSend it.\n" }, ["--spec a.md"]],
    ["an unrelated schema", { "config.schema.json": schema() }, ["--schema config.schema.json"]],
  ])("it only offers %s", async (_, files, choices) => {
    const { code, stderr } = await cli(["init", "--yes"], { cwd: await untracked(files) });
    expect(code).toBe(2);
    expect(commandsIn(stderr)).toEqual(choices.map((each) => `mcp-extension init --yes ${each}`));
  });

  it("a terminal asks", async () => {
    const cwd = await untracked(several);
    const { answer, exitCode } = runInTerminal(cwd, ["init", "--no-workflow", "--no-draft"]);
    await answer("none of these", `${DOWN}${ENTER}`);
    expect(await exitCode).toBe(0);
    expect(entriesIn(cwd)).toEqual({ tags: { identifier: ID, spec: "it's $HOME/tags.md" } });
  });
});
