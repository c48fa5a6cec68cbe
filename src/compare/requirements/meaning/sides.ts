import { groupBy } from "../../../base/group-by.js";
import { tokenize } from "../../../extension/requirements/language/tokenize.js";
import {
  isMeaningful,
  Vocabulary,
  type Word,
} from "../../../extension/requirements/language/word.js";
import type { Terms } from "../../../extension/requirements/read/terms.js";
import {
  type Requirement,
  wordsOfRequirement,
} from "../../../extension/requirements/requirement.js";
import type { Section } from "../../../markdown/model.js";

/** One of two matched requirements, as seen against the other. */
export interface Side {
  requirement: Requirement;
  words: Word[];
  /** Its meaningful words for which the other side has no equivalent. */
  unmatched: Set<Word>;
  /** Those of `unmatched` that are specific, and that the other side's surroundings do not supply. */
  novel: Set<Word>;
  /** The terms of its document. */
  terms: Terms;
}

/** Says how the meaning changed, such as "it gained `x`". */
export type Test = (old: Side, now: Side) => string | undefined;

export function sidesOf(old: Requirement, now: Requirement, terms: [Terms, Terms]): [Side, Side] {
  return [sideOf(old, now, terms[0]), sideOf(now, old, terms[1])];
}

function sideOf(requirement: Requirement, other: Requirement, terms: Terms): Side {
  const [words, otherWords] = [wordsOfRequirement(requirement), wordsOfRequirement(other)];
  const shared = new Set(otherWords.map(({ key }) => key));
  // A word that is still there does not also stand for its synonyms.
  const replaced = new Vocabulary(surplusOf(otherWords, words));
  const unmatched = words.filter(
    (word) => isMeaningful(word) && !shared.has(word.key) && !replaced.has(word),
  );
  const heading = headingOf(other.statement.section);
  const novel = unmatched.filter(
    (word) => word.kind !== "role" && !word.isVague && !heading.has(word),
  );
  return { requirement, words, terms, unmatched: new Set(unmatched), novel: new Set(novel) };
}

/** The words that occur more often in `words` than in `others`. */
export function surplusOf(words: readonly Word[], others: readonly Word[]): Word[] {
  const keyOf = ({ key }: Word) => key;
  const rivals = groupBy(others, keyOf);
  return [...groupBy(words, keyOf)].flatMap(([key, group]) =>
    group.length > (rivals.get(key)?.length ?? 0) ? group : [],
  );
}

/** Runs a test that looks for something in `side` that `other` lacks, in both directions. */
export function gainedOrLost(find: (side: Side, other: Side) => string | undefined): Test {
  return (old, now) => {
    const gained = find(now, old);
    if (gained) return `it gained ${gained}`;
    const lost = find(old, now);
    return lost && `it lost ${lost}`;
  };
}

const headings = new WeakMap<Section, Vocabulary>();

/** What the section is about: a sentence may name that or leave it understood. */
function headingOf(section: Section): Vocabulary {
  const { heading } = section;
  const known = headings.get(section);
  if (known) return known;
  const words = heading ? tokenize(heading, { start: 0, end: heading.text.length }) : [];
  const vocabulary = new Vocabulary(words.filter(({ kind }) => kind === "literal"));
  headings.set(section, vocabulary);
  return vocabulary;
}
