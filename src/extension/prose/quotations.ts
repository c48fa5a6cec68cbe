import type { Span } from "../../markdown/model.js";

const OPENING_QUOTE = /["'“‘«„「]/;
const CLOSING_QUOTE = /^[,.]?["'”’»“」]/;
const QUOTATION_REACH = 400;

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
