import type { Keyword, Span } from "./model.js";

const KEYWORD =
  /\b(?:(?:MUST|SHALL|SHOULD)(?:\s+NOT\b)?|(?:NOT\s+)?RECOMMENDED|REQUIRED|MAY|OPTIONAL)\b/g;
const OPENING_QUOTE = /["'“‘«„「]/;
const CLOSING_QUOTE = /^[,.]?["'”’»“」]/;
const QUOTATION_REACH = 400;
const LIST_SEPARATOR = /^(?:\s?[,/、]\s?(?:and |or )?| and | or | to | vs\.? | ?(?:→|->) ?)$/;

/** The keywords of a block's masked text. */
export function findKeywords(masked: string): Keyword[] {
  const keywords = [...masked.matchAll(KEYWORD)].map((match): Keyword => {
    const term = match[0].replace(/\s+/, " ");
    const span = { start: match.index, end: match.index + match[0].length };
    return {
      ...span,
      term,
      level: /MUST|SHALL|REQUIRED/.test(term)
        ? "must"
        : /SHOULD|RECOMM/.test(term)
          ? "should"
          : "may",
      negated: term.includes("NOT"),
      mentioned: isQuoted(masked, span) || /^-[a-z]/.test(masked.slice(span.end, span.end + 2)),
    };
  });
  keywords.forEach((keyword, position) => {
    const next = keywords[position + 1];
    if (next && LIST_SEPARATOR.test(masked.slice(keyword.end, next.start))) {
      keyword.mentioned = next.mentioned = true;
    }
  });
  return keywords;
}

export function isQuoted(text: string, { start, end }: Span): boolean {
  return OPENING_QUOTE.test(text.charAt(start - 1)) && CLOSING_QUOTE.test(text.slice(end, end + 2));
}

/** Whether an index lies anywhere between quotation marks that are near it. */
export function isInQuotation(text: string, index: number): boolean {
  const before = text.slice(Math.max(0, index - QUOTATION_REACH), index);
  const after = text.slice(index, index + QUOTATION_REACH);
  return (
    (/(?:(?:^|[\s([])"|“)(?:[^\s"”][^"”]*)?$/.test(before) && /^[^"“]*["”]/.test(after)) ||
    (/(?:^|[\s([])['‘][^\s'’][^'’]*$/.test(before) && /^[^'‘]*['’](?!\w)/.test(after))
  );
}
