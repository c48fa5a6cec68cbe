import { Edits } from "../../base/edits.js";
import type { WriteOptions } from "../../base/transaction.js";
import { regenerate } from "../../emit/regenerate.js";
import { runtimeProblems } from "../../emit/runtime/refresh.js";
import type { FillOptions } from "../../markdown/edit/regions.js";
import { editProject } from "../../project/edit-project.js";

/** Rewrites what derives from the schema and spec. In a dry run, the changes are the stale files. */
export function generate(options: WriteOptions, regions: FillOptions = {}) {
  return editProject(options, (project) => {
    const edits = regenerate(project, new Edits(project.root), regions);
    return { edits, problems: runtimeProblems(edits, project.manifest) };
  });
}
