import type { Answer } from "../report/finding.js";
import { Evaluator, fails, passes } from "./evaluate.js";
import { EMPTY, type SearchResult, unknown } from "./inclusion/result.js";
import type { Solver } from "./inclusion/solver.js";
import type { SchemaNode } from "./load/node.js";
import { ANY, type Term } from "./terms/term.js";

const STEPS_PER_EVALUATION = 2;

export interface DifferenceQuery {
  accepts: SchemaNode;
  rejects: SchemaNode;
  /** Looks only among these values. */
  within?: Term;
  /** Looks only at what a peer that writes by `accepts` would send. */
  declaredOnly?: boolean;
}

/** The one way out of the engine for a witness: none leaves without being validated. */
export class Facts {
  private readonly evaluator: Evaluator;

  constructor(readonly solver: Solver) {
    this.evaluator = new Evaluator(solver.patterns, "first", solver.compiler.reading, () =>
      solver.spend(STEPS_PER_EVALUATION),
    );
  }

  /** Seeks a value that one schema accepts and another rejects. */
  findDifference({ accepts, rejects, within = ANY, declaredOnly }: DifferenceQuery): SearchResult {
    const { compiler, terms: t } = this.solver;
    if (compiler.representativeOf(accepts) === compiler.representativeOf(rejects)) return EMPTY;
    const goal = t.and([within, compiler.termOf(accepts), t.not(compiler.termOf(rejects))]);
    const result = this.solver.ask(goal, declaredOnly ? [accepts] : undefined);
    if (result.is !== "found") return result;
    return this.solver.underBudget(() => {
      const valid = this.evaluator.evaluate(accepts, result.value);
      const invalid = this.evaluator.evaluate(rejects, result.value);
      if (passes(valid) && fails(invalid)) return result;
      return unknown(valid.doubt ?? invalid.doubt ?? "the value that was found failed its check");
    });
  }

  answer(accepts: SchemaNode, rejects: SchemaNode): Answer {
    const result = this.findDifference({ accepts, rejects });
    if (result.is === "found") return { result: "yes", witness: result.value };
    return result.is === "empty" ? { result: "no" } : { result: "unknown", reason: result.reason };
  }
}
