import { expect, it } from "vitest";
import { readText } from "../../support/created.js";
import { cli, git, tempFolder } from "../../support/run.js";
import { spec } from "./repositories.js";

it.each([
  ["", "2026-07-28, 2025-11-25, 2025-06-18", true],
  ["\nThis extension targets MCP 2026-07-28.\n", "2026-07-28", false],
])("init --checks says when the revisions are not the spec's: %#", async (claim, dates, isSaid) => {
  const cwd = tempFolder({ "specification/draft/tags.md": spec() + claim });
  await git(cwd, "init", "--quiet");
  const { stdout, stderr } = await cli(["init", "--checks", "--no-workflow", "-y"], { cwd });
  expect(readText(cwd, "specification/draft/tags.checks.yaml")).toContain(`protocols: [${dates}]`);
  expect((stdout + stderr).includes("Remove from `protocols`")).toBe(isSaid);
});
