import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mustRun, npmEnv } from "./run.js";

/** Packs the built package once, and installs it while the tests that do not need it run. */
export default function setup({ provide }) {
  const folder = mkdtempSync(join(tmpdir(), "mcp-extension-pack-"));
  execFileSync("npm", ["pack", "--ignore-scripts", "--pack-destination", folder], {
    stdio: "pipe",
  });
  const tarball = join(folder, readdirSync(folder)[0]);
  const paths = {
    tarball,
    tool: join(folder, "tool/node_modules/.bin/mcp-extension"),
    project: join(folder, "rate-hints"),
    outcome: join(folder, "outcome"),
  };
  provide("packed", paths);
  const installed = install(folder, paths)
    .then(() => "installed", String)
    .then((outcome) => writeFileSync(paths.outcome, outcome));
  return () => installed.then(() => rmSync(folder, { recursive: true, force: true }));
}

/** The tool, and one project that has every add-on's packages. */
async function install(folder, { tarball, tool, project }) {
  const runIn = (cwd, command, ...args) => mustRun(command, args, { cwd, env: npmEnv });
  await runIn(folder, "npm", "install", "--prefix", "tool", tarball);
  const answers = ["--vendor=com.example", "--name=rate-hints", "--template=tasks"];
  await runIn(folder, tool, "create", ...answers, "--no-install");
  for (const addon of ["app", "auth"]) await runIn(project, tool, "add", addon);
  await runIn(project, "npm", "install");
}
