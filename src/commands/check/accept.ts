import { Edits } from "../../base/edits.js";
import { appendItems } from "../../base/json-edit.js";
import type { Write } from "../../base/transaction.js";
import { MANIFEST_FILE } from "../../project/manifest.js";
import type { Project } from "../../project/project.js";
import { type CheckOptions, type CheckResult, checkProject } from "./check.js";

export interface AcceptOptions extends CheckOptions {
  reason: string;
  dryRun?: boolean;
  write: Write;
}

/** Records the current errors in the manifest, and gives the result that `check` has from then on. */
export async function acceptErrors(project: Project, options: AcceptOptions): Promise<CheckResult> {
  const before = await checkProject(project, options);
  const entries = before.unaccepted.map((entry) => ({ ...entry, reason: options.reason.trim() }));
  if (entries.length === 0) return withNote(before, "There is no error to accept.");

  const accepted = [...(project.manifest.accepted ?? []), ...entries];
  const after = await checkProject(
    { ...project, manifest: { ...project.manifest, accepted } },
    options,
  );
  const edits = new Edits(project.root);
  edits.update(MANIFEST_FILE, (text) => appendItems(text, ["accepted"], entries));
  await options.write(project.root, edits.changes());
  const count = entries.length === 1 ? "1 change" : `${entries.length} changes`;
  const verb = options.dryRun ? "Would record" : "Recorded";
  return withNote(after, `${verb} ${count} as accepted in ${MANIFEST_FILE}.`);
}

function withNote(result: CheckResult, note: string): CheckResult {
  return { ...result, note: result.note ? `${result.note} ${note}` : note };
}
