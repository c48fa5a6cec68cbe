import type { ProseBlock, Span } from "../../markdown/model.js";
import { isInQuotation, isQuoted } from "./quotations.js";

export type Level = "must" | "should" | "may";

/** One of the terms that BCP 14 defines. */
export interface Bcp14Term {
  /** Such as `SHALL NOT`. */
  term: string;
  level: Level;
}

/** A term in a text. Its span is in indexes. */
export interface Bcp14Keyword extends Bcp14Term, Span {
  negated: boolean;
  /** Talked about, not used: in quotation marks, or one of several that are listed. */
  mentioned: boolean;
}

const LEVELS: ReadonlyMap<string, Level> = new Map([
  ["MUST", "must"],
  ["SHALL", "must"],
  ["REQUIRED", "must"],
  ["SHOULD", "should"],
  ["RECOMMENDED", "should"],
  ["MAY", "may"],
  ["OPTIONAL", "may"],
]);
const RANK: Record<Level, number> = { may: 1, should: 2, must: 3 };

/** For a pattern of a phrase: the verbs that demand something, and that NOT can follow. */
export const DEMANDING_VERB = "(?:MUST|SHALL|SHOULD)";
/** For a pattern of a phrase: the keywords that are verbs, and so come after a subject. */
export const KEYWORD_VERB = `(?:${DEMANDING_VERB}|MAY)`;

const KEYWORD = new RegExp(
  String.raw`\b(?:${DEMANDING_VERB}(?:\s+NOT\b)?|(?:NOT\s+)?RECOMMENDED|REQUIRED|MAY|OPTIONAL)\b`,
  "g",
);
const STARTS_WITH_VERB = new RegExp(`^${KEYWORD_VERB}`);
const CITATION = /BCP[\s/-]?0*14(?!\d)|RFC[\s/-]?(?:2119|8174)(?!\d)/i;
const LIST_SEPARATOR = /^(?:\s?[,/、]\s?(?:and |or )?| and | or | to | vs\.? | ?(?:→|->) ?)$/;

const keywordsByBlock = new WeakMap<ProseBlock, Bcp14Keyword[]>();

/** The keywords of a block, outside its code. */
export function keywordsIn(block: ProseBlock): Bcp14Keyword[] {
  let keywords = keywordsByBlock.get(block);
  if (!keywords) {
    keywords = findKeywords(block.masked);
    keywordsByBlock.set(block, keywords);
  }
  return keywords;
}

/** Whether a block has a keyword that is neither talked about nor part of a quotation. */
export function usesKeyword(block: ProseBlock): boolean {
  return keywordsIn(block).some(
    ({ mentioned, start }) => !mentioned && !isInQuotation(block.masked, start),
  );
}

export function findKeywords(text: string): Bcp14Keyword[] {
  if (!hasKeyword(text)) return [];
  const keywords = [...text.matchAll(KEYWORD)].map((match): Bcp14Keyword => {
    const words = match[0].split(/\s+/);
    const span = { start: match.index, end: match.index + match[0].length };
    return {
      ...span,
      term: words.join(" "),
      level: words.map(levelOf).find(Boolean) as Level,
      negated: words.length > 1,
      mentioned: isQuoted(text, span) || /^-[a-z]/.test(text.slice(span.end, span.end + 2)),
    };
  });
  keywords.forEach((keyword, position) => {
    const next = keywords[position + 1];
    if (next && LIST_SEPARATOR.test(text.slice(keyword.end, next.start))) {
      keyword.mentioned = next.mentioned = true;
    }
  });
  return keywords;
}

export function hasKeyword(text: string): boolean {
  return text.search(KEYWORD) >= 0;
}

/** The level of a single word, if it is a keyword. */
export function levelOf(word: string): Level | undefined {
  return LEVELS.get(word);
}

/** REQUIRED, RECOMMENDED and OPTIONAL are said of a thing, such as a field, and not of a peer. */
export function isAdjective({ term }: Bcp14Term): boolean {
  return !STARTS_WITH_VERB.test(term);
}

/** Whether a single word is a keyword, or the NOT of one. */
export function isKeywordPart(word: string): boolean {
  return word === "NOT" || LEVELS.has(word);
}

/** What the answer in a column headed "Required" amounts to. */
export function termOfAnswer(answer: string): Bcp14Term | undefined {
  if (/^(?:yes|required|true|✓|✔️?|✅)$/iu.test(answer)) return { level: "must", term: "REQUIRED" };
  return /^(?:no|optional|false)$/i.test(answer) ? { level: "may", term: "OPTIONAL" } : undefined;
}

/** Whether a text or an address names BCP 14, or one of its two RFCs. */
export function citesBcp14(text: string): boolean {
  return CITATION.test(text);
}

/** SHALL is another spelling of MUST. Any other word stays as it is. */
export function usualSpellingOf(word: string): string {
  return word === "SHALL" ? "MUST" : word;
}

/** The first of the highest level. */
export function strongest<Item extends Bcp14Term>(terms: readonly Item[]): Item | undefined {
  return terms.reduce<Item | undefined>(
    (best, term) => (best && RANK[best.level] >= RANK[term.level] ? best : term),
    undefined,
  );
}
