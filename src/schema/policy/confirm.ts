import type { Witness } from "../../report/finding.js";
import type { Facts } from "../facts.js";
import type { SearchResult } from "../inclusion/result.js";
import { ANY, type Term } from "../terms/term.js";
import type { Route } from "./routes.js";
import { opposite, type SchemaChange, type Side, type WitnessQuery } from "./site.js";

export interface Evidence {
  change: SchemaChange;
  route: Route;
  /** The sides whose peers can send what the other rejects. */
  senders: Side[];
  witness?: Witness;
  /** Why the change could be shown neither harmless nor harmful. */
  doubt?: string;
  /** A sibling variant accepts the values that show the change, so there is no witness. */
  isHidden?: boolean;
}

/** Whether the change could matter, judged by its site alone. */
export function mayMatter(change: SchemaChange, facts: Facts): boolean {
  const breaksVariant = (probe: WitnessQuery) =>
    facts.solver.ask(goalInVariant(change, probe, facts)).is !== "empty";
  return (
    change.mattersFor !== undefined ||
    change.probes.some(
      change.variants?.siblings ? breaksVariant : (probe) => isLive(change, probe, facts),
    )
  );
}

/** Asks whether a change matters to a whole definition. A dead branch or a refactoring does not. */
export function confirm(change: SchemaChange, routes: Route[], facts: Facts): Evidence | undefined {
  let unsure: Evidence | undefined;
  for (const route of routes) {
    const evidence = confirmAlong(change, route, facts);
    if (evidence?.witness || (evidence && change.mattersFor)) return evidence;
    if (evidence && (!unsure || (unsure.doubt && !evidence.doubt))) unsure = evidence;
  }
  return unsure;
}

function confirmAlong(change: SchemaChange, route: Route, facts: Facts): Evidence | undefined {
  const { solver } = facts;
  const { site, mattersFor } = change;
  const { nodes } = route.root;
  const send = (side: Side, part: Term): SearchResult =>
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
        route.parents.length > 0 &&
        solver.ask(goal, undeclared ? undefined : site.nodes[validUnder]).is === "found";
      unsure = { change, route, senders: [validUnder], doubt: isPlain ? undefined : result.reason };
    }
  }
  if (evidence.witness) return evidence;
  if (!mattersFor) return unsure ?? confirmBesideSiblings(change, route, facts);
  if (!change.isSafeIfStillSent || unsure || send("new", mattersFor).is !== "found") {
    return evidence;
  }
  // A sibling that has the field too has not taken it over, unless it has the others as well.
  const siblings = change.variants?.siblings;
  if (!change.field || !siblings?.declare(change.field.name)) return undefined;
  const lost = solver.terms.and([mattersFor, solver.terms.not(siblings.understood("old"))]);
  return send("old", lost).is === "empty" ? undefined : evidence;
}

/** A value that breaks its own variant is not saved by a sibling that accepts it unread. */
function confirmBesideSiblings(
  change: SchemaChange,
  route: Route,
  facts: Facts,
): Evidence | undefined {
  const { solver } = facts;
  const { terms: t } = solver;
  const own = change.variants?.siblings;
  if (!own && !route.parents.some(({ variants }) => variants.siblings)) return undefined;
  for (const probe of change.probes) {
    const { validUnder: side, undeclared } = probe;
    const sender = [route.root.nodes[side]];
    let goal = own
      ? t.and([goalInVariant(change, probe, facts), t.not(own.understood(side))])
      : goalOf(change, probe, facts);
    // From the first union upwards the value is valid, and only has to be one that peers send.
    let isValid = own !== undefined;
    for (const { from, variants, step } of route.parents) {
      const { siblings } = variants;
      const receiver = siblings ? variants[opposite(side)].term : from.terms[opposite(side)];
      goal = t.and([
        step.around(goal),
        variants[side].term,
        isValid ? ANY : t.not(receiver),
        siblings ? t.not(siblings.understood(side)) : ANY,
      ]);
      isValid ||= siblings !== undefined;
    }
    const holder = () => lift(facts, valuesAt(change, side, ANY, facts), route, side, false);
    if (undeclared && solver.ask(holder(), sender).is === "empty") continue;
    const result = solver.ask(goal, undeclared ? undefined : sender);
    if (result.is === "found") return { change, route, senders: [side], isHidden: true };
    if (result.is === "unknown") return { change, route, senders: [side], doubt: result.reason };
  }
  return undefined;
}

function goalInVariant(
  change: SchemaChange,
  { validUnder, goal }: WitnessQuery,
  facts: Facts,
): Term {
  return facts.solver.terms.and([
    valuesAt(change, validUnder, goal, facts),
    facts.solver.terms.not(valuesAt(change, opposite(validUnder), ANY, facts)),
  ]);
}

function isLive(change: SchemaChange, probe: WitnessQuery, facts: Facts): boolean {
  return facts.solver.ask(goalOf(change, probe, facts)).is !== "empty";
}

function valuesAt(
  { site, variants }: SchemaChange,
  side: Side,
  part: Term,
  { solver }: Facts,
): Term {
  return solver.terms.and([part, variants?.[side].term ?? site.terms[side]]);
}

function goalOf(change: SchemaChange, { validUnder, goal }: WitnessQuery, facts: Facts): Term {
  const { terms: t } = facts.solver;
  return t.and([
    valuesAt(change, validUnder, goal, facts),
    t.not(change.site.terms[opposite(validUnder)]),
  ]);
}

/** The values of the route's definition that hold `part` at its end and, if asked, break there. */
function lift(facts: Facts, part: Term, { parents }: Route, side: Side, breaking: boolean): Term {
  const { terms: t } = facts.solver;
  return parents.reduce((inner, { from, variants, step }) => {
    const rejected = breaking ? t.not(from.terms[opposite(side)]) : ANY;
    return t.and([step.around(inner), variants[side].term, rejected]);
  }, part);
}
