import { count } from "../../base/count.js";
import type { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import { appendItems, removeMember } from "../../base/json-edit.js";
import { keyOf } from "../../compare/accepted.js";
import { entryIn } from "../../migrations/accepted.js";
import type { CiContext } from "../../project/git/starting-point.js";
import { MANIFEST_FILE, memberPath } from "../../project/manifest.js";
import { parseManifest } from "../../project/manifest-schema.js";
import type { Project } from "../../project/project.js";
import { checkProject } from "./check.js";
import type { OpenError } from "./ids.js";
import { acceptedAfter, removeAcceptances } from "./stale-acceptances.js";
import { isUnpublished, UNPUBLISHED_REASON } from "./unpublished.js";

/**
 * The last step of a command that can break peers. While the extension is unpublished, it accepts
 * the errors that `edits` cause, and no others. Afterwards it only tells of them. Gives notes.
 * `edited` is the project once `edits` are written, if they change its name or identifier.
 */
export async function acceptOwnChange(
  project: Project,
  edits: Edits,
  { ci, edited = project }: { ci?: CiContext; edited?: Project } = {},
): Promise<string[]> {
  try {
    const after = await checkProject(edited, { ci, edits });
    if (after.unaccepted.length + after.stale.length === 0) return [];
    const before = await checkProject(project, { ci });
    const own = findCaused(before.unaccepted, after.unaccepted);
    if (!isUnpublished(after.plan)) {
      if (own.length === 0) return [];
      return [
        `This breaks peers that were built from ${after.baseline}, so \`check\` fails. Run \`bump\` to move to a new identifier, or \`check --accept\` if no peer is affected.`,
      ];
    }
    const undone = after.stale.filter((index) => !before.stale.includes(index));
    record(edited, edits, own, undone);
    return own.length === 0
      ? []
      : [
          `The extension is not published yet, so ${MANIFEST_FILE} records ${count(own.length, "breaking change")} as accepted.`,
        ];
  } catch (error) {
    // What `check` cannot judge is no reason to refuse the edit.
    if (!(error instanceof InputError)) throw error;
    return [`It is not known whether this breaks peers, because \`check\` says: ${error.message}`];
  }
}

/** An error that was open before may come back under a new name. It stays open. */
function findCaused(before: readonly OpenError[], after: readonly OpenError[]): OpenError[] {
  const without = (errors: readonly OpenError[], others: readonly OpenError[]) => {
    const keys = new Set(others.map(({ entry }) => keyOf(entry)));
    return errors.filter(({ entry }) => !keys.has(keyOf(entry)));
  };
  const moved = new Set(without(before, after).map(({ entry }) => entry.rule));
  return without(after, before).filter(({ entry }) => !moved.has(entry.rule));
}

/** `undone` has the indexes of the entries whose change the edits take back. */
function record(project: Project, edits: Edits, own: OpenError[], undone: number[]): void {
  const { manifest } = project;
  const list = memberPath(manifest, "accepted");
  const stale = undone.flatMap((index) => manifest.accepted?.[index] ?? []);
  if (removeAcceptances(project, edits, stale) > 0 && acceptedAfter(project, edits).length === 0) {
    edits.update(MANIFEST_FILE, (text) => removeMember(text, list));
  }
  if (own.length === 0) return;
  const { formatVersion } = parseManifest({ name: MANIFEST_FILE, text: edits.read(MANIFEST_FILE) });
  const entries = own
    .flatMap((error) => [error, ...error.restatements])
    .map((error) => ({ ...entryIn(formatVersion, error), reason: UNPUBLISHED_REASON }));
  edits.update(MANIFEST_FILE, (text) => appendItems(text, list, entries));
}
