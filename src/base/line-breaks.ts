/** `text` with the line breaks that `model` uses. */
export function withLineBreaksOf(model: string, text: string): string {
  const plain = text.replaceAll("\r\n", "\n");
  return model.match(/\r?\n/)?.[0] === "\r\n" ? plain.replaceAll("\n", "\r\n") : plain;
}

/** The spaces and tabs that start the line on which `offset` lies. */
export function indentationAt(text: string, offset: number): string {
  const line = text.slice(text.lastIndexOf("\n", offset - 1) + 1, offset);
  return line.slice(0, line.length - line.trimStart().length);
}

/** Moves a snippet that is indented by two spaces to `margin`, in the style of `file`. */
export function indentLike(file: string, margin: string, snippet: string): string {
  // A line of a block comment starts with one space more than its code.
  const unit = file.match(/^[ \t]+(?=[^\s*])/m)?.[0] ?? "  ";
  const indented = snippet.replace(
    /^((?: {2})*)(?=.)/gm,
    (spaces) => margin + unit.repeat(spaces.length / 2),
  );
  return withLineBreaksOf(file, indented);
}
