import type { Witness } from "../../report/finding.js";
import { findDifference } from "../facts.js";
import type { Solver } from "../inclusion/solver.js";
import { ANY, type Term } from "../terms/term.js";
import {
  type Change,
  type Entrance,
  opposite,
  type Probe,
  type Root,
  type Side,
  type Site,
} from "./site.js";

/** From a definition down to a site. The entrances are listed from the site upwards. */
export interface Route {
  root: Root;
  entrances: Entrance[];
}

export interface Evidence {
  change: Change;
  route: Route;
  /** The sides whose peers can send what the other rejects. */
  senders: Side[];
  witness?: Witness;
  /** Why the change could be shown neither harmless nor harmful. */
  doubt?: string;
}

const MAX_ROUTES = 12;

/** Asks whether a change matters to a whole definition. A dead branch or a refactoring does not. */
export function confirm(change: Change, solver: Solver): Evidence | undefined {
  const { terms: t } = solver;
  const { site, variants, mattersFor } = change;
  const goalOf = ({ validUnder, goal }: Probe) =>
    t.and([
      goal,
      variants?.[validUnder].term ?? ANY,
      site.terms[validUnder],
      t.not(site.terms[opposite(validUnder)]),
    ]);
  const probes = change.probes.filter((probe) => solver.ask(goalOf(probe)).is !== "empty");
  if (probes.length === 0 && !mattersFor) return undefined;

  let unsure: Evidence | undefined;
  const isHome = ({ root }: Route) =>
    Number(`${change.node.pointer}/`.startsWith(`${root.nodes.new.pointer}/`));
  for (const route of [...routesTo(site)].sort((a, b) => isHome(b) - isHome(a))) {
    const isSent = (side: Side, part: Term) => {
      const whole = lift(
        solver,
        t.and([part, variants?.[side].term ?? ANY, site.terms[side]]),
        route,
        side,
        false,
      );
      return solver.ask(whole, [route.root.nodes[side]]).is !== "empty";
    };
    if (mattersFor && !isSent("old", mattersFor)) continue;
    const evidence: Evidence = { change, route, senders: [] };
    for (const probe of probes) {
      const { validUnder, undeclared } = probe;
      if (evidence.witness && change.rule) break;
      // The object may hold undeclared properties, but must not itself stand under one.
      if (undeclared && !mattersFor && !isSent(validUnder, t.kind("object"))) continue;
      const result = findDifference(solver, {
        accepts: route.root.nodes[validUnder],
        rejects: route.root.nodes[opposite(validUnder)],
        within: lift(solver, goalOf(probe), route, validUnder, true),
        declaredOnly: !undeclared,
      });
      if (result.is === "found") {
        evidence.senders.push(validUnder);
        evidence.witness ??= { value: result.value, validUnder };
      } else if (result.is === "unknown") {
        // The edit may be plain even where something else keeps a whole value out of reach.
        const isPlain =
          solver.ask(goalOf(probe), undeclared ? undefined : site.nodes[validUnder]).is === "found";
        const sure = route.entrances.length > 0 && isPlain;
        if (!unsure || (sure && unsure.doubt)) {
          unsure = {
            change,
            route,
            senders: sure ? [validUnder] : [],
            doubt: sure ? undefined : result.reason,
          };
        }
      }
    }
    if (evidence.witness) return evidence;
    if (mattersFor && !(change.excusedIfStillSent && isSent("new", mattersFor))) return evidence;
  }
  return unsure;
}

/** The values of the route's definition that hold `part` at its end and, if asked, break there. */
function lift(
  { terms: t }: Solver,
  part: Term,
  { entrances }: Route,
  side: Side,
  breaking: boolean,
): Term {
  return entrances.reduce((inner, { from, variants, step }) => {
    const rejected = breaking ? t.not(from.terms[opposite(side)]) : ANY;
    return t.and([step.around(inner), variants[side].term, rejected]);
  }, part);
}

/** Shortest first. Each entrance is passed once, so shared definitions cannot multiply routes. */
function* routesTo(site: Site): Iterable<Route> {
  interface Trail {
    site: Site;
    below?: { entrance: Entrance; trail: Trail };
  }
  const trails: Trail[] = [{ site }];
  const passed = new Set<Entrance>();
  let count = 0;
  for (const trail of trails) {
    const { roots, entrances } = trail.site;
    // An alias begins at the same site as the definition that it refers to.
    const root = roots.find(({ nodes }) => nodes.new === trail.site.anchor) ?? roots[0];
    if (root) {
      const way: Entrance[] = [];
      for (let at = trail.below; at; at = at.trail.below) way.push(at.entrance);
      yield { root, entrances: way.reverse() };
      if (++count >= MAX_ROUTES) return;
      // What is harmless for a whole definition is harmless wherever it is used.
      continue;
    }
    for (const entrance of entrances) {
      if (passed.has(entrance)) continue;
      passed.add(entrance);
      trails.push({ site: entrance.from, below: { entrance, trail } });
    }
  }
}
