import { type Candidate, fileOf, keyOf } from "../../compare/accepted.js";
import { covers } from "../../compare/generated-schema.js";
import { type ComparisonPlan, planOf } from "../../project/baselines.js";
import { DRAFT, layoutOf } from "../../project/layout.js";
import type { Manifest } from "../../project/manifest.js";
import type { FindingData } from "../../report/finding.js";
import { runComparisons } from "./candidates.js";
import { matchAccepted } from "./match-accepted.js";
import { hasFreeProse } from "./unpublished.js";

export interface WithUnreleased {
  candidates: Candidate[];
  /** The draft's changes that only the starting point shows. */
  further: FindingData[];
  /** Set if breaks fail against the starting point, whatever version change the draft has from a release. */
  unreleasedNote?: string;
}

/** Adds the changes to what the default branch has and no release does. Each edit is reported once. */
export async function addUnreleased(
  manifest: Manifest,
  plan: ComparisonPlan,
  known: readonly Candidate[],
): Promise<WithUnreleased> {
  const candidates = [...known];
  const further: FindingData[] = [];
  let unreleasedNote: string | undefined;
  const [, ...furtherSchemas] = layoutOf(manifest).schema;
  const identityOf = (candidate: Candidate) => identityAmong(furtherSchemas, candidate);
  const identitiesOf = (all: readonly Candidate[]) =>
    new Set(all.filter(({ restates }) => !restates).map(identityOf));
  for (const draft of plan.unreleased) {
    // The plan of one comparison no longer shows that the work has made the first release.
    const isPublished = manifest.isPublished && !hasFreeProse(draft, manifest, plan);
    const { candidates: found, note } = await runComparisons(
      { ...manifest, isPublished },
      planOf(draft, plan.past),
    );
    const fails = found.some(({ finding, restates }) => finding.severity === "error" && !restates);
    if (draft.now.version === DRAFT && fails) unreleasedNote = note ?? "";
    // What was accepted before this work covers an earlier edit, and must not hide one at its place.
    const { covering } = await matchAccepted(candidates, plan.past?.manifest.accepted);
    const earlier = new Set(candidates.filter((_, index) => covering[index]?.length));
    const [reported, repeated] = [identitiesOf(candidates), identitiesOf(found)];
    // A finding that both baselines give is one edit already, and stands for no other at its place.
    const editsAt = new Map(
      candidates.flatMap((candidate, index) =>
        candidate.restates || earlier.has(candidate) || repeated.has(identityOf(candidate))
          ? []
          : [[placeOfEdit(candidate), index] as const],
      ),
    );
    for (const candidate of found) {
      const { finding } = candidate;
      if (candidate.restates) candidates.push(candidate);
      if (candidate.restates || reported.has(identityOf(candidate))) continue;
      // A release may have the JSON without its source, and has then shown the edit there.
      const isInJson = (twin: Candidate) =>
        !earlier.has(twin) &&
        twin.finding.file?.endsWith(".json") &&
        twin.finding.rule === finding.rule &&
        covers(twin.finding, finding);
      if (finding.file?.endsWith(".ts") && known.some(isInJson)) continue;
      const place = placeOfEdit(candidate);
      const index = editsAt.get(place) ?? candidates.length;
      const twin = candidates[index]?.finding;
      editsAt.delete(place);
      if (twin && (twin.severity === "error" || finding.severity !== "error")) continue;
      const message = finding.message.followedBy(
        `This was found by comparing with ${draft.description}.`,
      );
      candidates[index] = { ...candidate, finding: { ...finding, message } };
      if (draft.now.version === DRAFT) further.push(finding);
    }
  }
  return { candidates, further, unreleasedNote };
}

/** The same for one change, in the draft and in a release. Schema files may have the same pointers. */
function identityAmong(furtherSchemas: readonly string[], { finding, entry }: Candidate): string {
  const { rule, severity, pointer, section, change } = finding;
  const file = furtherSchemas.indexOf(fileOf(entry));
  return JSON.stringify([rule, severity, file, pointer ?? section, change]);
}

/** The same for one edit, whichever old version it is seen from. */
function placeOfEdit({ finding: { pointer, quotes }, entry }: Candidate): string {
  if (quotes?.new !== undefined) return JSON.stringify([entry.place, quotes.new]);
  return pointer === undefined ? keyOf(entry) : JSON.stringify([entry.place, entry.rule]);
}
