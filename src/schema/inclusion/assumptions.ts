import { isJsonObject, type JsonValue } from "../../base/json.js";
import { NONE, type Term, type TermOf, type Terms } from "../terms/term.js";

const memberSets = new WeakMap<Term, Set<Term>>();

/** Negated unions up to this size are taken apart at once, and larger ones as the need shows. */
const SMALL_UNION = 3;

/** What one line of the search takes to be true of the value. */
export class Assumptions {
  private constructor(
    private readonly terms: Terms,
    private readonly facts = new Set<Term>(),
    /** The atoms and negated atoms. */
    readonly literals: Term[] = [],
    /** What still leaves a choice: unions, and the negations of terms with several parts. */
    readonly open: Term[] = [],
    private readonly deniedUnions: TermOf<"or">[] = [],
  ) {}

  /** Undefined if the term is a plain contradiction. */
  static of(term: Term, terms: Terms): Assumptions | undefined {
    const state = new Assumptions(terms);
    return state.add(term) && state.propagate() ? state : undefined;
  }

  get size(): number {
    return this.facts.size;
  }

  /** A copy in which `term` holds too, or undefined if that is a plain contradiction. */
  with(terms: readonly Term[], closing?: Term): Assumptions | undefined {
    if (terms.some((term) => this.denies(term))) return undefined;
    const open = this.open.filter((term) => term !== closing);
    const next = new Assumptions(this.terms, new Set(this.facts), [...this.literals], open, [
      ...this.deniedUnions,
    ]);
    return terms.every((term) => next.add(term)) && next.propagate() ? next : undefined;
  }

  affirms(term: Term): boolean {
    return this.facts.has(term);
  }

  denies(term: Term): boolean {
    if (term === NONE || this.facts.has(this.terms.not(term))) return true;
    return this.deniedUnions.some((union) => membersOf(union).has(term));
  }

  private add(term: Term): boolean {
    if (this.facts.has(term)) return true;
    if (this.denies(term)) return false;
    this.facts.add(term);
    if (term.op === "and") return term.items.every((item) => this.add(item));
    const denied = term.op === "not" ? term.item : undefined;
    if (denied?.op === "or") {
      if (denied.items.length <= SMALL_UNION) {
        return denied.items.every((item) => this.add(this.terms.not(item)));
      }
      this.deniedUnions.push(denied);
    }
    (term.op === "or" || (denied && hasParts(denied)) ? this.open : this.literals).push(term);
    return true;
  }

  /** Takes every choice that has only one way left. */
  private propagate(): boolean {
    for (let known = -1; known !== this.facts.size && this.open.length > 0; ) {
      known = this.facts.size;
      for (const term of this.open.splice(0)) {
        const denied = term.op === "not" && term.item.op === "and" ? term.item : undefined;
        const ways = denied?.items.filter((item) => !this.facts.has(item));
        if (!ways || ways.length > 1) this.open.push(term);
        else if (!ways[0] || !this.add(this.terms.not(ways[0]))) return false;
      }
    }
    return true;
  }
}

function hasParts(term: Term): boolean {
  if (term.op === "properties") return term.members.size > 1;
  if (term.op === "required") return term.names.size > 1;
  if (term.op === "values") return isCompound(term.values.values().next().value);
  return term.op === "and" || term.op === "or";
}

function isCompound(value: JsonValue | undefined): boolean {
  return Array.isArray(value) || isJsonObject(value);
}

function membersOf(union: TermOf<"or">): Set<Term> {
  const members = memberSets.get(union) ?? new Set(union.items);
  memberSets.set(union, members);
  return members;
}
