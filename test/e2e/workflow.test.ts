import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { readJson, readText } from "../support/created.js";
import { createFromTarball, mustRunScript } from "../support/packed.js";
import { cli, commitAll, git, npmEnv, putFiles, run, tempFolder } from "../support/run.js";

const WORKFLOW = ".github/workflows/ci.yml";
const SCHEMA = "schema/draft/schema.json";
const lacksActionlint = spawnSync("actionlint", ["-version"]).status !== 0;

test.skipIf(lacksActionlint && !process.env.CI).each(["npm", "pnpm", "yarn", "bun"])(
  "the workflow for %s passes actionlint",
  async (manager) => {
    const cwd = tempFolder();
    const env = { npm_config_user_agent: `${manager}/4.0.0` };
    await cli(["create", ".", "--vendor=com.example", "--name=x", "--no-install"], { cwd, env });
    expect(await run("actionlint", [WORKFLOW], { cwd })).toMatchObject({ code: 0, stdout: "" });
  },
);

test("after a force push, the workflow fetches the commit that check needs", async () => {
  const origin = tempFolder();
  await cli(["create", ".", "--vendor=com.example", "--name=x", "--no-install"], { cwd: origin });
  await commitAll(origin);
  const before = await git(origin, "rev-parse", "HEAD");
  await git(origin, "commit", "--quiet", "--amend", "--message", "Rewritten");
  const cwd = tempFolder();
  await git(cwd, "clone", "--quiet", pathToFileURL(origin).href, ".");
  const branch = await git(cwd, "branch", "--show-current");
  const event = { before, ref: `refs/heads/${branch}`, repository: { default_branch: branch } };
  putFiles(cwd, { "event.json": JSON.stringify(event) });
  const env = { GITHUB_EVENT_NAME: "push", GITHUB_EVENT_PATH: "event.json", BEFORE: before };
  expect(await cli(["check"], { cwd, env })).toMatchObject({ code: 2 });

  const workflow = parse(readText(cwd, WORKFLOW));
  expect(workflow.on).toHaveProperty("merge_group");
  const step = workflow.jobs.ci.steps.find((candidate) => candidate.if?.includes("forced"));
  await run("bash", ["-e", "-c", step.run], { cwd, env });
  expect((await cli(["check"], { cwd, env })).stdout).toContain("the commit before this push");
});

/** Does what a runner does for a pull request into main, starting from a shallow clone. */
async function runJob(origin, branch) {
  const cwd = tempFolder();
  await git(cwd, "clone", "--depth=1", `--branch=${branch}`, pathToFileURL(origin).href, ".");
  await git(cwd, "checkout", "--detach");
  const summaryFolder = tempFolder({ summary: "" });
  const env = {
    CI: "true",
    GITHUB_BASE_REF: "main",
    GITHUB_STEP_SUMMARY: join(summaryFolder, "summary"),
  };
  const workflow = parse(readText(cwd, WORKFLOW));
  expect(workflow.permissions).toEqual({ contents: "read" });

  const failed = {};
  for (const step of workflow.jobs.ci.steps) {
    if (step.with?.["fetch-depth"] === 0) {
      await git(cwd, "fetch", "--unshallow", "origin", "+refs/heads/*:refs/remotes/origin/*");
    }
    if (!step.run || step.if?.includes("forced")) continue;
    // One revision shows that the step works, in a third of the time.
    const command = step.run.replace(/run verify$/, "$& -- --strict --protocol=2026-07-28");
    const options = { cwd, env: command === "npm ci" ? { ...env, ...npmEnv } : env };
    const result = await run("bash", ["-eo", "pipefail", "-c", command], options);
    if (result.code !== 0) failed[step.name] = result.stdout + result.stderr;
  }
  return { cwd, failed, summary: readText(summaryFolder, "summary") };
}

test("on a branch with a break, only the check step fails, and it annotates the line", async () => {
  const origin = await createFromTarball();
  await git(origin, "checkout", "-B", "main");
  await commitAll(origin);
  await git(origin, "checkout", "-b", "narrower");
  const schema = readJson(origin, SCHEMA);
  schema.$defs.ClientSettings.properties.warnBelow.maximum = 1000;
  putFiles(origin, { [SCHEMA]: JSON.stringify(schema, null, 2) });
  await mustRunScript(origin, "generate");
  await commitAll(origin);
  // The break must be found even when it is not in the branch's last commit.
  putFiles(origin, { "NOTES.txt": "More work." });
  await commitAll(origin);

  const { cwd, failed, summary } = await runJob(origin, "narrower");
  expect(failed).toEqual({
    "Check for breaking changes": expect.stringMatching(
      /^::error file=schema\/draft\/schema\.json,line=\d+,.*values-narrowed/m,
    ),
  });
  expect(summary).toContain("placeholder");
  expect(summary).toContain("values-narrowed");

  // The clone has installed the tool from its own vendor folder, and is green without the break.
  const locked = readJson(cwd, "package-lock.json").packages;
  expect(locked["node_modules/create-mcp-extension"].resolved).toMatch(/^file:vendor\//);
  await git(cwd, "checkout", "-b", "main", "origin/main");
  for (const script of ["lint", "check"]) await mustRunScript(cwd, script);
  await mustRunScript(cwd, "generate", "--check");
}, 900_000);
