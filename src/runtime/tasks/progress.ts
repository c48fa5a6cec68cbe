import type { Schema } from "../core/extension.js";
import { validatorFor } from "../core/validation.js";

/** What core progress carries. */
export interface Progress {
  progress: number;
  total?: number;
}

/** The figures that work reports, given the schema's `TaskProgress`, or `never` if it has none. */
export type FiguresOf<Defined> = [Defined] extends [never] ? Progress : Defined;

export type FindProgressProblem = (figures: unknown) => string | undefined;

/**
 * Tasks gives a working task only a message. An extension that wants figures there too defines
 * `TaskProgress`. Gives undefined for any other.
 */
export function progressValidatorFor(schema: Schema): FindProgressProblem | undefined {
  if (!Object.hasOwn(schema.$defs, "TaskProgress")) return undefined;
  return (figures) => validatorFor(schema)("TaskProgress", figures);
}
