import type { JsonValue } from "../../base/json.js";
import { ANY, NONE, type Term, type TermOf } from "../terms/term.js";
import type { Declared } from "./declarations.js";
import {
  EMPTY,
  firstOf,
  found,
  type Literals,
  MAX_WITNESS_WEIGHT,
  type SearchResult,
  TOO_LARGE,
  unknown,
} from "./result.js";
import type { Solver } from "./solver.js";

/** The properties that the object has so far, each with what its value must meet beyond the atoms. */
type Members = ReadonlyMap<string, Term>;

const INVENTED_NAME = "extra";
const nameTerms = new WeakMap<Term, Term>();

export function findObject(
  literals: Literals,
  solver: Solver,
  declared: Declared | undefined,
): SearchResult {
  return new ObjectSearch(literals, solver, declared).run();
}

class ObjectSearch {
  private readonly properties: readonly TermOf<"properties">[];
  private readonly rules: readonly TermOf<"keys">[];
  /** Each of these needs a property that breaks it. */
  private readonly broken: readonly TermOf<"keys">[];
  private readonly lastValues = new Map<string, { demand: Term; result: SearchResult }>();
  private readonly absent = new Set<string>();
  private readonly size: { min: number; max: number };
  /** Set once a possibility has been passed over for want of an answer. */
  private doubt = EMPTY;

  constructor(
    private readonly literals: Literals,
    private readonly solver: Solver,
    private readonly declared: Declared | undefined,
  ) {
    const { terms: t } = solver;
    const undeclared = declared ? t.keys(t.not(declared.keys()), NONE) : ANY;
    this.properties = literals.asserted("properties");
    const rules = literals.asserted("keys");
    this.rules = undeclared.op === "keys" ? [...rules, undeclared] : rules;
    this.broken = literals.denied("keys");
    for (const { names } of literals.denied("required")) {
      for (const name of names) this.absent.add(name);
    }
    this.size = literals.sizes();
  }

  run(): SearchResult {
    const { terms: t } = this.solver;
    const members = new Map<string, Term>();
    for (const { names } of this.literals.asserted("required")) {
      this.solver.spend(names.size * 2);
      for (const name of names) members.set(name, ANY);
    }
    for (const atom of this.literals.denied("properties")) {
      for (const [name, term] of atom.members) {
        const demand = t.and([members.get(name) ?? ANY, t.not(term)]);
        if (this.valueOf(name, demand).is === "empty") return EMPTY;
        members.set(name, demand);
      }
    }
    if (this.size.min > this.size.max) return EMPTY;
    for (const name of this.absent) if (members.has(name)) return EMPTY;
    for (const name of members.keys()) {
      if (this.valueOf(name, members.get(name) as Term).is === "empty") return EMPTY;
    }
    const result = this.breakRules(members, 0);
    return result.is === "empty" ? this.doubt : result;
  }

  private breakRules(members: Members, index: number): SearchResult {
    if (members.size > this.size.max) return EMPTY;
    const rule = this.broken[index];
    if (!rule) return this.complete(members);
    const { terms: t } = this.solver;
    return firstOf(this.namesFor(rule.key, members), (name) => {
      const demand = t.and([members.get(name) ?? ANY, t.not(rule.item)]);
      if (this.valueOf(name, demand).is === "empty") return EMPTY;
      this.solver.spend(members.size);
      return this.breakRules(new Map(members).set(name, demand), index + 1);
    });
  }

  /** Names that no atom lists are alike within their region, so one of each region is enough. */
  private *namesFor(key: Term, members: Members): Iterable<string> {
    const listed = new Set([...members.keys(), ...this.listedNames()]);
    for (const name of listed) {
      const verdict = this.solver.holds(key, name);
      if (verdict) yield name;
      else if (verdict === undefined) this.doubt = unknown(this.solver.membership.doubt);
    }
    for (const region of this.regionsWithin(key)) {
      const [name] = this.unusedNames(region, members);
      if (name !== undefined) yield name;
    }
  }

  private complete(members: Members): SearchResult {
    const object = new Map<string, JsonValue>();
    let outcome: SearchResult | undefined;
    const put = (name: string, demand: Term) => {
      const result = this.valueOf(name, demand);
      if (result.is === "unknown") outcome ??= result;
      if (result.is !== "empty") object.set(name, result.is === "found" ? result.value : null);
      return result.is !== "empty";
    };
    const isShort = () => object.size < this.size.min;

    members.forEach((demand, name) => void put(name, demand));
    for (const name of isShort() ? this.listedNames() : []) {
      if (isShort() && !object.has(name)) put(name, ANY);
    }
    for (const region of isShort() ? this.regionsWithin(ANY) : []) {
      for (const name of this.unusedNames(region, object)) {
        if (object.size > MAX_WITNESS_WEIGHT) return TOO_LARGE;
        if (!put(name, ANY) || !isShort()) break;
      }
      if (!isShort()) break;
    }
    return isShort() ? EMPTY : (outcome ?? found(Object.fromEntries(object)));
  }

  /** A member is first tried, to fail early, and then needed for the object. */
  private valueOf(name: string, demand: Term): SearchResult {
    const last = this.lastValues.get(name);
    if (last?.demand === demand) return last.result;
    const result = this.findValue(name, demand);
    this.lastValues.set(name, { demand, result });
    return result;
  }

  private findValue(name: string, demand: Term): SearchResult {
    const { solver } = this;
    const terms = this.properties.map(({ members }) => members.get(name) ?? ANY);
    terms.push(demand);
    let doubt: string | undefined;
    this.rules.forEach(({ key, item }) => {
      const applies = solver.holds(key, name);
      if (applies) terms.push(item);
      else if (applies === undefined) doubt = solver.membership.doubt;
    });
    const result = solver.solve(solver.terms.and(terms), this.declared?.forKey(name));
    return doubt !== undefined && result.is === "found" ? unknown(doubt) : result;
  }

  private listedNames(): string[] {
    const names = this.properties.flatMap(({ members }) => [...members.keys()]);
    return names.filter((name) => !this.absent.has(name));
  }

  /** Splits the unlisted names by which rules apply to them. */
  private *regionsWithin(key: Term): Iterable<Term> {
    const { solver } = this;
    const { terms: t } = solver;
    const forbidden = this.rules.filter(({ item }) => item === NONE).map((rule) => rule.key);
    const splitters = [...new Set([...this.rules, ...this.broken].map((rule) => rule.key))].filter(
      (splitter) => splitter !== key && !forbidden.includes(splitter),
    );
    const listed = this.properties.map((atom) => {
      const names = nameTerms.get(atom) ?? t.values([...atom.members.keys()]);
      nameTerms.set(atom, names);
      return names;
    });
    // A name that breaks several rules at once keeps the witness small.
    const wanted = new Set(this.broken.map((rule) => rule.key));
    function* split(region: Term, index: number): Iterable<Term> {
      if (solver.solve(region).is === "empty") return;
      const splitter = splitters[index];
      if (!splitter) {
        yield region;
        return;
      }
      const first = wanted.has(splitter) ? splitter : t.not(splitter);
      for (const side of [first, t.not(first)]) yield* split(t.and([region, side]), index + 1);
    }
    yield* split(
      t.and([t.kind("string"), key, ...[...forbidden, ...listed].map((term) => t.not(term))]),
      0,
    );
  }

  private *unusedNames(region: Term, used: ReadonlyMap<string, unknown>): Iterable<string> {
    const isFree = (name: string) => !used.has(name) && !this.absent.has(name);
    if (isFree(INVENTED_NAME) && this.solver.holds(region, INVENTED_NAME)) yield INVENTED_NAME;
    for (let index = 0; ; index++) {
      const result = this.solver.distinct.at(index, region);
      if (result.is === "unknown") this.doubt = result;
      if (result.is !== "found") return;
      if (isFree(String(result.value))) yield String(result.value);
    }
  }
}
