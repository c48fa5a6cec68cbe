import { count } from "../../base/count.js";
import { Edits } from "../../base/edits.js";
import { groupBy } from "../../base/group-by.js";
import { appendItems } from "../../base/json-edit.js";
import { entryIn } from "../../migrations/accepted.js";
import type { Write } from "../../project/edit-project.js";
import { MANIFEST_FILE } from "../../project/manifest.js";
import { parseManifest } from "../../project/manifest-schema.js";
import { projectsOf, type Workspace } from "../../project/project.js";
import type { Outcome } from "./check.js";
import type { OpenError } from "./ids.js";
import { clearReleasedAcceptances } from "./released-acceptances.js";
import { checkWorkspace, type WorkspaceOptions } from "./workspace.js";

export interface AcceptOptions extends WorkspaceOptions {
  /** Gives those to record among the errors that there are now. */
  choose(errors: readonly OpenError[]): Array<OpenError & { reason: string }>;
  dryRun?: boolean;
  write: Write;
}

/** Records errors in the manifest, and gives the result that `check` has from then on. */
export async function acceptErrors(workspace: Workspace, options: AcceptOptions): Promise<Outcome> {
  const before = await checkWorkspace(workspace, options);
  const chosen = options.choose(before.unaccepted);
  if (before.unaccepted.length === 0) return withNote(before, "There is no error to accept.");
  if (chosen.length === 0) return withNote(before, "Nothing was accepted.");

  const { root } = workspace;
  const edits = new Edits(root);
  for (const errors of groupBy(chosen, ({ list }) => list.join("/")).values()) {
    const entries = errors.map((error) => ({
      ...entryIn(workspace.formatVersion, error),
      reason: error.reason,
    }));
    edits.update(MANIFEST_FILE, (text) => appendItems(text, errors[0]?.list ?? [], entries));
  }
  const cleared: string[] = [];
  // Another baseline may still need what the usual one does not.
  for (const project of options.against ? [] : projectsOf(workspace, options.extension)) {
    const { base, ci } = options;
    cleared.push(...(await clearReleasedAcceptances(project, edits, { base, ci })));
  }
  const edited = parseManifest({ name: MANIFEST_FILE, text: edits.read(MANIFEST_FILE) });
  const after = await checkWorkspace({ root, ...edited }, options);
  await options.write(root, edits.changes());
  const verb = options.dryRun ? "Would record" : "Recorded";
  const recorded = `${verb} ${count(chosen.length, "change")} as accepted in ${MANIFEST_FILE}.`;
  return withNote(after, [recorded, ...cleared].join(" "));
}

function withNote(result: Outcome, note: string): Outcome {
  return { ...result, note: result.note ? `${result.note} ${note}` : note };
}
