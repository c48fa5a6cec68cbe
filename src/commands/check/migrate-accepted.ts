import { append } from "../../base/group-by.js";
import { type Acceptable, type Candidate, keyOf } from "../../compare/accepted.js";
import type { Format1Entry } from "../../compare/format-1/digests.js";
import type { ComparisonPlan } from "../../project/baselines.js";
import type { AcceptedFinding, Manifest } from "../../project/manifest.js";
import type { Finding } from "../../report/finding.js";
import { runComparisons } from "./candidates.js";

/**
 * For each of the manifest's entries, what it is in today's terms. A digest does not show its
 * format, so an entry that matches nothing is tried as one of format 1.
 */
export async function migrateAccepted(
  manifest: Manifest,
  plan: ComparisonPlan,
  candidates: readonly Candidate[],
): Promise<AcceptedFinding[][]> {
  const { accepted = [] } = manifest;
  const current = new Set(candidates.map(({ entry }) => keyOf(entry)));
  const unmatched = accepted.filter((entry) => !current.has(keyOf(entry)));
  if (candidates.length === 0 || unmatched.length === 0) return accepted.map((entry) => [entry]);

  const ofSpecs = new Map<Format1Entry, Acceptable>(
    unmatched
      .filter(({ rule }) => rule.startsWith("requirement-"))
      .map((entry) => [{ ...entry, section: entry.place.slice(fileOf(entry).length + 1) }, entry]),
  );
  const covers = new Map<string, Format1Entry[]>();
  const findingKey = ({ file, line, change }: Finding) => `${file} ${line} ${change}`;
  const format1 = await runComparisons(manifest, plan, {
    digests: "format-1",
    format1Entries: {
      entries: [...ofSpecs.keys()],
      onCovered: (finding, entries) => covers.set(findingKey(finding), entries),
    },
  });

  const successors = new Map<string, Acceptable[]>();
  candidates.forEach(({ finding, entry }, index) => {
    const inSpec = covers.get(findingKey(finding))?.flatMap((each) => ofSpecs.get(each) ?? []);
    const formers = inSpec?.filter((former) => fileOf(former) === fileOf(entry)) ?? [
      format1.candidates[index]?.entry ?? entry,
    ];
    for (const former of formers) append(successors, keyOf(former), entry);
  });
  return accepted.map((entry) => {
    const distinct = new Map(successors.get(keyOf(entry))?.map((each) => [keyOf(each), each]));
    return distinct.size > 0
      ? [...distinct.values()].map((each) => ({ ...entry, ...each }))
      : [entry];
  });
}

function fileOf({ place }: Acceptable): string {
  return place.replace(/#.*/s, "");
}
