import { InputError } from "../base/errors.js";
import type { JsonValue } from "../base/json.js";
import { appendPointer } from "../base/json-pointer.js";
import type { FindingMessage } from "../report/message.js";
import { Evaluator } from "./evaluate.js";
import type { SchemaNode } from "./load/node.js";
import { Patterns } from "./pattern/patterns.js";

export interface Violation {
  /** The JSON pointer of the part of the value that is at fault. */
  instancePath: string;
  /** Completes a sentence about that part: "must be at least 1". */
  reason: FindingMessage;
  /** The broken keyword, or `false` for the schema that allows nothing. */
  keyword: string;
}

/**
 * Says what is wrong with a value. An invalid keyword, or one that cannot be judged such as a
 * remote `$ref`, gives no violation.
 */
export type Validate = (node: SchemaNode, value: JsonValue) => Violation[];

/** One validator compiles each pattern once. */
export function createValidator(): Validate {
  const patterns = new Patterns();
  return (node, value) =>
    withinStack(node, () => new Evaluator(patterns, "all").evaluate(node, value)).failures.map(
      (failure) => ({
        instancePath: failure.path.reduce<string>(appendPointer, ""),
        reason: failure.reason,
        keyword: failure.keyword,
      }),
    );
}

/** Refuses the input if an evaluation against `node` overflows the stack. */
export function withinStack<T>(node: SchemaNode, evaluate: () => T): T {
  try {
    return evaluate();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new InputError(
      `${node.file.source.name}: the value and the schema nest too deeply to validate.`,
    );
  }
}
