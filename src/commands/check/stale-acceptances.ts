import { posix } from "node:path";
import { count } from "../../base/count.js";
import type { Edits } from "../../base/edits.js";
import { InputError, ifReadable } from "../../base/errors.js";
import { groupBy } from "../../base/group-by.js";
import type { JsonValue } from "../../base/json.js";
import { setMember } from "../../base/json-edit.js";
import { pathFrom } from "../../base/paths.js";
import { applyAccepted, hasText, keyOf } from "../../compare/accepted.js";
import { checkRules } from "../../compare/rules.js";
import { type BaselineOptions, type ProjectPlan, planBetween } from "../../project/baselines.js";
import { type Edition, editionsInCommit } from "../../project/editions.js";
import { Commit } from "../../project/git/commit.js";
import { findCommitId } from "../../project/git/revisions.js";
import type { CiContext } from "../../project/git/starting-point.js";
import { findStart, type Past } from "../../project/history.js";
import { specPath } from "../../project/layout.js";
import { type AcceptedFinding, MANIFEST_FILE, memberPath } from "../../project/manifest.js";
import { parseManifest } from "../../project/manifest-schema.js";
import type { Project } from "../../project/project.js";
import { runComparisons } from "./candidates.js";
import { checkProject } from "./check.js";
import { findRemovedExtensions } from "./coverage.js";
import { matchAccepted } from "./match-accepted.js";

/**
 * For a command that writes the manifest: removes the accepted findings that cover nothing any more,
 * and gives the note that says so. Before the extension is published, that is no news.
 */
export async function clearStaleAcceptances(
  project: Project,
  edits: Edits,
  ci?: CiContext,
  { clearsDigests = false } = {},
): Promise<string[]> {
  const { accepted = [], isPublished } = project.manifest;
  const stale: AcceptedFinding[] = [];
  for (const entries of groupBy(accepted, ({ against, base }) => `${against} ${base}`).values()) {
    const [{ against, base } = {}] = entries;
    const found = await findStale(project, entries, { against, base, ci }, clearsDigests).catch(
      (error) => {
        // What `check` cannot judge is not known to be stale, and is no reason to stop this command.
        if (error instanceof InputError) return [];
        throw error;
      },
    );
    stale.push(...found);
  }
  const removed =
    (stale.length > 0 ? removeAcceptances(project, edits, stale) : 0) +
    clearStaleRemovals(project, edits, ci);
  return removed > 0 && isPublished
    ? [`The manifest loses ${count(removed, "stale accepted finding")}.`]
    : [];
}

/** Gives the number of entries that were still there. */
export function removeAcceptances(
  project: Project,
  edits: Edits,
  entries: readonly AcceptedFinding[],
): number {
  const keys = new Set(entries.map(keyOf));
  const all = acceptedAfter(project, edits);
  const kept = all.filter((entry) => !keys.has(keyOf(entry)));
  if (kept.length < all.length) {
    const path = memberPath(project.manifest, "accepted");
    edits.update(MANIFEST_FILE, (text) => setMember(text, path, kept as JsonValue));
  }
  return all.length - kept.length;
}

/** Removes the accepted removals of extensions that no baseline has any more. Gives their number. */
function clearStaleRemovals({ root }: Project, edits: Edits, ci: CiContext = {}): number {
  const workspace = {
    root,
    ...parseManifest({ name: MANIFEST_FILE, text: edits.read(MANIFEST_FILE) }),
  };
  const { acceptedRemovals: all = [] } = workspace;
  const isGoneFrom = (revision: string | undefined, entry: AcceptedFinding) =>
    ifReadable(() => {
      const start = findStart(root, revision, ci);
      return (
        start && applyAccepted(findRemovedExtensions(workspace, start), [entry]).stale.length > 0
      );
    }).includes(true);
  const kept = all.filter(
    (entry) => ![undefined, entry.against ?? entry.base].every((each) => isGoneFrom(each, entry)),
  );
  if (kept.length < all.length) {
    edits.update(MANIFEST_FILE, (text) => setMember(text, ["accepted"], kept as JsonValue));
  }
  return all.length - kept.length;
}

/** The project's accepted findings, as `edits` leave them. */
export function acceptedAfter({ manifest }: Project, edits: Edits): AcceptedFinding[] {
  const { extensions } = parseManifest({ name: MANIFEST_FILE, text: edits.read(MANIFEST_FILE) });
  return extensions.find((each) => each.name === manifest.name)?.accepted ?? [];
}

/** Those of `entries` that count neither against the usual baselines nor against their own. */
async function findStale(
  project: Project,
  entries: readonly AcceptedFinding[],
  own: BaselineOptions,
  clearsDigests: boolean,
): Promise<AcceptedFinding[]> {
  const { stale, plan } = await checkProject(project, { ci: own.ci });
  if (!plan.draft && !plan.past) return [];
  const staleInOwn = (own.against ?? own.base) ? (await checkProject(project, own)).stale : stale;
  const { accepted = [] } = project.manifest;
  const unused = accepted.filter(
    (entry, index) =>
      entries.includes(entry) && stale.includes(index) && staleInOwn.includes(index),
  );
  if (clearsDigests) return unused;
  // A digest that matches nothing may stand for an open error, or for one against another baseline.
  const isDigest = (entry: AcceptedFinding) =>
    !hasText(entry) && !checkRules.some(({ id }) => id === entry.rule);
  return [
    ...unused.filter((entry) => !isDigest(entry)),
    ...(await findReleased(project, plan, unused.filter(isDigest))),
  ];
}

/** Those of `entries` whose change a release holds. */
async function findReleased(
  project: Project,
  plan: ProjectPlan,
  entries: readonly AcceptedFinding[],
): Promise<AcceptedFinding[]> {
  const open = new Set(entries);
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
