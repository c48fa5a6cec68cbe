import { groupBy } from "../../base/group-by.js";
import type { Facts } from "../facts.js";
import type { SchemaNode, SchemaPlace } from "../load/node.js";
import { withConjuncts } from "../structure.js";
import { canonical } from "../values.js";
import { confirm, type Evidence, mayMatter } from "./confirm.js";
import { createRouter, lastNameOn, locationOf, type Route } from "./routes.js";
import type { Root, SchemaChange, Site } from "./site.js";
import { joinSummaries, ruleFor } from "./wording.js";

/** One edit in the text, with every site at which the walk found it. */
export interface Edit extends Evidence {
  rule: string;
  place: SchemaPlace;
  keyword?: string;
  sites: Site[];
}

/**
 * Keeps the changes that matter. Generators copy a type to each place where it is used, and one
 * edit then shows in each copy, so each edit comes in a list with its copies. Each change that
 * is kept is added to `told`, and those in there are passed over.
 */
export function findEdits(
  changes: SchemaChange[],
  facts: Facts,
  isBase: (root: Root) => boolean,
  told: Map<string, Site[]>,
): [Edit, ...Edit[]][] {
  const routesTo = createRouter();
  const edits: Edit[] = [];
  const proved = new Map<string, Evidence>();
  const doubted = new Set<Site>();

  function evidenceFor(change: SchemaChange): Evidence | undefined {
    const [route] = routesTo(change);
    if (!route || !mayMatter(change, facts)) return undefined;
    const copyKey = copyKeyOf(change.rule, change, route);
    const original = proved.get(copyKey);
    if (original) return { change, route, senders: original.senders };
    const evidence = confirm(change, routesTo(change), facts);
    if (evidence?.witness && copyKeyOf(change.rule, change, evidence.route) === copyKey) {
      proved.set(copyKey, evidence);
    }
    return evidence;
  }

  for (const [identity, occurrences] of groupBy(changes, identityOf)) {
    const sites = occurrences.map(({ site }) => site);
    const known = told.get(identity);
    if (known) {
      for (const site of sites) known.push(site);
      continue;
    }
    let best: Evidence | undefined;
    for (const change of occurrences.sort((a, b) => indirectionOf(a) - indirectionOf(b))) {
      const evidence = evidenceFor(change);
      if (evidence && (!best || strengthOf(evidence) > strengthOf(best))) best = evidence;
      if (best && !best.doubt && !best.isHidden) break;
    }
    if (!best) continue;
    if (best.doubt && doubted.has(best.change.site)) {
      told.set(identity, sites);
      continue;
    }
    const showsOutside = (change: SchemaChange) =>
      confirm(
        change,
        routesTo(change).filter(({ root }) => !isBase(root)),
        facts,
      );
    if (isBase(best.route.root) && !occurrences.some(showsOutside)) continue;
    if (best.doubt) doubted.add(best.change.site);
    const rule = best.doubt ? "unproven" : (best.change.rule ?? ruleFor(best.senders[0]));
    told.set(identity, sites);
    edits.push({ ...best, rule, ...placeOf(best, facts), sites });
  }
  const copies = groupBy(
    edits,
    ({ rule, change, route, isHidden }) => `${isHidden} ${copyKeyOf(rule, change, route)}`,
  );
  return [...groupBy(copies.values(), keywordGroupOf).values()].map(joinKeywords);
}

function strengthOf({ doubt, isHidden }: Evidence): number {
  return doubt ? 0 : isHidden ? 1 : 2;
}

/** A base or a variant is met again through every schema that includes it. */
function identityOf({ rule, node, field, content }: SchemaChange): string {
  const { file, pointer } = field?.place ?? node;
  return `${rule} ${file.source.name} ${pointer} ${JSON.stringify(content)}`;
}

/** Zero where the walk found the edit in its own definition, and not through one that includes it. */
function indirectionOf({ site, node, variants }: SchemaChange): number {
  return Number(site.anchor !== node) + (variants?.new.branches.length ?? 0);
}

/** Equal for the copies that a generator made of one edit. */
function copyKeyOf(rule: string | undefined, change: SchemaChange, route: Route): string {
  return JSON.stringify([
    rule,
    change.field?.name ?? change.mark ?? lastNameOn(route),
    change.content,
  ]);
}

/** If the node is itself unchanged, a reference above it has been pointed elsewhere. */
function placeOf({ change, route }: Evidence, { solver }: Facts): Pick<Edit, "place" | "keyword"> {
  const isEdited = (node: SchemaNode) => solver.compiler.representativeOf(node) === node;
  if (isEdited(change.node)) {
    return { place: change.field?.place ?? change.node, keyword: change.keyword };
  }
  const above = [...route.parents.map(({ nodes }) => nodes), [route.root.nodes.new]];
  return { place: above.flatMap((nodes) => withConjuncts(nodes)).find(isEdited) ?? change.node };
}

/** Keywords that tighten together, as when a number becomes a 32-bit integer, are one edit. */
function keywordGroupOf(copies: [Edit, ...Edit[]]): unknown {
  const [{ rule, change, route, isHidden }] = copies;
  if (change.rule || change.mark === "variant") return copies;
  return `${rule} ${isHidden} ${JSON.stringify(locationOf(change, route))} ${copies.map(({ place }) => place.file.source.name + place.pointer)}`;
}

function joinKeywords(lists: [[Edit, ...Edit[]], ...[Edit, ...Edit[]][]]): [Edit, ...Edit[]] {
  const [[first, ...copies]] = lists;
  if (lists.length === 1) return lists[0];
  const edits = lists.map(([edit]) => edit);
  const summary = joinSummaries(edits.map(({ change }) => change.summary));
  const content = edits.map(({ change }) => canonical(change.content)).sort();
  const senders = [...new Set(edits.flatMap((edit) => edit.senders))];
  return [{ ...first, senders, change: { ...first.change, summary, content } }, ...copies];
}
