import { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import type { WriteOptions } from "../../base/transaction.js";
import { addSchemaRows } from "../../emit/documents/checks/schema-rows.js";
import { updateChecks } from "../../emit/documents/checks/update.js";
import { follow } from "../../emit/follow/follow.js";
import { readState, statePath, writeState } from "../../emit/follow/state.js";
import { startRecord } from "../../emit/follow/unrecorded.js";
import { languagesOf } from "../../emit/languages.js";
import type { FillOptions } from "../../markdown/edit/regions.js";
import { editWorkspace } from "../../project/edit-project.js";
import { checksPath } from "../../project/layout.js";
import { FORMAT_VERSION } from "../../project/manifest.js";
import { NO_REGIONS, projectsOf } from "../../project/project.js";

const NO_RECORD =
  "was missing or unreadable, so no feature counts as changed or gone, and as new only one that the spec does not name.";

/** Makes the project follow the schema and spec. In a dry run, the changes are the stale files. */
export function generate(options: WriteOptions, regions: FillOptions = {}) {
  return editWorkspace(options, async (workspace) => {
    const edits = new Edits(workspace.root);
    const projects = projectsOf(workspace).filter(
      ({ manifest }) =>
        manifest.hasRegions || edits.readIfPresent(checksPath(manifest)) !== undefined,
    );
    if (projects.length === 0) throw new InputError(NO_REGIONS);
    const restored = (regions.force ? projects : []).flatMap((project) =>
      languagesOf(project).flatMap((language) => language.editedPaths(project, edits)),
    );
    const [notes, problems]: [string[], string[]] = [[], []];
    for (const project of projects) {
      if (!project.manifest.hasRegions) {
        // Until `upgrade`, the repository's own copy of the tool could not read such rows.
        if (workspace.formatVersion === FORMAT_VERSION) addSchemaRows(project, edits);
        updateChecks(project, edits);
        continue;
      }
      const state = readState(project, edits);
      if (state && regions.force) writeState(project, edits, { ...state, removed: [] });
      if (!regions.keepChecksums) startRecord(project, edits);
      const regenerating = { ...regions, restoreCode: regions.force };
      const followed = await follow(project, edits, { isByHand: true, regenerating });
      notes.push(...followed.notes);
      if (!state && readState(project, edits)) notes.push(`${statePath(project)} ${NO_RECORD}`);
      problems.push(...followed.problems);
    }
    return { edits, restored, notes, problems };
  });
}
