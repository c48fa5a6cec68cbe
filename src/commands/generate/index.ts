import { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import type { WriteOptions } from "../../base/transaction.js";
import { updateChecks } from "../../emit/documents/checks/update.js";
import { codeProblems, languagesOf } from "../../emit/languages.js";
import { regenerate } from "../../emit/regenerate.js";
import type { FillOptions } from "../../markdown/edit/regions.js";
import { editWorkspace } from "../../project/edit-project.js";
import { checksPath } from "../../project/layout.js";
import { NO_REGIONS, projectsOf } from "../../project/project.js";

/** Rewrites what derives from the schema and spec. In a dry run, the changes are the stale files. */
export function generate(options: WriteOptions, regions: FillOptions = {}) {
  return editWorkspace(options, (workspace) => {
    const edits = new Edits(workspace.root);
    const projects = projectsOf(workspace).filter(
      ({ manifest }) =>
        manifest.hasRegions || edits.readIfPresent(checksPath(manifest)) !== undefined,
    );
    if (projects.length === 0) throw new InputError(NO_REGIONS);
    const restored = (regions.force ? projects : []).flatMap((project) =>
      languagesOf(project).flatMap((language) => language.editedPaths(project, edits)),
    );
    for (const project of projects) {
      regenerate(project, edits, { ...regions, restoreCode: regions.force });
      updateChecks(project, edits);
    }
    return { edits, restored, problems: projects.flatMap((each) => codeProblems(each, edits)) };
  });
}
