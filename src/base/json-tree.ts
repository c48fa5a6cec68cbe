import { findNodeAtLocation, type Node, parse, parseTree } from "jsonc-parser";

/** JSON as it is written, with the place of each value. It may have comments. */
export type JsonTree = Node;

export function parseJsonTree(text: string): JsonTree | undefined {
  return parseTree(text);
}

export function subtreeAt(
  tree: JsonTree,
  path: readonly (string | number)[],
): JsonTree | undefined {
  return findNodeAtLocation(tree, [...path]);
}

/** As much of the value as can be read. It never throws. */
export function parseLeniently(text: string): unknown {
  return parse(text);
}
