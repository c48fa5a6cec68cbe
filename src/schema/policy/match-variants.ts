import type { SchemaNode } from "../load/node.js";
import { fieldsOf } from "../structure.js";
import type { Compiler } from "../terms/compiler.js";
import { indexUnion } from "../terms/tags.js";
import type { JsonKind } from "../values.js";
import { nameOf } from "./normal-form.js";
import { type Both, both, opposite, SIDES, type Side, type Variant } from "./site.js";

export interface VariantMatching {
  pairs: Both<Variant>[];
  unmatched: Both<Variant[]>;
}

/** The first few variants always take part in finding the tag, even if they are unchanged. */
const LABELLED = 8;
const MAX_COMPARISONS = 40_000;

/** Says which old variant became which new one, and labels them. Their order means nothing. */
export function matchVariants(
  variants: Both<Variant[]>,
  kind: JsonKind,
  compiler: Compiler,
): VariantMatching {
  const [older, newer] = [variants.old[0], variants.new[0]];
  if (older && newer && variants.old.length + variants.new.length === 2) {
    return { pairs: [{ old: older, new: newer }], unmatched: both(() => []) };
  }

  const shapeOf = ({ branches, term }: Variant) =>
    compiler.narrow(
      branches.length > 0 ? compiler.terms.and(compiler.termsOf(branches)) : term,
      kind,
    );
  // In a large union, the variants that are written alike on both sides need no further look.
  const pairs: Both<Variant>[] = [];
  const left = both((side) => new Set(variants[side]));
  const pair = (a: Variant, b: Variant) => {
    if (!left.old.has(a) || !left.new.has(b)) return;
    pairs.push({ old: a, new: b });
    left.old.delete(a);
    left.new.delete(b);
  };
  for (const [index, b] of variants.new.entries()) {
    const a = variants.old[index];
    const isTwin = (part: SchemaNode, at: number) =>
      compiler.representativeOf(part) === a?.parts[at];
    if (index >= LABELLED && a?.parts.length === b.parts.length && b.parts.every(isTwin)) {
      pair(a, b);
    }
  }

  const all = [...left.old, ...left.new];
  const { name, byTag } = indexUnion(all.map(shapeOf), kind, compiler);
  const tags = new Map<Variant | undefined, string[]>();
  for (const [tag, positions] of name === undefined ? [] : byTag) {
    for (const position of positions) {
      if (!tags.get(all[position])?.push(tag)) tags.set(all[position], [tag]);
    }
  }
  const tagOf = (variant: Variant) => tags.get(variant)?.join(" or ");
  for (const variant of all) {
    const tag = tagOf(variant);
    const definition = definitionOf(variant);
    if (definition !== undefined) variant.label = `\`${definition}\``;
    else if (tag !== undefined) variant.label = `\`${name}: ${tag}\``;
  }

  const pairBy = (keyOf: (variant: Variant) => unknown, onlyIfUnique: boolean) => {
    const groups = new Map<unknown, Both<Variant[]>>();
    for (const side of SIDES) {
      for (const variant of left[side]) {
        const key = keyOf(variant);
        const group = groups.get(key) ?? both((): Variant[] => []);
        group[side].push(variant);
        if (key !== undefined) groups.set(key, group);
      }
    }
    for (const group of groups.values()) {
      if (onlyIfUnique && group.old.length + group.new.length > 2) continue;
      for (const [index, a] of group.old.entries()) if (group.new[index]) pair(a, group.new[index]);
    }
  };
  pairBy(definitionOf, true);
  pairBy(shapeOf, false);
  pairBy(tagOf, true);

  // One variant with several tags may have become a variant for each, or the reverse.
  const splitByTag = (variant: Variant, side: Side, tagName: string) => {
    const { terms: t } = compiler;
    left[side].delete(variant);
    for (const tag of tags.get(variant) ?? []) {
      const term = t.and([
        variant.term,
        t.of("object", t.has(tagName, t.values([JSON.parse(tag)]))),
      ]);
      const piece = { ...variant, term, label: `\`${tagName}: ${tag}\`` };
      tags.set(piece, [tag]);
      left[side].add(piece);
    }
  };
  for (const side of SIDES) {
    for (const variant of [...left[side]]) {
      const own = tags.get(variant) ?? [];
      if (name === undefined || own.length < 2) continue;
      const sharing = [...left[opposite(side)]].filter((other) =>
        tags.get(other)?.some((tag) => own.includes(tag)),
      );
      if (sharing.length > 1) splitByTag(variant, side, name);
    }
  }
  pairBy(tagOf, true);

  if (left.old.size * left.new.size <= MAX_COMPARISONS) {
    const scored = [...left.old].flatMap((a) =>
      [...left.new].map((b) => {
        const [tagsA, tagsB] = [tags.get(a), tags.get(b)];
        const apart = tagsA && tagsB && !tagsA.some((tag) => tagsB.includes(tag));
        const score = sharedFieldsOf(a, b);
        // Variants with different tags are the same one only if nothing but the tag has changed.
        if (apart) return { a, b, score: score === 1 && agreeBut(name, a, b, compiler) ? 0.01 : 0 };
        // Two definitions that have little more in common than an envelope are two messages.
        const areNamed = definitionOf(a) !== undefined && definitionOf(b) !== undefined;
        return { a, b, score: areNamed && !(tagsA && tagsB) && score <= 0.5 ? 0 : score };
      }),
    );
    for (const { a, b, score } of scored.sort((x, y) => y.score - x.score)) {
      if (score > 0) pair(a, b);
    }
  }
  return { pairs, unmatched: both((side) => [...left[side]]) };
}

function definitionOf({ branches }: Variant): string | undefined {
  const target = branches.at(-1)?.sub.$ref;
  return target && nameOf(target);
}

function agreeBut(tag: string | undefined, a: Variant, b: Variant, compiler: Compiler): boolean {
  const others = fieldsOf(b.parts);
  const termOf = (nodes?: SchemaNode[]) => compiler.terms.and(compiler.termsOf(nodes));
  return [...fieldsOf(a.parts)].every(
    ([name, nodes]) => name === tag || compiler.areAlike(termOf(nodes), termOf(others.get(name))),
  );
}

/** From 0 for no field name in common to 1 for all. */
export function sharedFieldsOf(first: Variant, second: Variant): number {
  const [a, b] = [fieldsOf(first.parts), fieldsOf(second.parts)];
  const union = new Set([...a.keys(), ...b.keys()]).size;
  return union === 0 ? 1 : (a.size + b.size - union) / union;
}
