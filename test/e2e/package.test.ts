import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { npm, tarball } from "../support/packed.js";
import { mustRun, npmEnv, repositoryRoot, tempFolder } from "../support/run.js";

const CONSUMER = `
import { diffSchemas, diffSpecs, lintSpec, type Report } from "create-mcp-extension";

const reports: Report[] = [
  await diffSchemas({ type: "object" }, { type: "object", required: ["id"] }),
  await diffSpecs("A server MUST answer each request.", "A server MAY answer each request."),
  await lintSpec("A server MUST not answer."),
];
const errors = reports.map(({ findings }) => findings.filter((f) => f.severity === "error"));
console.log(JSON.stringify(errors));
`;

test("the library works from the tarball, with types that need no other package", async () => {
  const cwd = tempFolder({ "package.json": '{ "type": "module" }', "main.ts": CONSUMER });
  await npm(cwd, "install", tarball);
  const tsc = join(repositoryRoot, "node_modules/.bin/tsc");
  await mustRun(tsc, ["--strict", "--module", "nodenext", "main.ts"], { cwd });
  const { stdout } = await mustRun(process.execPath, ["main.js"], { cwd });
  const [schemas, specs, lint] = JSON.parse(stdout);
  expect(schemas).toMatchObject([{ rule: "required-added" }]);
  expect(specs).toMatchObject([{ rule: "requirement-changed" }]);
  expect(lint).toContainEqual(expect.objectContaining({ line: 1, column: 10 }));
});

test("npx creates a project from the git repository", async () => {
  const cwd = tempFolder();
  const answers = ["--vendor", "com.example", "--name", "rate-hints", "--no-install"];
  await mustRun("npx", ["--yes", `git+${pathToFileURL(repositoryRoot)}`, ...answers], {
    cwd,
    env: npmEnv,
  });
  expect(existsSync(join(cwd, "rate-hints/src/generated/types.ts"))).toBe(true);
});
