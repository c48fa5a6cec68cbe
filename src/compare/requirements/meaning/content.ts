import { CONDITIONS } from "../../../extension/requirements/language/grammar.js";
import { LIGHT_VERBS, QUALIFIERS } from "../../../extension/requirements/language/lexicon.js";
import {
  isConjunction,
  isInLexicon,
  isMeaningful,
  isOccasion,
  isSpecific,
  meanTheSame,
  spell,
  stemsOf,
  type Word,
} from "../../../extension/requirements/language/word.js";
import type { Requirement } from "../../../extension/requirements/requirement.js";
import { gainedOrLost, type Side, surplusOf, type Test } from "./sides.js";

const qualifiers = stemsOf(QUALIFIERS);
const lightVerbs = stemsOf(LIGHT_VERBS);

const became = (a: Word, b: Word) => `"${a.text}" became "${b.text}"`;

export function mainVerbOf({ predicate, parent }: Requirement): Word | undefined {
  const verb = predicate.find(
    (word) =>
      word.kind !== "filler" &&
      word.marker !== "only" &&
      !/^(?:first|then|\w{4,}ly)$/.test(word.text),
  );
  const isNoun = predicate
    .slice(0, verb ? predicate.indexOf(verb) : 0)
    .some(({ key }) => /^(?:an?|the|have)$/.test(key));
  return verb?.kind === "content" && !isNoun && (!parent || verb.isAction) ? verb : undefined;
}

/** The requirement asks for another action, and neither side has a word for the other's. */
export const actionChanged: Test = (old, now) => {
  const [from, to] = [mainVerbOf(old.requirement), mainVerbOf(now.requirement)];
  if (!from || !to || lightVerbs.has(from.key) || lightVerbs.has(to.key)) return undefined;
  return old.unmatched.has(from) && now.unmatched.has(to) ? became(from, to) : undefined;
};

/** Between the same two neighbours stands another word, which is not known to mean the same. */
export const wordReplaced: Test = (old, now) => {
  const [before, after] = [skeletonOf(old), skeletonOf(now)];
  const slotOf = (words: Word[], at: number) => `${words[at - 1]?.key} ${words[at + 1]?.key}`;
  const vacant = new Set(surplusOf(before, after));
  const vacated = new Map(
    before.flatMap((word, at) => (vacant.has(word) ? [[slotOf(before, at), word]] : [])),
  );
  const arrived = new Set(surplusOf(after, before));
  for (const [at, word] of after.entries()) {
    const former = arrived.has(word) ? vacated.get(slotOf(after, at)) : undefined;
    if (former && areDistinct(former, word)) return became(former, word);
  }
  return undefined;
};

/** Next to the same word, each side says something of which the other has nothing. */
export const phraseReplaced: Test = (old, now) => {
  const lost = new Map(
    ownRunsOf(old).flatMap(({ words, neighbours }) => neighbours.map((each) => [each, words])),
  );
  for (const { words, neighbours } of ownRunsOf(now)) {
    const former = neighbours.map((each) => lost.get(each)).find(Boolean);
    if (former) return `"${spell(former)}" became "${spell(words)}"`;
  }
  return undefined;
};

/** The same words in the same frame, two of which have changed places. */
export const wordsSwapped: Test = (old, now) => {
  const [before, after] = [skeletonOf(old), skeletonOf(now)];
  if (before.length !== after.length) return undefined;
  const [first, second, third] = before.flatMap((word, at) =>
    word.key === after[at]?.key ? [] : at,
  );
  if (first === undefined || second === undefined || third !== undefined) return undefined;
  const [a, b] = [before[first], before[second]];
  if (!a || !b || a.key !== after[second]?.key || b.key !== after[first]?.key) return undefined;
  const between = before.slice(first + 1, second);
  const isList = between.every((word) => word.kind === "literal" || isConjunction(word));
  return isList || meanTheSame(a, b) ? undefined : `"${a.text}" and "${b.text}" changed places`;
};

/** A phrase of its own was added, which stands in for nothing that the other side says. */
export const phraseChanged: Test = gainedOrLost((side, other) => {
  const qualifier = [...side.novel].find(
    (word) => qualifiers.has(word.key) && !isAdverbialFirst(word, side),
  );
  if (other.novel.size > 0) return undefined;
  if (qualifier) return `"${qualifier.text}"`;
  const replacesPronoun = [...other.unmatched].some(({ text }) =>
    /^(?:it|they|them|this|such|one)$/i.test(text),
  );
  const phrase = phrasesOf(side).find((words) => {
    const specific = words.filter(isSpecific);
    const novel = specific.filter((word) => side.novel.has(word));
    const isCondition = CONDITIONS.has(words[0]?.marker) || words[0]?.key === "on";
    if (isCondition && novel.every(isOccasion)) return false;
    if (isConjunction(words[0])) {
      return novel.length > 0 && novel[0] === specific[0];
    }
    const isAnchored = words.some((word) => isInLexicon(word) && !side.unmatched.has(word));
    return (
      !isAnchored && novel.length > (replacesPronoun ? 1 : 0) && novel.length === specific.length
    );
  });
  return phrase && `"${spell(phrase)}"`;
});

/** Several words went, and nothing came in their place. */
export const wordsDropped: Test = (old, now) =>
  now.novel.size === 0 &&
  old.requirement.predicate.filter((word) => old.novel.has(word)).length >= 2
    ? `it lost "${spell([...old.novel])}"`
    : undefined;

/** Too little is left for the one to be a rewording of the other. */
export const rewritten: Test = (old, now) => {
  const isMostlyNovel = ({ words, novel }: Side) => {
    const specific = words.filter(isSpecific);
    return novel.size >= 3 && novel.size > specific.length * 0.6;
  };
  return isMostlyNovel(old) && isMostlyNovel(now) ? "it asks for something else" : undefined;
};

function areDistinct(a: Word, b: Word): boolean {
  if (meanTheSame(a, b)) return false;
  if (a.kind === "marker" || b.kind === "marker") {
    return ["and or", "from to"].includes([a.key, b.key].sort().join(" "));
  }
  if (a.kind === "role" && b.kind === "role") {
    return [a, b].every(({ key }) => !/^(?:peer|receiver|sender)$/.test(key));
  }
  // A vague word can stand for a specific one, but a request is not a result.
  if (a.isVague || b.isVague) return [a, b].every((word) => word.isVague && isInLexicon(word));
  return true;
}

/** Each from a preposition, conjunction or relative pronoun up to the next. */
function phrasesOf({ requirement }: Side): Word[][] {
  const phrases: Word[][] = [];
  for (const part of [requirement.opening, requirement.subject, requirement.predicate]) {
    let open: Word[] | undefined;
    part.forEach((word, at) => {
      const isParticiple = part[at - 1]?.kind === "role" && /ing$/.test(word.text);
      const opens =
        /^(?:preposition|that|and|or|by|not)$/.test(word.marker ?? "") ||
        CONDITIONS.has(word.marker);
      const isConcession = /^(?:even|regardless of)$/i.test(word.text);
      if (isConcession || word.kind === "punctuation") open = undefined;
      else if (/^even$/i.test(part[at - 1]?.text ?? "")) return;
      else if ((opens || isParticiple) && !word.inParentheses) {
        open = [word];
        phrases.push(open);
      } else open?.push(word);
    });
  }
  return phrases;
}

/** "MUST first check" says when, and "the first request" says which. */
function isAdverbialFirst(word: Word, { requirement: { predicate } }: Side): boolean {
  const next = predicate[predicate.indexOf(word) + 1];
  return word.key === "first" && (predicate[0] === word || !next || !isMeaningful(next));
}

function skeletonOf({ words }: Side): Word[] {
  return words.filter((word) => word.kind === "marker" || isMeaningful(word));
}

/** The stretches of unmatched words that say something, each with what stands on either side. */
function ownRunsOf(side: Side): Array<{ words: Word[]; neighbours: string[] }> {
  const skeleton = skeletonOf(side);
  const runs = [];
  let start = 0;
  for (let end = 0; end <= skeleton.length; end++) {
    const next = skeleton[end];
    if (next && side.unmatched.has(next)) continue;
    const words = skeleton.slice(start, end);
    const saysSomething = words.some(
      (word) => side.novel.has(word) || (word.isVague && isInLexicon(word)),
    );
    // Literals have a test of their own, and a light verb can stand for any other.
    const isComparable = words.every(({ kind, key }) => kind !== "literal" && !lightVerbs.has(key));
    if (saysSomething && isComparable) {
      runs.push({
        words,
        neighbours: [`after ${skeleton[start - 1]?.key}`, `before ${next?.key}`],
      });
    }
    start = end + 1;
  }
  return runs;
}
