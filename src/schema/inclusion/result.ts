import type { JsonValue } from "../../base/json.js";
import type { Term, TermOf } from "../terms/term.js";

/** The answer to "is there a value in this term?" */
export type Result =
  { is: "found"; value: JsonValue } | { is: "empty" } | { is: "unknown"; reason: string };

export const EMPTY: Result = { is: "empty" };

export function found(value: JsonValue): Result {
  return { is: "found", value };
}

export function unknown(reason: string): Result {
  return { is: "unknown", reason };
}

/** The first value found. The answer is `EMPTY` only if every option is. */
export function firstOf<T>(options: Iterable<T>, attempt: (option: T) => Result): Result {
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
  constructor(readonly all: readonly Term[]) {}

  asserted<Op extends Term["op"]>(op: Op): TermOf<Op>[] {
    return this.all.filter((term): term is TermOf<Op> => term.op === op);
  }

  denied<Op extends Term["op"]>(op: Op): TermOf<Op>[] {
    const atoms: TermOf<Op>[] = [];
    for (const term of this.all) {
      if (term.op === "not" && term.item.op === op) atoms.push(term.item as TermOf<Op>);
    }
    return atoms;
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
