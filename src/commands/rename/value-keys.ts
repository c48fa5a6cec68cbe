import type { JsonTree } from "../../base/json-tree.js";
import type { TextEdit } from "../../base/text-edits.js";
import type { Renaming } from "../../emit/renaming.js";
import type { JsonNode } from "../../extension/document/json-node.js";
import { inPlaceChildrenOf, type SchemaNode } from "../../schema/load/node.js";

/** The nodes with every subschema that applies to the same value. */
export function withInPlace(nodes: readonly SchemaNode[]): SchemaNode[] {
  const all = new Set(nodes);
  for (const node of all) for (const child of inPlaceChildrenOf(node)) all.add(child);
  return [...all];
}

/** The renamed setting or field, wherever it is a key in a value that `schemas` describe. */
export function findKeys(
  value: JsonNode | undefined,
  schemas: readonly SchemaNode[],
  renaming: Renaming,
): TextEdit[] {
  const { name, owners } = renaming;
  if (!value || schemas.length === 0 || owners.size === 0) return [];
  const applying = withInPlace(schemas);
  const isOwner = applying.some((node) => owners.has(node));
  return value.children.flatMap((child, index) => [
    ...(isOwner && child.key?.name === name.from ? renameKey(child, name.to) : []),
    ...findKeys(
      child,
      applying.flatMap((node) => schemasOfChild(node, child.key?.name ?? index)),
      renaming,
    ),
  ]);
}

export function toJsonNode(node: JsonTree): JsonNode {
  const [key, value] = node.type === "property" ? (node.children ?? []) : [undefined, node];
  const { type, offset, length, children = [] } = value ?? node;
  return {
    type: type as JsonNode["type"],
    start: offset,
    end: offset + length,
    children: children.map(toJsonNode),
    key: key && { name: key.value, start: key.offset + 1, end: key.offset + key.length - 1 },
  };
}

export function renameKey({ key }: JsonNode, text: string): TextEdit[] {
  return key ? [{ start: key.start, end: key.end, text }] : [];
}

function schemasOfChild(node: SchemaNode, step: string | number): SchemaNode[] {
  const { prefixItems, items, properties, additionalProperties, patternProperties } = node.sub;
  if (typeof step === "number") return [prefixItems?.[step] ?? items ?? []].flat();
  const declared = properties?.get(step);
  if (declared) return [declared];
  // A check's operator, such as `$not` or `$each`, is about the value itself or about its items.
  if (step.startsWith("$")) return items ? [node, items] : [node];
  return [additionalProperties ?? [], ...(patternProperties?.values() ?? [])].flat();
}
