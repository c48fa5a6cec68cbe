import { isMultiple } from "../../base/decimal.js";
import type { JsonObject, JsonValue } from "../../base/json.js";
import { positionsFor } from "../terms/tags.js";
import type { Term, TermOf } from "../terms/term.js";
import { canonical, type JsonKind, kindOf, lengthOf } from "../values.js";
import type { Solver } from "./solver.js";

/** Undefined where it depends on something out of reach. */
export type IsMember = boolean | undefined;

const INDEX_FROM = 8;
const MAX_REMEMBERED = 2000;
const COSTLY = new Set<Term["op"]>(["and", "or", "properties", "keys", "item", "count"]);

/** Tests a value against a term. */
export class Membership {
  /** Terms share their parts and so do values, which without this would cost exponential time. */
  private readonly verdicts = new Map<JsonValue, Map<Term, IsMember>>();
  /** For each term that was ever undecided, the reason. */
  private readonly doubts = new Map<Term, string>();

  /** Why the latest undefined verdict is so. */
  doubt = "";

  constructor(private readonly solver: Solver) {}

  holds(term: Term, value: JsonValue): IsMember {
    const kind = kindOf(value);
    return this.test(this.solver.compiler.narrow(term, kind), value, kind);
  }

  /** The branches of a narrowed union that the value's tag does not rule out. */
  branchesFor(union: TermOf<"or">, value: JsonValue): Term[] {
    if (union.items.length < INDEX_FROM) return union.items;
    const index = this.solver.compiler.indexOf(
      `term ${union.id}`,
      kindOf(value),
      () => union.items,
    );
    return positionsFor(index, value).flatMap((position) => union.items[position] ?? []);
  }

  private test(term: Term, value: JsonValue, kind: JsonKind): IsMember {
    this.solver.spend(1);
    if (term.op === "not") return negate(this.test(term.item, value, kind));
    if (!COSTLY.has(term.op)) return this.compute(term, value, kind);
    const known = this.verdicts.get(value) ?? new Map<Term, IsMember>();
    if (!known.has(term)) {
      if (this.verdicts.size >= MAX_REMEMBERED) this.verdicts.clear();
      this.verdicts.set(value, known);
      known.set(term, this.compute(term, value, kind));
      if (known.get(term) === undefined) this.doubts.set(term, this.doubt);
    }
    const verdict = known.get(term);
    if (verdict === undefined) this.doubt = this.doubts.get(term) ?? this.doubt;
    return verdict;
  }

  private compute(term: Term, value: JsonValue, kind: JsonKind): IsMember {
    const items = value as JsonValue[];
    const object = value as JsonObject;
    switch (term.op) {
      case "and":
        return every(term.items, (item) => this.test(item, value, kind));
      case "or":
        return negate(
          every(this.branchesFor(term, value), (item) => negate(this.test(item, value, kind))),
        );
      case "values":
        return term.values.has(canonical(value));
      case "above":
        return term.strict ? (value as number) > term.bound : (value as number) >= term.bound;
      case "multiple":
        return isMultiple(value as number, term.divisor);
      case "size":
        return (
          (typeof value === "string" ? lengthOf(value) : Object.keys(object).length) >= term.least
        );
      case "pattern": {
        const verdict = this.solver.patterns.matches(term.pattern, value as string);
        if (verdict === undefined) this.doubt = `the pattern \`${term.pattern}\` could not be run`;
        return verdict;
      }
      case "unique":
        return new Set(items.map(canonical)).size === items.length;
      case "item":
        return term.index >= items.length || this.holds(term.item, items[term.index] ?? null);
      case "count": {
        const verdicts = items.slice(term.from).map((item) => this.holds(term.item, item));
        if (verdicts.filter(Boolean).length >= term.least) return true;
        return verdicts.filter((verdict) => verdict !== false).length < term.least
          ? false
          : undefined;
      }
      case "required":
        return every(term.names, (name) => Object.hasOwn(object, name));
      case "properties":
        return every(Object.keys(object), (name) => {
          const member = term.members.get(name);
          return !member || this.holds(member, object[name] ?? null);
        });
      case "keys":
        return every(Object.keys(object), (name) => {
          const applies = this.holds(term.key, name);
          const verdict = applies === false || this.holds(term.item, object[name] ?? null);
          return verdict || applies ? verdict : undefined;
        });
      default:
        if (term.op === "opaque") this.doubt = term.reason;
        return undefined;
    }
  }
}

function negate(verdict: IsMember): IsMember {
  return verdict === undefined ? undefined : !verdict;
}

function every<T>(items: Iterable<T>, test: (item: T) => IsMember): IsMember {
  let all: IsMember = true;
  for (const item of items) {
    const verdict = test(item);
    if (verdict === false) return false;
    if (verdict === undefined) all = undefined;
  }
  return all;
}
