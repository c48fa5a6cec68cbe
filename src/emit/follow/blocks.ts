import { applyTextEdits, type TextEdit } from "../../base/text-edits.js";
import { checksumOf, normalizeLines } from "../../markdown/edit/checksum.js";
import type { MarkedText, Region, Span } from "../../markdown/model.js";
import { parseRegions } from "../../markdown/parse.js";

/** What stands between two blank lines: a heading, a paragraph, an example or a whole region. */
export interface Block extends Span {
  text: string;
  /** The same for two blocks that differ only in format, or in what `generate` has filled in. */
  key: string;
}

const FILLER = "\0";

export function blocksOf(marked: MarkedText): Block[] {
  const { text } = marked;
  const masks = marked.regions
    .filter((region) => isIntact(text, region))
    .map(({ beginMarker: { end: start }, endMarker: { end } }) => ({
      start,
      end,
      text: FILLER.repeat(end - start),
    }));
  return [...applyTextEdits(text, masks).matchAll(/^.*\S.*(?:\r?\n.*\S.*)*/gm)].map(
    ({ 0: masked, index: start }) => ({
      start,
      end: start + masked.length,
      text: text.slice(start, start + masked.length),
      key: normalizeLines(masked.replaceAll(FILLER, "").replace(/^#+/, "#")).join(""),
    }),
  );
}

export function blocksIn(markdown: string): Block[] {
  return blocksOf(parseRegions(markdown));
}

/** Whether the region holds nothing of the author's. */
export function isIntact(text: string, { start, end, checksum }: Region): boolean {
  const held = text.slice(start, end);
  return !held.trim() || checksumOf(normalizeLines(held)) === checksum;
}

/** Takes whole lines out, with the blank lines that `insertBlock` puts around them. */
export function deletionOf(text: string, { start, end }: Span): TextEdit {
  const content = start + text.slice(start, end).trimEnd().length;
  const gap = /(?:[ \t]*\r?\n)*/y;
  gap.lastIndex = content;
  return { start, end: content + (gap.exec(text)?.[0].length ?? 0), text: "" };
}
