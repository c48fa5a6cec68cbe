import { expect, test } from "vitest";
import { spellingsOf } from "../../src/cli/command.js";
import { loadCommands } from "../../src/cli/commands/index.js";
import { readJson } from "../support/created.js";
import { cli, cliPath, repositoryRoot, run, spawnCli, tempFolder } from "../support/run.js";

const commands = await loadCommands();

test("--help lists every command, and --version gives the package's", async () => {
  const { code, stdout } = await cli(["--help"]);
  expect(code).toBe(0);
  for (const { name, summary } of commands) {
    expect(stdout).toMatch(new RegExp(`\\n  ${name} .*  ${summary.slice(0, 20)}`));
  }
  expect(stdout).toContain("\n  diff <old> <new> ");
  const { version } = readJson(repositoryRoot, "package.json");
  expect(await cli(["--version"])).toMatchObject({ code: 0, stdout: `${version}\n` });
});

test.each(commands)("$name --help describes it, and does not run it", async ({ name, flags }) => {
  const result = await cli([name, "--help"], { cwd: tempFolder() });
  expect(result).toMatchObject({ code: 0, stderr: "" });
  expect(result.stdout).toMatch(new RegExp(`^Usage: mcp-extension ${name} \\[options\\]`));
  for (const { name, flag } of spellingsOf(flags)) {
    expect(result.stdout).toContain(` --${name} ${flag.value ?? ""}`);
  }
  // The bundle measures a line by its length.
  expect(result.stdout).toMatch(/^(?:[ -~]{0,100}\n)+$/);
});

test.each([
  ["help", "Usage: mcp-extension <command>"],
  ["-h", "Usage: mcp-extension <command>"],
  ["chek --help", "Usage: mcp-extension <command>"],
  ["help diff", "Usage: mcp-extension diff [options] <old> <new>"],
  ["diff --wrong --format xml -h", "Usage: mcp-extension diff"],
  ["lint --version", readJson(repositoryRoot, "package.json").version],
])("%s prints %s", async (line, start) => {
  const { code, stdout } = await cli(line.split(" "));
  expect([code, stdout.slice(0, start.length)]).toEqual([0, start]);
});

test("speaks English in any locale", async () => {
  const env = { LC_ALL: "de_DE.UTF-8", LANG: "de_DE.UTF-8" };
  expect((await spawnCli(["--help"], { env })).stdout).toContain("\nCommands:\n");
  expect((await spawnCli(["lint", "--schema"], { env })).stderr).toContain("needs a value");
});

test.each([
  [[], "Name a command"],
  [["chek"], "Did you mean check?"],
  [["--format=json", "lint"], "Put lint before its options"],
  [["diff", "only-one"], "Missing required argument 'new'"],
  [["check", "surplus"], "Too many arguments"],
  [["check", "--format", "xml"], '--format takes one of "text", "json"'],
  [["add", "method", "x", "--description", "--dry-run"], "--description needs a value"],
  [["lint", "--dry-run"], "--dry-run goes with --fix"],
])("%j is exit 2, saying %j", async (args, message) => {
  expect(await cli(args, { cwd: tempFolder() })).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

test("the word help can be an argument", async () => {
  const args = ["create", "--vendor=com.example", "--name=x", "--dry-run", "help"];
  expect((await cli(args, { cwd: tempFolder() })).stdout).toContain("com.example/x in help:");
});

test.each(["strict", "fix"])("lint does not run without a --%s that npm kept", async (flag) => {
  const cwd = tempFolder({ "spec.md": "# Spec\n" });
  const env = { [`npm_config_${flag}`]: "true" };
  expect((await cli(["lint", "spec.md"], { cwd, env })).stderr).toContain(`npm kept --${flag}`);
});

test("a slow reader gets the whole report, and a full disk is exit 2", async () => {
  const schema = (type) =>
    JSON.stringify({
      $defs: Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`T${n}`, { type }])),
    });
  const cwd = tempFolder({ "old.json": schema("string"), "new.json": schema("number") });
  const diffInto = (sink) =>
    run(
      "sh",
      ["-c", `"$0" "$1" diff old.json new.json --format json ${sink}`, process.execPath, cliPath],
      { cwd },
    );
  const { stdout } = await diffInto("| { sleep 0.5; cat; }");
  expect(JSON.parse(stdout).findings).toHaveLength(500);
  expect(await diffInto("> /dev/full")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("could not be written"),
  });
});
