import { withLineBreaksOf } from "../../base/line-breaks.js";

/** The text with `block` at `offset`, the start of a line or the end, and blank lines around it. */
export function insertBlock(text: string, offset: number, block: string): string {
  const [before, after] = [text.slice(0, offset), text.slice(offset)];
  const lineBreaks = before.slice(before.trimEnd().length).match(/\r\n?|\n/g)?.length ?? 0;
  const lead = before.trim() ? "\n".repeat(Math.max(0, 2 - lineBreaks)) : "";
  const inserted = `${lead}${block.trimEnd()}\n${after ? "\n" : ""}`;
  return before + withLineBreaksOf(text, inserted) + after;
}
