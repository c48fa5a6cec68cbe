import type { Witness } from "../../report/finding.js";
import type { Facts } from "../facts.js";
import type { Result } from "../inclusion/result.js";
import { ANY, type Term } from "../terms/term.js";
import type { Route } from "./routes.js";
import { type Change, opposite, type Probe, type Side } from "./site.js";

export interface Evidence {
  change: Change;
  route: Route;
  /** The sides whose peers can send what the other rejects. */
  senders: Side[];
  witness?: Witness;
  /** Why the change could be shown neither harmless nor harmful. */
  doubt?: string;
}

/** Whether the change could matter, judged by its site alone. */
export function mayMatter(change: Change, facts: Facts): boolean {
  return (
    change.mattersFor !== undefined || change.probes.some((probe) => isLive(change, probe, facts))
  );
}

/** Asks whether a change matters to a whole definition. A dead branch or a refactoring does not. */
export function confirm(change: Change, routes: Route[], facts: Facts): Evidence | undefined {
  let unsure: Evidence | undefined;
  for (const route of routes) {
    const evidence = confirmAlong(change, route, facts);
    if (evidence?.witness || (evidence && change.mattersFor)) return evidence;
    if (evidence && (!unsure || (unsure.doubt && !evidence.doubt))) unsure = evidence;
  }
  return unsure;
}

function confirmAlong(change: Change, route: Route, facts: Facts): Evidence | undefined {
  const { solver } = facts;
  const { site, mattersFor } = change;
  const { nodes } = route.root;
  const send = (side: Side, part: Term): Result =>
    solver.ask(lift(facts, valuesAt(change, side, part, facts), route, side, false), [nodes[side]]);

  const evidence: Evidence = { change, route, senders: [] };
  let unsure: Evidence | undefined;
  if (mattersFor && send("old", mattersFor).is === "empty") return undefined;
  for (const probe of change.probes) {
    const { validUnder, undeclared } = probe;
    if (evidence.witness && change.rule) break;
    if (!isLive(change, probe, facts)) continue;
    // The object may hold undeclared properties, but must not itself stand under one.
    if (undeclared && !mattersFor && send(validUnder, solver.terms.kind("object")).is === "empty") {
      continue;
    }
    const goal = goalOf(change, probe, facts);
    const result = facts.findDifference({
      accepts: nodes[validUnder],
      rejects: nodes[opposite(validUnder)],
      within: lift(facts, goal, route, validUnder, true),
      declaredOnly: !undeclared,
    });
    if (result.is === "found") {
      evidence.senders.push(validUnder);
      evidence.witness ??= { value: result.value, validUnder };
    } else if (result.is === "unknown" && (!unsure || unsure.doubt)) {
      // The edit may be plain even where something above it keeps a whole value out of reach.
      const isPlain =
        route.entrances.length > 0 &&
        solver.ask(goal, undeclared ? undefined : site.nodes[validUnder]).is === "found";
      unsure = { change, route, senders: [validUnder], doubt: isPlain ? undefined : result.reason };
    }
  }
  if (evidence.witness) return evidence;
  if (!mattersFor) return unsure;
  return change.excusedIfStillSent && !unsure && send("new", mattersFor).is === "found"
    ? undefined
    : evidence;
}

function isLive(change: Change, probe: Probe, facts: Facts): boolean {
  return facts.solver.ask(goalOf(change, probe, facts)).is !== "empty";
}

function valuesAt({ site, variants }: Change, side: Side, part: Term, { solver }: Facts): Term {
  return solver.terms.and([part, variants?.[side].term ?? site.terms[side]]);
}

function goalOf(change: Change, { validUnder, goal }: Probe, facts: Facts): Term {
  const { terms: t } = facts.solver;
  return t.and([
    valuesAt(change, validUnder, goal, facts),
    t.not(change.site.terms[opposite(validUnder)]),
  ]);
}

/** The values of the route's definition that hold `part` at its end and, if asked, break there. */
function lift(facts: Facts, part: Term, { entrances }: Route, side: Side, breaking: boolean): Term {
  const { terms: t } = facts.solver;
  return entrances.reduce((inner, { from, variants, step }) => {
    const rejected = breaking ? t.not(from.terms[opposite(side)]) : ANY;
    return t.and([step.around(inner), variants[side].term, rejected]);
  }, part);
}
