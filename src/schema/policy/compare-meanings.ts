import type { JsonValue } from "../../base/json.js";
import type { SchemaNode } from "../load/node.js";
import { withConjuncts } from "../structure.js";
import { canonical, listOf, show } from "../values.js";
import { type Both, both, type Site, type Variant } from "./site.js";
import type { Walk } from "./walk.js";

type Keyword = "default" | "format";

/** Compares the keywords that validate nothing, but say what a value means. */
export function compareMeanings(walk: Walk, site: Site, variants: Both<Variant[]>): void {
  for (const keyword of ["default", "format"] as const) {
    const holders = both((side) => {
      const outermost = holdersAmong(site.nodes[side], keyword);
      if (outermost.length > 0) return { all: outermost, foremost: outermost.slice(0, 1) };
      const all = variants[side].flatMap(({ parts }) => parts.find(has(keyword)) ?? []);
      return { all, foremost: all };
    });
    // An extension may override its base. Where one came or went, only the overriding value counts.
    const which = holders.old.all.length === holders.new.all.length ? "all" : "foremost";
    const compared = both((side) => holders[side][which]);
    noteMeaning(walk, site, keyword, `\`${keyword}\``, compared);
  }

  const holders = both((side) => {
    const parts = variants[side].flatMap((variant) => variant.parts);
    return holdersAmong(
      parts.flatMap(({ sub }) => sub.propertyNames ?? []),
      "format",
    );
  });
  noteMeaning(walk, site, "format", "key `format`", holders);
}

function has(keyword: Keyword): (node: SchemaNode) => boolean {
  return ({ own }) => own[keyword] !== undefined;
}

/** A node's own keyword overrides what its `$ref` brings. */
function holdersAmong(nodes: readonly SchemaNode[], keyword: Keyword): SchemaNode[] {
  const outermost = new Set(nodes.map((node) => withConjuncts([node]).find(has(keyword))));
  return withConjuncts(nodes).filter((node) => outermost.has(node));
}

function noteMeaning(
  walk: Walk,
  site: Site,
  keyword: Keyword,
  name: string,
  holders: Both<SchemaNode[]>,
): void {
  if (holders.old.length + holders.new.length === 0) return;
  const keyOf = (node: SchemaNode) => canonical(meaningOf(node));
  const meaningOf = (node: SchemaNode): JsonValue => node.own[keyword] ?? null;
  const keys = both((side) => [...new Set(holders[side].map(keyOf))].sort());
  const [before, after] = [keys.old.join(), keys.new.join()];
  // Generators write `default: null` for "optional", which is what no default says too.
  if (before === after || before + after === "null") return;
  const shown = both((side) =>
    listOf([...new Set(holders[side].map((node) => show(meaningOf(node))))]),
  );
  let summary = `has the ${name} ${shown.new} instead of ${shown.old}`;
  if (!before) summary = `now has the ${name} ${shown.new}`;
  if (!after) summary = `no longer has the ${name} ${shown.old}`;
  const edited = holders.new.find((node) => !keys.old.includes(keyOf(node)));
  walk.changes.push({
    site,
    rule: `${keyword}-changed`,
    node: edited ?? holders.new[0] ?? site.anchor,
    keyword,
    summary,
    content: [name, before, after],
    probes: [],
    mattersFor: site.terms.old,
  });
}
