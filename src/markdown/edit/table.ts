import emojiRegex from "emoji-regex";
import { eastAsianWidth } from "get-east-asian-width";
import { withLineBreaksOf } from "../../base/line-breaks.js";

/** The lines of a table, aligned as Prettier aligns them. The second row holds the dashes. */
export function alignTable(rows: readonly string[][]): string[] {
  const rules = rows[1] ?? [];
  const widths = rules.map((_, column) =>
    rows.reduce(
      (most, row) => (row === rules ? most : Math.max(most, widthOf(row[column] ?? ""))),
      3,
    ),
  );
  return rows.map((row) => {
    const cells = row.map((cell, column) => {
      const rule = rules[column] ?? "-";
      const width = widths[column] ?? 0;
      if (row === rules) return `${rule.at(0)}${"-".repeat(width - 2)}${rule.at(-1)}`;
      const room = Math.max(0, width - widthOf(cell));
      const before = rule.endsWith(":") ? Math.floor(room / (rule.startsWith(":") ? 2 : 1)) : 0;
      return " ".repeat(before) + cell + " ".repeat(room - before);
    });
    return `| ${cells.join(" | ")} |`;
  });
}

/** The text of a table, aligned. One whose rows lack the outer pipes stays as it is. */
export function realignTable(table: string): string {
  const lines = table.split(/\r\n?|\n/);
  const margins = lines.map((line) => /^([ \t>]*)\|.*\|$/.exec(line)?.[1]);
  if (margins.includes(undefined)) return table;
  const rows = lines.map((line) =>
    line
      .split(/(?<!\\)\|/)
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
  const aligned = alignTable(rows).map((line, row) => margins[row] + line);
  return withLineBreaksOf(table, aligned.join("\n"));
}

/** The columns that a text takes, by Prettier's count. */
function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  const isNarrow = (emoji: string) =>
    /^[^\p{Emoji_Presentation}\p{Emoji_Modifier_Base}]$/u.test(emoji);
  const plain = text
    .replace(emojiRegex(), (emoji) => (isNarrow(emoji) ? "." : ".."))
    .replace(/[\p{Cc}\p{Mn}\p{Me}]/gu, "");
  return [...plain].reduce(
    (sum, character) => sum + eastAsianWidth(character.codePointAt(0) ?? 0),
    0,
  );
}
