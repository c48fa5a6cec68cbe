import type { SchemaNode } from "../load/node.js";
import type { Term } from "../terms/term.js";
import { compareKeywords } from "./compare-keywords.js";
import { type Both, both, SIDES, type Site, type Variant } from "./site.js";
import { conditionalPartsOf } from "./variants.js";
import type { Walk } from "./walk.js";

export function compareArrays(walk: Walk, site: Site, variants: Both<Variant>): void {
  const { terms: t } = walk;
  const descend = (label: string, around: (item: Term) => Term, nodes: Both<SchemaNode[]>) =>
    walk.descend(
      { from: site, variants, step: { label, around: (item) => t.of("array", around(item)) } },
      nodes,
    );
  const counting = both((side) => variants[side].parts.filter(({ sub }) => sub.contains));
  const skipped: string[] = [];

  // Where nothing conditional evaluates items, `unevaluatedItems` is just the schema of the rest.
  const plainRest = SIDES.every(
    (side) => counting[side].length + conditionalPartsOf(variants[side]).length === 0,
  );
  if (plainRest) skipped.push("unevaluatedItems");
  const schemasAt = (index: number) =>
    both((side) => {
      const { parts } = variants[side];
      const schemas = parts.flatMap(({ sub }) => sub.prefixItems?.[index] ?? sub.items ?? []);
      return schemas.length > 0 || !plainRest
        ? schemas
        : parts.flatMap(({ sub }) => sub.unevaluatedItems ?? []);
    });

  const prefix = Math.max(
    0,
    ...SIDES.flatMap((side) => variants[side].parts.map(({ sub }) => sub.prefixItems?.length ?? 0)),
  );
  for (let index = 0; index < prefix; index++) {
    descend(`[${index}]`, (item) => t.not(t.item(index, t.not(item))), schemasAt(index));
  }
  descend("[]", (item) => t.atLeast(1, item, prefix), schemasAt(prefix));

  const needsJustOne = ({ own }: SchemaNode) =>
    (own.minContains ?? 1) === 1 && own.maxContains === undefined;
  if (SIDES.every((side) => counting[side].length === 1 && counting[side].every(needsJustOne))) {
    skipped.push("contains");
    descend(
      "[]",
      (item) => t.atLeast(1, item),
      both((side) => counting[side].flatMap(({ sub }) => sub.contains ?? [])),
    );
  }
  compareKeywords(walk, site, variants, "array", skipped);
}
