import {
  isMeaningful,
  markerWord,
  Vocabulary,
  type Word,
} from "../../extension/requirements/language/word.js";
import { type Requirement, wordsOfRequirement } from "../../extension/requirements/requirement.js";
import type { Matching } from "./match.js";
import { actorsOf } from "./meaning/subject.js";

/** How many requirements away the other part of a split sentence may stand. */
const REACH = 8;
/** No sentence that a person splits is longer, and joining longer ones would take quadratic time. */
const MAX_WORDS = 300;

/** An old requirement and its successor. Either may be several, joined. */
export interface Pair {
  old: Requirement;
  now: Requirement;
}

/**
 * "MUST a and b" may become "MUST a. It MUST b", or a list, and the reverse. The parts that found
 * no partner are joined to their neighbour, so that the whole is judged against the whole.
 */
export function regroup(
  { pairs, removed, added }: Matching,
  old: readonly Requirement[],
  now: readonly Requirement[],
): { pairs: Map<Requirement, Pair>; removed: Requirement[]; added: Requirement[] } {
  const byOld = new Map([...pairs].map(([a, b]): [Requirement, Pair] => [a, { old: a, now: b }]));
  const byNew = new Map([...byOld.values()].map((pair) => [pair.now, pair]));
  return {
    pairs: byOld,
    removed: absorb(removed, old, byOld, "old"),
    added: absorb(added, now, byNew, "now"),
  };
}

/** Gives those of `loose` that no neighbouring pair accounts for. */
function absorb(
  loose: readonly Requirement[],
  all: readonly Requirement[],
  pairOf: ReadonlyMap<Requirement, Pair>,
  side: keyof Pair,
): Requirement[] {
  const positions = new Map(all.map((requirement, position) => [requirement, position]));
  return loose.filter((part) => {
    const position = positions.get(part) ?? 0;
    const nearby = all.slice(Math.max(0, position - REACH), position + REACH + 1);
    for (const neighbour of part.parent ? [part.parent, ...nearby] : nearby) {
      const pair = pairOf.get(neighbour);
      if (!pair || !isPartOf(part, pair[side === "old" ? "now" : "old"], pair[side])) continue;
      const isAfter = (positions.get(neighbour) ?? 0) < position;
      pair[side] = join(pair[side], part, isAfter);
      return false;
    }
    return true;
  });
}

/** Whether `whole` says what `part` does, and `rest`, its partner so far, does not. */
function isPartOf(part: Requirement, whole: Requirement, rest: Requirement): boolean {
  if (part.level !== whole.level || part.negated !== whole.negated) return false;
  if (Math.max(whole.predicate.length, rest.predicate.length) > MAX_WORDS) return false;
  if (whole.wording === rest.wording) return false;
  const inWhole = new Vocabulary(wordsOfRequirement(whole));
  const inRest = new Vocabulary(wordsOfRequirement(rest));
  const specific = part.predicate.filter((word) => isMeaningful(word) && !word.isVague);
  const own = [...specific, ...actorsOf(part)].filter((word) => !inRest.has(word));
  const covered = own.filter((word) => inWhole.has(word));
  const isActorCovered = actorsOf(part).every((actor) => inWhole.has(actor));
  return isActorCovered && covered.length > 0 && covered.length >= own.length * 0.6;
}

function join(main: Requirement, part: Requirement, isAfter: boolean): Requirement {
  const known = new Vocabulary(wordsOfRequirement(main));
  const addsTo = (words: readonly Word[]) =>
    words.some((word) => isMeaningful(word) && !known.has(word));
  const and = markerWord("and", "and");
  const joined = (own: Word[], other: Word[]) =>
    isAfter ? [...own, and, ...other] : [...other, and, ...own];
  const texts = new Set(isAfter ? [main, part].map(textOf) : [part, main].map(textOf));
  const isContinued = part.leadIn && isAfter && main.statement.text.startsWith(part.leadIn.text);
  const text = isContinued
    ? `${textOf(main)}${textOf(part).slice(part.leadIn?.text.length)}`
    : [...texts].join(" ");
  return {
    ...main,
    statement: { ...main.statement, text },
    opening: addsTo(part.opening) ? [...main.opening, ...part.opening] : main.opening,
    subject: addsTo(part.subject) ? joined(main.subject, part.subject) : main.subject,
    predicate: addsTo(part.predicate) ? joined(main.predicate, part.predicate) : main.predicate,
    wording: `${main.wording}\n${part.wording}`,
    ownWording: `${main.ownWording}\n${part.ownWording}`,
  };
}

function textOf({ statement }: Requirement): string {
  return statement.text;
}
