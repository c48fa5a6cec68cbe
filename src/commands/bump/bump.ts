import { count } from "../../base/count.js";
import { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import { withLineBreaksOf } from "../../base/line-breaks.js";
import { updateChecks } from "../../emit/documents/checks/update.js";
import { describeChange } from "../../emit/documents/describe-change.js";
import { addMigration } from "../../emit/documents/spec/migration.js";
import { catchUp } from "../../emit/follow/follow.js";
import { recordSchema } from "../../emit/follow/state.js";
import { codeProblems, languagesOf } from "../../emit/languages.js";
import { regenerate } from "../../emit/regenerate.js";
import { readRevision } from "../../extension/revision-setting.js";
import type { BaselineOptions } from "../../project/baselines.js";
import { hasFiles } from "../../project/editions.js";
import { MANIFEST_FILE, NO_IDENTIFIER } from "../../project/manifest.js";
import type { Project } from "../../project/project.js";
import { type CheckResult, checkProject } from "../check/check.js";
import { clearStaleAcceptances, removeAcceptances } from "../check/stale-acceptances.js";
import type { Move, MoveContext } from "./move.js";
import { chooseIdentifier, moveIdentifier } from "./move-identifier.js";
import { moveRevision } from "./move-revision.js";

export interface BumpRequest extends Pick<BaselineOptions, "against" | "ci"> {
  /** The identifier to move to, if not the next one. */
  to?: string;
  /** Keeps the identifier, and raises the `revision` setting by one or to this value. */
  revision?: string | true;
  /** Why the revision may be raised although old peers do not know the setting. */
  reason?: string;
}

export async function planBump(project: Project, request: BumpRequest) {
  const { manifest } = project;
  const { against, ci } = request;
  if (manifest.identifier === NO_IDENTIFIER) {
    throw new InputError(
      `${manifest.name} has no identifier, so peers cannot tell its versions apart. State one in the spec and in ${MANIFEST_FILE}, or record the break with \`check --accept\`.`,
    );
  }
  const usual = await checkProject(project, { against, ci });
  const { draft } = usual.plan.onDisk;
  if (!hasFiles(draft)) {
    throw new InputError(`${manifest.name} has no draft, and a release never changes.`);
  }
  const comparison = against === undefined ? await sinceLastEdition(project, usual, ci) : usual;
  const edits = new Edits(project.root);
  const specPath = draft.extension.files.spec?.[0]?.name;
  const changes = listChanges(project, comparison, specPath ? edits.read(specPath) : "");

  // A move edits the regions too, so this is the last moment to find an author's edit in one.
  const caughtUp = await catchUp(project, edits);
  const context: MoveContext = { project, edits, plan: usual.plan, changes };
  const move: Move =
    request.revision === undefined
      ? moveIdentifier(context, chooseIdentifier(context, request.to))
      : await moveRevision(context, request.revision, request.reason);
  if (specPath) edits.update(specPath, (text) => addMigration(text, move.migration));

  const notes = [
    ...caughtUp,
    ...(specPath ? [describeMigration(project, comparison, changes)] : []),
    ...move.notes,
    ...(await dropCovered(context, request)),
    ...(await clearStaleAcceptances(project, edits, ci)),
  ];
  const moved = { ...project, manifest: { ...manifest, identifier: move.identifier } };
  for (const language of languagesOf(project)) language.raiseVersion(project, edits, "breaking");
  regenerate(moved, edits, { force: true });
  recordSchema(moved, edits);
  notes.push(...codeProblems(project, edits));
  updateChecks(moved, edits, move.written);
  return { edits, from: move.from, to: move.to, notes };
}

/** An identifier or revision that was never released is known to its peers by a commit. */
async function sinceLastEdition(
  project: Project,
  usual: CheckResult,
  ci: BaselineOptions["ci"],
): Promise<CheckResult> {
  if (!usual.baseline || isOfCurrentPeers(project, usual)) return usual;
  for (const against of new Set([usual.plan.past?.commit.name ?? "HEAD", "HEAD"])) {
    const committed = await checkProject(project, { against, ci }).catch((error) => {
      // Without a commit of the project, the release is all that there is.
      if (error instanceof InputError) return undefined;
      throw error;
    });
    if (committed && isOfCurrentPeers(project, committed)) return committed;
  }
  return usual;
}

function isOfCurrentPeers({ manifest }: Project, { plan: { draft } }: CheckResult): boolean {
  return (
    draft?.old.extension.identifier === manifest.identifier &&
    readRevision(draft.old.extension).value === readRevision(draft.now.extension).value
  );
}

/** A second bump against the same baseline finds again what the first one has written down. */
function listChanges(project: Project, comparison: CheckResult, specText: string): string[] {
  const { breaking, accepted } = comparison;
  const items = [...new Set(breaking.map((finding) => describeChange(finding, accepted)))];
  if (isOfCurrentPeers(project, comparison)) return items;
  const isListed = (item: string) =>
    specText.includes(withLineBreaksOf(specText, item.replace(/\n {2}- Accepted: .*/, "")));
  return items.filter((item) => !isListed(item));
}

function describeMigration(project: Project, comparison: CheckResult, changes: string[]): string {
  const { baseline } = comparison;
  const since = baseline ? ` since ${baseline}` : "";
  if (changes.length > 0) {
    return `The spec's migration section lists ${count(changes.length, "breaking change")}${since}.`;
  }
  const further = baseline && !isOfCurrentPeers(project, comparison) ? " further" : "";
  return `No${further} breaking change was found${since}, so the spec's migration section is left for you to write.`;
}

/** A move allows every change to the draft, but none that a release holds. */
async function dropCovered({ project, edits }: MoveContext, request: BumpRequest) {
  const { accepted = [], identifier } = project.manifest;
  if (accepted.length === 0) return [];
  const staleUnder = async (name: string) => {
    const manifest = { ...project.manifest, identifier: name };
    return (await checkProject({ ...project, manifest }, { ci: request.ci, isTrial: true })).stale;
  };
  // Any identifier that is new allows the same changes as this move does.
  const [before, after] = [await staleUnder(identifier), await staleUnder(`${identifier}.moved`)];
  const covered = accepted.filter((_, index) => after.includes(index) && !before.includes(index));
  const removed = removeAcceptances(project, edits, covered);
  const cover = request.revision === undefined ? "identifier" : "revision";
  return removed > 0
    ? [`The manifest loses ${count(removed, "accepted finding")} that the new ${cover} covers.`]
    : [];
}
