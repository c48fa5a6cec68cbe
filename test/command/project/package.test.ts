import { expect, test } from "vitest";
import { createProject, readJson, readText } from "../../support/created.js";
import { putFiles, repositoryRoot } from "../../support/run.js";
import { format2Project } from "../../support/stored.js";
import { changeDefault, editFile, editJson, passes, SCHEMA, SEP, SPEC } from "./support.js";

test("release and bump keep the version of the package and its lock file in step", async () => {
  const root = await createProject();
  const lock = { version: "0.1.0", packages: { "": { version: "0.1.0" } } };
  putFiles(root, { "package-lock.json": JSON.stringify(lock) });
  let day = 10;
  const release = () => ["release", "--date", `2026-03-${day++}`];
  async function versionAfter(args) {
    await passes(root, ...args);
    return readJson(root, "package.json").version;
  }
  const setVersion = (version) =>
    editJson(root, "package.json", (json) => Object.assign(json, { version }));

  expect(await versionAfter(release())).toBe("0.1.0");
  expect(await versionAfter(release())).toBe("0.1.1");
  expect(await versionAfter(["bump"])).toBe("0.2.0");
  expect(await versionAfter(release())).toBe("0.2.0");
  const raised = { version: "0.2.0", packages: { "": { version: "0.2.0" } } };
  expect(readJson(root, "package-lock.json")).toEqual(raised);

  setVersion("1.0.0");
  expect(await versionAfter(release())).toBe("1.0.0");
  expect(await versionAfter(release())).toBe("1.1.0");
  await changeDefault(root);
  await passes(root, "check", "--accept", "--reason", "Nobody relies on it");
  expect(await versionAfter(release())).toBe("2.0.0");
  setVersion("3.0.0-beta.1");
  expect(await versionAfter(["bump"])).toBe("3.0.0-beta.1");
});

test("the README's usage loses what the schema loses", async () => {
  const root = await createProject();
  expect(readText(root, "README.md")).toContain("await extension.status()");
  editJson(root, SCHEMA, ({ $defs }) => delete $defs.StatusRequest);
  editFile(root, SPEC, /### `com.example\/rate-hints\/status`.*?(?=### )/s, "");
  await passes(root, "generate");
  expect(readText(root, "README.md")).not.toContain("status");
});

test("a README whose usage is commented out is left alone", async () => {
  const root = await createProject();
  editFile(
    root,
    "README.md",
    /<!-- prettier-ignore-start -->(.*)<!-- prettier-ignore-end -->/s,
    "<!--$1## Gone\n-->",
  );
  editFile(root, "README.md", "Hello!", "Mine");
  await passes(root, "generate", "--check");
});

test("the SEP keeps the spec's numbers, and its links lead to the project's repository", async () => {
  const root = await createProject("--template=blank");
  let number = 0;
  editFile(root, SPEC, /^## /gm, () => `## ${++number}. `);
  const links =
    "See [9](#9-security-considerations), [it](../../schema/draft/schema.json#x), ![](a.png).";
  editFile(root, SPEC, "## 2. Terminology\n", `$&\n${links}\n`);
  const repository = { url: "git@github.com:example/hints.git", directory: "ext" };
  editJson(root, "package.json", (json) => Object.assign(json, { repository }));
  await passes(root, "generate");

  const sep = readText(root, SEP);
  expect(sep.match(/(?<=^### )\d(?=\. )/gm).join("")).toBe("123456789");
  const home = "https://github.com/example/hints";
  expect(sep).toContain(
    `See [9](#9-security-considerations), [it](${home}/blob/HEAD/ext/schema/draft/schema.json#x), ![](${home}/raw/HEAD/ext/specification/draft/a.png).`,
  );
});

test("the server's functions state their types, since tsc would name an inferred one by way of the client", () => {
  const bindings = readText(repositoryRoot, "src/emit/typescript/runtime/bindings/server.ts");
  expect(bindings).not.toMatch(/^(export function .*)?\) \{$/m);
});

function expectTestedSdk(root) {
  const tested = readJson(repositoryRoot, "package.json").devDependencies;
  const { peerDependencies, devDependencies } = readJson(root, "package.json");
  const claims = [peerDependencies, devDependencies]
    .flatMap(Object.entries)
    .filter(([name]) => name.startsWith("@modelcontextprotocol/"));
  expect(claims.length).toBeGreaterThanOrEqual(6);
  expect(claims).toEqual(claims.map(([name]) => [name, tested[name]]));
}

test.each(["basic", "tasks", "app"])(
  "a new %s project claims only the tested SDK",
  async (name) => {
    expectTestedSdk(await createProject("--template", name));
  },
);

test.each(["basic", "tasks"])("upgrade narrows the claims of a %s project", async (name) => {
  const old = format2Project(name);
  await passes(old, "upgrade", "--no-install");
  expectTestedSdk(old);
});

test.each(["^2.99.0", ">=2.5", "workspace:*"])(
  "upgrade keeps the author's range %s",
  async (range) => {
    const root = await createProject();
    const name = "@modelcontextprotocol/server";
    editJson(root, "package.json", (json) =>
      Object.assign(json.peerDependencies, { [name]: range }),
    );
    await passes(root, "upgrade", "--no-install");
    expect(readJson(root, "package.json").peerDependencies[name]).toBe(range);
  },
);

test("upgrade gives an older package the exports of a new one, and keeps the author's", async () => {
  const root = await createProject();
  const { exports } = readJson(root, "package.json");
  const upgradeFrom = async (main) => {
    editJson(root, "package.json", (json) => {
      json.exports = { ".": main, "./client": exports["./client"] };
    });
    await passes(root, "upgrade");
    return readJson(root, "package.json").exports;
  };
  expect(await upgradeFrom("./dist/generated/types.js")).toEqual({
    ".": "./dist/generated/index.js",
    "./client": "./dist/client.js",
    "./tools": "./dist/generated/server.js",
    "./schema/*": "./schema/*",
    "./specification/*": "./specification/*",
  });
  expect((await upgradeFrom("./dist/own.js"))["."]).toBe("./dist/own.js");
});
