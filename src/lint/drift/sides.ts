import type { SchemaNode } from "../../schema/load/node.js";

/** Something of each of two copies. */
export type Both<T> = readonly [T, T];

export const SIDES = [0, 1] as const;

export function other(side: 0 | 1): 0 | 1 {
  return side === 0 ? 1 : 0;
}

export function both<T, U>([first, second]: Both<T>, map: (one: T, side: 0 | 1) => U): Both<U> {
  return [map(first, 0), map(second, 1)];
}

/** The first of the nodes that is in the copy of `outer`, and not borrowed from another. */
export function ownAmong(nodes: SchemaNode[], outer: SchemaNode): SchemaNode {
  return nodes.find(({ file }) => file === outer.file) ?? outer;
}
