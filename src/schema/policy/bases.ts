import { childrenOf, conjunctsOf, type Schema, type SchemaNode } from "../load/node.js";
import type { Roles } from "./roles.js";
import type { Both, Root } from "./site.js";

/**
 * Whether a definition is only ever extended, in both versions. No peer sends such a base alone,
 * so fields may move into and out of it.
 */
export function findBases(schemas: Both<Schema>, roles: Roles): (root: Root) => boolean {
  let bases: Set<SchemaNode>[] | undefined;
  return ({ name, nodes }) => {
    if (name === "#" || roles.isSentWhole(name)) return false;
    bases ??= [basesOf(schemas.old), basesOf(schemas.new)];
    return Boolean(bases[0]?.has(nodes.old) && bases[1]?.has(nodes.new));
  };
}

function basesOf({ root, definitions, nested }: Schema): Set<SchemaNode> {
  const extended = new Set<SchemaNode>();
  const usedWhole = new Set<SchemaNode>();
  const visit = (node: SchemaNode, isConjunct: boolean) => {
    const { $ref, $dynamicRef } = node.sub;
    const conjuncts = conjunctsOf(node);
    const addsMore = isConjunct || conjuncts.length > 1 || node.sub.properties !== undefined;
    for (const child of childrenOf(node)) {
      if (child === $ref || child === $dynamicRef) (addsMore ? extended : usedWhole).add(child);
      else visit(child, addsMore && conjuncts.includes(child));
    }
  };
  for (const node of [root, ...definitions.values(), ...nested.values()]) visit(node, false);
  return new Set([...extended].filter((node) => !usedWhole.has(node)));
}
