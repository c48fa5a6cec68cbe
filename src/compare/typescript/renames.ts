import { groupBy } from "../../base/group-by.js";
import { methodOf } from "../../extension/schema.js";
import type { Schema, SchemaNode } from "../../schema/load/node.js";
import { fieldsOf, withConjuncts } from "../../schema/structure.js";
import { fingerprint } from "../../schema/typescript/build.js";

const MAX_COMPARISONS = 10_000;

type Entry = [name: string, node: SchemaNode];

/**
 * By old name, the new name of each renamed type. A type's name is not on the wire, and a pair is
 * compared like any other, so a wrong guess cannot hide a change of shape.
 */
export function findRenamedTypes(old: Schema, now: Schema): Map<string, string> {
  const gone = new Map([...old.definitions].filter(([name]) => !now.definitions.has(name)));
  const added = new Map([...now.definitions].filter(([name]) => !old.definitions.has(name)));
  const renames = new Map<string, string>();
  const pair = (older: string, newer: string | undefined) => {
    if (!newer || !gone.has(older) || !added.delete(newer)) return;
    gone.delete(older);
    renames.set(older, newer);
  };

  const identityOf = ([, node]: Entry) => methodOf(node) ?? fingerprint(node.raw);
  const candidates = groupBy(added, identityOf);
  for (const entry of gone) pair(entry[0], candidates.get(identityOf(entry))?.pop()?.[0]);

  if (gone.size * added.size > MAX_COMPARISONS) return renames;
  const [before, after] = [gone, added].map((entries) =>
    [...entries].flatMap(([name, node]) => (methodOf(node) ? [] : { name, keys: keysOf(node) })),
  );
  const likely = (before ?? []).flatMap((older) =>
    (after ?? []).map((newer) => {
      const shared = [...older.keys].filter((key) => newer.keys.has(key)).length;
      return { older, newer, likeness: shared / Math.max(older.keys.size, newer.keys.size, 1) };
    }),
  );
  for (const { older, newer, likeness } of likely.sort((a, b) => b.likeness - a.likeness)) {
    if (likeness >= 0.5) pair(older.name, newer.name);
  }
  return renames;
}

/** The names of its fields, or its values. */
export function keysOf(node: SchemaNode): Set<string> {
  return new Set([...fieldsOf(withConjuncts([node])).keys(), ...(node.own.enum ?? []).map(String)]);
}
