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
    let low = 0;
    let high = this.indexes.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.indexes[middle] ?? 0) <= index) low = middle;
      else high = middle - 1;
    }
    return (this.offsets[low] ?? 0) + index - (this.indexes[low] ?? 0);
  }
}
