import { joinLines, type Line } from "./lines.js";
import { realignTables } from "./table.js";

/** The whole text with each line passed through `rewrite`, and the tables that it touched aligned. */
export function rewriteLines(
  lines: readonly Line[],
  rewrite: (line: Line, index: number) => string,
): string {
  const texts = lines.map(rewrite);
  const aligned = realignTables(
    texts,
    (index) => !lines[index]?.literal && texts[index] !== lines[index]?.text,
  );
  return joinLines(lines.map((line, index) => ({ ...line, text: aligned[index] ?? "" })));
}
