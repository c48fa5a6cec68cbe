import { Edits } from "../../base/edits.js";
import { appendItems } from "../../base/json-edit.js";
import type { Write } from "../../base/transaction.js";
import type { Acceptance } from "../../compare/accepted.js";
import { MANIFEST_FILE, memberPath } from "../../project/manifest.js";
import type { Project } from "../../project/project.js";
import { type CheckOptions, type CheckResult, checkProject } from "./check.js";
import type { OpenError } from "./ids.js";

export interface AcceptOptions extends CheckOptions {
  /** Gives the entries to record for the errors that there are now. */
  choose(errors: readonly OpenError[]): Array<Record<keyof Acceptance, string>>;
  dryRun?: boolean;
  write: Write;
}

/** Records errors in the manifest, and gives the result that `check` has from then on. */
export async function acceptErrors(project: Project, options: AcceptOptions): Promise<CheckResult> {
  const before = await checkProject(project, options);
  const entries = options.choose(before.unaccepted);
  if (before.unaccepted.length === 0) return withNote(before, "There is no error to accept.");
  if (entries.length === 0) return withNote(before, "Nothing was accepted.");

  const accepted = [...(project.manifest.accepted ?? []), ...entries];
  const after = await checkProject(
    { ...project, manifest: { ...project.manifest, accepted } },
    options,
  );
  const edits = new Edits(project.root);
  edits.update(MANIFEST_FILE, (text) =>
    appendItems(text, memberPath(project.manifest, "accepted"), entries),
  );
  await options.write(project.root, edits.changes());
  const count = entries.length === 1 ? "1 change" : `${entries.length} changes`;
  const verb = options.dryRun ? "Would record" : "Recorded";
  return withNote(after, `${verb} ${count} as accepted in ${MANIFEST_FILE}.`);
}

function withNote(result: CheckResult, note: string): CheckResult {
  return { ...result, note: result.note ? `${result.note} ${note}` : note };
}
