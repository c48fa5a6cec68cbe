import { readdirSync, readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { build } from "rolldown";
import { extract } from "tar";
import { beforeAll, expect, test } from "vitest";
import { BUNDLE_OPTIONS } from "../../scripts/bundle.js";
import { readJson } from "../support/created.js";
import { cliPath, repositoryRoot, run, tempFolder } from "../support/run.js";

const BUNDLE = join(repositoryRoot, "dist/bundle");

/** By the name of a file of the bundle, the source files in it. */
const sources = new Map();

beforeAll(async () => {
  const { output } = await build({ ...BUNDLE_OPTIONS, write: false });
  for (const { fileName, moduleIds } of output) sources.set(fileName, moduleIds);
});

const FILES = {
  "old.json": '{"properties":{"limit":{"type":"integer"}}}',
  "new.json": '{"properties":{"limit":{"type":"string"}}}',
  "spec.md": '# Limits\n\nA server MUST send `limit`.\n\n```json\n{ "limit": 1 }\n```\n',
};

/** The source files, packages and modules of Node that a command compiles. */
async function loadedBy(line) {
  const cwd = tempFolder(FILES);
  const hook = join(repositoryRoot, "test/support/list-loaded.cjs");
  const env = { LOADED_LIST: join(cwd, "loaded.json") };
  const args = ["--require", hook, cliPath, ...line.split(" ")];
  const { code, stderr } = await run(process.execPath, args, { cwd, env });
  expect(code, stderr).toBeLessThan(2);
  return readJson(cwd, "loaded.json")
    .flatMap((name) => (name.startsWith(BUNDLE) ? sources.get(basename(name)) : name))
    .map((name) => name.replace(repositoryRoot, "").replace("NativeModule ", "node:"));
}

const packages = (...names) => names.map((name) => `node_modules/${name}/`);

const NEVER = [
  ...packages("ts-morph", "prompts", "tar", "tinyglobby", "@eslint-community/regexpp", "diff"),
  ...packages("entities", "emoji-regex", "string-width", "yaml"),
  "src/verify/server/",
  "src/verify/client/",
  "src/verify/mock/",
  "src/commands/upgrade/",
  "node:http",
];
const WRITING = [
  ...packages("handlebars"),
  "src/emit/",
  "src/base/write-files",
  "node:child_process",
];

test.each([
  [
    "--version",
    "node_modules/yargs/",
    [...WRITING, "src/schema/", "src/markdown/", "src/lint/", "node:crypto"],
  ],
  [
    "diff old.json new.json",
    "src/schema/policy/",
    [
      ...WRITING,
      ...packages("markdown-it", "valibot", "jsonc-parser"),
      "src/lint/",
      "src/schema/typescript/parse",
      "node:crypto",
    ],
  ],
  [
    "lint spec.md",
    "src/lint/rules/",
    [...WRITING, "src/schema/policy/", "src/compare/requirements/", "node:crypto"],
  ],
  [
    "create x --vendor com.example --name x --no-install --no-git",
    "node_modules/handlebars/",
    [
      "node_modules/handlebars/dist/cjs/handlebars/compiler/",
      "src/lint/rules/",
      "src/schema/inclusion/",
      "src/schema/policy/",
      "src/schema/typescript/parse",
      "src/commands/add/",
    ],
  ],
])("%s loads its own code, and no other heavy part", async (line, own, others) => {
  const loaded = await loadedBy(line);
  const has = (start) => loaded.some((name) => name.startsWith(start));
  expect(has(own)).toBe(true);
  expect([...NEVER, ...others].filter(has)).toEqual([]);
});

// Files load on first use, in an order that depends on the run.
test("any file of the bundle can be the first to load", async () => {
  const script = `
    const paths = process.argv.slice(1);
    for (const path of paths) {
      require(path);
      for (const each of paths) delete require.cache[each];
    }`;
  const paths = [...sources.keys()].map((name) => join(BUNDLE, name));
  // Node warns of a name that is read before its file has exported it.
  const result = await run(process.execPath, ["--eval", script, ...paths]);
  expect(result).toMatchObject({ code: 0, stderr: "" });
});

test("a project's copy of the tool is the package, less the copy itself", () => {
  const cwd = tempFolder();
  extract({ file: join(repositoryRoot, "dist/vendor.tgz"), cwd, sync: true });
  const filesIn = (root) =>
    Object.fromEntries(
      readJson(root, "package.json")
        .files.flatMap((top) =>
          readdirSync(join(root, top), { recursive: true, withFileTypes: true }),
        )
        .filter((entry) => entry.isFile() && entry.name !== "vendor.tgz")
        .map(({ parentPath, name }) => join(parentPath, name))
        .map((path) => [relative(root, path), readFileSync(path, "latin1")]),
    );
  expect(filesIn(join(cwd, "package"))).toEqual(filesIn(repositoryRoot));
});
