import { withLineBreaksOf } from "../../base/line-breaks.js";
import { joinLines, type Line } from "./lines.js";

/** The whole text, with `block` before the line at `index` and blank lines around it. */
export function insertBlock(lines: readonly Line[], index: number, block: string): string {
  const before = joinLines(lines.slice(0, index));
  const after = joinLines(lines.slice(index));
  const previous = lines[index - 1];
  const lead = `${previous && !previous.end ? "\n" : ""}${previous?.text.trim() ? "\n" : ""}`;
  return (
    before +
    withLineBreaksOf(before + after, `${lead}${block.trimEnd()}\n${after ? "\n" : ""}`) +
    after
  );
}
