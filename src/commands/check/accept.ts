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
import { clearStaleAcceptances } from "./stale-acceptances.js";
import { checkWorkspace, type WorkspaceOptions } from "./workspace.js";

const NO_ERROR = "There is no error to accept.";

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
  if (chosen.length === 0 && before.unaccepted.length > 0) {
    return withNote(before, "Nothing was accepted.");
  }

  const { root, formatVersion } = workspace;
  const { against, base, ci, dryRun } = options;
  const edits = new Edits(root);
  const cleared: string[] = [];
  // With no error to accept, clearing is all that the command can be meant for.
  const clearsDigests = before.unaccepted.length === 0;
  // Whoever names a baseline may lack the usual one, or not go by it.
  for (const project of (against ?? base) ? [] : projectsOf(workspace, options.extension)) {
    cleared.push(...(await clearStaleAcceptances(project, edits, ci, { clearsDigests })));
  }
  for (const errors of groupBy(chosen, ({ list }) => list.join("/")).values()) {
    const entries = errors.flatMap(({ restatements, reason, ...error }) =>
      [error, ...restatements].map((each) => ({
        ...entryIn(formatVersion, each),
        reason,
        ...(against && { against }),
        ...(base && { base }),
      })),
    );
    edits.update(MANIFEST_FILE, (text) => appendItems(text, errors[0]?.list ?? [], entries));
  }
  const changes = edits.changes();
  if (changes.length === 0) return withNote(before, NO_ERROR);

  const edited = parseManifest({ name: MANIFEST_FILE, text: edits.read(MANIFEST_FILE) });
  const after = await checkWorkspace({ root, ...edited }, options);
  await options.write(root, changes);
  const verb = dryRun ? "Would record" : "Recorded";
  const recorded = `${verb} ${count(chosen.length, "change")} as accepted in ${MANIFEST_FILE}.`;
  return withNote(after, [chosen.length > 0 ? recorded : NO_ERROR, ...cleared].join(" "));
}

function withNote(result: Outcome, note: string): Outcome {
  return { ...result, note: result.note ? `${result.note} ${note}` : note };
}
