/** The items of `a` that `b` has fewer of. */
export function missingFrom<Item>(
  a: readonly Item[],
  b: readonly Item[],
  idOf: (item: Item) => string = String,
): Item[] {
  const counts = new Map<string, number>();
  for (const item of b) counts.set(idOf(item), (counts.get(idOf(item)) ?? 0) + 1);
  return a.filter((item) => {
    const left = counts.get(idOf(item)) ?? 0;
    counts.set(idOf(item), left - 1);
    return left <= 0;
  });
}

/** Both, without the start and the end that they share. */
export function withoutSharedEnds<Item>(
  a: readonly Item[],
  b: readonly Item[],
  isSame: (a: Item, b: Item) => boolean = Object.is,
): [Item[], Item[]] {
  const countSame = (first: readonly Item[], second: readonly Item[]) => {
    const index = first.findIndex(
      (item, at) => at >= second.length || !isSame(item, second[at] as Item),
    );
    return index < 0 ? first.length : index;
  };
  const start = countSame(a, b);
  const end = countSame(a.slice(start).reverse(), b.slice(start).reverse());
  return [a.slice(start, a.length - end), b.slice(start, b.length - end)];
}
