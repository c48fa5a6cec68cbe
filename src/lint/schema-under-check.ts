import type { ExtensionSchema } from "../extension/schema.js";
import { Solver } from "../schema/inclusion/solver.js";
import { reachableFrom, type SchemaNode } from "../schema/load/node.js";
import { Patterns } from "../schema/pattern/patterns.js";
import { Compiler } from "../schema/terms/compiler.js";
import { findTwins } from "../schema/terms/twins.js";
import { createValidator } from "../schema/validate.js";
import { schemaBlocksOf } from "./examples/schema-blocks.js";
import type { SchemaRule, SchemaUnderCheck, SpecRule } from "./rule.js";

export function prepareSchema(schema: ExtensionSchema): SchemaUnderCheck {
  const { root, definitions } = schema.graph;
  let solver: Solver | undefined;
  const isEmpty = (node: SchemaNode, negate: boolean) => {
    solver ??= new Solver(
      new Compiler(findTwins([])),
      new Patterns(),
      root.file.source.text.length,
    );
    const term = solver.compiler.termOf(node);
    return solver.ask(negate ? solver.terms.not(term) : term).is === "empty";
  };
  return {
    schema,
    subschemas: [...reachableFrom([root, ...definitions.values()])].filter(
      ({ file }) => file === root.file,
    ),
    validate: createValidator(),
    acceptsNothing: (node) => isEmpty(node, false),
    acceptsAnything: (node) => isEmpty(node, true),
  };
}

/** The rule, for the JSON Schemas in a document's code blocks. */
export function inCodeBlocks(rule: SchemaRule): SpecRule {
  return {
    ...rule,
    *check(spec) {
      for (const { schema, offsetOf } of schemaBlocksOf(spec)) {
        for (const { place, ...problem } of rule.check(prepareSchema(schema))) {
          yield { ...problem, at: offsetOf(place.pointer) };
        }
      }
    },
  };
}
