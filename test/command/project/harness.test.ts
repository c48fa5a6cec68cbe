import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createProject, listFiles, readJson, readText } from "../../support/created.js";
import { cli, putFiles, tempFolder } from "../../support/run.js";
import { format2Project, oldProject } from "../../support/stored.js";
import { changesNothing, editFile, passes } from "./support.js";

const upgrade = (root) => passes(root, "upgrade", "--no-install");
const filesIn = (root, folder) => listFiles(join(root, folder)).sort();

test.each(["blank", "basic"])("at most 24 files of a %s project are the author's", async (name) => {
  const paths = listFiles(await createProject("--template", name));
  const own = paths.filter((path) => !/^(src.generated|vendor|\.git)[\\/]/.test(path));
  expect(own.length).toBeLessThanOrEqual(24);
  expect(own).toEqual(expect.arrayContaining(["AGENTS.md", "CONTRIBUTING.md"]));
});

test("a formatter may rewrite the build's configuration, and an edit of it is named", async () => {
  const root = await createProject();
  const path = "src/generated/harness/tsconfig.build.json";
  editFile(root, path, /^ {2}/gm, "\t");
  await changesNothing(root, 0, "generate", "--check");
  editFile(root, path, '"declaration": true', '"declaration": false');
  expect(await changesNothing(root, 1, "generate", "--check")).toContain(`${path} has been edited`);
});

test("create keeps a folder's own guides", async () => {
  const cwd = tempFolder({ "AGENTS.md": "mine", "CONTRIBUTING.md": "mine" });
  const flags = ["--vendor=com.example", "--name=hints", "--no-install", "--no-git"];
  expect(await cli(["create", ".", ...flags], { cwd })).toMatchObject({ code: 0 });
  await passes(cwd, "add", "app");
  expect(["AGENTS.md", "CONTRIBUTING.md"].map((path) => readText(cwd, path))).toEqual([
    "mine",
    "mine",
  ]);
  expect(readText(cwd, "README.md")).toContain("](CONTRIBUTING.extension.md)");
  expect(readText(cwd, "CONTRIBUTING.extension.md")).toMatch(/## Work on the view.*## Release it/s);
});

test("upgrade replaces an untouched harness, also after generate has written the new one", async () => {
  const root = format2Project("tasks");
  await passes(root, "generate");
  expect(readJson(root, "tsconfig.json").exclude).toEqual(["src/generated/harness"]);
  editFile(root, "examples/wire.ts", /"/g, "'");
  putFiles(root, { "run.sh": "tsx examples/start.ts\n" });
  await upgrade(root);
  expect(filesIn(root, "examples").join()).not.toMatch(/verif|wire/);
  const fresh = await createProject();
  for (const path of ["examples/client.ts", "examples/start.ts"]) {
    expect(readText(root, path)).toBe(readText(fresh, path));
  }
  expect(readText(root, "run.sh")).toBe("tsx src/generated/harness/start.ts\n");
  expect(readText(root, "examples/demo.ts")).toContain('"../src/generated/harness/wire.js"');
  expect(readJson(root, "tsconfig.json").exclude).toEqual(["src/generated/harness"]);
  // `add` has put a required setting there, and connect.ts reads it.
  expect(filesIn(root, "test/support")).toEqual(["connect.ts", "settings.ts", "stdio-server.ts"]);
  expect(readText(root, "test/support/connect.ts")).toContain("generated/harness/clients.js");
});

test("an edited file stays in use, with those that lead to it or that it starts", async () => {
  const root = format2Project("basic");
  editFile(root, "examples/verify-client.ts", /$/, "// Mine\n");
  editFile(root, "test/support/servers.ts", /$/, "export const mine = 1;\n");
  expect(await upgrade(root)).toContain(
    "examples/verify-client.ts has code that its successor lacks",
  );
  expect(filesIn(root, "examples").filter((path) => !path.startsWith("tools"))).toEqual(
    ["client", "demo", "server", "start", "verifier", "verify-client", "verify"].map(
      (name) => `${name}.ts`,
    ),
  );
  expect(readJson(root, "package.json").scripts.verify).toBe("tsx examples/verify.ts");
  expect(readText(root, "examples/verify-client.ts")).toMatch(/harness\/client\.js.*Mine/s);
  expect(readText(root, "test/negotiation.test.ts")).toContain('"./support/servers.js"');
});

test("a file stays if the author's code names it, or may rely on its values", async () => {
  const root = oldProject();
  putFiles(root, {
    "test/mine.test.ts": 'import { connect } from "./support/connect.js";\n',
    "scripts/run.ts": 'spawn("tsx", [join("examples", "start.ts")]);\n',
  });
  const output = await upgrade(root);
  expect(output).toContain("examples/start.ts is named in scripts/run.ts");
  expect(output).toMatch(/test\/support\/connect.ts has values that test\/\S+ may rely on/);
  expect(readText(root, "test/support/settings.ts")).toContain("limit: 10,");
  expect(existsSync(join(root, "examples/wire.ts"))).toBe(false);
});

test("another generator's examples.ts is not overwritten", async () => {
  const root = format2Project("basic");
  putFiles(root, { "src/generated/examples.ts": "export const mine = 1;\n" });
  expect(await changesNothing(root, 2, "upgrade", "--no-install")).toContain("examples.ts");
});
