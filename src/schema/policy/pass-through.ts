import type { SchemaNode } from "../load/node.js";
import { sameAssertions } from "../terms/twins.js";
import { stepInto } from "./routes.js";
import type { Both, Site, Variant } from "./site.js";
import type { Walk } from "./walk.js";

/**
 * Most sites only lie on the way to an edit: one object on each side, alike but for what its fields
 * hold. Descends into those fields and gives true, if the site is of that kind.
 */
export function passThrough(walk: Walk, site: Site, variants: Both<Variant[]>): boolean {
  const [older, newer] = [onlyObjectOf(variants.old), onlyObjectOf(variants.new)];
  if (!older || !newer || !sameAssertions(older.node.own, newer.node.own)) return false;
  if (older.fields.size !== newer.fields.size) return false;

  const edited: [string, Both<SchemaNode[]>][] = [];
  for (const [name, after] of newer.fields) {
    const before = older.fields.get(name);
    if (!before) return false;
    if (walk.compiler.representativeOf(after) === before) continue;
    // A field that can no longer hold a value has been removed.
    if (!walk.isPossible(walk.compiler.termOf(after))) return false;
    edited.push([name, { old: [before], new: [after] }]);
  }
  const pair = { old: older.variant, new: newer.variant };
  for (const [name, nodes] of edited) {
    walk.descend({ from: site, variants: pair, step: stepInto(name, walk.terms) }, nodes);
  }
  return true;
}

function onlyObjectOf([variant, another]: Variant[]) {
  const node = variant?.parts[0];
  if (!node || another || variant.parts.length > 1 || variant.branches.length > 0) return undefined;
  const fields = node.sub.properties;
  return fields && Object.keys(node.sub).length === 1 ? { variant, node, fields } : undefined;
}
