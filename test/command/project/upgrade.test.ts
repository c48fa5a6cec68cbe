import { chmodSync, cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { readOwnPackageJson } from "../../../src/base/package-info.js";
import { stamp } from "../../../src/emit/typescript/runtime/stamp.js";
import { createProject, listFiles, readJson, readText } from "../../support/created.js";
import { cli, commitAll, git, putFiles, repositoryRoot, tempFolder } from "../../support/run.js";
import { OLD_TOOL, oldProject, putToolTarball } from "../../support/stored.js";
import {
  changedSince,
  changesNothing,
  editFile,
  editJson,
  filesWithBareLf,
  passes,
  SCHEMA,
  snapshot,
  TYPES,
  toCrlf,
} from "./support.js";

const { version } = readOwnPackageJson();
const TARBALL = `create-mcp-extension-${version}.tgz`;

const upgrade = (root) => passes(root, "upgrade", "--no-install");
const vendored = (root) => readdirSync(join(root, "vendor"));
const toolSpec = (root) => readJson(root, "package.json").devDependencies["create-mcp-extension"];
const setToolSpec = (root, spec) =>
  editJson(root, "package.json", ({ devDependencies }) => {
    devDependencies["create-mcp-extension"] = spec;
  });

/** The relative imports that lead to no file. */
function brokenImports(root) {
  return listFiles(root)
    .filter((path) => path.endsWith(".ts"))
    .flatMap((path) =>
      [...readText(root, path).matchAll(/(?:from |import\()["'](\.[^"']+)\.js["']/g)]
        .filter(([, target]) => !existsSync(join(root, path, "..", `${target}.ts`)))
        .map(([statement]) => `${path}: ${statement}`),
    );
}

test.each(["basic", "tasks", "app", "auth"])("a %s project of 0.1.0", async (template) => {
  const root = oldProject(template);
  await git(root, "init", "--quiet");
  await commitAll(root);
  const { accepted, ...manifest } = readJson(root, "mcp-extension.json");
  for (const command of ["lint", "check"]) await changesNothing(root, 0, command);
  const planned = await changesNothing(root, 0, "upgrade", "--dry-run");
  const output = await upgrade(root);
  for (const line of [`delete  ${OLD_TOOL}`, "delete  examples/http.ts", "update  src/server.ts"]) {
    expect(planned).toContain(line);
    expect(output).toContain(line);
  }

  expect(readJson(root, "mcp-extension.json")).toEqual({
    ...manifest,
    formatVersion: 3,
    addons: template === "basic" ? [] : [template],
    accepted: accepted.map(({ rule, reason }) => expect.objectContaining({ rule, reason })),
  });
  const [bound, rule] = readJson(root, "mcp-extension.json").accepted;
  expect(JSON.stringify(bound.new)).toContain('"maximum"');
  expect(JSON.stringify(rule.new)).toContain("MUST");
  expect([bound.change, rule.change]).toEqual([undefined, undefined]);
  const fresh = readJson(await createProject("--template", template), "package.json");
  const { exports, peerDependencies, peerDependenciesMeta } = fresh;
  const scripts = {
    ...fresh.scripts,
    // The project keeps its own configuration of the build and the tests.
    build: fresh.scripts.build.replace("src/generated/harness/", ""),
    prepack: fresh.scripts.prepack.replace("src/generated/harness/", ""),
    test: "vitest run",
    // It comes with --checks.
    verify: undefined,
    watch: "vitest",
    demo: "tsx examples/demo.ts",
    // That of auth starts the gate.
    start: `tsx ${template === "auth" ? "examples" : "src/generated/harness"}/start.ts`,
  };
  const upgraded = readJson(root, "package.json");
  expect(upgraded).toEqual({
    ...upgraded,
    exports,
    peerDependencies,
    peerDependenciesMeta,
    scripts,
  });
  const listed = (json) => ({ ...json.dependencies, ...json.devDependencies });
  expect(listed(upgraded)).toEqual(listed(fresh));
  expect(Object.keys(upgraded.dependencies ?? {}).join()).not.toContain("@modelcontextprotocol");
  expect(vendored(root)).toEqual([TARBALL]);
  expect(existsSync(join(root, "examples/start.ts"))).toBe(true);
  expect(readText(root, "examples/start.ts").includes("harness/start.js")).toBe(
    template !== "auth",
  );
  expect(existsSync(join(root, "src/runtime"))).toBe(false);
  expect(brokenImports(root)).toEqual([]);
  expect(readText(root, "README.md")).not.toMatch(/src\/runtime|examples\/http/);
  expect(readText(root, "src/extras/index.ts")).toContain("from '../generated/extension.js'");

  for (const command of ["lint", "check", "generate --check"]) {
    await changesNothing(root, 0, ...command.split(" "));
  }
  expect(await changesNothing(root, 0, "upgrade", "--no-install")).toContain("already");
});

test("a checkout with CRLF and tabs counts as untouched, and keeps both", async () => {
  const root = oldProject("app");
  editFile(root, "package.json", /^( {2})+/gm, (spaces) => "\t".repeat(spaces.length / 2));
  toCrlf(root);
  await upgrade(root);
  expect(existsSync(join(root, "src/runtime"))).toBe(false);
  expect(filesWithBareLf(root)).toEqual([]);
  expect(readText(root, "package.json")).not.toMatch(/^ /m);
});

test("a project without handlers gets only the new manifest, its regions and its types", async () => {
  const root = tempFolder();
  cpSync(join(repositoryRoot, "test/stored/format-1"), root, { recursive: true });
  const before = snapshot(root);
  await passes(root, "upgrade");
  expect(changedSince(before, root)).toEqual([
    "mcp-extension.json",
    "seps/0000-shelves.md",
    "specification/draft/shelves.md",
    "src/generated/state.json",
    TYPES,
  ]);
  for (const command of [["check"], ["generate", "--check"]])
    await changesNothing(root, 0, ...command);
});

test("a project of format 2 gets the newer runtime, tool and dependencies", async () => {
  const root = await createProject();
  const before = snapshot(root);
  rmSync(join(root, "vendor", TARBALL));
  putToolTarball(root, "vendor/create-mcp-extension-0.1.9.tgz", "0.1.9");
  putFiles(root, { "src/generated/http.ts": stamp("export {};\n", "0.1.9") });
  editFile(root, "package.json", TARBALL, "create-mcp-extension-0.1.9.tgz");
  editFile(root, "package.json", /(?<=\/server": "~)[\d.]+/, "2.0.0");
  await upgrade(root);
  expect(changedSince(before, root)).toEqual([]);
  expect(vendored(root)).toEqual([TARBALL]);

  editFile(root, "package.json", /(?<=\/server": "~)[\d.]+/, "2.99.0");
  await changesNothing(root, 0, "upgrade", "--no-install");
});

describe("the author's work", () => {
  const VERIFIER = "src/runtime/token-verifier.ts";

  test("an edited file stays in use, until the author has deleted it", async () => {
    const root = oldProject("auth");
    editFile(root, VERIFIER, '["exp"]', '["exp", "jti"]');
    const edited = readText(root, VERIFIER);
    expect(await upgrade(root)).toContain(`${VERIFIER} has your edits`);
    expect(readText(root, VERIFIER)).toBe(edited);
    expect(readText(root, "src/server-auth.ts")).toContain('"./runtime/gate.js"');
    expect(readText(root, "src/runtime/gate.ts")).toContain('"./token-verifier.js"');
    expect(readText(root, "src/server.ts")).toContain('"./generated/server.js"');
    expect(brokenImports(root)).toEqual([]);
    await changesNothing(root, 0, "generate", "--check");
    expect(await changesNothing(root, 0, "upgrade", "--no-install")).toContain(VERIFIER);

    rmSync(join(root, VERIFIER));
    await upgrade(root);
    expect(existsSync(join(root, "src/runtime"))).toBe(false);
    expect(brokenImports(root)).toEqual([]);
  });

  test("when they have deleted a whole reformatted runtime, imports and exports follow", async () => {
    const root = oldProject("tasks");
    for (const path of listFiles(join(root, "src/runtime")))
      editFile(root, `src/runtime/${path}`, /^/, "\n");
    await upgrade(root);
    for (const path of ["src/runtime", "examples/http.ts", "examples/legacy-sessions.ts"]) {
      rmSync(join(root, path), { recursive: true });
    }
    await upgrade(root);
    expect(brokenImports(root)).toEqual([]);
    expect(readText(root, "package.json")).not.toContain("dist/runtime");
  });

  test("a file of their own in src/runtime is named, and its imports follow", async () => {
    const root = oldProject();
    putFiles(root, { "src/runtime/audit.ts": 'export { report } from "./errors.js";\n' });
    expect(await upgrade(root)).toContain("src/runtime/audit.ts is your own");
    expect(listFiles(join(root, "src/runtime"))).toEqual(["audit.ts"]);
    expect(brokenImports(root)).toEqual([]);
  });

  test.each([
    ['import { negotiate } from "./runtime/negotiation.js";', "negotiation"],
    ['(await import("./runtime/messages.js")).methodNames;', "messages"],
    ['import { report } from "#runtime/errors.js";', "errors"],
  ])("a module stays where the import cannot follow: %s", async (code, name) => {
    const root = oldProject();
    putFiles(root, { "src/mine.ts": code });
    expect(await upgrade(root)).toContain(`src/runtime/${name}.ts was kept`);
    expect(readText(root, "src/mine.ts")).toBe(code);
    expect(existsSync(join(root, `src/runtime/${name}.ts`))).toBe(true);
    expect(brokenImports(root)).toEqual([]);
  });

  test("both halves of Tasks stay on the same side", async () => {
    const root = oldProject("tasks");
    putFiles(root, { "src/mine.ts": 'export { RUNNER } from "./runtime/tasks/long-running.js";' });
    await upgrade(root);
    expect(readText(root, "src/server.ts")).toContain('"./runtime/tasks/with-tasks.js"');
    expect(readJson(root, "package.json").exports).toMatchObject({
      "./tasks/server": "./dist/runtime/tasks/long-running.js",
      "./tasks/client": "./dist/generated/tasks/client.js",
    });
  });

  test.each([
    ["src/generated/client.ts", "export {};\n"],
    [SCHEMA, "{,"],
  ])("nothing changes when %s is in the way", async (path, text) => {
    const root = oldProject();
    putFiles(root, { [path]: text });
    expect(await changesNothing(root, 2, "upgrade")).toContain(path);
    expect(vendored(root)).toEqual([OLD_TOOL.replace("vendor/", "")]);
  });
});

describe("the tool", () => {
  test("a tarball that was replaced by hand stays, and the one before it goes", async () => {
    const root = oldProject();
    putToolTarball(root, "vendor/tool.tgz", version);
    setToolSpec(root, "file:vendor/tool.tgz");
    await upgrade(root);
    expect([vendored(root), toolSpec(root)]).toEqual([["tool.tgz"], "file:vendor/tool.tgz"]);
  });

  test("a tarball in vendor/ that is named by its absolute path stays", async () => {
    const root = oldProject();
    putToolTarball(root, `vendor/${TARBALL}`, version);
    setToolSpec(root, `file:${join(root, "vendor", TARBALL)}`);
    await upgrade(root);
    expect(vendored(root)).toEqual([TARBALL]);
  });

  test("a newer one is not replaced", async () => {
    const root = oldProject();
    putToolTarball(root, OLD_TOOL, "10.0.0");
    expect(await changesNothing(root, 2, "upgrade")).toContain("10.0.0");
  });

  test.each([
    ["0.1.0", `file:vendor/${TARBALL}`],
    [version, "github:example/tool"],
  ])("with --tool-spec and %s installed, the spec becomes %s", async (installed, spec) => {
    const root = oldProject();
    setToolSpec(root, "github:example/tool");
    putFiles(root, {
      "node_modules/create-mcp-extension/package.json": JSON.stringify({ version: installed }),
    });
    expect((await upgrade(root)).includes("github:example/tool")).toBe(installed !== version);
    expect(toolSpec(root)).toBe(spec);
  });
});

test.each([
  ["pnpm-lock.yaml", "pnpm"],
  ["yarn.lock", "yarn"],
])(
  "a project with %s is installed with %s, and a failure says how to go on",
  async (lock, manager) => {
    const root = oldProject();
    putFiles(root, { [lock]: "" });
    const bin = tempFolder({ [manager]: `#!/bin/sh\necho "${manager} got $1"\nexit 1\n` });
    chmodSync(join(bin, manager), 0o755);
    const env = { PATH: bin + delimiter + process.env.PATH, npm_config_user_agent: "npm/10.0.0" };
    expect(await cli(["upgrade"], { cwd: root, env })).toMatchObject({
      code: 2,
      stdout: expect.stringContaining(`${manager} got install`),
      stderr: expect.stringContaining(
        `cause above. Fix that first, then run \`${manager} install\``,
      ),
    });
  },
);

test("the files for pnpm and Yarn get what 0.1.0 left out", async () => {
  const root = oldProject();
  putFiles(root, {
    "pnpm-workspace.yaml": "allowBuilds:\r\n  esbuild: false",
    ".yarnrc.yml": "nodeLinker: node-modules\n",
    ".gitignore": "dist/\n",
  });
  await upgrade(root);
  expect(readText(root, "pnpm-workspace.yaml")).toBe(
    "allowBuilds:\r\n  esbuild: false\r\npackages: []\r\n",
  );
  expect(readText(root, ".gitignore")).toMatch(/^dist\/\n\.yarn\/\*\n/);
});

test("an untouched preview moves to the runtime, and an edited one stays with a note", async () => {
  const [untouched, edited] = [oldProject("app"), oldProject("app")];
  editFile(edited, "examples/host/main.ts", /$/, "// Mine\n");
  expect(await upgrade(untouched)).toContain("delete  examples/host/policy.ts");
  expect(readText(untouched, "examples/host/main.ts")).toContain("showView(");
  expect(await upgrade(edited)).toContain("You have changed the preview");
  expect(readText(edited, "examples/host/main.ts")).toContain("// Mine");
  expect(brokenImports(edited)).toEqual([]);
});
