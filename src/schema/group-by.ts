/** The items in groups of equal key, both in the order of first appearance. */
export function groupBy<T>(
  items: readonly T[],
  keyOf: (item: T, index: number) => unknown,
): [T, ...T[]][] {
  const groups = new Map<unknown, [T, ...T[]]>();
  items.forEach((item, index) => {
    const key = keyOf(item, index);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  });
  return [...groups.values()];
}
