import emojiRegex from "emoji-regex";
import { eastAsianWidth } from "get-east-asian-width";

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

/** Aligns again each table among `lines` that has a row for which `changed` holds. */
export function realignTables(
  lines: readonly string[],
  changed: (index: number) => boolean,
): string[] {
  const result = [...lines];
  for (let start = 0; start < lines.length; start++) {
    let end = start;
    while (/^\|.*\|$/.test(lines[end] ?? "")) end++;
    const table = lines.slice(start, end);
    if (/^[-:| ]+$/.test(table[1] ?? "") && table.some((_, row) => changed(start + row))) {
      const rows = table.map((row) =>
        row
          .split(/(?<!\\)\|/)
          .slice(1, -1)
          .map((cell) => cell.trim()),
      );
      result.splice(start, table.length, ...alignTable(rows));
    }
    start = end;
  }
  return result;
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
