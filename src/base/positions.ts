export interface Position {
  line: number;
  column: number;
}

/** Returns a function from an offset in `text` to its line and column, both counted from 1. */
export function locateIn(text: string): (offset: number) => Position {
  const lineStarts = [0];
  const lineBreak = /\r\n?|\n/g;
  while (lineBreak.test(text)) lineStarts.push(lineBreak.lastIndex);
  return (offset) => {
    let low = 0;
    let high = lineStarts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (lineStarts[low] ?? 0) + 1 };
  };
}
