import { CODE_MASK, type Inline, type Span } from "../../../markdown/model.js";
import { BOUNDS, MARKER_STARTS, MARKERS, NUMBER_WORDS } from "./grammar.js";
import { literalWord, markerWord, plainWord, unitWord, type Word } from "./word.js";

// Ranges, because Unicode's property classes take longer to compile than a spec takes to read.
const IDEOGRAPH = String.raw`\u3040-\u30FF\u3400-\u9FFF`;
const LETTER = String.raw`[\wµ\u00C0-\u1FFF\uAC00-\uD7AF]`;
const TOKEN = new RegExp(
  [
    `${CODE_MASK}+`,
    String.raw`["“][^\s"“”${CODE_MASK}]{1,80}["”]`,
    String.raw`(?<![\w-])[-−]\d+`,
    String.raw`\d{1,3}(?:,\d{3})+\b`,
    `[${IDEOGRAPH}]`,
    `${LETTER}+(?:(?:[-./'’+]|:/{0,2})${LETTER}+)*`,
    "[<>]=?|[≤≥%,;:()—–，；：（）]",
  ].join("|"),
  "g",
);
/** A digit, an inner capital, or the punctuation of names. */
const LOOKS_LIKE_A_NAME = /\d|.[A-Z]|[_/:]|[a-z]\.[a-z]{2}/;
const PUNCTUATION = /^[,;:()—–，；：（）]$/;
const MULTIPLES = new Map(Object.entries({ hundred: 100, thousand: 1000, million: 1e6 }));

/** Plain text, or a word that needs no more reading. */
type Piece = string | Word;

export function tokenize({ text, masked }: Inline, { start, end }: Span): Word[] {
  const pieces: Piece[] = [];
  for (const match of masked.slice(start, end).matchAll(TOKEN)) {
    const written = text.slice(start + match.index, start + match.index + match[0].length);
    if (match[0].startsWith(CODE_MASK) || /^["“]/.test(written)) {
      pieces.push(readLiteral(written.trim().replace(/^["“](.+?)[,.]?["”]$/, "$1")));
    } else for (const piece of splitToken(written)) pieces.push(piece);
  }
  return markParentheses(readNumbers(readMarkers(pieces)));
}

function readLiteral(text: string): Word {
  const key = /^\d{1,3}(?:,\d{3})+$/.test(text) ? text.replaceAll(",", "") : text.replace("−", "-");
  return literalWord(text, key.replace(/\s+/g, " ").replace(/^([A-Z]{2,})s$/, "$1"));
}

function splitToken(token: string): Piece[] {
  if (/^[A-Za-z][a-z]*$/.test(token)) return [token];
  if (PUNCTUATION.test(token)) {
    // A dash parts clauses as a comma does, and full-width marks are the same marks.
    const key = token.normalize("NFKC").replace(/[—–]/, ",");
    return [{ text: token, kind: "punctuation", key }];
  }
  if (token === "%") return ["percent"];
  if (token === "and/or") return ["or"];
  if (/n['’]t$/i.test(token)) return ["not"];
  const bare = token.replace(/['’]s$/, "");
  if (/^(?:MCP|ID|NOT|NEVER|ONLY|ALL|AND|OR)$/.test(bare)) return [bare];
  const [, amount, unit] = /^(\d+(?:\.\d+)?)-?([a-z]+)$/i.exec(bare) ?? [];
  if (amount && unit && unitWord(unit)) return [readLiteral(amount), unit];
  if (LOOKS_LIKE_A_NAME.test(bare) && !unitWord(bare)) return [readLiteral(bare)];
  return bare.replace(/^(non|re|well)-/i, "$1").split("-");
}

/** The longest spelling wins, so that "no more than" is a bound and not a negation. */
function readMarkers(pieces: readonly Piece[]): Word[] {
  const words: Word[] = [];
  for (let at = 0; at < pieces.length; ) {
    const piece = pieces[at] ?? "";
    let word = typeof piece === "string" ? undefined : piece;
    let length = 1;
    let phrase = "";
    for (let count = 1; ; count++) {
      const next = pieces[at + count - 1];
      if (typeof next !== "string") break;
      phrase = count === 1 ? next : `${phrase} ${next}`;
      const spelling = phrase.toLowerCase();
      if (!MARKER_STARTS.has(spelling)) break;
      const marker = MARKERS.get(spelling);
      if (marker) [word, length] = [markerWord(phrase, marker), count];
    }
    words.push(word ?? plainWord(String(piece)));
    at += length;
  }
  return words;
}

/** "thirty days" and "30 days" become the same two literals. */
function readNumbers(words: readonly Word[]): Word[] {
  const result: Word[] = [];
  let spelled: number | undefined;
  words.forEach((word, index) => {
    const previous = result.at(-1);
    const lower = word.kind === "literal" ? "" : word.text.toLowerCase();
    const value = numberOf(lower, words, index);
    const multiple = MULTIPLES.get(lower);
    if (spelled !== undefined && previous && (multiple || (value && spelled % 10 === 0))) {
      spelled = multiple ? spelled * multiple : spelled + (value ?? 0);
      result[result.length - 1] = literalWord(`${previous.text} ${word.text}`, String(spelled));
      return;
    }
    spelled = value ?? multiple;
    const followsNumber = previous?.kind === "literal" && !previous.isName;
    const unit = followsNumber && word.kind !== "literal" ? unitWord(word.text) : undefined;
    result.push(spelled === undefined ? (unit ?? word) : literalWord(word.text, String(spelled)));
  });
  return result;
}

function isSpecificNoun({ kind, text }: Word): boolean {
  return (kind === "content" || kind === "role") && text !== "these";
}

/** "one" and "once" count only beside a bound, a unit or a choice. Elsewhere they are grammar. */
function numberOf(word: string, words: readonly Word[], index: number): number | undefined {
  if (!/^(?:one|once|an?)$/.test(word)) return word === "twice" ? 2 : NUMBER_WORDS.get(word);
  const next = words[index + 1];
  const unit = next && unitWord(next.text);
  // "a day" is a span of time, and "a second request" is not.
  if (word.startsWith("a")) return unit && unit.key !== "second" ? 1 : undefined;
  const isChoice = next?.key === "of" && !words.slice(index + 2, index + 4).some(isSpecificNoun);
  return unit || isChoice || BOUNDS.has(words[index - 1]?.marker) ? 1 : undefined;
}

function markParentheses(words: Word[]): Word[] {
  let depth = 0;
  for (const word of words) {
    if (word.kind === "punctuation" && word.key === "(") depth++;
    if (depth > 0) word.inParentheses = true;
    if (word.kind === "punctuation" && word.key === ")" && depth > 0) depth--;
  }
  return words;
}

/** The words without reasons and examples. */
export function dropAsides(words: readonly Word[]): Word[] {
  const kept: Word[] = [];
  let aside: Word | undefined;
  words.forEach((word, index) => {
    const previous = words[index - 1];
    const next = words[index + 1];
    if (aside?.inParentheses && !word.inParentheses) aside = undefined;
    // An aside runs to the end, unless the sentence takes up its conditions again.
    if (word.key === "," && /^(?:if|unless|except|before|after)$/.test(next?.marker ?? "")) {
      aside = undefined;
    }
    const isAfterBreak = previous?.kind === "punctuation" && previous.key !== ")";
    const opens =
      word.marker === "aside" ||
      (isAfterBreak && /^(?:which|since|so|see|per|like|allowing|ensuring)$/i.test(word.text));
    if (opens) aside ??= word;
    if (!aside) kept.push(word);
  });
  return kept;
}
