import { levelOf, usualSpellingOf } from "./keywords.js";

/** A text as the words that a comparison counts. */

export interface Word {
  /** As written. */
  text: string;
  /** The same for both cases and both grammatical numbers. */
  key: string;
  /** The code span or quoted value that it is part of, where every character counts. */
  literal?: string;
  /** The article before it, which only a message needs. */
  article?: string;
}

// Ranges, because Unicode's property classes take longer to compile than a spec takes to read.
const LETTER = String.raw`[\wµ\u00C0-\u1FFF\uAC00-\uD7AF]`;
const PUNCTUATION = String.raw`\s.,;:!?'"\`()[\]{}*\\\-‐‑–—…‘’“”«»„、。，；：！？（）「」\u200B\uFE0F`;
const TOKEN = new RegExp(
  [
    String.raw`\d{4}-\d\d-\d\d`,
    String.raw`(?:(?<![\w-])[-−])?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?<![\w.])\.\d+)(?:\.\d+)*`,
    `${LETTER}+(?:(?:[./'’]|:/{0,2})${LETTER}+)*`,
    "!=",
    `[^${PUNCTUATION}]`,
  ].join("|"),
  "g",
);
const CODE_OR_QUOTED = /`([^`]+)`|["“]([^\s"“”`]{1,80}?)[,.]?["”]/g;
const LINK_TARGET = /\]\([^\s()]*\)/g;
/** `taskId`, `tasks/get` or `_meta` without backticks, and units in which case tells bits from bytes. */
const NAME = /^[a-z]+[A-Z]|[_/:]|\.[a-z]{2}|^[kKMGT]i?[bB](?:ps)?$/;
const ARTICLE = /^(?:an?|the)$/i;
/** They end in an "s" that is no plural, and mean something else without it. */
const NOT_PLURAL = /^(?:https|ftps|news|always|.?.?s(?<!ids))$|(?:ss|us|is)$/;
const IRREGULAR = new Map(
  Object.entries({
    are: "is",
    were: "was",
    have: "has",
    does: "do",
    goes: "go",
    they: "it",
    them: "it",
    their: "its",
    themselves: "itself",
    these: "this",
    those: "that",
    children: "child",
    indices: "index",
    criteria: "criterion",
    uris: "uri",
    apis: "api",
    uis: "ui",
  }),
);

/** Code is in backticks. Markup, punctuation and articles give no word. */
export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  let at = 0;
  for (const { 0: whole, 1: code, 2: quoted, index } of text.matchAll(CODE_OR_QUOTED)) {
    readProse(text.slice(at, index), words);
    readLiteral(code ?? quoted ?? "", words);
    at = index + whole.length;
  }
  readProse(text.slice(at), words);
  return words;
}

function readLiteral(content: string, words: Word[]): void {
  const literal = content
    .trim()
    .replace(/\s+/g, " ")
    .replace(/^"([^"]+)"$/, "$1");
  for (const text of literal.match(TOKEN) ?? [literal]) {
    words.push({ text, key: keyOf(text), literal });
  }
}

function readProse(prose: string, words: Word[]): void {
  const plain = prose
    .replace(LINK_TARGET, "")
    .replace(/(?<!\w)(_{1,2})([^_]+)\1(?!\w)/g, "$2")
    .replace(/\b(can)(?:not|['’]t)\b/gi, "$1 not")
    .replace(/n['’]t\b/g, " not")
    .replace(/['’]s\b|\(s\)/g, "");
  let article: string | undefined;
  for (const { 0: text, index } of plain.matchAll(TOKEN)) {
    const isLabel = text === "A" && /[a-z] $/.test(plain.slice(Math.max(0, index - 2), index));
    const isArticle = ARTICLE.test(text) && !isLabel;
    if (!isArticle) words.push({ text, key: keyOf(text), article });
    article = isArticle ? text : undefined;
  }
}

function keyOf(text: string): string {
  if (levelOf(text)) return usualSpellingOf(text);
  if (/^[-−]?[\d.]/.test(text)) return text.replaceAll(",", "").replace("−", "-");
  const word = text.toLowerCase();
  if (!IRREGULAR.has(word) && !word.endsWith("s") && !word.endsWith("e")) return word;
  const singular = IRREGULAR.get(word) ?? (NOT_PLURAL.test(word) ? word : word.replace(/s$/, ""));
  // Both "matches" and "caches" must meet their singular, and "states" must not meet "stats".
  return singular.replace(/(?<=[sxz]|[cs]h)e$/, "").replace(/(?<=..)ie$/, "y");
}

/** Backticks are markup, so `label` is the word "label". It is not "labels", nor `Label`. */
export function isSameWord(a: Word, b: Word): boolean {
  if (a.key !== b.key) return false;
  if (a.literal !== undefined && b.literal !== undefined) return a.literal === b.literal;
  if (a.text === b.text) return true;
  if (NAME.test(a.text) || NAME.test(b.text)) return false;
  return (a.literal ?? b.literal) === undefined || a.text.toLowerCase() === b.text.toLowerCase();
}

export function areSameWords(a: readonly Word[], b: readonly Word[]): boolean {
  return a.length === b.length && a.every((word, index) => isSameWord(word, b[index] as Word));
}

/** Equal for any two texts that `areSameWords`, and so a key to find them by. */
export function keyOfWords(words: readonly Word[]): string {
  return words.map(({ key }) => key).join(" ");
}
