import { isJsonObject, type JsonValue } from "../../base/json.js";
import { tagsOf } from "../terms/tags.js";
import { ANY, type Term, type TermOf } from "../terms/term.js";
import type { JsonKind } from "../values.js";
import { findArray } from "./arrays.js";
import { Assumptions } from "./assumptions.js";
import type { Declared, Sender } from "./declarations.js";
import { findNumber } from "./numbers.js";
import { findObject } from "./objects.js";
import { EMPTY, firstOf, found, Literals, type SearchResult, unknown } from "./result.js";
import type { Solver } from "./solver.js";
import { findString } from "./strings.js";

/**
 * Searches for a value of one kind. It builds a value from the atoms alone, and splits cases only
 * on a choice that this value gets wrong, so most unions are never multiplied out.
 */
export class Search {
  constructor(
    private readonly solver: Solver,
    private readonly kind: JsonKind,
    private readonly sender: Sender | undefined,
  ) {}

  run(goal: Term): SearchResult {
    if (this.kind === "null") return this.pick([null], [goal]);
    if (this.kind === "boolean") return this.pick([true, false], [goal]);
    return this.explore(Assumptions.of(goal, this.solver.terms));
  }

  private explore(state: Assumptions | undefined): SearchResult {
    if (!state) return EMPTY;
    const { solver } = this;
    solver.spend(5 + state.size);
    const literals = new Literals(state.literals);
    const lists = literals.asserted("values");
    if (lists.length > 0) {
      const { values } = lists.reduce((a, b) => (b.values.size < a.values.size ? b : a));
      return this.pick(values.values(), state.literals.concat(state.open));
    }

    const doubtful: Term[] = [];
    const result = this.build(literals, this.declaredIn(state, doubtful));
    if (result.is === "empty") return result;
    const value = result.is === "found" ? result.value : undefined;
    const unmet = state.open.filter((term) => value === undefined || !solver.holds(term, value));
    // The negated side is where the two schemas differ, so its cases close soonest.
    const choice =
      unmet.findLast(isDeniedConjunction) ??
      unmet.find(({ op }) => op === "or") ??
      unmet.find((term) => term === unmet.at(-1) || this.narrows(state, term, value));
    if (choice) return this.split(state, choice, value);
    if (value === undefined) return result;

    const opaque = literals.asserted("opaque")[0] ?? literals.denied("opaque")[0];
    if (opaque) return unknown(opaque.reason);
    if (!this.sender || solver.declarations.cover(this.sender, value)) return result;
    // The value uses a property that only a branch which it does not meet declares.
    const branch = doubtful.find((condition) => solver.holds(condition, value) === false);
    if (!branch) return result;
    return firstOf([solver.terms.not(branch), branch], (term) => this.explore(state.with([term])));
  }

  private build(literals: Literals, declared: Declared | undefined): SearchResult {
    if (this.kind === "string") return findString(literals, this.solver);
    if (this.kind === "number") return findNumber(literals, this.solver);
    return (this.kind === "array" ? findArray : findObject)(literals, this.solver, declared);
  }

  private pick(values: Iterable<JsonValue>, terms: Term[]): SearchResult {
    const { solver, sender } = this;
    const goal = solver.terms.and(terms);
    return firstOf(values, (value) => {
      const verdict = solver.holds(goal, value);
      if (verdict === false || (sender && !solver.declarations.cover(sender, value))) return EMPTY;
      return verdict ? found(value) : unknown(solver.membership.doubt);
    });
  }

  /** Counts in every branch not yet ruled out, and lists those in `doubtful`. */
  private declaredIn(state: Assumptions, doubtful: Term[]): Declared | undefined {
    const { kind, sender } = this;
    const { compiler, declarations, terms: t } = this.solver;
    if (!sender || (kind !== "object" && kind !== "array")) return undefined;
    return declarations.declaredBy(sender, {
      kind,
      admits(condition) {
        const term = compiler.narrow(condition, kind);
        if (state.affirms(t.not(term)) || t.not(term) === ANY) return false;
        if (!state.affirms(term)) doubtful.push(term);
        return true;
      },
      branches({ name, byTag, untagged }) {
        const tags = name === undefined ? undefined : tagsOf(state.literals, name, compiler);
        return tags && [...tags.keys()].flatMap((tag) => byTag.get(tag) ?? []).concat(untagged);
      },
    });
  }

  private split(state: Assumptions, choice: Term, value: JsonValue | undefined): SearchResult {
    const { terms: t } = this.solver;
    const each = (options: Iterable<Term>) =>
      firstOf(options, (option) => {
        this.solver.spend(1);
        return this.explore(state.with([option], choice));
      });
    if (choice.op === "or") return each(this.waysToMeet(choice));
    const denied = t.not(choice);
    switch (denied.op) {
      case "and": {
        const items = denied.items.toSorted((a, b) => rankOf(a) - rankOf(b));
        return each(items.map((item) => t.not(item)));
      }
      case "required": {
        const sets = new Literals(state.literals).asserted("required");
        const optional = [...denied.names].filter(
          (name) => !sets.some(({ names }) => names.has(name)),
        );
        return each(optional.map((name) => t.not(t.required([name]))));
      }
      case "properties":
        return each(this.waysToBreak(denied, state));
      default: {
        // With a value in hand, it is enough to rule out what that value met.
        const met = value !== undefined && this.solver.holds(denied, value) ? value : undefined;
        const ruledOut = this.alternativesOf(denied, met).map((term) => t.not(term));
        return this.explore(state.with(ruledOut, met === undefined ? choice : undefined));
      }
    }
  }

  /**
   * Whether a split on this negated union or list rules out anything more. If the branch that the
   * value meets is ruled out already, a union inside that branch is still open, and comes first.
   */
  private narrows(state: Assumptions, choice: Term, value: JsonValue | undefined): boolean {
    const { terms: t } = this.solver;
    const denied = t.not(choice);
    if (value === undefined || !this.solver.holds(denied, value)) return true;
    return this.alternativesOf(denied, value).some((term) => !state.affirms(t.not(term)));
  }

  /** The branches of a union or list of constants that the value meets, or without one, all. */
  private alternativesOf(term: Term, value: JsonValue | undefined): Term[] {
    const { solver } = this;
    if (term.op === "values") {
      return (value === undefined ? [...term.values.values()] : [value]).map((item) =>
        this.shapeOf(item),
      );
    }
    if (term.op !== "or") return [term];
    if (value === undefined) return term.items;
    return solver.membership
      .branchesFor(term, value)
      .filter((branch) => solver.holds(branch, value));
  }

  /** Deciding an implication's condition both ways keeps a chain of them from being exponential. */
  private waysToMeet({ items }: TermOf<"or">): Term[] {
    const { terms: t } = this.solver;
    const [first, second] =
      items.length === 2 ? items.toSorted((a, b) => premiseRankOf(a) - premiseRankOf(b)) : [];
    return first && second ? [first, t.and([t.not(first), second])] : items;
  }

  /** Properties without references come first: their witnesses are the shallow ones. */
  private *waysToBreak({ members }: TermOf<"properties">, state: Assumptions): Iterable<Term> {
    const { solver } = this;
    const { terms: t } = solver;
    const asserted = new Literals(state.literals).asserted("properties");
    const differing: [string, Term][] = [];
    members.forEach((member, name) => {
      if (!asserted.some((atom) => atom.members.get(name) === member)) {
        differing.push([name, member]);
      }
    });
    solver.spend(members.size >> 3);
    differing.sort((a, b) => Number(a[1].op === "ref") - Number(b[1].op === "ref"));
    for (const [name, member] of differing) {
      const known = asserted.map((atom) => atom.members.get(name) ?? ANY);
      if (solver.solve(t.and([...known, t.not(member)])).is !== "empty") {
        yield t.has(name, t.not(member));
      }
    }
  }

  /** An array or object constant in atoms, so that it can be negated part by part. */
  private shapeOf(value: JsonValue): Term {
    const { terms: t } = this.solver;
    const parts = Object.entries(value ?? {}).map(
      ([key, part]) => [key, t.values([part])] as const,
    );
    const noMore = t.not(t.size(parts.length + 1));
    if (isJsonObject(value)) {
      return t.and([t.required(Object.keys(value)), t.properties(parts), noMore]);
    }
    return t.and([
      t.size(parts.length),
      ...parts.map(([, part], index) => t.item(index, part)),
      noMore,
    ]);
  }
}

function isDeniedConjunction(term: Term): boolean {
  return term.op === "not" && term.item.op !== "or" && term.item.op !== "values";
}

function premiseRankOf({ op }: Term): number {
  return op === "not" ? 0 : op === "required" ? 2 : 1;
}

/** Leaving something out gives the smallest witness, and a changed part the most telling one. */
function rankOf({ op }: Term): number {
  if (op === "required") return 0;
  return op === "properties" || op === "item" ? 1 : 2;
}
