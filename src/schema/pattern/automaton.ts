import { type CharSet, CODE_POINTS, hasChar, rankIn } from "./char-set.js";
import {
  ALWAYS,
  type Context,
  END,
  type Expression,
  Expressions,
  isWord,
  NEVER,
  PatternTooComplex,
  type Reserve,
} from "./expression.js";
import { translate } from "./translate.js";

const MAX_STATES = 20_000;

export interface State {
  id: number;
  accepts: boolean;
  /** Whether `accepts` stays as it is, whatever follows. */
  settled: boolean;
  rest: Expression;
  behinds: Expression[];
  context: Context;
  next: (State | undefined)[];
}

/** A deterministic automaton for one pattern, built only as far as it is walked. */
export class Automaton {
  readonly start: State;
  readonly exact: boolean;
  /** The code points at which the pattern's view of a character may change. */
  readonly bounds: number[];
  private readonly classes: number[];
  private readonly build: Expressions;
  private readonly states = new Map<string, State>();

  constructor(regExp: RegExp, generous: boolean, reserve: Reserve) {
    this.build = new Expressions(reserve);
    const { start, behinds, sets, exact } = translate(regExp, this.build, generous);
    const distinct = [...new Map(sets.map((set) => [set.join(), set])).values()];
    this.exact = exact;
    this.bounds = [...new Set([0, ...distinct.flat()])]
      .filter((point) => point < CODE_POINTS)
      .sort((a, b) => a - b);
    this.classes = classify(this.bounds, distinct);
    this.start = this.stateOf(start, behinds, true, false);
  }

  /** Characters of one class lead from any state to the same next one. */
  classOf(point: number): number {
    return this.classes[rankIn(this.bounds, point) - 1] ?? 0;
  }

  step(state: State, point: number): State {
    if (state.settled) return state;
    const index = this.classOf(point);
    let next = state.next[index];
    if (!next) {
      const advance = (expression: Expression) =>
        this.build.derive(expression, state.context, point);
      next = this.stateOf(advance(state.rest), state.behinds.map(advance), false, isWord(point));
      state.next[index] = next;
    }
    return next;
  }

  accepts(text: string): boolean {
    let state = this.start;
    for (const char of text) {
      if (state.settled) break;
      state = this.step(state, char.codePointAt(0) ?? 0);
    }
    return state.accepts;
  }

  private stateOf(
    rest: Expression,
    behinds: Expression[],
    atStart: boolean,
    afterWord: boolean,
  ): State {
    const settled = rest === ALWAYS || rest === NEVER;
    const key = settled
      ? `${rest.id}`
      : `${rest.id} ${atStart} ${afterWord} ${behinds.map(({ id }) => id)}`;
    let state = this.states.get(key);
    if (!state) {
      if (this.states.size >= MAX_STATES) throw new PatternTooComplex();
      const context: Context = { atStart, afterWord, behind: [] };
      const endsHere = (expression: Expression) =>
        this.build.derive(expression, context, END) === ALWAYS;
      for (const behind of behinds) context.behind.push(endsHere(behind));
      state = {
        id: this.states.size,
        accepts: endsHere(rest),
        settled,
        rest,
        behinds,
        context,
        next: [],
      };
      this.states.set(key, state);
    }
    return state;
  }
}

function classify(bounds: number[], sets: CharSet[]): number[] {
  const classes = new Map<string, number>();
  return bounds.map((point) => {
    const key = sets.map((set) => Number(hasChar(set, point))).join("");
    if (!classes.has(key)) classes.set(key, classes.size);
    return classes.get(key) ?? 0;
  });
}
