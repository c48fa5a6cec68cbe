import { groupBy } from "../base/group-by.js";

/** How many items with one key are tried, so that the time stays linear. */
const MAX_TRIES = 8;

/** The statements or code blocks of two specs. Each pass pairs some of those that are left. */
export class Matching<Item> {
  readonly successors = new Map<Item, Item>();

  constructor(
    public removed: Item[],
    public added: Item[],
    /** Whether an item can have become another, by where the two stand. */
    readonly canBecome: (old: Item, now: Item) => boolean = () => true,
  ) {}

  /** Pairs those with the same key, in order. */
  pairBy(
    keyOf: (item: Item) => string,
    fits: (old: Item, now: Item) => boolean = () => true,
  ): void {
    if (this.removed.length === 0 || this.added.length === 0) return;
    const waiting = groupBy(this.added.toReversed(), keyOf);
    this.pair(
      this.removed.flatMap((old): [[Item, Item]] | [] => {
        const twins: Item[] = waiting.get(keyOf(old)) ?? [];
        const now = twins
          .slice(-MAX_TRIES)
          .findLast((twin) => this.canBecome(old, twin) && fits(old, twin));
        if (!now) return [];
        twins.splice(twins.lastIndexOf(now), 1);
        return [[old, now]];
      }),
    );
  }

  /** Takes the pairs in order, and passes over those of which one side is taken. */
  pair(pairs: Iterable<readonly [Item, Item]>): void {
    const taken = new Set<Item>();
    for (const [old, now] of pairs) {
      if (taken.has(old) || taken.has(now) || !this.canBecome(old, now)) continue;
      taken.add(old).add(now);
      this.successors.set(old, now);
    }
    this.removed = this.removed.filter((each) => !taken.has(each));
    this.added = this.added.filter((each) => !taken.has(each));
  }
}
