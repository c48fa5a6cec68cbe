import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { planBump } from "../../../src/commands/bump/bump.js";
import { oneProjectOf, requireWorkspace } from "../../../src/project/project.js";
import { CHECKS, releasedProject, SCHEMA, SEP, SPEC } from "./support.js";

it("takes a project with regions and no language by its data alone", async () => {
  const root = await releasedProject();
  for (const path of ["src", "test", "examples", "package.json"]) {
    rmSync(join(root, path), { recursive: true });
  }
  const { manifest } = oneProjectOf(requireWorkspace(root));
  const changedWith = async (languages) => {
    const { edits } = await planBump({ root, manifest: { ...manifest, languages } }, {});
    return edits.changes().map(({ path }) => path);
  };
  const paths = await changedWith([]);
  expect(paths).toEqual(expect.arrayContaining([SCHEMA, SPEC, SEP, CHECKS]));
  expect(paths.filter((path) => path.startsWith("src/"))).toEqual([]);
  expect(await changedWith(["typescript"])).toContain("src/generated/types.ts");
});
