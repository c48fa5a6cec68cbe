import { append } from "../../base/group-by.js";
import type { Word } from "./words.js";

/** The share of their words that two texts must have in common to be one that was edited. */
const MIN_LIKENESS = { samePosition: 0.3, samePassage: 0.45, sameSection: 0.55, elsewhere: 0.75 };
/** Each text is tried against this many, found through its rarest words. */
const MAX_CANDIDATES = 24;
/** Words that any two requirements share. */
const COMMON =
  /^(?:[A-Z]+|\W|not|is|be|it|its|this|that|to|of|in|on|for|with|and|or|if|when|as|by|each|any|has|do|client|server|host)$/;

export interface Resemblance {
  /** From 0 to 1. */
  likeness: number;
  /** Where the new text stands, seen from the old one. The nearer, the fewer words must stay. */
  distance: keyof typeof MIN_LIKENESS;
  /** How much else they have in common, such as their level. It settles close cases. */
  sharedTraits: number;
}

/**
 * The pairs of an old and a new text that may be one, reworded, the likeliest first. A text can be
 * in several. `compare` gives nothing for two that cannot be one.
 */
export function findRewordings<Old, New>(
  removed: readonly Old[],
  added: readonly New[],
  wordsOf: (item: Old | New) => readonly Word[],
  compare: (old: Old, now: New) => Resemblance | undefined,
): Array<readonly [Old, New]> {
  if (removed.length === 0 || added.length === 0) return [];
  const holders = new Map<string, New[]>();
  for (const now of added) {
    for (const key of weightsOf(wordsOf(now)).keys()) append(holders, key, now);
  }
  const scored = removed.flatMap((old) => {
    const lists = [...weightsOf(wordsOf(old)).keys()].map((key) => holders.get(key) ?? []);
    const candidates = new Set<New>();
    for (const list of lists.sort((a, b) => a.length - b.length)) {
      for (const now of list.slice(0, MAX_CANDIDATES - candidates.size)) candidates.add(now);
    }
    return [...candidates].flatMap((now) => {
      const found = compare(old, now);
      if (!found || found.likeness < MIN_LIKENESS[found.distance]) return [];
      return { pair: [old, now] as const, score: found.likeness + found.sharedTraits / 20 };
    });
  });
  return scored.sort((a, b) => b.score - a.score).map(({ pair }) => pair);
}

/** Dice's coefficient. */
export function likenessOf(old: readonly Word[], now: readonly Word[]): number {
  const [before, after] = [weightsOf(old), weightsOf(now)];
  let [shared, total] = [0, 0];
  for (const [key, weight] of before) {
    shared += Math.min(weight, after.get(key) ?? 0);
    total += weight;
  }
  for (const weight of after.values()) total += weight;
  return (2 * shared) / (total || 1);
}

/** One text is compared with many. */
const weightsByText = new WeakMap<readonly Word[], Map<string, number>>();

function weightsOf(words: readonly Word[]): Map<string, number> {
  let weights = weightsByText.get(words);
  if (!weights) {
    weights = new Map();
    for (const { key } of words) {
      weights.set(key, (weights.get(key) ?? 0) + (COMMON.test(key) ? 0.4 : 1));
    }
    weightsByText.set(words, weights);
  }
  return weights;
}
