import { append } from "../../base/group-by.js";
import type { JsonValue } from "../../base/json.js";
import type { Term, TermOf } from "../terms/term.js";

/** The answer to "is there a value in this term?" */
export type SearchResult =
  { is: "found"; value: JsonValue } | { is: "empty" } | { is: "unknown"; reason: string };

export const EMPTY: SearchResult = { is: "empty" };

export function found(value: JsonValue): SearchResult {
  return { is: "found", value };
}

export function unknown(reason: string): SearchResult {
  return { is: "unknown", reason };
}

/** The first value found. The answer is `EMPTY` only if every option is. */
export function firstOf<T>(
  options: Iterable<T>,
  attempt: (option: T) => SearchResult,
): SearchResult {
  let outcome = EMPTY;
  for (const option of options) {
    const result = attempt(option);
    if (result.is === "found") return result;
    if (outcome.is === "empty") outcome = result;
  }
  return outcome;
}

/** A conjunction of atoms and negated atoms, all about one kind of value. */
export class Literals {
  private readonly positive = new Map<Term["op"], Term[]>();
  private readonly negative = new Map<Term["op"], Term[]>();

  constructor(readonly all: readonly Term[]) {
    all.forEach((term) => {
      if (term.op === "not") append(this.negative, term.item.op, term.item);
      else append(this.positive, term.op, term);
    });
  }

  asserted<Op extends Term["op"]>(op: Op): readonly TermOf<Op>[] {
    return (this.positive.get(op) ?? []) as TermOf<Op>[];
  }

  denied<Op extends Term["op"]>(op: Op): readonly TermOf<Op>[] {
    return (this.negative.get(op) ?? []) as TermOf<Op>[];
  }

  sizes(): { min: number; max: number } {
    return {
      min: this.asserted("size").reduce((min, { least }) => Math.max(min, least), 0),
      max: this.denied("size").reduce(
        (max, { least }) => Math.min(max, least - 1),
        Number.POSITIVE_INFINITY,
      ),
    };
  }
}

/** In values, or in tens of characters. */
export const MAX_WITNESS_WEIGHT = 110_000;
export const TOO_LARGE = unknown("a value that shows the difference would be too large to print");
