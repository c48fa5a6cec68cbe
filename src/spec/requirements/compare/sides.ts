import type { Section } from "../../document/model.js";
import { tokenize } from "../language/tokenize.js";
import { isMeaningful, Vocabulary, type Word } from "../language/word.js";
import type { Terms } from "../read/terms.js";
import { type Requirement, wordsOfRequirement } from "../requirement.js";

/** One of two matched requirements, as seen against the other. */
export interface Side {
  requirement: Requirement;
  words: Word[];
  vocabulary: Vocabulary;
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
  const [oldWords, newWords] = [wordsOfRequirement(old), wordsOfRequirement(now)];
  const [oldVocabulary, newVocabulary] = [new Vocabulary(oldWords), new Vocabulary(newWords)];
  const against = (words: Word[], vocabulary: Vocabulary, other: Requirement) => {
    const unmatched = words.filter((word) => isMeaningful(word) && !vocabulary.has(word));
    const heading = headingOf(other.statement.section);
    const novel = unmatched.filter(
      (word) => word.kind !== "role" && !word.isVague && !heading.has(word),
    );
    return { words, unmatched: new Set(unmatched), novel: new Set(novel) };
  };
  return [
    {
      requirement: old,
      vocabulary: oldVocabulary,
      terms: terms[0],
      ...against(oldWords, newVocabulary, now),
    },
    {
      requirement: now,
      vocabulary: newVocabulary,
      terms: terms[1],
      ...against(newWords, oldVocabulary, old),
    },
  ];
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
