import { soundsSentWhole } from "../../extension/schema.js";
import { defineMessages, quote } from "../../report/message.js";
import type { SchemaRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const withShelf = (alternative: string) =>
  `{ "$defs": { "Shelf": { "anyOf": [{ "type": "string" }, ${alternative}] } } }`;

const say = defineMessages({
  anything: (name: string, { isVoidUnion }: { isVoidUnion: boolean }) => ({
    message: `Every value fits ${quote(name)}${isVoidUnion ? ", since one of its alternatives has no constraint" : ""}.`,
    hint: isVoidUnion
      ? "Define that alternative, or remove it."
      : "Give it a `type` and its members.",
  }),
});

export const schemaAcceptsAnything: SchemaRule = {
  id: "schema-accepts-anything",
  severity: "warning",
  summary: "Every value fits a union, or the definition of a message, result or settings.",
  reason:
    "It looks like a constraint and checks nothing, so no change to it is seen as breaking. A generator writes `{}` for a type that it could not resolve.",
  source: SOURCES.schemas,
  example: { language: "json", bad: withShelf("{}"), good: withShelf('{ "type": "integer" }') },
  *check({ schema: { graph }, acceptsAnything }) {
    // What could not be read constrains nothing either, and is reported already.
    if (graph.faults.some(({ kind }) => kind !== "irregular")) return;
    for (const [name, node] of graph.definitions) {
      const isVoidUnion = node.sub.anyOf?.some(acceptsAnything) === true;
      if (!(isVoidUnion || soundsSentWhole(name)) || !acceptsAnything(node)) continue;
      yield { place: node, message: say.anything(name, { isVoidUnion }) };
    }
  },
};
