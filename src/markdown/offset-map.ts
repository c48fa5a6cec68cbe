import type { Span } from "./model.js";

/** Maps indexes in a derived text to offsets in its source, as runs of copied characters. */
export class OffsetMap {
  private readonly indexes: number[] = [];
  private readonly offsets: number[] = [];

  /** From `index` on, the text is a copy of the source from `offset` on. Add runs in order. */
  addRun(index: number, offset: number): void {
    this.indexes.push(index);
    this.offsets.push(offset);
  }

  at(index: number): number {
    const run = Math.max(0, countWhile(this.indexes, (start) => start <= index) - 1);
    return (this.offsets[run] ?? 0) + index - (this.indexes[run] ?? 0);
  }
}

/** The one of `spans`, which are in order and do not overlap, that holds `offset`. */
export function spanAround<Item extends Span>(
  spans: readonly Item[],
  offset: number,
): Item | undefined {
  const span = spans[countWhile(spans, ({ start }) => start <= offset) - 1];
  return span && offset < span.end ? span : undefined;
}

/** Those of `spans`, which are in order, that start within `outer`. */
export function spansWithin<Item extends Span>(spans: readonly Item[], outer: Span): Item[] {
  const countBefore = (offset: number) => countWhile(spans, ({ start }) => start < offset);
  return spans.slice(countBefore(outer.start), countBefore(outer.end));
}

/** By binary search: `test` must hold for the first items of the list, and for none after them. */
export function countWhile<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}
