import type { Heading, Outline, Span } from "./model.js";

/** A heading and everything under it, as whole lines. */
export interface HeadedPart extends Span {
  heading: Heading;
  level: number;
  title: string;
}

/** The parts into which the headings divide a document: all of them, or those of one level. */
export function findParts({ text, headings }: Outline, onlyLevel?: number): HeadedPart[] {
  const parts: HeadedPart[] = [];
  const open: HeadedPart[] = [];
  for (const heading of headings.filter(({ isNested }) => !isNested)) {
    const { start, level, title } = heading;
    for (let last = open.at(-1); last && last.level >= level; last = open.at(-1)) {
      last.end = start;
      open.pop();
    }
    const part = { heading, level, title, start, end: text.length };
    parts.push(part);
    open.push(part);
  }
  return parts.filter(({ level }) => level === (onlyLevel ?? level));
}

/** Compares as a reader would: without regard to case or a number in front. */
export function hasTitle(title: string, wanted: string): boolean {
  const plain = (text: string) => text.replace(/^\d+(\\?\.\d*)*[ \t]+/, "").toLowerCase();
  return plain(title) === plain(wanted);
}
