import { inPlaceChildrenOf, type SchemaNode } from "../load/node.js";
import { withConjuncts } from "../structure.js";
import type { Compiler } from "../terms/compiler.js";
import type { Term } from "../terms/term.js";
import type { Variant } from "./site.js";

const UNIONS = ["anyOf", "oneOf"] as const;
const LINKS = new Set(["$ref", "$dynamicRef", "allOf"]);
/** Every union is taken apart once. Several on one value are multiplied out only this far. */
const MAX_PRODUCT = 256;

export function saysSomething(node: SchemaNode, decided?: ReadonlySet<string>): boolean {
  for (const _ in node.own) return true;
  for (const keyword in node.sub) {
    if (!LINKS.has(keyword) && !decided?.has(`${node.id} ${keyword}`)) return true;
  }
  return false;
}

/** Most variants of a large union are unchanged, and are never asked for their term. */
class LazyVariant implements Variant {
  private made: Term | undefined;

  constructor(
    readonly parts: SchemaNode[],
    readonly branches: SchemaNode[],
    readonly decided: ReadonlySet<string>,
    readonly exclusive: SchemaNode[],
    private readonly makeTerm: () => Term,
  ) {}

  get term(): Term {
    this.made ??= this.makeTerm();
    return this.made;
  }
}

export function variantsOf(nodes: readonly SchemaNode[], compiler: Compiler): Variant[] {
  const variants: Variant[] = [];
  const expanded = new Set<string>();
  const whole = compiler.terms.and(compiler.termsOf(nodes));

  function expand(branches: SchemaNode[], decided: Set<string>, product: number): void {
    const all = withConjuncts([...nodes, ...branches]);
    for (const node of all) {
      for (const keyword of UNIONS) {
        const union = node.sub[keyword];
        if (!union) continue;
        const key = `${node.id} ${keyword}`;
        if (decided.has(key) || !union.some(describesValue)) continue;
        if (expanded.has(key) && product * union.length > MAX_PRODUCT) continue;
        expanded.add(key);
        const next = new Set(decided).add(key);
        for (const branch of union) expand([...branches, branch], next, product * union.length);
        return;
      }
    }

    const parts = all.filter((node) => saysSomething(node, decided));
    const exclusive = all.filter(({ id, sub }) => sub.oneOf && decided.has(`${id} oneOf`));
    const makeTerm = () => compiler.terms.and([whole, ...compiler.termsOf(branches)]);
    variants.push(new LazyVariant(parts, branches, decided, exclusive, makeTerm));
  }

  expand([], new Set(), 1);
  return variants;
}

/** `oneOf: [{required: ["url"]}, {required: ["path"]}]` is a rule about one shape, not two shapes. */
function describesValue({ own, sub }: SchemaNode): boolean {
  return [...Object.keys(own), ...Object.keys(sub)].some(
    (keyword) => keyword !== "required" && keyword !== "not",
  );
}

/** The subschemas that apply to the variant's value only under some condition. */
export function conditionalPartsOf({ parts, decided }: Variant): SchemaNode[] {
  const found = new Set<SchemaNode>();
  for (const { id, sub } of parts) {
    if (!(sub.then ?? sub.else ?? sub.dependentSchemas ?? sub.anyOf ?? sub.oneOf)) continue;
    const unions = UNIONS.flatMap((keyword) =>
      decided.has(`${id} ${keyword}`) ? [] : (sub[keyword] ?? []),
    );
    for (const child of [
      sub.then,
      sub.else,
      ...(sub.dependentSchemas?.values() ?? []),
      ...unions,
    ]) {
      if (child) found.add(child);
    }
  }
  for (const node of found) {
    for (const child of inPlaceChildrenOf(node)) {
      if (child !== node.sub.not && child !== node.sub.if) found.add(child);
    }
  }
  return [...found];
}

/** The subschemas under an even number of `not`s, which describe the value as a branch would. */
export function negatedTwiceIn(nodes: readonly SchemaNode[]): SchemaNode[] {
  const even = new Set<SchemaNode>();
  const odd = new Set<SchemaNode>();
  const pending = nodes.flatMap(({ sub }) => (sub.not ? [{ node: sub.not, side: odd }] : []));
  for (const { node, side } of pending) {
    if (side.has(node)) continue;
    side.add(node);
    for (const child of inPlaceChildrenOf(node)) {
      const other = side === odd ? even : odd;
      if (child !== node.sub.if) {
        pending.push({ node: child, side: child === node.sub.not ? other : side });
      }
    }
  }
  return [...even];
}
