import { fullFormats } from "ajv-formats/dist/formats.js";
import type { JsonValue } from "../base/json.js";
import { type Evaluation, Evaluator } from "./evaluate.js";
import type { SchemaNode } from "./load/node.js";
import { Patterns } from "./pattern/patterns.js";
import { withinStack } from "./validate.js";

/** Validation that asserts `format`, as the SDK's validator does. */
export function createFormatValidator(): (node: SchemaNode, value: JsonValue) => Evaluation {
  const patterns = new Patterns();
  return (node, value) =>
    withinStack(node, () =>
      new Evaluator(patterns, "all", "sdk", undefined, hasFormat).evaluate(node, value),
    );
}

/** A format that is not known is an annotation. */
function hasFormat(name: string, value: JsonValue): boolean {
  // `url` is in no standard, and its pattern takes exponential time.
  if (name === "url" || !Object.hasOwn(fullFormats, name)) return true;
  const format = fullFormats[name as keyof typeof fullFormats];
  const { type = "string", validate } =
    typeof format === "object" && "validate" in format ? format : { validate: format };
  if (typeof value !== type) return true;
  if (validate instanceof RegExp) return validate.test(String(value));
  return typeof validate !== "function" || Boolean(validate(value as never));
}
