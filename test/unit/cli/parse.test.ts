import { expect, it } from "vitest";
import { loadCommands } from "../../../src/cli/commands/index.js";
import { parse, valuesOf } from "../../../src/cli/parse.js";

const commands = await loadCommands();

async function read(line, env = {}) {
  const [name, ...args] = Array.isArray(line) ? line : line.split(" ");
  const command = commands.find((each) => each.name === name);
  return (await valuesOf({ env }, command, parse(command.flags, args))).values;
}

const text = { format: "text" };

it.each([
  // Text stays as it was typed.
  ["diff 1e3 0x10", { old: "1e3", new: "0x10", ...text }],
  ["check --against 0123456", { against: "0123456", ...text }],
  ["check --against=", { against: "", ...text }],
  ["add error x --code -31000", { kind: "error", name: "x", code: "-31000" }],
  ['create --name="y" --author=a=b', { name: '"y"', author: "a=b" }],
  [["create", "--description", "- a list"], { description: "- a list" }],
  [["create", "--description", "--fast is a flag"], { description: "--fast is a flag" }],
  ["create --description -h", { description: "-h" }],
  ["create --description=--dry-run", { description: "--dry-run" }],
  // Positionals.
  ["create help", { dir: "help" }],
  ["create -", { dir: "-" }],
  ["diff a -- -b", { old: "a", new: "-b", ...text }],
  [
    "lint a --strict b -- --fix",
    { paths: ["a", "b", "--fix"], strict: true, baseline: true, ...text },
  ],
  // Switches.
  ["create -y true", { yes: true, dir: "true" }],
  ["create --dry-run=true --yes=false", { dryRun: true }],
  ["create --git=false --no-install", { git: false, install: false }],
  ["create --no-git --git", { git: true }],
  ["upgrade", { install: true }],
  ["upgrade --no-install", { install: false }],
  ["generate --check --force=false", { check: true }],
  // Repeats.
  ["create --name a --name b", { name: "b" }],
  ["add method --field a.b:string x", { kind: "method", name: "x", field: ["a.b:string"] }],
  ["init --spec a --spec=b", { spec: ["a", "b"], workflow: true }],
  // Optional values.
  ["bump --revision --dry-run", { revision: true, dryRun: true }],
  ["bump --revision 007", { revision: "007" }],
  ["bump --revision true", { revision: "true" }],
  ["bump --revision=", { revision: "" }],
  ["check --accept --reason x", { accept: [], reason: "x", ...text }],
  ["check --accept 1e3 b --accept c", { accept: ["1e3", "b", "c"], ...text }],
  ["check --accept=", { accept: [""], ...text }],
  ["create --template BASIC --license mit", { template: "basic", license: "MIT" }],
])("reads %s", async (line, values) => {
  expect(await read(line)).toStrictEqual(values);
});

it.each([
  ["create --dryRun", "Unknown option '--dryRun'. Did you mean --dry-run?"],
  ["create --dry", "Unknown option '--dry'. Did you mean --dry-run?"],
  ["create --dry-run=yes", "--dry-run takes no value"],
  ["create --no-dry-run", "Unknown option '--no-dry-run'"],
  ["create --no-name", "Unknown option '--no-name'"],
  ["check --no-accept --reason x", "Unknown option '--no-accept'"],
  ["init --workflow", "Unknown option '--workflow'"],
  ["create -yx", "Unknown option '-x'"],
  ["create --dir a", "Unknown option '--dir'"],
  ["create --name.first a", "Unknown option"],
  ["create --constructor", "Unknown option '--constructor'"],
  ["create --get-yargs-completions", "Unknown option"],
  ["diff --wrong a b", "Unknown option '--wrong'"],
  ["create --name", "--name needs a value"],
  ["create --name --dry-rum", "--name needs a value"],
  ["create --template none", '--template takes one of "blank"'],
  ["diff a b --format=JSON", "--format takes one of"],
  ["add nothing", "Allowed choices are setting"],
  ["add setting x --required false", "Too many arguments"],
  ["check -- x", "check takes none"],
  ["bump --revision --to a/b", "--revision cannot be used with --to"],
  ["lint --fix --update-baseline", "--update-baseline cannot be used with --fix"],
])("refuses %s", async (line, message) => {
  await expect(read(line)).rejects.toThrow(message);
});

it("takes a --dry-run that npm kept", async () => {
  expect(await read("release", { npm_config_dry_run: "true" })).toEqual({ dryRun: true });
});
