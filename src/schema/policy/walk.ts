import type { Solver } from "../inclusion/solver.js";
import type { SchemaNode } from "../load/node.js";
import { withConjuncts } from "../structure.js";
import type { Compiler } from "../terms/compiler.js";
import { NONE, type Term, type Terms } from "../terms/term.js";
import { areEqualLeaves } from "../terms/twins.js";
import { compareSite } from "./compare-site.js";
import type { Roles } from "./roles.js";
import {
  type Both,
  both,
  type ParentLink,
  type Root,
  type SchemaChange,
  type Site,
} from "./site.js";
import { saysSomething } from "./variants.js";

const MAX_SITES = 100_000;

/** Walks the old and new schemas side by side, and notes each difference. */
export class Walk {
  readonly changes: SchemaChange[] = [];
  readonly compiler: Compiler;
  readonly terms: Terms;
  private readonly sites = new Map<string, Site>();

  private readonly pending: Site[] = [];

  constructor(
    readonly solver: Solver,
    readonly roles: Roles,
  ) {
    this.compiler = solver.compiler;
    this.terms = solver.terms;
  }

  /** Gives false if it stopped at its limit. A later run goes on from the sites that are known. */
  run(roots: Root[]): boolean {
    for (const root of roots) {
      this.siteFor(
        both((side) => [root.nodes[side]]),
        root.nodes.new,
        false,
      )?.roots.push(root);
    }
    for (const site of this.pending) {
      if (this.sites.size > MAX_SITES) return false;
      compareSite(this, site);
    }
    this.pending.length = 0;
    return true;
  }

  descend(
    way: Omit<ParentLink, "nodes">,
    nodes: Both<readonly SchemaNode[]>,
    conditional = false,
  ): void {
    const anchor = nodes.new[0] ?? way.variants.new.parts[0] ?? way.from.anchor;
    this.siteFor(nodes, anchor, conditional)?.parents.push({ ...way, nodes: nodes.new });
  }

  areTwins({ old: older, new: newer }: Both<readonly SchemaNode[]>): boolean {
    return (
      older.length === newer.length &&
      newer.every((node, index) => {
        const before = older[index] as SchemaNode;
        return this.compiler.representativeOf(node) === before || areEqualLeaves(before, node);
      })
    );
  }

  /** False only if it is proved that the term has no value. */
  isPossible(term: Term): boolean {
    return term !== NONE && this.solver.ask(term).is !== "empty";
  }

  private siteFor(
    nodes: Both<readonly SchemaNode[]>,
    anchor: SchemaNode,
    conditional: boolean,
  ): Site | undefined {
    if (this.areTwins(nodes)) return undefined;
    const parts = both((side) => withConjuncts(nodes[side]).filter((node) => saysSomething(node)));
    if (this.areTwins(parts)) return undefined;
    // A side without parts is placed by its anchor, which two such sites do not share.
    const idsOf = (list: SchemaNode[]) =>
      list.length > 0 ? list.map(({ id }) => id) : `at ${anchor.id}`;
    const key = `${idsOf(parts.old)}/${idsOf(parts.new)}/${conditional}`;
    let site = this.sites.get(key);
    if (!site) {
      const terms = both((side) => this.terms.and(this.compiler.termsOf(nodes[side])));
      site = {
        nodes,
        terms,
        anchor: parts.new[0] ?? anchor,
        conditional,
        parents: [],
        roots: [],
      };
      this.sites.set(key, site);
      this.pending.push(site);
    }
    return site;
  }
}
