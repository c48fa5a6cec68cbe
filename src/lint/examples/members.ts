import { type JsonMember, type JsonNode, membersOf } from "../../extension/document/json-node.js";
import { COMMON_FIELDS } from "../../mcp/names.js";
import { inPlaceChildrenOf, type SchemaNode } from "../../schema/load/node.js";
import { fieldsOf } from "../../schema/structure.js";

/** An object of an example, beside the members that its schema lists for it. */
export interface DescribedObject {
  node: JsonNode;
  fields: ReadonlyMap<string, SchemaNode[]>;
  /** Every schema that may apply to it. */
  parts: SchemaNode[];
}

/** The node with all that it refers to, extends or offers as an alternative. */
export function partsOf(nodes: readonly SchemaNode[]): SchemaNode[] {
  const parts = new Set(nodes);
  for (const part of parts) for (const child of inPlaceChildrenOf(part)) parts.add(child);
  return [...parts];
}

/** The objects at and below `node` for which the schemas list members. */
export function* describedObjects(
  node: JsonNode,
  schemas: readonly SchemaNode[],
): Iterable<DescribedObject> {
  if (schemas.length === 0 || (node.type !== "object" && node.type !== "array")) return;
  const parts = partsOf(schemas);
  if (node.type === "array") {
    const items = parts.flatMap(({ sub }) => [sub.items ?? [], sub.prefixItems ?? []].flat());
    for (const item of node.children) yield* describedObjects(item, items);
    return;
  }
  const fields = fieldsOf(parts);
  if (fields.size > 0) yield { node, fields, parts };
  const others = parts.flatMap(({ sub }) => sub.additionalProperties ?? []);
  for (const member of membersOf(node)) {
    yield* describedObjects(member, fields.get(member.key.name) ?? others);
  }
}

/** Without the members that any message may have, or that belong to another extension. */
export function ownMembersOf(node: JsonNode): JsonMember[] {
  return membersOf(node).filter(
    ({ key }) => !COMMON_FIELDS.has(key.name) && !/\/|^(?:jsonrpc$|[_$]comment$)/.test(key.name),
  );
}
