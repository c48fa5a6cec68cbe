import { isJsonObject, type JsonValue } from "../../base/json.js";
import type { Term } from "../terms/term.js";
import { canonical } from "../values.js";
import type { Sender } from "./declarations.js";
import { found, type SearchResult } from "./result.js";
import type { Solver } from "./solver.js";

/** Lists the values of a term one by one, for `uniqueItems` and for property names. */
export class DistinctValues {
  private readonly lists = new Map<string, { values: JsonValue[]; seen: Set<string> }>();

  constructor(private readonly solver: Solver) {}

  /** `EMPTY` means that the term has no more than `index` values. */
  at(index: number, term: Term, sender?: Sender): SearchResult {
    const { solver } = this;
    const key = `${term.id} ${sender?.map((node) => node.id)}`;
    const { values, seen } = this.lists.get(key) ?? { values: [], seen: new Set<string>() };
    this.lists.set(key, { values, seen });
    const fits = (value: JsonValue) =>
      !seen.has(canonical(value)) &&
      solver.holds(term, value) &&
      (!sender || solver.declarations.cover(sender, value));

    while (values.length <= index) {
      const last = values.at(-1);
      let next = last === undefined ? undefined : neighboursOf(last).find(fits);
      if (next === undefined) {
        solver.spend(values.length);
        const result = solver.solve(
          solver.terms.and([term, solver.terms.not(solver.terms.values(values))]),
          sender,
        );
        if (result.is !== "found") return result;
        next = result.value;
      }
      // In a recursive schema, the search above may itself have added this value.
      if (!seen.has(canonical(next))) values.push(next);
      seen.add(canonical(next));
    }
    return found(values[index] ?? null);
  }
}

/** Cheap guesses at another value of the same term. */
function neighboursOf(value: JsonValue): JsonValue[] {
  if (typeof value === "number") return [value + 1, value - 1];
  if (typeof value === "string") return [successorOf(value), `${value}a`];
  if (Array.isArray(value)) {
    return value
      .slice(0, 4)
      .flatMap((item, index) => neighboursOf(item).map((other) => value.with(index, other)));
  }
  if (!isJsonObject(value)) return [];
  return Object.entries(value)
    .slice(0, 8)
    .flatMap(([name, member]) =>
      neighboursOf(member).map((other) => ({ ...value, [name]: other })),
    );
}

const WRAPS: Record<string, string> = { z: "a", Z: "A", "9": "0" };

/** Counts like an odometer: "az" is followed by "ba". */
export function successorOf(text: string): string {
  const last = text.at(-1);
  if (last === undefined) return "a";
  const head = text.slice(0, -1);
  const wrapped = WRAPS[last];
  if (wrapped) return head ? successorOf(head) + wrapped : wrapped + wrapped;
  return /[a-z\d]/i.test(last) ? head + String.fromCharCode(last.charCodeAt(0) + 1) : `${text}a`;
}
