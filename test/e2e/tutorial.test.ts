import { readdirSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { expect, it } from "vitest";
import { readJson, readText } from "../support/created.js";
import { tarball } from "../support/packed.js";
import { npmEnv, putFiles, repositoryRoot, run, tempFolder } from "../support/run.js";

const env = { ...npmEnv, TARBALL: tarball };
const PRELUDE =
  'create-mcp-extension() { npx --yes --package "$TARBALL" create-mcp-extension "$@"; }';

/** Runs one `$` line, and holds it to the exit code in its comment and to the output below it. */
async function runCommand(cwd, [command, ...shown]) {
  const { code, stdout } = await run("bash", ["-c", `exec 2>&1\n${PRELUDE}\n${command}`], {
    cwd,
    env,
  });
  const output = stripVTControlCharacters(stdout);
  expect(code, `${command}\n${output}`).toBe(Number(command.match(/# exit code (\d)/)?.[1] ?? 0));
  for (const passage of shown.join("\n").split("…"))
    expect(output, command).toContain(passage.trim());
}

function applyDiff(cwd, [header, ...lines]) {
  const path = header.replace("--- ", "");
  const side = (without) =>
    lines
      .filter((line) => line[0] !== without)
      .map((line) => line.slice(1))
      .join("\n");
  const parts = readText(cwd, path).split(side("+"));
  expect(parts, `${path} has this once:\n${side("+")}`).toHaveLength(2);
  putFiles(cwd, { [path]: parts.join(side("-")) });
}

/** Gives the folder in which the page ends. */
async function followPage(page, cwd) {
  for (const [, language, body] of page.matchAll(/^```(console|diff)\n(.*?)\n```$/gms)) {
    if (language === "diff") {
      applyDiff(cwd, body.split("\n"));
      continue;
    }
    for (const step of body.split(/^\$ /m).slice(1)) {
      const folder = step.match(/^cd (\S+)/)?.[1];
      if (folder) cwd = join(cwd, folder);
      else await runCommand(cwd, step.split("\n"));
    }
  }
  return cwd;
}

it("the README alone leads from a new project to its release", async () => {
  const parent = tempFolder();
  await runCommand(parent, ["create-mcp-extension --vendor com.example --name rate-hints --yes"]);
  const cwd = await followPage(readText(repositoryRoot, "README.md"), join(parent, "rate-hints"));
  const [date] = readdirSync(join(cwd, "schema")).filter((name) => name !== "draft");
  const { $defs } = readJson(cwd, `schema/${date}/schema.json`);
  expect(Object.keys($defs)).toEqual(expect.arrayContaining(["UsageRequest", "CostResultMeta"]));
  expect($defs.ServerSettings.required).toEqual(["limit"]);
}, 900_000);

it("the tutorial's commands and edits work from the packed tarball, and print what it shows", async () => {
  const tutorial = readText(repositoryRoot, "docs/tutorial.md");
  const cwd = await followPage(tutorial, tempFolder());

  const frozen = (date) => readText(cwd, `specification/${date}/locale-hints.md`);
  expect(frozen("2026-03-01")).not.toContain("locale-hints-v2");
  expect(frozen("2026-06-01")).toContain("**Extension Identifier**: `com.example/locale-hints-v2`");
  expect(readJson(cwd, "package-lock.json").version).toBe("0.2.0");
  for (const [, excerpt] of tutorial.matchAll(/^```markdown\n(.*?)\n```$/gms)) {
    const written = frozen("2026-06-01") + readText(cwd, "CHANGELOG.md");
    for (const passage of excerpt.split("…")) expect(written).toContain(passage.trim());
  }
}, 900_000);
