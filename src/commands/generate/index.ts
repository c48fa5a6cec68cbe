import { Edits } from "../../base/edits.js";
import type { WriteOptions } from "../../base/transaction.js";
import { updateChecks } from "../../emit/documents/checks/update.js";
import { codeProblems, languagesOf } from "../../emit/languages.js";
import { regenerate } from "../../emit/regenerate.js";
import type { FillOptions } from "../../markdown/edit/regions.js";
import { editWorkspace } from "../../project/edit-project.js";
import { checksPath } from "../../project/layout.js";
import { projectsOf, projectWithRegions } from "../../project/project.js";

/** Rewrites what derives from the schema and spec. In a dry run, the changes are the stale files. */
export function generate(options: WriteOptions, regions: FillOptions = {}) {
  return editWorkspace(options, (workspace) => {
    const edits = new Edits(workspace.root);
    const traced = projectsOf(workspace).filter(
      ({ manifest }) => edits.readIfPresent(checksPath(manifest)) !== undefined,
    );
    // Without marked regions, only the checks files derive from anything.
    const hasRegions = workspace.extensions.some((manifest) => manifest.hasRegions);
    const project = hasRegions || traced.length === 0 ? projectWithRegions(workspace) : undefined;
    const restored =
      project && regions.force
        ? languagesOf(project).flatMap((language) => language.editedPaths(project, edits))
        : [];
    if (project) regenerate(project, edits, { ...regions, restoreCode: regions.force });
    for (const each of traced) updateChecks(each, edits);
    return { edits, restored, problems: project ? codeProblems(project, edits) : [] };
  });
}
