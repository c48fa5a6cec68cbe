import { InputError } from "../../base/errors.js";
import { createNode, type Edge, type SchemaNode } from "./node.js";
import type { Reader } from "./reader.js";

const MAX_COPIES = 200_000;

type DynamicScope = ReadonlyMap<string, SchemaNode>;

/**
 * The target of a `$dynamicRef` depends on the resources passed on the way to it. This gives a
 * function that copies a schema once for each such scope, after which every reference is static.
 */
export function bindDynamicScopes(
  dynamic: ReadonlyMap<SchemaNode, string>,
  reader: Reader,
): (entry: SchemaNode) => SchemaNode {
  const names = new Set(dynamic.values());
  const copies = new Map<string, SchemaNode>();
  const unfinished: [original: SchemaNode, copy: SchemaNode, scope: DynamicScope][] = [];

  function copyOf(node: SchemaNode, outer: DynamicScope): SchemaNode {
    const offered = [...(reader.resourceOf(node)?.dynamicAnchors ?? [])];
    // Later entries win, and the outermost resource must.
    const scope = new Map([...offered.filter(([name]) => names.has(name)), ...outer]);
    const key = `${node.id} ${[...scope.values()].map(({ id }) => id).sort()}`;
    let copy = copies.get(key);
    if (!copy) {
      if (copies.size >= MAX_COPIES) {
        throw new InputError(
          `${node.file.source.name}: its \`$dynamicRef\`s expand past the limit of ${MAX_COPIES} schemas.`,
        );
      }
      copy = { ...createNode(node.file, node.pointer, node.raw), own: node.own };
      copies.set(key, copy);
      unfinished.push([node, copy, scope]);
    }
    return copy;
  }

  function copyEdge(edge: Edge, scope: DynamicScope): Edge {
    if (Array.isArray(edge)) return edge.map((child) => copyOf(child, scope));
    if (!(edge instanceof Map)) return copyOf(edge, scope);
    return new Map([...edge].map(([name, child]) => [name, copyOf(child, scope)]));
  }

  return (entry) => {
    const bound = copyOf(entry, new Map());
    for (let next = unfinished.pop(); next; next = unfinished.pop()) {
      const [node, copy, scope] = next;
      const target = scope.get(dynamic.get(node) ?? "");
      const edges = Object.entries<Edge>(target ? { ...node.sub, $dynamicRef: target } : node.sub);
      copy.sub = Object.fromEntries(edges.map(([name, edge]) => [name, copyEdge(edge, scope)]));
    }
    return bound;
  };
}
