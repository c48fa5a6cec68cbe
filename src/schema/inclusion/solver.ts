import type { JsonValue } from "../../base/json.js";
import type { Patterns } from "../pattern/patterns.js";
import type { Compiler } from "../terms/compiler.js";
import { NONE, type Term, type Terms } from "../terms/term.js";
import { DeclaredProperties, type Sender } from "./declarations.js";
import { DistinctValues } from "./distinct-values.js";
import { type IsMember, Membership } from "./membership.js";
import {
  EMPTY,
  firstOf,
  MAX_WITNESS_WEIGHT,
  type SearchResult,
  TOO_LARGE,
  unknown,
} from "./result.js";
import { Search } from "./search.js";

/** Every question may take so many steps. Beyond that it draws on a reserve that all share. */
const FREE_STEPS = 2000;
const RESERVE = 6_000_000;
const MAX_DEPTH = 270;

/** A term's id, with its sender's if it has one. */
type GoalKey = number | string;

class OutOfSteps extends Error {}

/** Finds a value in a term, or proves that there is none. */
export class Solver {
  readonly terms: Terms;
  readonly membership = new Membership(this);
  readonly declarations = new DeclaredProperties(this);
  readonly distinct = new DistinctValues(this);
  private readonly settled = new Map<GoalKey, SearchResult>();
  /**
   * The goals in progress, and those found empty on the assumption that these are, with the order
   * in which they began. A smallest value never contains a value of its own goal, so that
   * assumption is sound. It is kept or dropped in the manner of Tarjan's components.
   */
  private readonly assumed = new Map<GoalKey, number>();
  private readonly trail: GoalKey[] = [];
  private leansOn = Number.POSITIVE_INFINITY;
  private depth = 0;
  /** Answers that met the depth limit. They are forgotten after each question. */
  private readonly cutShort: GoalKey[] = [];
  private reserve: number;
  private stepsLeft = Number.POSITIVE_INFINITY;
  private readonly weights = new WeakMap<object, number>();

  constructor(
    readonly compiler: Compiler,
    readonly patterns: Patterns,
    /** The length of the input, with which the reserve grows. */ readonly inputSize: number,
  ) {
    this.reserve = RESERVE + inputSize;
    this.terms = compiler.terms;
  }

  /** With a `sender`, only values that hold nothing but its declared properties count. */
  ask(goal: Term, sender?: Sender): SearchResult {
    return this.underBudget(() => this.solve(goal, sender));
  }

  /** The budget is in steps, not in time, so that every machine gives the same answer. */
  underBudget(work: () => SearchResult): SearchResult {
    const loan = this.reserve >> 2;
    this.stepsLeft = FREE_STEPS + loan;
    try {
      return work();
    } catch (error) {
      if (error instanceof RangeError) return unknown("the schemas nest too deeply to compare");
      if (error instanceof OutOfSteps) return unknown("the search reached its limit of steps");
      throw error;
    } finally {
      this.reserve -= Math.max(0, loan - Math.max(0, this.stepsLeft));
      this.stepsLeft = Number.POSITIVE_INFINITY;
      this.depth = 0;
      if (this.trail.length > 0) this.release(0);
      while (this.cutShort.length > 0) this.settled.delete(this.cutShort.pop() as GoalKey);
    }
  }

  solve(goal: Term, sender?: Sender): SearchResult {
    if (goal === NONE) return EMPTY;
    const plain = this.remember(goal.id, goal, undefined);
    if (!sender || plain.is === "empty") return plain;
    if (plain.is === "found" && this.declarations.cover(sender, plain.value)) return plain;
    return this.remember(`${goal.id} by ${sender.map((node) => node.id)}`, goal, sender);
  }

  holds(term: Term, value: JsonValue): IsMember {
    return this.membership.holds(term, value);
  }

  spend(steps: number): void {
    this.stepsLeft -= steps;
    if (this.stepsLeft < 0) throw new OutOfSteps();
  }

  private remember(key: GoalKey, goal: Term, sender: Sender | undefined): SearchResult {
    this.spend(1);
    const known = this.settled.get(key);
    if (known) return known;
    const earlier = this.assumed.get(key);
    if (earlier !== undefined) {
      this.leansOn = Math.min(this.leansOn, earlier);
      return EMPTY;
    }
    if (this.depth >= MAX_DEPTH) {
      this.cutShort.push(key);
      return unknown(`the difference, if any, lies more than ${MAX_DEPTH} levels deep`);
    }

    const order = this.trail.push(key) - 1;
    const outer = this.leansOn;
    const cutsBefore = this.cutShort.length;
    this.assumed.set(key, order);
    this.leansOn = order;
    this.depth++;
    let result = firstOf(this.compiler.kindsOf(goal), (kind) => {
      const narrowed = this.compiler.narrow(goal, kind);
      return narrowed === NONE ? EMPTY : new Search(this, kind, sender).run(narrowed);
    });
    this.depth--;
    if (result.is === "found" && this.weigh(result.value) > MAX_WITNESS_WEIGHT) result = TOO_LARGE;

    if (result.is === "empty" && this.leansOn < order) {
      this.leansOn = Math.min(outer, this.leansOn);
      return result;
    }
    this.leansOn = outer;
    const released = this.release(order);
    for (const each of result.is === "empty" ? released : [key]) this.settled.set(each, result);
    if (result.is === "unknown" && this.cutShort.length > cutsBefore) this.cutShort.push(key);
    return result;
  }

  private release(from: number): GoalKey[] {
    const keys = this.trail.splice(from);
    for (const key of keys) this.assumed.delete(key);
    return keys;
  }

  /** Values share their parts, so one that is small in memory can be huge in print. */
  private weigh(value: JsonValue): number {
    if (typeof value === "string") return 1 + value.length / 10;
    if (typeof value !== "object" || value === null) return 1;
    const weight =
      this.weights.get(value) ??
      Object.values(value).reduce((sum: number, part) => sum + this.weigh(part), 1);
    this.weights.set(value, weight);
    return weight;
  }
}
