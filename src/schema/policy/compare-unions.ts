import { ANY, type Term } from "../terms/term.js";
import { canonical } from "../values.js";
import { compareArrays } from "./compare-arrays.js";
import { compareObjects } from "./compare-objects.js";
import { exemptNewMessage } from "./exemptions.js";
import { matchVariants, sharedFieldsOf } from "./match-variants.js";
import { normalFormOf } from "./normal-form.js";
import { siblingsOf } from "./open-unions.js";
import {
  type Both,
  both,
  opposite,
  SIDES,
  type Side,
  type Site,
  type Variant,
  type VariantPair,
} from "./site.js";
import type { Walk } from "./walk.js";
import { summaries } from "./wording.js";

const MAX_OVERLAPS = 32;

/** Compares the object or array variants of a site. A schema without a union has just one. */
export function compareUnions(
  walk: Walk,
  site: Site,
  variants: Both<Variant[]>,
  kind: "object" | "array",
): void {
  const { terms: t } = walk;
  const { pairs, unmatched } = matchVariants(variants, kind, walk.compiler);
  const overlapping = (variant: Variant, others: Variant[]) =>
    others
      .slice(0, MAX_OVERLAPS)
      .filter((other) => walk.isPossible(t.and([t.kind(kind), variant.term, other.term])));
  const compare = (pair: VariantPair, heirs: () => Variant[]) => {
    if (walk.areTwins(both((side) => pair[side].parts))) return;
    if (kind === "array") compareArrays(walk, site, pair);
    else compareObjects(walk, site, pair, heirs);
  };

  // A variant that the other side covers in another shape was split or merged, not added or removed.
  const reshaped = both((): Variant[] => []);
  for (const side of SIDES) {
    for (const variant of unmatched[side]) {
      const goal = t.and([t.kind(kind), variant.term]);
      const sender = [...site.nodes[side], ...variant.branches];
      const beyond = walk.solver.ask(t.and([goal, t.not(site.terms[opposite(side)])]), sender);
      if (beyond.is === "empty") reshaped[side].push(variant);
      else noteVariant(walk, site, variant, side, goal, variants.old);
    }
  }
  for (const pair of pairs) {
    const pieces = () =>
      pairs.filter(({ old }) => old.parts === pair.old.parts).map((each) => each.new);
    // A side without a union stands for all of the other's variants, and not for this one.
    const hasSiblings =
      SIDES.some((side) => variants[side].length > 1) &&
      SIDES.every((side) => pair[side].branches.length > 0);
    const siblings = hasSiblings ? siblingsOf(walk, pair, variants) : undefined;
    compare({ ...pair, siblings }, () => [...pieces(), ...overlapping(pair.old, reshaped.new)]);
  }
  for (const variant of reshaped.old) {
    const heirs = overlapping(
      variant,
      variants.new.toSorted((a, b) => sharedFieldsOf(variant, b) - sharedFieldsOf(variant, a)),
    );
    if (heirs[0]) compare({ old: variant, new: heirs[0] }, () => heirs);
  }
  compareExclusivity(walk, site, variants, kind);
}

function noteVariant(
  walk: Walk,
  site: Site,
  variant: Variant,
  side: Side,
  goal: Term,
  older: Variant[],
): void {
  const probes = [{ validUnder: side, goal }];
  if (variant.branches.length === 0) {
    // This side has no union, so there is no variant of it to name.
    const summary = summaries.union(side);
    const content = [side, site.nodes[opposite(side)].map(normalFormOf)];
    walk.changes.push({ site, node: site.anchor, summary, content, probes });
    return;
  }
  const normalForm = canonical(variant.branches.slice(-1).map(normalFormOf));
  walk.changes.push({
    site,
    node: (side === "new" && variant.branches.at(-1)) || site.anchor,
    summary: summaries.variant(side, variant.label),
    content: [side, normalForm],
    subject: { side, nodes: variant.branches.slice(-1) },
    mark: "variant",
    exemption: side === "new" ? exemptNewMessage(walk, site, variant, older) : undefined,
    probes,
  });
}

/** `oneOf` also rejects what matches two variants, so a wider variant can narrow the whole. */
function compareExclusivity(
  walk: Walk,
  site: Site,
  variants: Both<Variant[]>,
  kind: "object" | "array",
): void {
  const { compiler, terms: t } = walk;
  const unions = both((side) => [...new Set(variants[side].flatMap(({ exclusive }) => exclusive))]);
  const exclusivity = both((side) =>
    t.and(
      unions[side].map((node) => compiler.exclusivityOf(compiler.keywordTerm(node, "oneOf"), kind)),
    ),
  );
  if (exclusivity.old === exclusivity.new) return;
  for (const side of SIDES) {
    if (exclusivity[opposite(side)] === ANY) continue;
    walk.changes.push({
      site,
      node: unions.new[0] ?? site.anchor,
      keyword: "oneOf",
      summary: summaries.overlap(side),
      content: [
        side,
        ...SIDES.map((each) =>
          variants[each].map(({ parts }) => canonical(parts.map(normalFormOf))).sort(),
        ),
      ],
      probes: [{ validUnder: side, goal: t.of(kind, t.not(exclusivity[opposite(side)])) }],
    });
  }
}
