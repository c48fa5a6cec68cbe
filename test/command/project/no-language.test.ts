import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { createUnpublished, listFiles, readJson, readText } from "../../support/created.js";
import { cli, cliPath, commitAll, git, mustRun, putFiles, tempFolder } from "../../support/run.js";
import {
  CHECKS,
  changesNothing,
  editFile,
  editJson,
  passes,
  SCHEMA,
  SEP,
  SPEC,
  snapshot,
  toCrlf,
} from "./support.js";

const WORKFLOW = ".github/workflows/ci.yml";
const TOOL = ".mcp-extension/tool.tgz";
const MANIFEST = "mcp-extension.json";
const CREATE = ["create", ".", "--vendor=com.example", "--name=rate-hints", "--no-git"];
const lacksActionlint = spawnSync("actionlint", ["-version"]).status !== 0;

const createBare = (...flags) => createUnpublished("--template=blank", "--language=none", ...flags);
const runAll = async (root, lines) => {
  let output = "";
  for (const line of lines) output += await passes(root, ...line.split(" "));
  return output;
};

describe("create --language none", () => {
  it("writes no code, installs nothing, and names no script", async () => {
    const root = tempFolder();
    const output = await passes(root, ...CREATE, "--language=none");
    expect(listFiles(root)).toEqual([
      ".gitattributes",
      WORKFLOW,
      ".mcp-extension/.gitattributes",
      ".mcp-extension/.gitignore",
      ".mcp-extension/state.json",
      TOOL,
      "AGENTS.md",
      "CONTRIBUTING.md",
      "LICENSE",
      "README.md",
      MANIFEST,
      SCHEMA,
      SEP,
      CHECKS,
      SPEC,
    ]);
    expect(output).toContain(`npx --package ./${TOOL} mcp-extension mock`);
    const { [TOOL]: _tool, ...texts } = snapshot(root);
    expect(output + Object.values(texts).join("")).not.toMatch(
      /npm (install|run (?!generate:seps))|node_modules|package\.json/,
    );
  });

  it.skipIf(lacksActionlint && !process.env.CI)("passes actionlint", async () => {
    await mustRun("actionlint", [WORKFLOW], { cwd: await createBare() });
  });

  it("has a workflow whose steps pass with nothing installed", async () => {
    const cwd = await createBare();
    await git(cwd, "init");
    await commitAll(cwd);
    const RUNNER_TEMP = tempFolder();
    const env = { RUNNER_TEMP, GITHUB_STEP_SUMMARY: join(RUNNER_TEMP, "summary") };
    const { steps } = parse(readText(cwd, WORKFLOW)).jobs.ci;
    for (const { run } of steps.filter((step) => step.run && !step.env)) {
      await mustRun("bash", ["-e", "-c", run], { cwd, env });
    }
    expect(readText(RUNNER_TEMP, "summary")).toMatch(
      /mcp-extension lint[\s\S]*mcp-extension check/,
    );
  });

  it.each([
    ["--language=typescript", "cannot go with"],
    ["--template=tasks", "add-on is TypeScript"],
    ["--tool-spec=1.0.0", "only a TypeScript project"],
    ["--language=python", 'one of "typescript", "none"'],
  ])("refuses %s", async (flag, message) => {
    const args = [...CREATE, "--language=none", flag];
    expect(await changesNothing(tempFolder(), 2, ...args)).toContain(message);
  });

  it("takes --from, and claims no handlers", async () => {
    const schema = join(await createBare("--template=basic"), SCHEMA);
    const root = tempFolder();
    const output = await passes(root, ...CREATE, "--language=none", "--from", schema);
    expect(output).not.toMatch(/handlers|npm run/i);
    await passes(root, "generate", "--check");
  });
});

describe("a project without a language", () => {
  it("takes every command", async () => {
    const root = await createBare();
    await git(root, "init");
    await commitAll(root);
    let output = await runAll(root, [
      "add method search --field query:string",
      "add error busy --code 4001",
      "add field limit --to search --type integer",
      "rename method search find",
      "remove error busy",
      "rename extension shelves",
    ]);
    const spec = "specification/draft/shelves.md";
    expect(readText(root, spec)).not.toMatch(/search|busy/i);
    editJson(root, SCHEMA, ({ $defs }) => {
      $defs.ClientSettings.properties = { region: { type: "string" } };
    });
    expect(await changesNothing(root, 1, "generate", "--check")).not.toContain("script");
    output += await runAll(root, ["generate", "release --date 2026-03-01"]);
    expect(readText(root, spec)).toMatch(/^#+ .*region/im);
    await commitAll(root);
    output += await runAll(root, [
      "remove method find",
      "bump",
      "lint",
      "check",
      "generate --check",
    ]);
    expect(output).not.toMatch(/npm (?!run generate:seps)|` script|handler|src\//);
    expect(listFiles(root).filter((path) => /\.ts$|^package|^src/.test(path))).toEqual([]);
    const server = [process.execPath, cliPath, "mock"];
    const verified = await passes(root, "verify", "--tool=harmless=greet", "--", ...server);
    expect(verified).toMatch(/MUSTs: [1-9]\d* passed, 0 failed/);
    expect(await changesNothing(root, 2, "add", "auth")).toContain("`add typescript`");
  });

  it("gets a new tool from upgrade", async () => {
    const root = await createBare();
    const before = snapshot(root);
    putFiles(root, { [TOOL]: "damaged" });
    expect(await passes(root, "upgrade")).not.toMatch(/install|baseline/i);
    expect(snapshot(root)).toEqual(before);
  });

  it("links the SEP to the repository that the manifest names", async () => {
    const root = await createBare();
    editJson(root, MANIFEST, (manifest) => {
      manifest.repository = "https://github.com/example/hints";
    });
    editFile(root, SPEC, "are unaffected.", `are unaffected. See [the schema](../../${SCHEMA}).`);
    await passes(root, "generate");
    expect(readText(root, SEP)).toContain("https://github.com/example/hints/blob/HEAD/schema/");
  });
});

describe("add typescript", () => {
  it.each(["blank", "basic"])("gives %s the files that create would have", async (template) => {
    const root = await createBare(`--template=${template}`);
    const born = await createUnpublished(`--template=${template}`);
    for (const each of [root, born]) await passes(each, "add", "notification", "changed");
    await passes(root, "add", "typescript");
    const comparable = (folder) => ({
      ...snapshot(folder),
      [MANIFEST]: { languages: ["typescript"], ...readJson(folder, MANIFEST) },
      [CHECKS]: readText(folder, CHECKS).replace(
        /^# yaml-language.*\n|, description: A tool that.*\.|"/g,
        "",
      ),
    });
    expect(comparable(root)).toEqual(comparable(born));
    expect(await changesNothing(root, 2, "add", "typescript")).toContain("already");
  });

  it("keeps what the author wrote", async () => {
    const root = await createBare();
    editFile(root, "README.md", "## License", "## Go\n\nSee go/.\n\n## License");
    editFile(root, WORKFLOW, "generate --check", "generate --check && go test");
    putFiles(root, { ".gitignore": "target/\n", "src/main.rs": "fn main() {}\n" });
    const before = snapshot(root);
    expect(await passes(root, "add", "typescript")).toContain(`Kept ${WORKFLOW}`);
    const after = snapshot(root);
    for (const path of [WORKFLOW, TOOL, SPEC, SCHEMA, "src/main.rs"]) {
      expect(after[path] === before[path], path).toBe(true);
    }
    expect(after["README.md"]).toMatch(/npm install[\s\S]*See go\//);
    expect(after[".gitignore"]).toMatch(/^target\/\nnode_modules/);
    expect(after[".github/workflows/ci.new.yml"]).toContain("npm ci");
  });

  it("fits files that have CRLF", async () => {
    const root = await createBare();
    toCrlf(root);
    expect(await passes(root, "add", "typescript")).not.toContain("Kept");
    expect(readText(root, "README.md")).not.toMatch(/(?<!\r)\n/);
  });

  it("replaces no file", async () => {
    const root = await createBare();
    putFiles(root, { "package.json": "{}", "src/generated/types.ts": "// Mine." });
    expect(await changesNothing(root, 2, "add", "typescript")).toMatch(
      /package\.json\n +src\/generated/,
    );
  });

  it("writes the worked example's code after a bump and a new setting", async () => {
    const root = await createBare("--template=basic");
    await runAll(root, ["release", "add setting region --required", "bump", "add typescript"]);
    expect(listFiles(root)).toContain("src/call-budget.ts");
    expect(readText(root, "src/client.ts")).toContain("region");
  });

  it("says so when the worked example's handlers no longer fit", async () => {
    const root = await createBare("--template=basic");
    editJson(root, SCHEMA, ({ $defs }) => {
      delete $defs.ClientSettings.properties.warnBelow;
    });
    const { stdout } = await cli(["add", "typescript"], { cwd: root });
    expect(stdout).toContain("The worked example has changed");
    expect(listFiles(root)).not.toContain("src/call-budget.ts");
  });
});
