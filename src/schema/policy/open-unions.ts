import type { JsonValue } from "../../base/json.js";
import { createNode, inPlaceChildrenOf, type SchemaNode } from "../load/node.js";
import { fieldsOf, withConjuncts } from "../structure.js";
import { finiteValuesOf } from "../terms/tags.js";
import { ANY, NONE, type Term } from "../terms/term.js";
import { canonical, KINDS } from "../values.js";
import { type Both, both, opposite, type Siblings, type Site, type Variant } from "./site.js";
import type { Walk } from "./walk.js";
import { summaries } from "./wording.js";

/** A union with an open variant accepts nearly anything, so validation misses edits of the others. */

/** A sibling understands an object only if it declares the variant's fields that the object has. */
export function siblingsOf(walk: Walk, pair: Both<Variant>, all: Both<Variant[]>): Siblings {
  const { terms: t, solver } = walk;
  const others = both((side) => () => all[side].filter(({ parts }) => parts !== pair[side].parts));
  return {
    understood(sender) {
      const newer = fieldsOf(pair.new.parts);
      const names = [...fieldsOf(pair.old.parts).keys()].filter((name) => newer.has(name));
      return t.or(
        others[opposite(sender)]().map(({ parts, term }) => {
          const unknown = names.filter((name) => !solver.declarations.carries(parts, name));
          return t.and([term, t.when("object", t.properties(unknown.map((name) => [name, NONE])))]);
        }),
      );
    },
    declare: (name) => others.new().some(({ parts }) => solver.declarations.carries(parts, name)),
  };
}

/** Compares the variants that a fallback such as `{}` or `{"type": "string"}` covers, without it. */
export function compareBesideFallback(walk: Walk, site: Site): void {
  const { compiler, terms: t } = walk;
  const older = coveredBranches(walk, site.nodes.old);
  const newer = older && coveredBranches(walk, site.nodes.new);
  if (!older || !newer || older.sub.anyOf?.length !== newer.sub.anyOf?.length) return;
  const unions = { old: older, new: newer };
  const variants = both((side): Variant => {
    const term = t.and([site.terms[side], compiler.termOf(unions[side])]);
    return { parts: [], branches: [], decided: new Set(), exclusive: [], term };
  });
  // The fallback is there for what later versions add, so only what old peers send can be lost.
  const siblings: Siblings = {
    understood: (sender) => (sender === "old" ? NONE : ANY),
    declare: () => false,
  };
  walk.descend(
    { from: site, variants: { ...variants, siblings }, step: { label: "", around: (all) => all } },
    both((side) => [unions[side]]),
  );
}

function coveredBranches({ compiler }: Walk, nodes: readonly SchemaNode[]): SchemaNode | undefined {
  const holder = withConjuncts(nodes).find(({ sub }) => sub.anyOf);
  const branches = holder?.sub.anyOf;
  if (!holder || !branches) return undefined;
  const terms = compiler.termsOf(branches);
  const isFallback = (term: Term) => term === ANY || (term.op === "kind" && !terms.includes(ANY));
  const fallbacks = terms.filter(isFallback);
  // Objects are compared with their siblings in view, and lists of values as open enums.
  const open = KINDS.filter(
    (kind) => kind !== "object" && fallbacks.some((term) => compiler.narrow(term, kind) === ANY),
  );
  const covered = branches.filter((branch) => {
    const term = compiler.termOf(branch);
    if (open.length === 0 || fallbacks.includes(term) || finiteValuesOf(term, compiler))
      return false;
    const kinds = KINDS.filter((kind) => compiler.narrow(term, kind) !== NONE);
    return kinds.length > 0 && kinds.every((kind) => open.some((each) => each === kind));
  });
  if (covered.length === 0) return undefined;
  const union = createNode(holder.file, holder.pointer, { anyOf: [] });
  union.sub.anyOf = covered;
  return union;
}

/** An open enum lists the known values beside a variant that accepts any other. */
export function compareKnownValues(walk: Walk, site: Site, older: Variant[]): void {
  const { compiler, solver, terms: t } = walk;
  const listed = new Map(older.map((variant) => [variant, variant.parts.flatMap(valuesIn)]));
  const known = [...listed.values()].flat();
  const unlisted = older.filter((variant) => listed.get(variant)?.length === 0);
  if (known.length === 0 || unlisted.length === 0) return;

  const newer = new Set(site.nodes.new);
  for (const node of newer) for (const child of inPlaceChildrenOf(node)) newer.add(child);
  const kept = new Set([...newer].flatMap(valuesIn));
  const fallback = t.or(unlisted.map(({ branches }) => t.and(compiler.termsOf(branches))));
  const stillValid = t.and([fallback, site.terms.old, site.terms.new]);
  const gone = [...new Set(known)].filter(
    (value) => !kept.has(value) && solver.holds(stillValid, value),
  );
  if (gone.length === 0) return;
  walk.changes.push({
    site,
    rule: "known-value-removed",
    node: site.anchor,
    keyword: "anyOf",
    summary: summaries.unlisted({ values: gone }),
    content: gone.map(canonical).sort(),
    probes: [],
    mattersFor: t.values(gone),
  });
}

function valuesIn({ own }: SchemaNode): JsonValue[] {
  return (own.enum ?? [own.const ?? null]).filter(
    (value) => typeof value === "string" || typeof value === "number",
  );
}
