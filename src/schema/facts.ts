import type { Answer } from "../report/finding.js";
import { Evaluator, fails, passes } from "./evaluate.js";
import { type Result, unknown } from "./inclusion/result.js";
import type { Solver } from "./inclusion/solver.js";
import type { SchemaNode } from "./load/node.js";
import { ANY, type Term } from "./terms/term.js";

export interface Question {
  accepts: SchemaNode;
  rejects: SchemaNode;
  /** Looks only among these values. */
  within?: Term;
  /** Looks only at what a peer that writes by `accepts` would send. */
  declaredOnly?: boolean;
}

/** Seeks a value that one schema accepts and another rejects, and validates it against both. */
export function findDifference(
  solver: Solver,
  { accepts, rejects, within = ANY, declaredOnly }: Question,
): Result {
  const { compiler, terms: t } = solver;
  const goal = t.and([within, compiler.termOf(accepts), t.not(compiler.termOf(rejects))]);
  const result = solver.ask(goal, declaredOnly ? [accepts] : undefined);
  if (result.is !== "found") return result;
  const { value } = result;
  const evaluator = new Evaluator(solver.patterns);
  const [valid, invalid] = [evaluator.evaluate(accepts, value), evaluator.evaluate(rejects, value)];
  if (passes(valid) && fails(invalid)) return result;
  return unknown(valid.doubt ?? invalid.doubt ?? "the value that was found failed its check");
}

export function answerOf(result: Result): Answer {
  if (result.is === "found") return { result: "yes", witness: result.value };
  return result.is === "empty" ? { result: "no" } : { result: "unknown", reason: result.reason };
}
