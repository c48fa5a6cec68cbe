import { type ChangeText, copyAt } from "../../report/change-text.js";
import type { DefinitionResult, PassReason } from "../../report/finding.js";
import type { Facts } from "../facts.js";
import { inPlaceChildrenOf, type Schema, type SchemaNode } from "../load/node.js";
import { findBases } from "./bases.js";
import { ChangedText } from "./changed-text.js";
import { WholeComparison } from "./compare-whole.js";
import { type Edit, findEdits } from "./edits.js";
import { isExempt } from "./exemptions.js";
import { type Draft, draftError } from "./finding.js";
import type { Reported } from "./reported.js";
import type { Roles } from "./roles.js";
import { definitionsAbove, locationOf } from "./routes.js";
import type { Both, Root, Site } from "./site.js";
import { Walk } from "./walk.js";
import { changeMessages } from "./wording.js";

export interface Judgement {
  drafts: Draft[];
  /** For each definition that differs and has no error, why that is so. */
  allowed: Map<Root, PassReason[]>;
}

/**
 * Applies the policy to the definitions that both schemas have. An edit is told from the first of
 * the `rounds` that it matters to. `answers` has the facts of those that the report lists.
 */
export function judge(
  schemas: Both<Schema>,
  rounds: Root[][],
  answers: ReadonlyMap<Root, DefinitionResult>,
  facts: Facts,
  roles: Roles,
  reported: Reported,
): Judgement {
  const walk = new Walk(facts.solver, roles);
  const isBase = findBases(schemas, roles);
  const text = new ChangedText(schemas);
  const told = new Map<string, Site[]>();
  let isComplete = true;
  const judged: Root[][] = [];
  let edits: [Edit, ...Edit[]][] = [];
  for (const round of rounds) {
    const retyped = retypedBy(edits.flat());
    const roots = round.filter((root) => answers.has(root) || !retyped.has(root.nodes.new));
    if (roots.length === 0) continue;
    judged.push(roots);
    isComplete &&= walk.run(roots);
    const changes = walk.changes.filter((change) => !isExempt(change, schemas.old.targets));
    edits = edits.concat(findEdits(changes, facts, isBase, told));
  }
  for (const { change } of edits.flat()) reported.addChange(change);
  const drafts = edits.map((copies) => draftOf(copies, text));

  const explained = new Set(
    drafts.flatMap(({ severity, definition, reaches = [] }) =>
      severity === "error" ? [definition, ...reaches] : [],
    ),
  );
  const exempt = walk.changes.filter(
    (change) => change.exemption && isExempt(change, schemas.old.targets),
  );
  const whole = new WholeComparison({ schemas, facts, exempt, isBase, text });
  const allowed = new Map<Root, PassReason[]>();
  for (const root of judged.flat()) {
    if (isComplete && explained.has(root.name)) continue;
    const verdict = whole.judge(root, answers.get(root), isComplete);
    if (Array.isArray(verdict)) allowed.set(root, verdict);
    else drafts.push(verdict);
  }
  return { drafts, allowed };
}

/** A change of type is found for a union as a whole, and would be found again in each of its parts. */
function retypedBy(edits: Edit[]): Set<SchemaNode> {
  const nodes = new Set(
    edits.flatMap(({ change }) =>
      change.keyword === "type" && !change.variants ? change.site.nodes.new : [],
    ),
  );
  for (const node of nodes) for (const child of inPlaceChildrenOf(node)) nodes.add(child);
  return nodes;
}

function draftOf(copies: [Edit, ...Edit[]], text: ChangedText): Draft {
  const [{ rule, change, route, place, keyword, witness, senders, doubt, isHidden }] = copies;
  const location = locationOf(change, route);
  const elsewhere = copies.filter(
    (copy) => copy.place.pointer !== place.pointer || copy.place.file !== place.file,
  );
  // The variant only matters where it tells two places with one path apart.
  const locations = elsewhere
    .map((copy) => locationOf(copy.change, copy.route))
    .map((other) => (other.path === location.path ? other : { path: other.path }));
  const [, ...others] = new Map(
    [location, ...locations].map((each) => [JSON.stringify(each), each]),
  ).values();
  const reaches = definitionsAbove(copies.flatMap(({ sites }) => sites)).filter(
    (name) => name !== route.root.name,
  );
  const readChange = (): ChangeText => {
    const own = text.ofChange(change);
    // With the copies in its text, accepting an edit does not accept a later one like it elsewhere.
    const pointers = elsewhere.map((copy) => copy.place.pointer).sort();
    return {
      ...own,
      new: [...own.new, ...pointers.map((at) => copyAt(`#${at}`, `#${place.pointer}`))],
      normalForm: { edit: change.content, copies: elsewhere.length, location, others },
    };
  };
  const draft = draftError(rule, readChange, {
    message: changeMessages.edit(
      [location, ...others].map(({ path }) => path),
      { rule, location, summary: change.summary, senders, doubt, isHidden, copies: others },
    ),
    place,
    keyword,
    definition: route.root.name,
    reaches: reaches.length > 0 ? reaches : undefined,
    witness,
  });
  return rule === "known-value-removed" ? { ...draft, severity: "warning" } : draft;
}
