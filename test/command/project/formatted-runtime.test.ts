import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { format } from "prettier";
import { extract } from "tar";
import { describe, expect, test } from "vitest";
import { createProject, listFiles, readText } from "../../support/created.js";
import { putFiles, repositoryRoot, tempFolder } from "../../support/run.js";
import { changedSince, changesNothing, passes, snapshot } from "./support.js";

const GENERATED = "src/generated";
const CALLER = `${GENERATED}/runtime/core/caller.ts`;

const prettierWith = (options) => async (root) => {
  for (const name of listFiles(join(root, GENERATED))) {
    const path = `${GENERATED}/${name}`;
    putFiles(root, { [path]: await format(readText(root, path), { filepath: path, ...options }) });
  }
};

const biomeWith = (formatter, style, organizeImports) => async (root) => {
  const config = {
    formatter,
    javascript: { formatter: style },
    linter: { enabled: false },
    assist: { actions: { source: { organizeImports: { level: "on", options: organizeImports } } } },
  };
  const folder = tempFolder({ "biome.json": JSON.stringify(config) });
  const args = ["check", "--write", `--config-path=${folder}`, GENERATED];
  execFileSync(join(repositoryRoot, "node_modules/.bin/biome"), args, { cwd: root, stdio: "pipe" });
};

const FORMATTERS = {
  "Prettier with its defaults": prettierWith({}),
  "Prettier with every option changed": prettierWith({
    singleQuote: true,
    semi: false,
    trailingComma: "none",
    printWidth: 40,
    useTabs: true,
    endOfLine: "crlf",
    arrowParens: "avoid",
    bracketSpacing: false,
    quoteProps: "consistent",
    experimentalTernaries: true,
    experimentalOperatorPosition: "start",
  }),
  "Biome with another order of imports": biomeWith(
    { indentStyle: "tab", lineWidth: 200 },
    { quoteStyle: "single", semicolons: "asNeeded", arrowParentheses: "asNeeded" },
    { groups: [{ type: true }, ":BLANK_LINE:", ":PATH:", ":BLANK_LINE:", ":PACKAGE:", ":NODE:"] },
  ),
};

async function projectWith(...addons) {
  const root = await createProject();
  for (const addon of addons) await passes(root, "add", addon);
  return root;
}

describe.each(Object.entries(FORMATTERS))("after %s", (_name, formatAll) => {
  test("nothing is stale, an add-on is still wired in, and --force restores all", async () => {
    const root = await projectWith("app", "auth");
    const before = snapshot(root);
    await formatAll(root);
    expect(changedSince(before, root).length).toBeGreaterThan(40);
    await changesNothing(root, 0, "generate", "--check");

    expect(await passes(root, "add", "tasks")).not.toContain("edited");
    expect(readText(root, `${GENERATED}/addons.ts`)).toContain("[app, tasks]");
    expect(readText(root, `${GENERATED}/required.ts`)).toContain("modelcontextprotocol/tasks");

    expect(await passes(root, "generate", "--force")).not.toContain("discards");
    expect(readText(root, CALLER).replaceAll("\r", "")).toContain("\n  return authInfo ? JSON");
  });

  test("the runtime of 0.2.0 gets fixes, except for a file that was also edited", async () => {
    const root = await projectWith("tasks", "app", "auth");
    extract({
      file: join(repositoryRoot, "test/stored/0.2.0-runtime.tar.gz"),
      cwd: root,
      sync: true,
    });
    putFiles(root, { [CALLER]: readText(root, CALLER).replace("anonymous", "nobody") });
    await formatAll(root);
    const named = (await passes(root, "generate")).match(/\S+(?= has been edited| is no part)/g);
    expect(named).toEqual([CALLER]);
    expect(readText(root, CALLER)).toContain("nobody");
    expect(readText(root, `${GENERATED}/runtime/tasks/capacity.ts`)).toContain(
      "maxStoredPerCaller",
    );
  });
});

test.each([
  ["required.ts", "serverOnly: true", "serverOnly: false"],
  ["addons.ts", "[tasks]", "[]"],
])("an edit to a formatted %s is kept", async (name, from, to) => {
  const root = await createProject("--template", "tasks");
  await prettierWith({ semi: false })(root);
  const path = `${GENERATED}/${name}`;
  putFiles(root, { [path]: readText(root, path).replace(from, to) });
  expect(await changesNothing(root, 0, "generate")).toContain(`${path} has been edited`);
});

test("a formatted types.ts is stale once a number in it differs from the schema's", async () => {
  const root = await createProject();
  await prettierWith({ singleQuote: true })(root);
  const path = `${GENERATED}/types.ts`;
  putFiles(root, { [path]: readText(root, path).replace("minimum: 0", "minimum: 7") });
  expect(await changesNothing(root, 1, "generate", "--check")).toContain(`stale  ${path}`);
});
