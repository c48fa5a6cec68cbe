import type { Inline, Span } from "../../../markdown/model.js";

const SENTENCE_END = /[.!?]["'”’)]*(?=\s)|[。！？]/g;
const ABBREVIATION = /\b(?:e\.g|i\.e|cf|vs|incl|approx|resp|sec|fig)$/i;

export function splitSentences({ masked }: Inline): Span[] {
  const sentences: Span[] = [];
  let start = 0;
  const close = (end: number) => {
    const text = masked.slice(start, end);
    const padding = text.length - text.trimStart().length;
    if (padding < text.length) sentences.push({ start: start + padding, end });
    start = end;
  };
  for (const { 0: mark, index } of masked.matchAll(SENTENCE_END)) {
    const before = masked.slice(Math.max(0, index - 8), index);
    const end = index + mark.length;
    const goesOn =
      /(?:\betc|\.\.)$/.test(before) && !/^\s+[A-Z][^A-Z]/.test(masked.slice(end, end + 4));
    if (!ABBREVIATION.test(before) && !goesOn) close(end);
  }
  close(masked.length);
  return sentences;
}
