import { groupBy } from "../../../base/group-by.js";
import { BOUNDS, CONDITIONS } from "../../../extension/requirements/language/grammar.js";
import {
  isConjunction,
  isInLexicon,
  isMeaningful,
  isOccasion,
  isSpecific,
  meanTheSame,
  spell,
  Vocabulary,
  type Word,
} from "../../../extension/requirements/language/word.js";
import { mainVerbOf } from "./content.js";
import { gainedOrLost, type Side, type Test } from "./sides.js";

const UNIVERSAL = /^(?:each|every|all|any|both)$/i;
const PARTICULAR = /^(?:this|these|one|some|its|their)$/i;

export const conditionChanged: Test = gainedOrLost((side, other) => {
  const conditions = conditionsOf(side);
  if (conditions.length <= conditionsOf(other).length) return undefined;
  const extra = conditions.find((condition) => {
    const specific = condition.filter(isSpecific);
    if (specific.length === 0) {
      // "if it can" says something, and "when it does so" does not.
      return condition.some(({ text }) => /^(?:can|able|cannot|need(?:ed|s)?)$/i.test(text));
    }
    const novel = specific.filter((word) => side.novel.has(word) && !isOccasion(word));
    const isAllNew = specific.every((word) => side.novel.has(word));
    if (novel.length === 0) return false;
    return isAllNew || other.novel.size === 0 || novel.length > other.novel.size;
  });
  return extra && `the condition "${spell(extra)}"`;
});

/** A "not" came or went, and what it negated is still there. */
export const negationChanged: Test = (old, now) => {
  const [before, after] = [negationsOf(old), negationsOf(now)];
  if (before.length === after.length) return undefined;
  const isGained = after.length > before.length;
  const [negations, other, others] = isGained ? [after, old, before] : [before, now, after];
  const vocabulary = new Vocabulary(other.words);
  const negated = new Set(others.flatMap(({ target }) => target.senses));
  const flipped = negations.find(
    ({ target }) => vocabulary.has(target) && !target.senses.some((sense) => negated.has(sense)),
  );
  return flipped && `it ${isGained ? "gained" : "lost"} the negation "${spell(flipped.words)}"`;
};

/** "before it answers" became "after it answers", or the two steps changed places. */
export const orderChanged: Test = (old, now) => {
  const [from, to] = [timingOf(old), timingOf(now)];
  if (!from || !to) return undefined;
  const [oldVerb, newVerb] = [mainVerbOf(old.requirement), mainVerbOf(now.requirement)];
  const isIn = (verb: Word | undefined, clause: Word[]) =>
    verb !== undefined && clause.some((word) => meanTheSame(verb, word));
  const isSwapped = isIn(oldVerb, to) && isIn(newVerb, from) && !isIn(oldVerb, from);
  const isSameDirection = (from[0]?.marker === "before") === (to[0]?.marker === "before");
  return isSameDirection === isSwapped ? `"${spell(from)}" became "${spell(to)}"` : undefined;
};

export const boundChanged: Test = (old, now) => {
  const [from, to] = [boundsOf(old), boundsOf(now)];
  const lost = from.find((a) => !to.some((b) => a.key === b.key));
  const gained = to.find((a) => !from.some((b) => a.key === b.key));
  if (lost && gained) return `"${lost.text}" became "${gained.text}"`;
  // "within", "limit to" and the like say the same as a bound, and leave words of their own.
  if (gained && old.unmatched.size === 0 && !hasWithin(old)) return `it gained "${gained.text}"`;
  return lost && now.unmatched.size === 0 && !hasWithin(now) ? `it lost "${lost.text}"` : undefined;
};

export const exclusivityChanged: Test = gainedOrLost((side, other) => {
  const count = ({ words }: Side) =>
    words.filter(({ marker }, at) => marker === "only" && words[at + 1]?.marker !== "after").length;
  return count(side) > count(other) ? '"only"' : undefined;
});

/** "this request" became "every request", or the reverse. */
export const quantifierChanged: Test = (old, now) => {
  const find = ({ words }: Side, determiner: RegExp) =>
    words.flatMap((word, at) => (determiner.test(word.text) ? [words.slice(at, at + 2)] : []));
  for (const [wide, narrow] of [
    [old, now],
    [now, old],
  ] as const) {
    const [universal] = find(wide, UNIVERSAL);
    if (!universal || find(narrow, UNIVERSAL).length > 0) continue;
    const particular = find(narrow, PARTICULAR).find(([, noun]) => noun?.key === universal[1]?.key);
    if (!particular) continue;
    const [from, to] = wide === old ? [universal, particular] : [particular, universal];
    return `"${spell(from)}" became "${spell(to)}"`;
  }
  return undefined;
};

/** "requests and notifications" became "requests", or the reverse. */
export const conjunctChanged: Test = gainedOrLost((side, other) => {
  if (other.unmatched.size > 0) return undefined;
  const words = side.words.filter((word) => isMeaningful(word) || isConjunction(word));
  const conjunct = words.find(
    (word, at) =>
      side.unmatched.has(word) &&
      isInLexicon(word) &&
      (isConjunction(words[at - 1]) || isConjunction(words[at + 1])),
  );
  return conjunct && `"${conjunct.text}"`;
});

/** Each from its opening word to the next comma or condition. */
export function conditionsOf({ requirement }: Pick<Side, "requirement">): Word[][] {
  const conditions: Word[][] = [];
  for (const part of [requirement.opening, requirement.subject, requirement.predicate]) {
    let open: Word[] | undefined;
    part.forEach((word, at) => {
      const startsPhrase = part === requirement.opening && (at === 0 || part[at - 1]?.key === ",");
      const isConcession = /^even$/i.test(part[at - 1]?.text ?? "");
      if (CONDITIONS.has(word.marker) || (startsPhrase && /^on$/i.test(word.text))) {
        open = [word];
        if (!isConcession) conditions.push(open);
      } else if (word.kind === "punctuation") open = undefined;
      else open?.push(word);
    });
  }
  return conditions;
}

function negationsOf({ words }: Side): Array<{ words: Word[]; target: Word }> {
  const negations = words.flatMap((word, at) => {
    if (word.isNegative) return { words: [word], target: word };
    if (word.marker !== "not" && word.marker !== "unless" && word.marker !== "except") return [];
    const ahead = words.slice(at, at + 8);
    const length = ahead.findIndex(isSpecific);
    const target = ahead[length];
    return target ? { words: ahead.slice(0, length + 1), target } : [];
  });
  // Two negations of one word cancel out, as in "unless it is not set".
  const byTarget = [...groupBy(negations, ({ target }) => target).values()];
  return byTarget.flatMap((group) => (group.length % 2 ? group.slice(0, 1) : []));
}

function timingOf(side: Side): Word[] | undefined {
  const conditions = conditionsOf(side);
  const timings = conditions.filter(
    ([word]) => word?.marker === "before" || word?.marker === "after",
  );
  if (timings.length === 1) return timings[0];
  return conditions.length === 1 && /^when/i.test(conditions[0]?.[0]?.text ?? "")
    ? conditions[0]
    : undefined;
}

function boundsOf({ words }: Side): Word[] {
  return words.filter(({ marker }) => BOUNDS.has(marker));
}

function hasWithin({ words }: Side): boolean {
  return words.some(({ key }) => key === "within");
}
