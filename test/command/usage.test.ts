import { expect, test } from "vitest";
import { commands } from "../../src/cli/commands/index.js";
import { readJson } from "../support/created.js";
import { cli, repositoryRoot, tempFolder } from "../support/run.js";

test("--help lists every command, and --version gives the package's", async () => {
  const { code, stdout } = await cli(["--help"]);
  expect(code).toBe(0);
  for (const { usage } of commands) expect(stdout).toContain(`mcp-extension ${usage}`);
  const { version } = readJson(repositoryRoot, "package.json");
  expect(await cli(["--version"])).toMatchObject({ code: 0, stdout: `${version}\n` });
});

test.each(commands)("$name --help describes it, and does not run it", async ({ name, usage }) => {
  const result = await cli([name, "--help"], { cwd: tempFolder() });
  expect(result).toMatchObject({ code: 0, stderr: "" });
  expect(result.stdout.split("\n")[0]).toBe(`mcp-extension ${usage}`);
});

test.each([
  [[], "Name a command"],
  [["chek"], "Did you mean check?"],
  [["--format=json", "lint"], "Put lint before its options"],
  [["diff", "only-one"], "need at least 2"],
  [["check", "surplus"], "Unknown argument: surplus"],
  [["check", "--format", "xml"], "Invalid values"],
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
