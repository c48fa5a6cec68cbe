import type { JsonObject, JsonValue } from "../../base/json.js";
import type { Assertions, Edge, SchemaNode, Subschemas } from "../load/node.js";
import { canonical } from "../values.js";

interface Pair {
  older: SchemaNode;
  newer: SchemaNode;
  differs: boolean;
  holders: Pair[];
}

/** Keeps the pairing linear where references do not line up. */
const MAX_PARTNERS = 4;

/**
 * Maps each node of the new schema that is unchanged, down through all its references, to its old
 * self. Most of a schema is, and so is compiled once and never compared.
 */
export function findTwins(seeds: Iterable<[SchemaNode, SchemaNode]>): Map<SchemaNode, SchemaNode> {
  const twins = new Map<SchemaNode, SchemaNode>();
  const partners = new Map<SchemaNode, Pair[]>();
  const pairs: Pair[] = [];

  function pairUp(older: SchemaNode | undefined, newer: SchemaNode, holder?: Pair): void {
    if (older && isLeaf(older) && isLeaf(newer)) {
      const same = sameAssertions(older.own, newer.own);
      if (same && !twins.has(newer)) twins.set(newer, older);
      if (!same && holder) holder.differs = true;
      return;
    }
    const known = partners.get(newer) ?? [];
    let pair = known.find((candidate) => candidate.older === older);
    if (!pair && older && known.length < MAX_PARTNERS) {
      pair = { older, newer, differs: false, holders: [] };
      known.push(pair);
      partners.set(newer, known);
      pairs.push(pair);
    }
    if (holder && pair) pair.holders.push(holder);
    else if (holder) holder.differs = true;
  }

  function pairEdges(before: Edge | undefined, after: Edge, pair: Pair): void {
    if (after instanceof Map) {
      const members = before instanceof Map ? before : undefined;
      pair.differs ||= members?.size !== after.size;
      after.forEach((child, name) => void pairUp(members?.get(name), child, pair));
    } else if (Array.isArray(after)) {
      const items = Array.isArray(before) ? before : [];
      pair.differs ||= items.length !== after.length;
      after.forEach((child, index) => void pairUp(items[index], child, pair));
    } else {
      pairUp(before as SchemaNode | undefined, after, pair);
    }
  }

  for (const [older, newer] of seeds) pairUp(older, newer);
  for (const pair of pairs) {
    const { older, newer } = pair;
    const keywords = Object.keys(newer.sub) as (keyof Subschemas)[];
    pair.differs =
      keywords.length !== Object.keys(older.sub).length || !sameAssertions(older.own, newer.own);
    for (const keyword of keywords) pairEdges(older.sub[keyword], newer.sub[keyword] as Edge, pair);
  }

  const changed = new Set(pairs.filter((pair) => pair.differs));
  for (const pair of changed) for (const holder of pair.holders) changed.add(holder);

  for (const pair of pairs) {
    if (!changed.has(pair) && !twins.has(pair.newer)) twins.set(pair.newer, pair.older);
  }
  return twins;
}

/** Such nodes are the same wherever they stand, as when a field has moved into each variant. */
export function areEqualLeaves(older: SchemaNode, newer: SchemaNode): boolean {
  return isLeaf(older) && isLeaf(newer) && sameAssertions(older.own, newer.own);
}

function isLeaf({ sub }: SchemaNode): boolean {
  for (const _ in sub) return false;
  return true;
}

export function sameAssertions(older: Assertions, newer: Assertions): boolean {
  const before = older as JsonObject;
  const after = newer as JsonObject;
  for (const keyword in before) if (!(keyword in after)) return false;
  for (const keyword in after) if (!sameValue(before[keyword], after[keyword])) return false;
  return true;
}

function sameValue(a: JsonValue | undefined, b: JsonValue | undefined): boolean {
  if (typeof a !== "object" || typeof b !== "object") return a === b;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => sameValue(item, b[index]));
  }
  return canonical(a) === canonical(b);
}
