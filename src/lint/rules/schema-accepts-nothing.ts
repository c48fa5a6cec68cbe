import { splitPointer } from "../../base/json-pointer.js";
import { defineMessages, quote } from "../../report/message.js";
import { childrenOf, type SchemaNode } from "../../schema/load/node.js";
import { fieldsOf, withConjuncts } from "../../schema/structure.js";
import type { SchemaRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const withOrder = (type: string) =>
  `{ "properties": { "order": { "type": "${type}", "enum": ["newest", "oldest"] } } }`;

const OPEN_THE_PARTS =
  "Remove `additionalProperties` from the parts of the `allOf`: each refuses the members of the others.";

const say = defineMessages({
  nothing: (name: string | undefined, { hasClosedPart }: { hasClosedPart: boolean }) => ({
    message: `No value fits ${name === undefined ? "this schema" : quote(name)}.`,
    hint: hasClosedPart ? OPEN_THE_PARTS : "Correct the keywords that contradict each other.",
  }),
  shutOut: (name: string) => ({
    message: `No value with ${quote(name)} fits: one part of this \`allOf\` lists it, and another is closed against it.`,
    hint: OPEN_THE_PARTS,
  }),
});

export const schemaAcceptsNothing: SchemaRule = {
  id: "schema-accepts-nothing",
  severity: "error",
  summary: "No value fits a definition or a field.",
  reason:
    "A peer that validates refuses every message that has it. A common cause is an `allOf` of closed objects, each of which refuses the members that another requires. Where that member is optional, it is a warning. `false` and `not: {}` are taken as meant.",
  source: SOURCES.schemas,
  example: { language: "json", bad: withOrder("integer"), good: withOrder("string") },
  *check({ schema: { graph }, subschemas, acceptsNothing }) {
    const named = new Set([
      graph.root,
      ...graph.definitions.values(),
      ...subschemas.flatMap(({ sub }) => [...(sub.properties?.values() ?? [])]),
    ]);
    const empty = new Set(
      subschemas.filter((node) => named.has(node) && !isMeantEmpty(node) && acceptsNothing(node)),
    );
    const inherits = (node: SchemaNode) => {
      const used = new Set(childrenOf(node));
      for (const each of used)
        if (!named.has(each)) for (const child of childrenOf(each)) used.add(child);
      return [...used].some((each) => each !== node && empty.has(each));
    };
    // One that only uses an empty schema is not the cause, unless all of them need each other.
    const causes = [...empty].filter((node) => !inherits(node));
    for (const node of causes.length > 0 ? causes : [...empty].slice(0, 1)) {
      const name = splitPointer(node.pointer).at(-1);
      const hasClosedPart =
        node.sub.allOf !== undefined &&
        withConjuncts([node]).some(({ sub }) => sub.additionalProperties?.own.never);
      yield { place: node, message: say.nothing(name, { hasClosedPart }) };
    }
    for (const node of subschemas.filter((each) => each.sub.allOf && !empty.has(each))) {
      const name = findShutOutField(node);
      if (name === undefined) continue;
      yield { place: node, cause: name, message: say.shutOut(name), severity: "warning" };
    }
  },
};

function findShutOutField(node: SchemaNode): string | undefined {
  const parts = withConjuncts([node]);
  const closed = parts.filter(
    ({ sub }) => sub.additionalProperties?.own.never && !sub.patternProperties,
  );
  return [...fieldsOf(parts).keys()].find((name) =>
    closed.some(({ sub }) => !sub.properties?.has(name)),
  );
}

function isMeantEmpty(node: SchemaNode): boolean {
  return withConjuncts([node]).some(
    ({ own, sub }) => own.never || /^(?:\{\}|true)$/.test(JSON.stringify(sub.not?.raw ?? null)),
  );
}
