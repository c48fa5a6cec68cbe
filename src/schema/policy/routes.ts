import type { Terms } from "../terms/term.js";
import { labelOf } from "../values.js";
import type { ParentLink, PathStep, Root, SchemaChange, Site } from "./site.js";

/** From a definition down to a site. The links are listed from the site upwards. */
export interface Route {
  root: Root;
  parents: ParentLink[];
}

const MAX_ROUTES = 12;

/**
 * Gives the routes to a change, as far as the walk has come. Those from the definition that holds
 * the edit come first, then the shortest.
 */
export function createRouter(): (change: SchemaChange) => Route[] {
  const routesBySite = new Map<Site, Route[]>();
  return ({ site, node }) => {
    const routes = routesBySite.get(site) ?? findRoutes(site);
    routesBySite.set(site, routes);
    const isHome = ({ root }: Route) =>
      Number(`${node.pointer}/`.startsWith(`${root.nodes.new.pointer}/`));
    return routes.length > 1 ? routes.toSorted((a, b) => isHome(b) - isHome(a)) : routes;
  };
}

/** Each link is passed once, so shared definitions cannot multiply the routes. */
function findRoutes(site: Site): Route[] {
  interface Trail {
    site: Site;
    below?: { link: ParentLink; trail: Trail };
  }
  const routes: Route[] = [];
  const trails: Trail[] = [{ site }];
  const passed = new Set<ParentLink>();
  for (const trail of trails) {
    const { roots, parents, anchor } = trail.site;
    // An alias begins at the same site as the definition that it refers to.
    const root = roots.find(({ nodes }) => nodes.new === anchor) ?? roots[0];
    if (root) {
      const way: ParentLink[] = [];
      for (let at = trail.below; at; at = at.trail.below) way.push(at.link);
      if (routes.push({ root, parents: way.reverse() }) >= MAX_ROUTES) break;
      // What is harmless for a whole definition is harmless wherever it is used.
      continue;
    }
    for (const link of parents) {
      if (passed.has(link)) continue;
      passed.add(link);
      trails.push({ site: link.from, below: { link, trail } });
    }
  }
  return routes;
}

export function definitionsAbove(sites: Site[]): string[] {
  const reached = new Set(sites);
  for (const site of reached) for (const { from } of site.parents) reached.add(from);
  return [...reached].flatMap(({ roots }) => roots.map(({ name }) => name)).sort();
}

export function stepInto(name: string, t: Terms): PathStep {
  return {
    label: labelOf(name),
    field: name,
    around: (value) => t.of("object", t.has(name, value)),
  };
}

/** Where in a value a change is. */
export type ChangeLocation = {
  /** Such as `Settings.limits[].unit`. Empty for the root. */
  path: string;
  variant?: string;
  isConditional?: boolean;
};

export function locationOf(change: SchemaChange, { root, parents }: Route): ChangeLocation {
  const labels = parents.map(({ step }) => step.label).reverse();
  if (change.field) labels.push(labelOf(change.field.name));
  const steps = (
    labels.length > 12 ? [...labels.slice(0, 4), ".…", ...labels.slice(-6)] : labels
  ).join("");
  const path = root.name === "#" ? steps.replace(/^\./, "") : root.name + steps;
  const pairs = [change.variants, ...parents.map(({ variants }) => variants)];
  const variant = pairs.map((pair) => pair?.old.label ?? pair?.new.label).find(Boolean);
  const isConditional = change.site.conditional || parents.some(({ from }) => from.conditional);
  return { path, ...(variant && { variant }), ...(isConditional && { isConditional }) };
}

/** The name of the nearest property above the site, with the steps that follow it. */
export function lastNameOn({ root, parents }: Route): string {
  const labels = parents.map(({ step }) => step.label);
  const named = labels.findIndex((label) => /^(\.[^*]|\[")/.test(label));
  return (named < 0 ? [...labels, root.name] : labels.slice(0, named + 1)).join("");
}
