import { applyTextEdits, type TextEdit } from "../../base/text-edits.js";
import type { Outline } from "../model.js";
import { spansWithin } from "../offset-map.js";
import { realignTable } from "./table.js";

/** The edits in order, widened so that a table that was aligned before them is aligned after. */
export function keepTablesAligned(
  { text, tableSpans }: Outline,
  edits: readonly TextEdit[],
): TextEdit[] {
  const byStart = (a: TextEdit, b: TextEdit) => a.start - b.start;
  const sorted = edits.toSorted(byStart);
  const kept = new Set(sorted);
  for (const span of tableSpans) {
    const inTable = spansWithin(sorted, span);
    const table = text.slice(span.start, span.end);
    if (inTable.length === 0 || realignTable(table) !== table) continue;
    for (const edit of inTable) kept.delete(edit);
    kept.add({ ...span, text: realignTable(applyTextEdits(text, inTable, span)) });
  }
  return [...kept].sort(byStart);
}

export function rewrite(outline: Outline, edits: readonly TextEdit[]): string {
  return applyTextEdits(outline.text, keepTablesAligned(outline, edits));
}
