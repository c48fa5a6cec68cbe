import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createProject, listFiles, readJson, readText } from "../../support/created.js";
import { cli, git, repositoryRoot, run, spawnCli, tempFolder } from "../../support/run.js";

const answers = ["--vendor", "com.example", "--name", "rate-hints"];
const create = (cwd, ...flags) => cli(["create", "--no-install", ...flags], { cwd });

test("the create bin says how it read the answers, starts git and prints the next steps", async () => {
  const cwd = tempFolder();
  const bin = join(repositoryRoot, "bin/create-mcp-extension.js");
  const flags = ["--vendor", "https://example.com/", "--name", "Rate Hints", "--no-install"];
  const { code, stdout } = await run(process.execPath, [bin, "my folder", ...flags], { cwd });
  expect(code).toBe(0);
  expect(stdout).toContain('Reading "https://example.com/" as com.example.');
  expect(stdout).toContain('Reading "Rate Hints" as rate-hints.');
  expect(stdout).toMatch(/cd 'my folder'\n {2}npm install\n {2}npm run demo/);
  expect(stdout).toContain("Then write specification/draft/rate-hints.md.");
  expect(readJson(cwd, "my folder/mcp-extension.json").identifier).toBe("com.example/rate-hints");
  expect(existsSync(join(cwd, "my folder/.git"))).toBe(true);
});

test.each([
  [["--name", "x"], "--vendor"],
  [["--vendor", "com.example", "--yes"], "--name"],
  [[...answers, "--kind", "experimental"], "--working-group"],
  [[...answers, "--vendor", "com.mcp"], "reserved"],
  [[...answers, "--vendor", "io.modelcontextprotocol"], "--kind experimental"],
  [[...answers, "--vendor", "io.example.dev"], "io.example.dev/"],
  [[...answers, "--template", "nothing"], "basic"],
  [[...answers, "--license", "nothing"], "Apache-2.0"],
  [[...answers, "--colour"], "colour"],
])("%j is exit 2 naming %s, with nothing written", async (flags, named) => {
  const cwd = tempFolder();
  const { code, stderr } = await create(cwd, ...flags);
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining(named) });
  expect(readdirSync(cwd)).toEqual([]);
});

test("a name that looks like a number stays as typed", async () => {
  const root = await createProject("--name", "1.10");
  expect(readJson(root, "mcp-extension.json").identifier).toBe("com.example/1.10");
});

test("collisions are listed, and nothing is written", async () => {
  const cwd = tempFolder({ "package.json": "mine", src: "a file", "notes.txt": "mine" });
  symlinkSync(tempFolder(), join(cwd, "test"));
  symlinkSync("nowhere", join(cwd, "tsconfig.json"));
  const { code, stderr } = await create(cwd, ".", ...answers);
  expect(code).toBe(2);
  expect(stderr).toContain("  package.json\n  src\n  test\n  tsconfig.json\nNothing was written.");
  expect(readdirSync(cwd)).toHaveLength(5);
  expect(readText(cwd, "package.json")).toBe("mine");
});

test("a fresh clone keeps its README, licence and rules, and the tool's copy is not ignored", async () => {
  const own = { "readme.rst": "mine", "LICENSE.txt": "mine" };
  const cwd = tempFolder({
    ...own,
    ".gitignore": "dist/\r\n*.tgz\r\nvendor/",
    ".gitattributes": "*.bat eol=crlf\n",
  });
  await git(cwd, "init");
  await git(cwd, "remote", "add", "origin", "https://user:secret@github.com/example/hints.git");
  const { code, stdout } = await create(cwd, ".", ...answers);
  expect(code).toBe(0);
  expect(stdout.match(/(?<=^Kept )\.?\w+(\.\w+)?/gm)).toEqual([
    ".gitattributes",
    ".gitignore",
    "readme.rst",
    "LICENSE.txt",
  ]);
  for (const path of Object.keys(own)) expect(readText(cwd, path)).toBe("mine");
  expect(listFiles(cwd)).not.toContain("LICENSE");
  expect(readText(cwd, ".gitignore")).toMatch(
    /^dist\/\r\n\*\.tgz\r\nvendor\/\r\nnode_modules\/\r\n\.env/,
  );
  expect(await git(cwd, "status", "--short", "--untracked-files")).toContain("vendor/create-mcp");
  expect(await git(cwd, "check-attr", "eol", "run.bat")).toContain("crlf");
  expect(readJson(cwd, "package.json").repository.url).toBe("https://github.com/example/hints");
  expect(readText(cwd, "seps/0000-rate-hints.md")).toContain("(https://github.com/example/hints)");
  expect(readJson(cwd, "package.json").license).toBe("SEE LICENSE IN LICENSE.txt");
  expect(readText(cwd, "README.extension.md")).toContain("](LICENSE.txt)");

  await cli(["add", "tasks"], { cwd });
  expect(readText(cwd, "README.extension.md")).toMatch(/## Long-running tools.*## Work on it/s);
});

test.each([
  [[], 'declared the licence as "MIT".\n'],
  [["--license=Apache-2.0"], 'declared the licence as "Apache-2.0". Check that the two agree.'],
])("with %j, a folder that has the MIT licence gives %j", async (flags, note) => {
  const cwd = tempFolder({ LICENSE: "MIT License\r\n\r\nCopyright" });
  expect((await create(cwd, ".", ...answers, "--no-git", ...flags)).stdout).toContain(note);
});

test("a working group's experimental extension can have MCP's own prefix", async () => {
  const flags = ["--vendor=io.modelcontextprotocol", "--kind=experimental", "--working-group=WG"];
  const cwd = await createProject("--template=blank", ...flags);
  expect(readJson(cwd, "mcp-extension.json").identifier).toBe("io.modelcontextprotocol/rate-hints");
  expect((await cli(["lint"], { cwd })).code).toBe(0);
});

test.each([
  ["tasks", "tasks"],
  ["ui", "app"],
])("an extension named %s cannot build on itself through %s", async (name, addon) => {
  const cwd = tempFolder();
  const flags = ["--vendor=io.modelcontextprotocol", "--kind=experimental", "--working-group=WG"];
  const { code, stderr } = await create(cwd, ...flags, `--name=${name}`, `--template=${addon}`);
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining("own identifier") });
  expect(readdirSync(cwd)).toEqual([]);
});

test("what an install would overwrite is a collision too", async () => {
  const cwd = tempFolder({ "package-lock.json": "{}" });
  const { code, stderr } = await cli(["create", ".", ...answers], { cwd });
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining("package-lock") });
});

test("a file in place of the folder is refused", async () => {
  const { code, stderr } = await create(tempFolder({ taken: "" }), "taken/inner", ...answers);
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining("not a folder") });
});

test("a folder with only .git is used, and a repository is not nested in another", async () => {
  const cwd = tempFolder();
  await git(cwd, "init");
  expect((await create(cwd, ".", ...answers)).code).toBe(0);
  expect((await create(cwd, "packages/second", ...answers)).stdout).toContain("inside a git");
  expect(existsSync(join(cwd, "packages/second/.git"))).toBe(false);
});

test("--dry-run lists exactly the files of a real run, and writes none", async () => {
  const cwd = tempFolder();
  const { stdout } = await create(cwd, ...answers, "--dry-run");
  expect(readdirSync(cwd)).toEqual([]);
  expect(stdout.match(/(?<=^ {2}).+/gm)).toEqual(
    listFiles(await createProject("--template=blank")),
  );
});

test("a failed install leaves the project and says how to go on", async () => {
  const cwd = tempFolder();
  const env = { npm_config_offline: "true", npm_config_cache: tempFolder() };
  const { code, stdout, stderr } = await spawnCli(["create", ...answers], { cwd, env });
  expect(code).toBe(2);
  expect(stderr).toContain("npm gives the cause above. Fix that first, then run `npm install`");
  expect(stdout.split("Next steps")[1]).not.toContain("npm install");
  expect(stdout).toContain("cd rate-hints");
  expect(existsSync(join(cwd, "rate-hints/package.json"))).toBe(true);
});

test("it installs with the package manager that started it, and writes for that one", async () => {
  const cwd = tempFolder();
  const env = { npm_config_user_agent: "pnpm/10.4.1 npm/? node/v20.19.0", PATH: tempFolder() };
  const { stdout, stderr } = await cli(["create", ".", ...answers], { cwd, env });
  expect(stdout).toContain("Installing dependencies with pnpm");
  expect(stdout).toContain("Could not run git init");
  expect(stderr).toContain("pnpm is not on the PATH. Install pnpm, then run `pnpm install`");
  const workflow = readText(cwd, ".github/workflows/ci.yml");
  expect(workflow).toContain("pnpm@10.4.1 && pnpm install --frozen-lockfile");
  expect(workflow).toContain("pnpm run generate --check");
});

test.each([
  ["4.9.0", ["apps/*"], true],
  ["4.9.0", undefined, true],
  ["4.9.0", ["packages/*", "!packages/hints"], true],
  ["4.9.0", ["./packages/*/"], false],
  ["4.9.0", { packages: ["**"] }, false],
  ["1.22.22", ["apps/*"], false],
])(
  "for Yarn %s, in a package with the workspaces %j, a yarn.lock: %s",
  async (version, workspaces, isWritten) => {
    const cwd = tempFolder({ "package.json": JSON.stringify({ workspaces }) });
    const env = { npm_config_user_agent: `yarn/${version} npm/? node/v20.19.0` };
    const { stdout } = await cli(["create", "packages/hints", ...answers, "--dry-run"], {
      cwd,
      env,
    });
    expect(stdout).toContain(".yarnrc.yml");
    expect(stdout.includes("yarn.lock")).toBe(isWritten);
  },
);

test("--tool-spec replaces the copy in vendor/, and a path is read from where it was typed", async () => {
  const cwd = tempFolder({ "tool.tgz": "" });
  mkdirSync(join(cwd, "deep"));
  await create(cwd, "deep/project", ...answers, "--tool-spec", "./tool.tgz");
  const { devDependencies } = readJson(cwd, "deep/project/package.json");
  expect(devDependencies["create-mcp-extension"]).toBe("file:../../tool.tgz");
  expect(existsSync(join(cwd, "deep/project/vendor"))).toBe(false);
});
