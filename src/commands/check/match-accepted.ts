import { type Candidate, findCovering, hasText, keyOf } from "../../compare/accepted.js";
import type { AcceptedFinding } from "../../project/manifest.js";

export interface Matches {
  /** For each candidate, the manifest's entries that cover it. */
  covering: AcceptedFinding[][];
  /** The manifest's entries. One that had a digest is replaced by the texts that it stands for. */
  withTexts: AcceptedFinding[];
}

export async function matchAccepted(
  candidates: readonly Candidate[],
  accepted: readonly AcceptedFinding[] = [],
): Promise<Matches> {
  const byDigest = await findByDigest(accepted, candidates);
  const storedAs = new Map(
    accepted.flatMap((stored) => {
      const found = new Map(byDigest.get(stored)?.map(({ entry }) => [keyOf(entry), entry]));
      const { rule: _rule, place: _place, change: _change, ...rest } = stored;
      const entries = [...found.values()].map((entry) => ({ ...entry, ...rest }));
      return (entries.length > 0 ? entries : [stored]).map((entry) => [entry, stored] as const);
    }),
  );
  const withTexts = [...storedAs.keys()];
  const covering = findCovering(candidates, withTexts).map((entries) =>
    entries.flatMap((entry) => storedAs.get(entry) ?? []),
  );
  return { covering, withTexts };
}

async function findByDigest(
  accepted: readonly AcceptedFinding[],
  candidates: readonly Candidate[],
): Promise<Map<AcceptedFinding, Candidate[]>> {
  const entries = accepted.filter((entry) => !hasText(entry));
  if (entries.length === 0 || candidates.length === 0) return new Map();
  return (await import("../../migrations/accepted.js")).findByDigest(entries, candidates);
}
