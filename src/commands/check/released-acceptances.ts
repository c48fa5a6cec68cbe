import { posix } from "node:path";
import { count } from "../../base/count.js";
import type { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import type { JsonValue } from "../../base/json.js";
import { setMember } from "../../base/json-edit.js";
import { pathFrom } from "../../base/paths.js";
import { keyOf } from "../../compare/accepted.js";
import { type BaselineOptions, type ProjectPlan, planBetween } from "../../project/baselines.js";
import { type Edition, editionsInCommit } from "../../project/editions.js";
import { Commit } from "../../project/git/commit.js";
import { findCommitId } from "../../project/git/revisions.js";
import type { Past } from "../../project/history.js";
import { specPath } from "../../project/layout.js";
import { type AcceptedFinding, MANIFEST_FILE, memberPath } from "../../project/manifest.js";
import { parseManifest } from "../../project/manifest-schema.js";
import { type Project, releaseDates } from "../../project/project.js";
import { runComparisons } from "./candidates.js";
import { checkProject } from "./check.js";
import { matchAccepted } from "./match-accepted.js";

/**
 * For a command that writes the manifest: removes the accepted findings whose change a release
 * holds by now, and gives the note that says so. One that is stale for another reason stays.
 */
export async function clearReleasedAcceptances(
  project: Project,
  edits: Edits,
  options: Pick<BaselineOptions, "base" | "ci"> = {},
): Promise<string[]> {
  if (!project.manifest.accepted?.length || releaseDates(project).length === 0) return [];
  const released = await findReleased(project, options).catch((error) => {
    // What `check` cannot judge is not known to be stale, and is no reason to stop this command.
    if (error instanceof InputError) return [];
    throw error;
  });
  const removed = removeAcceptances(project, edits, released);
  if (removed === 0) return [];
  return [
    `The manifest loses ${count(removed, "accepted finding")} that a release has made stale.`,
  ];
}

/** Gives the number of entries that were still there. */
export function removeAcceptances(
  { manifest }: Project,
  edits: Edits,
  entries: readonly AcceptedFinding[],
): number {
  const keys = new Set(entries.map(keyOf));
  const { extensions } = parseManifest({ name: MANIFEST_FILE, text: edits.read(MANIFEST_FILE) });
  const all = extensions.find((each) => each.name === manifest.name)?.accepted ?? [];
  const kept = all.filter((entry) => !keys.has(keyOf(entry)));
  if (kept.length < all.length) {
    const path = memberPath(manifest, "accepted");
    edits.update(MANIFEST_FILE, (text) => setMember(text, path, kept as JsonValue));
  }
  return all.length - kept.length;
}

async function findReleased(
  project: Project,
  options: BaselineOptions,
): Promise<AcceptedFinding[]> {
  const { stale, plan } = await checkProject(project, options);
  const { accepted = [] } = project.manifest;
  const open = new Set(accepted.filter((_, index) => stale.includes(index)));
  const released: AcceptedFinding[] = [];
  for (const [old, now] of stepsToReleases(project, plan)) {
    if (open.size === 0) break;
    const { candidates } = await runComparisons(project.manifest, planBetween(old, now));
    const { covering } = await matchAccepted(candidates, [...open]);
    for (const entry of covering.flat()) if (open.delete(entry)) released.push(entry);
  }
  return released;
}

/** Each release, newest first, with each edition that `check` compared it with while it was fresh. */
function* stepsToReleases(
  project: Project,
  { onDisk: { releases }, past }: ProjectPlan,
): Generator<[Edition, Edition]> {
  for (const [index, release] of [...releases.entries()].reverse()) {
    const previous = releases[index - 1];
    if (previous) yield [previous, release];
    const draft = past && draftBefore(project, release, past);
    if (draft) yield [draft, release];
  }
}

function draftBefore(project: Project, { version }: Edition, past: Past): Edition | undefined {
  const { repository, id } = past.commit;
  const folder = pathFrom(repository.root, project.root);
  const path = posix.join(folder, specPath(project.manifest, version));
  const log = ["--literal-pathspecs", "rev-list", "--first-parent", id, "--", path];
  const arrival = repository.find(log)?.split("\n").at(-1);
  const parent = arrival && findCommitId(repository, `${arrival}^`);
  return parent ? editionsInCommit(project, new Commit(repository, parent))?.draft : undefined;
}
