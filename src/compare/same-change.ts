import { groupBy } from "../base/group-by.js";
import type { JsonValue } from "../base/json.js";
import { canonical } from "../schema/values.js";
import { ELLIPSIS, type StoredText } from "./change-text.js";

/**
 * Tells whether accepted texts and the texts of findings are the same changes, however they are
 * grouped, and wherever a passage was cut. A later comparison may do both otherwise.
 */

const SIDES = ["old", "new"] as const;
/** They are dropped where a sentence is cut into clauses. */
const JOINTS = new Set(["and", "but", ".", ",", ";", ":"]);

/** A passage or a value. */
interface Part {
  text: Partial<StoredText>;
  side: (typeof SIDES)[number];
  at: string;
  /** The words of its lead-ins and, last, its own. A value is one word. */
  pieces: string[][];
}

/** For each of the `found` texts, the `accepted` ones that together make it up, or none. */
export function findSameChanges<Accepted extends Partial<StoredText>>(
  accepted: readonly Accepted[],
  found: readonly Partial<StoredText>[],
): Accepted[][] {
  const partsOfFound = found.map(partsOf);
  const nearFound = indexByPlace(partsOfFound.flat());
  // Half of a change is another change: a renaming that was accepted does not cover a removal.
  const stillMade = accepted
    .map(partsOf)
    .filter((parts) => isAccountedFor(parts, align(parts, nearFound(parts)).matched));
  const nearAccepted = indexByPlace(stillMade.flat());
  return partsOfFound.map((parts) => {
    const { matched, used } = align(parts, nearAccepted(parts));
    // A passage that both sides have is there because it has moved.
    const isCovered = parts.every((part) => matched.has(part)) && isAccountedFor(parts, matched);
    return isCovered ? accepted.filter((text) => used.has(text)) : [];
  });
}

/** Gives those of `all` that are on the same side and at the same place as one of `parts`. */
function indexByPlace(all: readonly Part[]): (parts: readonly Part[]) => Part[] {
  const byPlace = groupBy(all, placeOf);
  return (parts) => [...new Set(parts.map(placeOf))].flatMap((place) => byPlace.get(place) ?? []);
}

function placeOf({ side, at }: Part): string {
  return `${side} ${at}`;
}

function partsOf(text: Partial<StoredText>): Part[] {
  const members = {
    old: new Map(Object.entries(text.old ?? {})),
    new: new Map(Object.entries(text.new ?? {})),
  };
  return SIDES.flatMap((side) =>
    [...members[side]].flatMap(([at, value]): Part[] => {
      const passages = [value].flat();
      if (passages.every((each) => typeof each === "string")) {
        return passages.map((each) => ({
          text,
          side,
          at,
          pieces: each.split(ELLIPSIS).map(wordsOf),
        }));
      }
      const isUnchanged = SIDES.every((each) => areEqual(members[each].get(at), value));
      return isUnchanged ? [] : [{ text, side, at, pieces: [[canonical(value)]] }];
    }),
  );
}

function areEqual(a: JsonValue | undefined, b: JsonValue): boolean {
  return a !== undefined && canonical(a) === canonical(b);
}

/** Without backticks. Punctuation counts as a word, except where it ends the passage. */
function wordsOf(passage: string): string[] {
  return passage
    .replace(/[.,;:]$/, "")
    .split(/\s+|(?=[.,;:]\s)/)
    .map((word) => word.replaceAll("`", ""))
    .filter(Boolean);
}

/** For each part that has a match, the indexes of the words that are matched. */
type Matched = Map<Part, Set<number>>;

/** Finds each of `parts` in one of `others`, or some of those in it. No word stands for two. */
function align(parts: readonly Part[], others: readonly Part[]) {
  const matched: Matched = new Map();
  const used = new Set<Partial<StoredText>>();
  const lengthOf = ({ pieces }: Part) => pieces.flat().length;
  const longestFirst = (all: readonly Part[]) => all.toSorted((a, b) => lengthOf(b) - lengthOf(a));
  const byPlace = groupBy(longestFirst(others), placeOf);
  const taken: Matched = new Map();
  // Equal passages come first, so that none is taken for a piece of a longer one.
  for (const isEqualOnly of [true, false]) {
    for (const part of longestFirst(parts)) {
      for (const other of byPlace.get(placeOf(part)) ?? []) {
        if (isEqualOnly && lengthOf(part) !== lengthOf(other)) continue;
        if (embed(part, matched, other, taken) || embed(other, taken, part, matched)) {
          used.add(other.text);
        }
      }
    }
  }
  return { matched, used };
}

/** Marks both if `outer` has all pieces of `inner` in order. Only a lead-in may be shared. */
function embed(inner: Part, ofInner: Matched, outer: Part, ofOuter: Matched): boolean {
  if (ofInner.has(inner)) return false;
  const words = outer.pieces.flat();
  const taken = ofOuter.get(outer);
  const indexes: number[] = [];
  for (const piece of inner.pieces) {
    const isOwn = piece === inner.pieces.at(-1);
    const from = (indexes.at(-1) ?? -1) + 1;
    const start = words.findIndex(
      (_, at) =>
        at >= from &&
        piece.every(
          (word, offset) => words[at + offset] === word && !(isOwn && taken?.has(at + offset)),
        ),
    );
    if (start < 0) return false;
    for (const offset of piece.keys()) indexes.push(start + offset);
  }
  ofInner.set(inner, new Set(inner.pieces.flat().keys()));
  ofOuter.set(outer, new Set([...(taken ?? []), ...indexes]));
  return true;
}

/** Whether the words without a match are the same before and after, and so are no change. */
function isAccountedFor(parts: readonly Part[], matched: Matched): boolean {
  return [...groupBy(parts, ({ at }) => at).values()].every((here) => {
    const [before, after] = SIDES.map((side) =>
      here
        .filter((part) => part.side === side)
        .flatMap((part) => unmatchedWordsOf(part, matched.get(part)))
        .join(" "),
    );
    return before === after;
  });
}

function unmatchedWordsOf({ pieces }: Part, matched: ReadonlySet<number> | undefined): string[] {
  return pieces.flat().filter((word, at) => {
    const joinsClauses = JOINTS.has(word) && (matched?.has(at - 1) || matched?.has(at + 1));
    return !matched?.has(at) && !joinsClauses;
  });
}
