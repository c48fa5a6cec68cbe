import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readText } from "../../support/created.js";
import { repositoryRoot, tempFolder } from "../../support/run.js";
import { changesNothing, editJson, passes, SCHEMA } from "./support.js";

/** A project as the first version stored it: a manifest, a release, regions, accepted findings. */
function storedProject() {
  const root = tempFolder();
  cpSync(join(repositoryRoot, "test/stored/format-1"), root, { recursive: true });
  return root;
}

async function checkFindings(root, code) {
  const { findings } = JSON.parse(await changesNothing(root, code, "check", "--format=json"));
  return findings.map(({ severity, rule }) => `${severity} ${rule}`).sort();
}

test("a project of format 1 keeps its release and its accepted findings", async () => {
  expect(await checkFindings(storedProject(), 0)).toEqual([
    "info required-added",
    "info requirement-changed",
  ]);
});

test("an accepted new field is judged again when its type changes", async () => {
  const root = storedProject();
  editJson(root, SCHEMA, ({ $defs }) => {
    $defs.ClientSettings.properties.region.type = "integer";
  });
  expect(await checkFindings(root, 1)).toContain("error required-added");
});

test("its marked regions are found and filled", async () => {
  const root = storedProject();
  await passes(root, "upgrade");
  editJson(root, SCHEMA, ({ $defs }) => {
    $defs.ClientSettings.properties.zone = { type: "string" };
  });
  await passes(root, "generate");
  for (const path of ["specification/draft/shelves.md", "seps/0000-shelves.md"]) {
    expect(readText(root, path)).toMatch(/^\| `region` .*\n\| `zone` /m);
  }
});
