import {
  CODE_MASK,
  type Fence,
  type Inline,
  type List,
  type ProseBlock,
  type Span,
} from "../../markdown/model.js";
import { countWhile } from "../../markdown/offset-map.js";

/** Text is read this far to each side of a place, so that one huge block stays cheap. */
export const REACH = 400;

const CODE_RUN = new RegExp(`${CODE_MASK}+`, "g");
const ENGLISH = /\b(?:the|and|that|with|this|of|to|is|it|for)\b/gi;

/** The offsets of a span of indexes. */
export function spanIn(block: ProseBlock | Fence, start: number, end: number): Span {
  return { start: block.offsetAt(start), end: block.offsetAt(end - 1) + 1 };
}

export function textOf(block: ProseBlock, { start, end }: Span): string {
  return block.text.slice(start, end);
}

/** The text of each code span. */
export function codeIn(block: ProseBlock): string[] {
  return block.codeSpans.map((span) => textOf(block, span));
}

/** The list that holds a list, however deep that lies in it. */
export function outermostList(list: List): List {
  return list.parent ? outermostList(list.parent.list) : list;
}

/** The text between two indexes, with its code in backticks. */
export function withBackticks(
  { text, masked }: Inline,
  { start, end }: Span = { start: 0, end: text.length },
): string {
  return masked
    .slice(start, end)
    .replace(CODE_RUN, (run, at) => `\`${text.slice(start + at, start + at + run.length)}\``)
    .replace(/\s/g, " ")
    .normalize()
    .trim();
}

/** A text that has its code in backticks, with that code masked. Indexes stay the same. */
export function maskCode(text: string): string {
  return text.replace(/`[^`]*`/g, (code) => CODE_MASK.repeat(code.length));
}

/** The end of the text that introduces an example or a table. */
export function introductionOf({ leadIn }: { leadIn?: ProseBlock }): string {
  return leadIn?.text.slice(-REACH) ?? "";
}

/** The start of a text that is read once for each of the many things under it. */
export function brief(text: string): string {
  return text.slice(0, REACH);
}

/** The start of a caption, without the methods and identifiers whose words would mislead. */
export function plainWordsOf(caption: string): string {
  const start = brief(caption);
  return start.includes("/")
    ? start
        .split(" ")
        .filter((word) => !/^[a-z][^/]*\/./.test(word))
        .join(" ")
    : start;
}

/** Rules that look for a statement know English wording only, and keep quiet on other languages. */
export function isEnglish(text: string): boolean {
  const suffices = (letters: number) => letters < 200 || words > letters / 100;
  const words = text.match(ENGLISH)?.length ?? 0;
  // Counting the letters is slow, and there are no more of them than characters.
  return suffices(text.length) || suffices(text.replace(/\P{L}+/gu, "").length);
}

export function isStrong({ strongSpans }: ProseBlock, index: number): boolean {
  // The spans are in the order of their ends.
  const span = strongSpans[countWhile(strongSpans, ({ end }) => end <= index)];
  return (span?.start ?? Number.POSITIVE_INFINITY) <= index;
}
