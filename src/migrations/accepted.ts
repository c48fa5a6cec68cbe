import type { Acceptable, Candidate } from "../compare/accepted.js";
import { findByFormat2Digest, format2DigestOf } from "./format-2/digest.js";

/**
 * For each entry that an earlier format stored as a digest, the findings that it was stored for. A
 * digest does not show its format, and an upgrade may have left one in a manifest of a later format.
 */
export async function findByDigest<Entry extends Acceptable>(
  entries: readonly Entry[],
  candidates: readonly Candidate[],
): Promise<Map<Entry, Candidate[]>> {
  const found = findByFormat2Digest(entries, candidates);
  const rest = entries.filter((entry) => !found.has(entry));
  if (rest.length === 0) return found;
  const { findByFormat1Digest } = await import("./format-1/accepted/index.js");
  return new Map([...found, ...findByFormat1Digest(rest, candidates)]);
}

/** The entry for a manifest of this format. Version 0.2.0 may still read one of format 2, by its digest. */
export function entryIn(format: number, candidate: Candidate): Acceptable {
  const { rule, place, ...text } = candidate.entry;
  return format > 2
    ? candidate.entry
    : { rule, place, change: format2DigestOf(candidate), ...text };
}
