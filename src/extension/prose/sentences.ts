import type { ProseBlock, Span } from "../../markdown/model.js";
import { countWhile } from "../../markdown/offset-map.js";
import { brief, REACH, textOf } from "./blocks.js";

const SENTENCE_END = /[.!?]["'”’)]*(?=\s)|[。！？]/g;
const ABBREVIATION = /\b(?:e\.g|i\.e|cf|vs|incl|approx|resp|sec|fig)$/i;

/** Its span is in indexes. */
export interface Sentence extends Span {
  block: ProseBlock;
  text: string;
}

const sentencesByBlock = new WeakMap<ProseBlock, Sentence[]>();

/** The sentences of a paragraph, each with its full stop. Mask its code, or that is cut too. */
export function splitSentences(paragraph: string): Span[] {
  const sentences: Span[] = [];
  let start = 0;
  const close = (end: number) => {
    const text = paragraph.slice(start, end);
    const padding = text.length - text.trimStart().length;
    if (padding < text.length) sentences.push({ start: start + padding, end });
    start = end;
  };
  for (const { 0: mark, index } of paragraph.matchAll(SENTENCE_END)) {
    const before = paragraph.slice(Math.max(0, index - 8), index);
    const end = index + mark.length;
    const goesOn =
      /(?:\betc|\.\.)$/.test(before) && !/^\s+[A-Z][^A-Z]/.test(paragraph.slice(end, end + 4));
    if (!ABBREVIATION.test(before) && !goesOn) close(end);
  }
  close(paragraph.length);
  return sentences;
}

/**
 * The sentences of a text that no parser has read, such as a schema's description. Its code and
 * its quotations are not marked, so a stop counts only if it is bare and no small letter follows.
 */
export function splitPlainText(text: string): string[] {
  return text.split(/\n\s*\n|\n(?=\s*[-*] )/).flatMap((paragraph) => {
    const sentences: Span[] = [];
    for (const { start, end } of splitSentences(paragraph)) {
      const last = sentences.at(-1);
      const isNew =
        /[.!?]/.test(paragraph.charAt((last?.end ?? 0) - 1)) &&
        !/[a-z]/.test(paragraph.charAt(start));
      if (last && !isNew) last.end = end;
      else sentences.push({ start, end });
    }
    return sentences.map(({ start, end }) => paragraph.slice(start, end));
  });
}

export function sentencesIn(block: ProseBlock): Sentence[] {
  let sentences = sentencesByBlock.get(block);
  if (!sentences) {
    sentences = splitSentences(block.masked).map((span) => ({
      ...span,
      block,
      text: textOf(block, span),
    }));
    sentencesByBlock.set(block, sentences);
  }
  return sentences;
}

/** The parts of its sentence that stand before and after a span of indexes. */
export function around(block: ProseBlock, { start, end }: Span): { before: string; after: string } {
  const sentences = sentencesIn(block);
  const first = sentences[countWhile(sentences, (each) => each.end <= start)];
  const last = sentences[countWhile(sentences, (each) => each.end < end)];
  return {
    before: block.text.slice(Math.max(first?.start ?? start, start - REACH), start),
    after: block.text.slice(end, Math.min(last?.end ?? end, end + REACH)),
  };
}

/** The sentence around a span of indexes or, in a table, the row. */
export function statementAround(block: ProseBlock, span: Span): string {
  if (block.row) {
    const cells = block.row.cells.slice(0, 8);
    return cells.map(({ text }) => brief(text)).join(" ");
  }
  const { before, after } = around(block, span);
  return before + textOf(block, span) + after;
}

/** The sentence that leads to an example or a table. */
export function sentenceBefore({ leadIn }: { leadIn?: ProseBlock }): string {
  return (leadIn && sentencesIn(leadIn).at(-1)?.text.slice(-REACH)) ?? "";
}
