import { append, groupBy } from "../../base/group-by.js";
import { isMeaningful, Vocabulary, type Word } from "../../extension/requirements/language/word.js";
import { scopeOf } from "../../extension/requirements/read/terms.js";
import { type Requirement, wordsOfRequirement } from "../../extension/requirements/requirement.js";

/** How many requirements each one is weighed against, which keeps matching linear. */
const MAX_CANDIDATES = 24;
const MAX_SHARERS = 96;
const MIN_SCORE = 0.55;

export interface Matching {
  /** From old to new. */
  pairs: Map<Requirement, Requirement>;
  removed: Requirement[];
  added: Requirement[];
}

/** Pairs equal requirements wherever they moved, and then the rest by likeness. */
export function matchRequirements(
  old: readonly Requirement[],
  now: readonly Requirement[],
): Matching {
  const pairs = new Map<Requirement, Requirement>();
  const taken = new Set<Requirement>();
  const pair = (a: Requirement, b: Requirement) => {
    pairs.set(a, b);
    taken.add(b);
  };
  const leftovers = () => ({
    removed: old.filter((each) => !pairs.has(each)),
    added: now.filter((each) => !taken.has(each)),
  });

  // Of several equal requirements, each first looks for the one in its own place.
  const keys: Array<(requirement: Requirement) => string> = [
    ({ wording, statement, parent }) =>
      `${wording}\n${statement.section.title}\n${scopeOf(statement.section)}\n${parent?.wording}`,
    ({ wording, statement }) => `${wording}\n${statement.section.title}`,
    ({ wording, statement }) => `${wording}\n${scopeOf(statement.section)}`,
    ({ wording }) => wording,
  ];
  for (const keyOf of keys) {
    const { removed, added } = leftovers();
    const waiting = groupBy(added.reverse(), keyOf);
    for (const requirement of removed) {
      const twin = waiting.get(keyOf(requirement))?.pop();
      if (twin) pair(requirement, twin);
    }
  }

  const { removed, added } = leftovers();
  const gaps = new Map([
    ...gapsOf(old, (each) => pairs.get(each)),
    ...gapsOf(now, (each) => (taken.has(each) ? each : undefined)),
  ]);
  for (const { a, b } of rankCandidates(removed, added, gaps)) {
    if (!pairs.has(a) && !taken.has(b)) pair(a, b);
  }
  return { pairs, ...leftovers() };
}

/** For each unpaired requirement, the new requirement that stands or would stand before it. */
function gapsOf(
  requirements: readonly Requirement[],
  counterpartOf: (requirement: Requirement) => Requirement | undefined,
): Array<[Requirement, Requirement | undefined]> {
  let anchor: Requirement | undefined;
  return requirements.map((requirement) => {
    anchor = counterpartOf(requirement) ?? anchor;
    return [requirement, anchor];
  });
}

interface Profile {
  requirement: Requirement;
  /** The subject and conditions, which neighbours share, count for less than the predicate. */
  weighted: Array<[Word, number]>;
  vocabulary: Vocabulary;
  senses: Set<string>;
}

function profileOf(requirement: Requirement): Profile {
  const predicate = new Set(requirement.predicate);
  const words = wordsOfRequirement(requirement).filter(isMeaningful);
  const weightOf = (word: Word) =>
    (predicate.has(word) ? 1 : 0.6) * (word.isVague || word.kind === "role" ? 0.5 : 1);
  return {
    requirement,
    weighted: words.map((word) => [word, weightOf(word)]),
    vocabulary: new Vocabulary(words),
    senses: new Set(words.flatMap(({ senses }) => senses)),
  };
}

function rankCandidates(
  removed: readonly Requirement[],
  added: readonly Requirement[],
  gaps: ReadonlyMap<Requirement, Requirement | undefined>,
): Array<{ a: Requirement; b: Requirement; score: number }> {
  const profiles = added.map(profileOf);
  const bySense = new Map<string, Profile[]>();
  for (const profile of profiles) {
    for (const sense of profile.senses) append(bySense, sense, profile);
  }
  const byGap = groupBy(profiles, ({ requirement }) => gaps.get(requirement));
  const seenInGap = new Map<Requirement | undefined, number>();

  const ranked = removed.map(profileOf).flatMap((profile) => {
    const a = profile.requirement;
    const gap = gaps.get(a);
    const position = seenInGap.get(gap) ?? 0;
    seenInGap.set(gap, position + 1);
    const neighbours = byGap.get(gap)?.slice(Math.max(0, position - 3), position + 4) ?? [];
    const opposite = byGap.get(gap)?.[position];
    return [...new Set([...neighbours, ...sharersOf(profile, bySense)])].flatMap((candidate) => {
      const b = candidate.requirement;
      const likeness = likenessOf(profile, candidate);
      const bonus =
        (a.statement.section.title === b.statement.section.title ? 0.1 : 0) +
        (gaps.get(b) === gap ? 0.1 : 0) +
        // One item in place of another is a change to the list, however little the two share.
        (candidate !== opposite ? 0 : a.parent && b.parent ? 0.3 : 0.02) +
        (a.level === b.level && a.negated === b.negated ? 0.08 : 0) +
        (a.ownWording === b.ownWording ? 0.3 : 0);
      return likeness + bonus >= MIN_SCORE ? { a, b, score: likeness + bonus } : [];
    });
  });
  return ranked.sort((x, y) => y.score - x.score);
}

/** The requirements that share the most of its rare words. */
function sharersOf({ senses }: Profile, bySense: ReadonlyMap<string, Profile[]>): Profile[] {
  const shared = new Map<Profile, number>();
  for (const sense of senses) {
    const sharers = bySense.get(sense) ?? [];
    if (sharers.length > MAX_SHARERS) continue;
    for (const sharer of sharers)
      shared.set(sharer, (shared.get(sharer) ?? 0) + 1 / sharers.length);
  }
  return [...shared]
    .sort(([, a], [, b]) => b - a)
    .slice(0, MAX_CANDIDATES)
    .map(([sharer]) => sharer);
}

/** From 0 to 1. A requirement that was only extended or cut short stays close to what it was. */
function likenessOf(a: Profile, b: Profile): number {
  const coverage = ({ weighted }: Profile, { vocabulary }: Profile) => {
    let [covered, total] = [0, 0];
    for (const [word, weight] of weighted) {
      total += weight;
      if (vocabulary.has(word)) covered += weight;
    }
    return total === 0 ? 0 : covered / total;
  };
  return (coverage(a, b) + coverage(b, a)) / 2;
}
