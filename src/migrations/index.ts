import type { Edits } from "../base/edits.js";
import { setMember } from "../base/json-edit.js";
import { MANIFEST_FILE } from "../project/manifest.js";
import { parseManifest } from "../project/manifest-schema.js";
import { projectsOf, type Workspace } from "../project/project.js";
import { fromFormat1 } from "./format-1/index.js";
import { fromFormat2 } from "./format-2/index.js";
import type { MigrationStep, ProjectReaders } from "./migration.js";

const MIGRATIONS = [fromFormat1, fromFormat2];

/** Brings a project of any released format to the present one. */
export async function migrate(
  edits: Edits,
  readers: ProjectReaders,
): Promise<{ workspace: Workspace; notes: string[] }> {
  const read = (): Workspace => ({
    root: edits.root,
    ...parseManifest({ name: MANIFEST_FILE, text: edits.read(MANIFEST_FILE) }),
  });
  const notes: string[] = [];
  const run = async (step: MigrationStep | undefined) => {
    for (const project of projectsOf(read())) {
      notes.push(...((await step?.({ project, edits, ...readers })) ?? []));
    }
  };
  for (const { from, convert, finish } of MIGRATIONS) {
    if (read().formatVersion === from) {
      await run(convert);
      edits.update(MANIFEST_FILE, (text) => setMember(text, ["formatVersion"], from + 1));
    }
    await run(finish);
  }
  return { workspace: read(), notes };
}
