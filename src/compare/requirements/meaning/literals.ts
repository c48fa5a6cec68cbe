import {
  isConjunction,
  isMeaningful,
  spell,
  stemOf,
  type Word,
} from "../../../extension/requirements/language/word.js";
import type { Side, Test } from "./sides.js";

const CITES = /^(?:rfc|sep|bcp|section|appendix|step|figure|table)/i;

/** A code, number, unit or name was replaced, added or dropped. */
export const literalChanged: Test = (old, now) => {
  const [lost, gained] = [ownLiterals(old), ownLiterals(now)];
  if (lost.length > 0 && gained.length > 0) return `${list(lost)} became ${list(gained)}`;
  const added = gained.filter((word) => !isOnlySpelledOut(word, now, old));
  if (added.length > 0) return `it gained ${list(added)}`;
  const dropped = lost.filter((word) => !isOnlySpelledOut(word, old, now));
  return dropped.length > 0 ? `it lost ${list(dropped)}` : undefined;
};

function ownLiterals({ words, unmatched }: Side): Word[] {
  return words.filter((word) => word.kind === "literal" && unmatched.has(word));
}

/** Whether the literal names what the other side refers to in words, or is a gloss or a citation. */
function isOnlySpelledOut(literal: Word, side: Side, other: Side): boolean {
  const at = side.words.indexOf(literal);
  const [previous, next] = [side.words[at - 1], side.words[at + 1]];
  if (!side.novel.has(literal)) return true;
  if (CITES.test(literal.text) && /\d/.test(literal.text + next?.text)) return true;
  if (!literal.isName) return CITES.test(previous?.text ?? "");
  const isListed = [side.words.slice(Math.max(0, at - 2), at).findLast(isSolid), next].some(
    isConjunction,
  );
  if (isListed || !other.terms.mentions(literal.key) || !side.terms.mentions(literal.key))
    return false;
  if (literal.inParentheses && previous?.key === "(") return true;
  // "call its method" became "call `bookmarks/create`", or "the `com.example/x` extension".
  const isApposition = [previous, next].some((word) => word?.key === stemOf("extension"));
  const keys = new Set(side.words.map(({ key }) => key));
  return isApposition || other.words.some(({ isVague, key }) => isVague && !keys.has(key));
}

function isSolid(word: Word): boolean {
  return isMeaningful(word) || word.kind === "marker";
}

function list(literals: readonly Word[]): string {
  const distinct = [...new Map(literals.map((word) => [word.key, word])).values()];
  return spell(distinct.map((word) => ({ ...word, isName: true })));
}
