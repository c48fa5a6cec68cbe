import type { Compiler } from "../terms/compiler.js";
import type { Term } from "../terms/term.js";
import type { Both, Side } from "./site.js";

const MAX_COMPARISONS = 10_000;

/** Pairs removed fields with added ones, by their schemas and the likeness of their names. */
export function findRenames(
  names: Both<string[]>,
  termOf: (side: Side, name: string) => Term,
  compiler: Compiler,
): Map<string, string> {
  const renames = new Map<string, string>();
  if (names.old.length * names.new.length > MAX_COMPARISONS) return renames;
  const alone = names.old.length === 1 && names.new.length === 1;
  const candidates = names.old.flatMap((older) =>
    names.new.flatMap((newer) => {
      const likeness = sharedWordsOf(older, newer);
      if (!alone && likeness === 0) return [];
      const isRename =
        (alone && likeness >= 0.5) || compiler.areAlike(termOf("old", older), termOf("new", newer));
      return isRename ? [{ older, newer, likeness }] : [];
    }),
  );
  const taken = new Set<string>();
  for (const { older, newer } of candidates.sort((a, b) => b.likeness - a.likeness)) {
    if (renames.has(older) || taken.has(newer)) continue;
    renames.set(older, newer);
    taken.add(newer);
  }
  return renames;
}

/** The share of words that two names have in common, however they are cased and joined. */
function sharedWordsOf(a: string, b: string): number {
  const wordsOf = (name: string) =>
    name
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .split(/[-_./ ]+/);
  const [left, right] = [wordsOf(a), wordsOf(b)];
  if (left.join("") === right.join("")) return 1;
  return (
    left.filter((word) => word && right.includes(word)).length / Math.max(left.length, right.length)
  );
}
