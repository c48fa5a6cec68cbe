import { groupBy } from "../../base/group-by.js";
import { isBinding, saysAbridged } from "../../extension/document/binding.js";
import type { Example } from "../../extension/document/examples.js";
import { type JsonNode, memberAt, stringOf } from "../../extension/document/json-node.js";
import type { Definition } from "../../extension/schema.js";
import { COMMON_FIELDS, OFFICIAL_METHODS } from "../../mcp/names.js";
import { fieldsOf, requiredBy } from "../../schema/structure.js";
import { captionOf, type Spec } from "../spec.js";
import type { Binding } from "./bindings.js";
import { MAX_DEFINITIONS_PER_NAME } from "./declarations.js";
import { ownMembersOf, partsOf } from "./members.js";
import { schemaBlocksOf } from "./schema-blocks.js";

const SETTINGS = /(?:Settings|Capabilit(?:y|ies))$/;
/** What these hold belongs to a tool or a form, and not to the protocol. */
const FOREIGN = /^(?:arguments|structuredContent|properties|\w+Schema)$/;

/**
 * Matches objects to the definitions that list most of their members. It goes from the outside
 * in, and passes over the objects that are in `described` by then.
 */
export function* bindByLikeness(
  spec: Spec,
  definitions: readonly Definition[],
  described: ReadonlySet<JsonNode>,
): Iterable<Binding> {
  const byField = groupBy(
    definitions.flatMap((definition) =>
      [...fieldsOf(partsOf([definition.node])).keys()].map((field) => ({ field, definition })),
    ),
    ({ field }) => field,
  );
  const settings = new Map(spec.settings.map((own) => [own.node as JsonNode, own]));
  // The objects that are sent as a whole. Any other may be an excerpt.
  const bodies = new Set<JsonNode | undefined>([
    ...settings.keys(),
    ...spec.keyUses.filter(({ role }) => role === "meta").map(({ member }) => member),
    ...spec.messages
      .filter(({ isWhole, method = "" }) => isWhole && !OFFICIAL_METHODS.has(method))
      .flatMap(({ params, result }) => [params, result]),
  ]);
  const schemas = new Set(schemaBlocksOf(spec).map(({ node }) => node));

  function match(node: JsonNode, example: Example, isInBody: boolean): Binding | undefined {
    const names = ownMembersOf(node).map(({ key }) => key.name);
    const hits = names.flatMap(
      (name) => byField.get(name)?.slice(0, MAX_DEFINITIONS_PER_NAME) ?? [],
    );
    const overlaps = [...groupBy(hits, ({ definition }) => definition)];
    const best = overlaps.reduce((most, [, { length }]) => Math.max(most, length), 0);
    const declared = settings.get(node);
    const isBody = bodies.has(node);
    const hasHalfOfRequired = ({ node: schema }: Definition) => {
      const required = requiredBy([schema]).filter((name) => !COMMON_FIELDS.has(name));
      return required.filter((name) => memberAt(node, name)).length * 2 >= required.length;
    };
    const isAlike = (definition: Definition) =>
      (declared && SETTINGS.test(definition.name)) ||
      (!node.parent && isNamedBy(example, definition)) ||
      (best >= 2 && hasHalfOfRequired(definition)) ||
      (best >= 3 && isBody);
    const candidates = overlaps
      .filter(([{ name }, { length }]) => length === best && !isForOtherSide(name, declared?.side))
      .map(([definition]) => definition)
      .filter(isAlike);
    if (best * 2 <= names.length || candidates.length === 0) return undefined;
    const isWhole = (definition: Definition) =>
      isBody ||
      ((isInBody || isNamedBy(example, definition)) && best >= 3 && hasHalfOfRequired(definition));
    return {
      node,
      candidates,
      tolerance: (definition) => ({
        isPartial: saysAbridged(example) || !isWhole(definition),
        implied: ["resultType"],
        ignored: [memberAt(node, "_meta"), memberAt(node, "resultType")],
      }),
      // With few members in common, one more is rather a sign of another type.
      mayHaveOthers: declared?.showsUnknown || (!isBody && best < 4),
    };
  }

  function* visit(node: JsonNode, example: Example, isInBody: boolean): Iterable<Binding> {
    if (schemas.has(node) || FOREIGN.test(node.key?.name ?? "")) return;
    const isMessage = spec.envelopes.has(node) || stringOf(memberAt(node, "method"))?.includes("/");
    const binding = !isMessage && !described.has(node) && match(node, example, isInBody);
    if (binding) yield binding;
    for (const child of node.children) yield* visit(child, example, isInBody || bodies.has(node));
  }

  for (const example of spec.examples.filter(isBinding)) {
    // In other code, an object in braces may be a type, or an argument of some API.
    const values = example.values.filter((value) => example.isJson || spec.envelopes.has(value));
    for (const value of values) yield* visit(value, example, false);
  }
}

function isForOtherSide(name: string, side: string | undefined): boolean {
  const owner = /(Client|Server)(?:Extension)?(?:Settings|Capabilit(?:y|ies))$/.exec(name)?.[1];
  return side !== undefined && owner !== undefined && owner.toLowerCase() !== side;
}

function isNamedBy({ fence }: Example, { name }: Definition): boolean {
  return captionOf(fence).split(/\W+/).includes(name);
}
