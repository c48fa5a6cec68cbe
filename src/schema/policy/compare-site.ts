import { finiteValuesOf } from "../terms/tags.js";
import { NONE } from "../terms/term.js";
import { canonical, type JsonKind, KINDS, listOf } from "../values.js";
import { compareKeywords, describeValues } from "./compare-keywords.js";
import { compareMeanings } from "./compare-meanings.js";
import { compareUnions } from "./compare-unions.js";
import { normalFormOf } from "./normal-form.js";
import { compareBesideFallback, compareKnownValues } from "./open-unions.js";
import { passThrough } from "./pass-through.js";
import { type Both, both, SIDES, type Side, type Site, type Variant } from "./site.js";
import { variantsOf } from "./variants.js";
import type { Walk } from "./walk.js";
import { summaries } from "./wording.js";

/**
 * A value is valid when it meets every keyword, so whatever one side accepts and the other rejects
 * breaks some keyword. The comparisons below put each keyword into a probe or into a deeper site.
 */
export function compareSite(walk: Walk, site: Site): void {
  const { compiler, terms: t } = walk;
  const variants = both((side) => variantsOf(site.nodes[side], compiler));
  if (passThrough(walk, site, variants)) return;
  const admits = (side: Side, kind: JsonKind) =>
    compiler.narrow(site.terms[side], kind) !== NONE &&
    walk.isPossible(
      compiler.kindsOf(site.terms[side]).length === 1
        ? site.terms[side]
        : t.and([site.terms[side], t.kind(kind)]),
    );
  const kinds = both((side) =>
    compiler.kindsOf(site.terms[side]).filter((kind) => admits(side, kind)),
  );
  const shared = kinds.old.filter((kind) => kinds.new.includes(kind));
  compareTypes(walk, site, kinds, variants);

  const kept = both(() => new Set<Variant>());
  for (const kind of shared) {
    const fits = ({ branches }: Variant) =>
      compiler.termsOf(branches).every((term) => compiler.narrow(term, kind) !== NONE);
    const ofKind = both((side) => variants[side].filter(fits));
    for (const side of SIDES) for (const variant of ofKind[side]) kept[side].add(variant);
    if (kind === "object" || kind === "array") compareUnions(walk, site, ofKind, kind);
    else compareScalars(walk, site, ofKind, kind);
  }
  if (shared.length > 0 && SIDES.every((side) => site.nodes[side].length > 0)) {
    compareMeanings(
      walk,
      site,
      both((side) => [...kept[side]]),
    );
  }
  if (variants.old.length > 1) {
    compareKnownValues(walk, site, variants.old);
    compareBesideFallback(walk, site);
  }
}

function compareTypes(
  walk: Walk,
  site: Site,
  kinds: Both<JsonKind[]>,
  variants: Both<Variant[]>,
): void {
  const { terms: t } = walk;
  const only = {
    old: kinds.old.filter((kind) => !kinds.new.includes(kind)),
    new: kinds.new.filter((kind) => !kinds.old.includes(kind)),
  };
  const sides = SIDES.filter((side) => only[side].length > 0);
  if (sides.length === 0) return;
  const nameOf = (side: Side, listed: JsonKind[]) => {
    if (listed.length === KINDS.length) {
      const isUnread = variants[side].some(({ parts }) => parts.some(({ own }) => own.opaque));
      return isUnread ? "a schema that cannot be read" : "any type";
    }
    const isWhole = () =>
      !walk.isPossible(t.and([site.terms[side], t.of("number", t.not(t.multiple(1)))]));
    return listOf(
      listed.map((kind) => (kind === "number" && isWhole() ? "integer" : kind)),
      "or",
    );
  };
  const names = both((side) => nameOf(side, kinds[side]));
  // Stored digests hang on the rule and on these names, which leave `nullable` out.
  const plain = both((side) => {
    const hasNullable = variants[side].some(({ parts }) => parts.some(({ own }) => own.nullable));
    return kinds[side].filter((kind) => kind !== "null" || !hasNullable);
  });
  const plainNames = SIDES.map((side) => nameOf(side, plain[side]));
  const plainSides = sides.filter((side) => only[side].some((kind) => plain[side].includes(kind)));
  const [variant, another] = variants.new;
  const node = (!another && variant?.parts.find(({ own }) => own.type)) || site.anchor;
  walk.changes.push({
    site,
    rule: plainSides.length === 2 ? "type-changed" : undefined,
    node,
    keyword: "type",
    summary: summaries.type(names),
    content: ["type", ...plainNames],
    probes: [...new Set([...plainSides, ...sides])].map((side) => ({
      validUnder: side,
      goal: t.kind(...only[side]),
    })),
  });
}

function compareScalars(walk: Walk, site: Site, variants: Both<Variant[]>, kind: JsonKind): void {
  const { compiler, terms: t } = walk;
  const terms = both((side) => compiler.narrow(site.terms[side], kind));
  if (terms.old === terms.new) return;
  const older = variants.old[0];
  const newer = variants.new[0];
  if (older && newer && variants.old.length + variants.new.length === 2) {
    compareKeywords(walk, site, { old: older, new: newer }, kind);
    return;
  }
  const lists = both((side) => finiteValuesOf(terms[side], compiler));
  const normalForms = both((side) =>
    variants[side].map(({ parts }) => canonical(parts.map(normalFormOf))).sort(),
  );
  const wording =
    lists.old && lists.new
      ? describeValues({ old: lists.old, new: lists.new })
      : {
          summary: summaries.alternatives(kind),
          content: [normalForms.old, normalForms.new],
        };
  const keyword = site.anchor.sub.oneOf ? "oneOf" : "anyOf";
  const probes = SIDES.map((side) => ({ validUnder: side, goal: t.kind(kind) }));
  walk.changes.push({ site, node: site.anchor, keyword, ...wording, probes });
}
