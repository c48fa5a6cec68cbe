import { Facts } from "../../schema/facts.js";
import { Solver } from "../../schema/inclusion/solver.js";
import type { SchemaNode } from "../../schema/load/node.js";
import { Patterns } from "../../schema/pattern/patterns.js";
import { Compiler } from "../../schema/terms/compiler.js";
import { compareVariants } from "./compare-objects.js";
import { compareForeign, compareValues } from "./compare-values.js";
import { type Copy, hasType, type Variant, variantsOf } from "./copy.js";
import type { Drift } from "./messages.js";
import { type Both, both, other, ownAmong } from "./sides.js";

const MAX_SITES = 50_000;

/** A definition, or a part of one, as both copies have it. */
export interface Site {
  /** Such as `Task.status`. */
  path: string;
  /** For each copy, alternatives of schemas that apply together. */
  nodes: Both<SchemaNode[][]>;
  /** Where the first copy has it. */
  at: SchemaNode;
}

export interface ComparisonOptions {
  /** Whether the second copy is made from the first, and so has exactly what that says. */
  isGenerated?: boolean;
  /** Sees each site, even one whose type has been compared elsewhere. */
  onSite?(site: Site, variants: Both<Variant[]>): void;
}

/**
 * Compares two copies of the same types member by member, so that each difference has a name of its
 * own and one cannot hide another. The engine decides whether values differ, and finds the witnesses.
 */
export class Comparison {
  readonly drifts: Drift[] = [];
  /** The paths that could not be compared in full. */
  readonly uncompared = new Set<string>();
  readonly facts = new Facts(new Solver(new Compiler(new Map()), new Patterns(), 0));
  private readonly seen = new Set<string>();
  private readonly sites: Site[] = [];

  constructor(
    readonly copies: Both<Copy>,
    definitions: Iterable<[name: string, ...Both<SchemaNode>]>,
    readonly options: ComparisonOptions = {},
  ) {
    for (const [path, at, other] of definitions)
      this.sites.push({ path, nodes: [[[at]], [[other]]], at });
    // Breadth first, so that a type is compared under its own name and not where it is used.
    for (const site of this.sites) this.compare(site);
  }

  private compare(site: Site): void {
    const expanded = both(site.nodes, (choices, side) =>
      choices.map((nodes) => variantsOf(nodes, this.copies[side])),
    );
    if (expanded.flat().includes(undefined) || this.seen.size > MAX_SITES) {
      this.uncompared.add(site.path);
      return;
    }
    const variants = both(expanded, (lists) => lists.flatMap((list) => list ?? []));
    this.options.onSite?.(site, variants);
    const key = JSON.stringify(both(variants, (side) => side.map(idsOf)));
    if (this.seen.has(key)) return;
    this.seen.add(key);

    const isGap = (part: SchemaNode) => part.raw === true && this.copies[0].isExcerpt?.(part);
    if (variants[0].flat().some(isGap)) return;
    const isVague = compareForeign(this, site, variants);
    compareValues(this, site, variants, isVague);
    const objects = both(variants, (side) => side.filter((one) => hasType(one, "object")));
    if (objects.every(({ length }) => length > 0)) compareVariants(this, site, objects, isVague);
    const items = both(variants, (side) =>
      side
        .filter((one) => hasType(one, "array") && !one.some(({ sub }) => sub.prefixItems))
        .map((one) => one.flatMap(({ sub }) => sub.items ?? [])),
    );
    if (items.every(({ length }) => length > 0)) this.descend(site, "[]", items);
  }

  descend(site: Site, step: string, nodes: Both<SchemaNode[][]>): void {
    this.sites.push({
      path: site.path + step,
      nodes,
      at: ownAmong(nodes[0].flat(), site.at),
    });
  }

  labels(side: 0 | 1) {
    return { one: this.copies[side].label, other: this.copies[other(side)].label };
  }

  report(
    { at }: Site,
    message: Drift["message"],
    details?: Pick<Partial<Drift>, "cause" | "witness">,
  ): void {
    this.drifts.push({ at, cause: at, message, ...details });
  }
}

/** A part that only leads to others does not make a type a new one. */
function idsOf(variant: Variant): number[] {
  const says = ({ own, sub }: SchemaNode) =>
    Object.keys(own).length > 0 || Object.keys(sub).some((keyword) => keyword !== "$ref");
  return variant.filter(says).map(({ id }) => id);
}
