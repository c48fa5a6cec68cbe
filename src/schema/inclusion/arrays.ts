import type { JsonValue } from "../../base/json.js";
import { ANY, type Term } from "../terms/term.js";
import { canonical } from "../values.js";
import type { Declared, Sender } from "./declarations.js";
import {
  EMPTY,
  firstOf,
  found,
  type Literals,
  MAX_WITNESS_WEIGHT,
  type SearchResult,
  TOO_LARGE,
} from "./result.js";
import type { Solver } from "./solver.js";

/** Between `min` and `max` of the items from index `from` on match `item`. */
interface Counter {
  from: number;
  item: Term;
  min: number;
  max: number;
}

/** The values for one position that the counters cannot tell apart. */
interface Pool {
  id: number;
  term: Term;
  sender: Sender | undefined;
  sample: JsonValue;
  /** For each counter, whether these values match it. */
  hits: boolean[];
}

/** The start of an array, from its last item backwards. */
interface Draft {
  length: number;
  counts: number[];
  /** Under `uniqueItems`: how many items each pool has given. */
  taken: Record<number, number>;
  last?: { pool: Pool; before: Draft };
}

export function findArray(
  literals: Literals,
  solver: Solver,
  declared: Declared | undefined,
): SearchResult {
  return new ArraySearch(literals, solver, declared).run();
}

class ArraySearch {
  private readonly slots = new Map<number, Term>();
  private readonly bans: Counter[];
  private readonly counters: Counter[];
  private readonly size: { min: number; max: number };
  private readonly unique: boolean;
  /** From this index on, all positions are alike. */
  private readonly prefix: number;
  private readonly pools = new Map<number, Pool[]>();
  private poolCount = 0;
  /** Set once a possibility has been passed over for want of an answer. */
  private doubt = EMPTY;

  constructor(
    private readonly literals: Literals,
    private readonly solver: Solver,
    private readonly declared: Declared | undefined,
  ) {
    const { terms: t } = solver;
    const constrain = (index: number, term: Term) =>
      this.slots.set(index, t.and([this.slots.get(index) ?? ANY, term]));
    this.size = literals.sizes();
    for (const { index, item } of literals.asserted("item")) constrain(index, item);
    for (const { index, item } of literals.denied("item")) {
      constrain(index, t.not(item));
      this.size.min = Math.max(this.size.min, index + 1);
    }
    const counters = mergeCounters(literals);
    this.bans = counters.filter(({ min, max }) => min === 0 && max === 0);
    this.counters = counters.filter((counter) => !this.bans.includes(counter));
    this.unique = literals.asserted("unique").length > 0;
    const ends = [
      ...Array.from(this.slots.keys(), (index) => index + 1),
      ...counters.map(({ from }) => from),
    ];
    this.prefix = ends.reduce((a, b) => Math.max(a, b), declared?.prefixLength ?? 0);
  }

  run(): SearchResult {
    const { min, max } = this.size;
    if (min > max || this.counters.some((counter) => counter.min > Math.min(counter.max, max))) {
      return EMPTY;
    }
    const repeats = this.literals.denied("unique").length > 0;
    const result = repeats
      ? firstOf(this.repetitions(), (fixed) => this.grow(fixed))
      : this.grow(new Map());
    return result.is === "empty" ? this.doubt : result;
  }

  /** Each way for two positions to hold one value. Past the prefix, the first ones stand for all. */
  private *repetitions(): Iterable<Map<number, Pool>> {
    for (let second = 1; second <= this.prefix + 1; second++) {
      for (let first = 0; first < second; first++) {
        for (const pool of this.poolsFor([first, second])) {
          yield new Map([
            [first, pool],
            [second, pool],
          ]);
        }
      }
    }
  }

  /** Lengthens drafts breadth first, so that the array found is a shortest one. */
  private grow(fixed: Map<number, Pool>): SearchResult {
    const min = Math.max(this.size.min, ...Array.from(fixed.keys(), (index) => index + 1));
    const horizon = Math.max(min, this.prefix);
    const drafts: Draft[] = [{ length: 0, counts: this.counters.map(() => 0), taken: {} }];
    const seen = new Set<string>();
    for (const draft of drafts) {
      const { length, counts } = draft;
      const wanting = this.counters.map((counter, index) => (counts[index] ?? 0) < counter.min);
      if (length >= min && !wanting.includes(true)) {
        const items = this.fill(draft);
        if (items) return found(items);
        continue;
      }
      if (length >= this.size.max) continue;
      if (length > MAX_WITNESS_WEIGHT) return TOO_LARGE;
      const given = fixed.get(length);
      for (const pool of given ? [given] : this.poolsAt(Math.min(length, this.prefix))) {
        this.solver.spend(3);
        const helps = length < horizon || pool.hits.some((hit, index) => hit && wanting[index]);
        const next = helps ? this.extend(draft, pool) : undefined;
        const key =
          next && `${Math.min(next.length, horizon)} ${next.counts} ${Object.entries(next.taken)}`;
        if (!next || !key || seen.has(key)) continue;
        seen.add(key);
        drafts.push(next);
      }
    }
    return EMPTY;
  }

  private extend(before: Draft, pool: Pool): Draft | undefined {
    const counts: number[] = [];
    for (const [index, { from, min, max }] of this.counters.entries()) {
      const count = (before.counts[index] ?? 0) + Number(pool.hits[index] && before.length >= from);
      if (count > max) return undefined;
      counts.push(max === Number.POSITIVE_INFINITY ? Math.min(count, min) : count);
    }
    const used = before.taken[pool.id] ?? 0;
    if (this.unique && this.valueOf(pool, used) === undefined) return undefined;
    const taken = this.unique ? { ...before.taken, [pool.id]: used + 1 } : before.taken;
    return { length: before.length + 1, counts, taken, last: { pool, before } };
  }

  /** Under `uniqueItems` pools may overlap, so positions and values are matched as a bipartite graph. */
  private fill(draft: Draft): JsonValue[] | undefined {
    const pools: Pool[] = [];
    for (let at = draft.last; at; at = at.before.last) pools.push(at.pool);
    pools.reverse();
    const items = pools.map(({ sample }) => sample);
    if (!this.unique) return items;

    const owners = new Map<string, number>();
    const cursors = new Map<Pool, number>();
    const seat = (position: number, visited: Set<string>): boolean => {
      const pool = pools[position] as Pool;
      const take = (value: JsonValue) => {
        items[position] = value;
        owners.set(canonical(value), position);
        return true;
      };
      const held: JsonValue[] = [];
      for (let index = cursors.get(pool) ?? 0; ; index++) {
        const value = this.valueOf(pool, index);
        if (value === undefined) break;
        cursors.set(pool, index + 1);
        if (!owners.has(canonical(value))) return take(value);
      }
      for (let index = 0; index < (cursors.get(pool) ?? 0); index++) {
        held.push(this.valueOf(pool, index) ?? null);
      }
      return held.some((value) => {
        const key = canonical(value);
        return !visited.has(key) && seat(owners.get(key) ?? 0, visited.add(key)) && take(value);
      });
    };
    return pools.every((_, position) => seat(position, new Set())) ? items : undefined;
  }

  private valueOf({ term, sender }: Pool, index: number): JsonValue | undefined {
    this.solver.spend(1);
    const result = this.solver.distinct.at(index, term, sender);
    if (result.is === "unknown") this.doubt = result;
    return result.is === "found" ? result.value : undefined;
  }

  private poolsAt(position: number): Pool[] {
    const pools = this.pools.get(position) ?? this.poolsFor([position]);
    this.pools.set(position, pools);
    return pools;
  }

  /** The pools of values that fit all these positions. */
  private poolsFor(positions: number[]): Pool[] {
    const { solver, declared } = this;
    const { terms: t } = solver;
    const sender = declared && positions.flatMap((position) => declared.forIndex(position));
    const pools: Pool[] = [];
    const split = (term: Term, hits: boolean[]) => {
      const result = solver.solve(term, sender);
      if (result.is === "empty") return;
      const counter = this.counters[hits.length];
      if (counter) {
        split(t.and([term, counter.item]), [...hits, true]);
        split(t.and([term, t.not(counter.item)]), [...hits, false]);
      } else if (result.is === "unknown") this.doubt = result;
      else pools.push({ id: this.poolCount++, term, sender, sample: result.value, hits });
    };
    const demands = positions.flatMap((position) => [
      this.slots.get(position) ?? ANY,
      ...this.bans.filter(({ from }) => from <= position).map(({ item }) => t.not(item)),
    ]);
    split(t.and(demands), []);
    return pools;
  }
}

function mergeCounters(literals: Literals): Counter[] {
  const counters = new Map<string, Counter>();
  const counterFor = (from: number, item: Term) => {
    const key = `${from} ${item.id}`;
    const counter = counters.get(key) ?? { from, item, min: 0, max: Number.POSITIVE_INFINITY };
    counters.set(key, counter);
    return counter;
  };
  for (const { from, item, least } of literals.asserted("count")) {
    const counter = counterFor(from, item);
    counter.min = Math.max(counter.min, least);
  }
  for (const { from, item, least } of literals.denied("count")) {
    const counter = counterFor(from, item);
    counter.max = Math.min(counter.max, least - 1);
  }
  return [...counters.values()];
}
