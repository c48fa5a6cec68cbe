/** Replaces the text between two offsets. */
export interface TextEdit {
  start: number;
  /** Exclusive. */
  end: number;
  text: string;
}

/** The text from `start` to `end`, edited. Of two edits that overlap, the first counts. */
export function applyTextEdits(
  text: string,
  edits: readonly TextEdit[],
  { start, end } = { start: 0, end: text.length },
): string {
  let edited = "";
  let copied = start;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    if (edit.start < copied) continue;
    edited += text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return edited + text.slice(copied, end);
}
