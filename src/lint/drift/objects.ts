import { groupBy } from "../../base/group-by.js";
import type { SchemaNode } from "../../schema/load/node.js";
import { constantOf, fieldsOf } from "../../schema/structure.js";
import type { Variant } from "./copy.js";
import { type Both, both } from "./sides.js";
import { listedKeysOf } from "./values.js";

/** By name, the schemas of each member that the variant lists. */
export function membersOf(variant: Variant): Map<string, SchemaNode[]> {
  const members = fieldsOf(variant);
  for (const part of variant) {
    const { additionalProperties } = part.sub;
    if (!additionalProperties) continue;
    for (const key of listedKeysOf(part) ?? []) members.set(key, [additionalProperties]);
  }
  return members;
}

/** The variants of two types, by what tells them apart. */
export interface Grouping {
  /** The member whose constant value is the key. Otherwise the names of all members are. */
  tag?: string;
  groups: Both<Map<string, Variant[]>>;
}

export function groupVariants(variants: Both<Variant[]>): Grouping {
  const all = variants.flat();
  const members = new Map(all.map((variant) => [variant, membersOf(variant)]));
  const namesOf = (variant: Variant = []) => [...(members.get(variant)?.keys() ?? [])].sort();
  const constantAt = (name: string) => (variant: Variant) =>
    JSON.stringify(constantOf(members.get(variant)?.get(name) ?? [])) ?? "";
  const tag = namesOf(all[0]).find(
    (name) =>
      all.every(constantAt(name)) &&
      variants.some((side) => new Set(side.map(constantAt(name))).size > 1),
  );
  const keyOf =
    tag === undefined ? (variant: Variant) => namesOf(variant).join(", ") : constantAt(tag);
  return { tag, groups: both(variants, (side) => groupBy(side, keyOf)) };
}

/** The members that some of the variants have, and others do not. */
export function particularTo(variants: Variant[]): string[] {
  const members = variants.map(membersOf);
  const names = new Set(members.flatMap((each) => [...each.keys()]));
  return [...names].filter((name) => !members.every((each) => each.has(name)));
}

/** Whether it is one object that has nothing of what tells the variants of `union` apart. */
export function isBaseOf([only, second]: Variant[], union: Variant[]): boolean {
  if (!only || second) return false;
  const [members, particular] = [membersOf(only), particularTo(union)];
  return particular.length > 0 && !particular.some((name) => members.has(name));
}
