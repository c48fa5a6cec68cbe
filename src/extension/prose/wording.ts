import { usualSpellingOf } from "./keywords.js";
import { areSameWords, type Word, wordsOf } from "./words.js";

/**
 * - `same`: but for markup, punctuation, letter case, articles, grammatical number or SHALL for MUST
 * - `value`: only a number, a unit or a negation differs
 * - `other`: any other word differs, or their order
 */
export type WordingDifference = "same" | "value" | "other";

const NEGATION = /^(?:not|no|never|non|none|neither|nor|without)$/;
/** They come and go with a negation: "does not wait", "always wins", "no longer sent". */
const AUXILIARY = /^(?:do|did|always|longer)$/;
/** A number after one of these names a place or a document, and is no value. */
const REFERENCE = /^(?:section|step|figure|table|example|appendix|rfc|sep|bcp|issue|pr|§|#)$/;
const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const LARGER_NUMBER =
  /^(?:(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|twice)$/;
/** From each spelling of a unit to its first. */
const UNITS = new Map(
  `nanosecond ns|microsecond µs|millisecond ms msec|second s sec|minute min|hour h hr|day|week|month|year|bit|byte octet|kilobyte kb|kibibyte kib|megabyte mb|mebibyte mib|gigabyte gb|gibibyte gib|character char|pixel px|percent %`
    .split("|")
    .flatMap((line) =>
      line.split(" ").map((spelling) => [spelling, line.split(" ", 1)[0]] as const),
    ),
);

/** How two texts differ. Code is in backticks, where case and plurals count. */
export function compareWording(old: string, now: string): WordingDifference {
  return old === now ? "same" : compareWords(wordsOf(old), wordsOf(now));
}

/** Whether only backticks, spaces, the style of quotes, a closing stop or SHALL for MUST differ. */
export function isSameButForMarkup(old: string, now: string): boolean {
  const bare = (text: string) =>
    text
      .replace(/\b[A-Z]+\b/g, usualSpellingOf)
      .replace(/[`\s]/g, "")
      .replace(/[‘’“”']/g, '"')
      .replace(/[.,;:]$/, "");
  return old === now || bare(old) === bare(now);
}

export function compareWords(old: readonly Word[], now: readonly Word[]): WordingDifference {
  if (areSameWords(old, now)) return "same";
  const [before, after] = [separateValues(old), separateValues(now)];
  if (!areSameWords(before.rest, after.rest)) return "other";
  if (before.negations.join() !== after.negations.join()) return "value";
  // A unit that is only spelled out, or a number that is only added, replaces no value.
  const isKept =
    isSubsequence(before.amounts, after.amounts) || isSubsequence(after.amounts, before.amounts);
  return isKept ? "other" : "value";
}

interface Separated {
  rest: Word[];
  amounts: string[];
  /** How many of the other words come before each. */
  negations: number[];
}

/** One sentence is compared with many. */
const separated = new WeakMap<readonly Word[], Separated>();

function separateValues(words: readonly Word[]): Separated {
  const known = separated.get(words);
  if (known) return known;
  const rest: Word[] = [];
  const amounts: string[] = [];
  const negations: number[] = [];
  words.forEach((word, index) => {
    const amount = amountOf(word);
    if (amount !== undefined && !REFERENCE.test(words[index - 1]?.key ?? "")) amounts.push(amount);
    else if (word.literal !== undefined) rest.push(word);
    else if (NEGATION.test(word.key)) {
      negations.push(rest.length);
      if (word.key === "without") rest.push({ text: "with", key: "with" });
    } else if (!AUXILIARY.test(word.key)) rest.push(word);
  });
  separated.set(words, { rest, amounts, negations });
  return { rest, amounts, negations };
}

function amountOf({ key, text, literal }: Word): string | undefined {
  if (literal !== undefined && literal !== text) return undefined;
  if (/^-?\d*\.?\d+$/.test(key) || LARGER_NUMBER.test(key)) return key;
  // One of these for its opposite is a negation.
  if (/^(?:true|false|required|optional)$/i.test(text)) return text.toLowerCase();
  if (NUMBERS.includes(key)) return String(NUMBERS.indexOf(key));
  return UNITS.get(key);
}

function isSubsequence(part: readonly string[], whole: readonly string[]): boolean {
  return whole.reduce((found, value) => found + Number(value === part[found]), 0) >= part.length;
}
