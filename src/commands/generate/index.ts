import type { WriteOptions } from "../../base/transaction.js";
import { regenerate } from "../../emit/regenerate.js";
import { runtimeProblems } from "../../emit/runtime/refresh.js";
import { editProject } from "../../project/edit-project.js";

/** Rewrites what derives from the schema and spec. In a dry run, the changes are the stale files. */
export function generate(options: WriteOptions) {
  return editProject(options, (project) => {
    const edits = regenerate(project);
    return { edits, problems: runtimeProblems(edits, project.manifest) };
  });
}
