import { type Context, createContext, runInContext } from "node:vm";
import { Automaton } from "./automaton.js";
import { toRegExp } from "./syntax.js";

const MAX_PATTERN_LENGTH = 20_000;
const RESERVE_OF_WORK = 3_000_000;
const BACKTRACKING_MS = { each: 250, inAll: 3000 };

/** The patterns of one job. Matching runs on automata, which cannot backtrack. */
export class Patterns {
  private readonly automata = new Map<string, Automaton | undefined>();
  private readonly runaways = new Set<string>();
  private readonly reserve = { work: RESERVE_OF_WORK };
  private backtrackingMs = 0;
  private sandbox?: Context;

  /**
   * Where no automaton is exact, a `generous` one accepts too much and the other too little.
   * Gives undefined for a pattern that cannot be read.
   */
  automatonOf(pattern: string, generous: boolean): Automaton | undefined {
    const key = `${generous} ${pattern}`;
    if (!this.automata.has(key)) {
      const other = this.automata.get(`${!generous} ${pattern}`);
      const build = () => new Automaton(toRegExp(pattern), generous, this.reserve);
      const readable = pattern.length <= MAX_PATTERN_LENGTH;
      this.automata.set(key, other?.exact ? other : readable ? attempt(build) : undefined);
    }
    return this.automata.get(key);
  }

  /** Gives undefined where the answer is out of reach. */
  matches(pattern: string, text: string): boolean | undefined {
    const automaton = this.automatonOf(pattern, true);
    const verdict = automaton && attempt(() => automaton.accepts(text));
    if (verdict === false || (verdict && automaton?.exact)) return verdict;
    return this.backtrack(pattern, text);
  }

  /** Only the runtime matches back-references, and only a clock can stop it. */
  private backtrack(pattern: string, text: string): boolean | undefined {
    if (this.runaways.has(pattern) || this.backtrackingMs > BACKTRACKING_MS.inAll) return undefined;
    const start = performance.now();
    const verdict = attempt((): boolean => {
      this.sandbox ??= createContext();
      Object.assign(this.sandbox, { regExp: toRegExp(pattern), text });
      return runInContext("regExp.test(text)", this.sandbox, { timeout: BACKTRACKING_MS.each });
    });
    this.backtrackingMs += performance.now() - start;
    if (verdict === undefined) this.runaways.add(pattern);
    return verdict;
  }
}

/** Foreign syntax, too many states, too deep a stack and too long a run all mean "no answer". */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
