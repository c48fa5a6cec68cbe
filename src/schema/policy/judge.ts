import { findDifference } from "../facts.js";
import type { Solver } from "../inclusion/solver.js";
import type { Place, SchemaNode } from "../load/node.js";
import { canonical, listOf } from "../values.js";
import { labelOf } from "./compare-objects.js";
import { confirm, type Evidence } from "./confirm.js";
import { essenceOf } from "./essence.js";
import { type Draft, draftError } from "./finding.js";
import { type Change, opposite, type Root, SIDES, type Site } from "./site.js";
import { flatten } from "./variants.js";
import { Walk } from "./walk.js";
import { consequenceOf, ruleFor } from "./wording.js";

/** One edit in the text, with every site from which the walk met it. */
interface Edit extends Evidence {
  rule: string;
  place: Place;
  keyword?: string;
  sites: Site[];
}

/** Applies the policy to the definitions that both schemas have. */
export function judge(roots: Root[], solver: Solver): Draft[] {
  const walk = new Walk(solver);
  const isComplete = walk.run(roots);
  const edits: Edit[] = [];
  const doubted = new Set<Site>();
  for (const changes of groupBy(walk.changes, identityOf)) {
    const evidence = bestEvidence(changes, solver);
    if (!evidence || (evidence.doubt && doubted.has(evidence.change.site))) continue;
    if (evidence.doubt) doubted.add(evidence.change.site);
    const rule = evidence.doubt
      ? "unproven"
      : (evidence.change.rule ?? ruleFor(evidence.senders[0]));
    edits.push({
      ...evidence,
      rule,
      ...placeOf(evidence, solver),
      sites: changes.map(({ site }) => site),
    });
  }

  const drafts = groupBy(joinKeywords(edits), likenessOf).map(draftOf);
  const explained = new Set(
    drafts.flatMap(({ definition, reaches = [] }) => [definition, ...reaches]),
  );
  for (const root of roots) {
    if (explained.has(root.name) && isComplete) continue;
    drafts.push(...judgeWhole(root, solver, isComplete));
  }
  return drafts;
}

function groupBy<T>(items: T[], keyOf: (item: T, index: number) => string): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const [index, item] of items.entries()) {
    const key = keyOf(item, index);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** A base or a variant is met again through every schema that includes it. */
function identityOf({ rule, node, field, content }: Change): string {
  const { file, pointer } = field?.place ?? node;
  return `${rule} ${file.source.name} ${pointer} ${canonical(content)}`;
}

/** Prefers a sure answer, from the definition that holds the edit. */
function bestEvidence(changes: Change[], solver: Solver): Evidence | undefined {
  const detourOf = ({ site, node, variants }: Change) =>
    Number(site.anchor !== node) + (variants?.new.branches.length ?? 0);
  let unsure: Evidence | undefined;
  for (const change of changes.toSorted((a, b) => detourOf(a) - detourOf(b))) {
    const evidence = confirm(change, solver);
    if (evidence && !evidence.doubt) return evidence;
    unsure ??= evidence;
  }
  return unsure;
}

/** If the node is itself unchanged, a reference above it has been pointed elsewhere. */
function placeOf(
  { change, route }: Evidence,
  { compiler }: Solver,
): Pick<Edit, "place" | "keyword"> {
  const isEdited = (node: SchemaNode) => compiler.representativeOf(node) === node;
  if (isEdited(change.node))
    return { place: change.field?.place ?? change.node, keyword: change.keyword };
  const above = [...route.entrances.map(({ nodes }) => nodes), [route.root.nodes.new]];
  return { place: above.flatMap((nodes) => flatten(nodes)).find(isEdited) ?? change.node };
}

/** Bounds that tighten together, as when a number becomes a 32-bit integer, are one edit. */
function joinKeywords(edits: Edit[]): Edit[] {
  const keyOf = (edit: Edit, index: number) => {
    const { rule, change, place } = edit;
    const standsAlone = change.rule || change.mark === "variant";
    return standsAlone
      ? `${index}`
      : `${rule} ${place.file.source.name} ${place.pointer} ${subjectOf(edit)}`;
  };
  return groupBy(edits, keyOf).map((group) => {
    const [first] = group;
    if (group.length === 1) return first;
    const summary = listOf([...new Set(group.map(({ change }) => change.summary))]);
    const content = group.map(({ change }) => canonical(change.content)).sort();
    const senders = [...new Set(group.flatMap((edit) => edit.senders))];
    return {
      ...first,
      senders,
      sites: group.flatMap(({ sites }) => sites),
      change: { ...first.change, summary, content },
    };
  });
}

/** Generators copy a type to each place where it is used, and one edit then shows in each copy. */
function likenessOf({ rule, change, route }: Edit): string {
  const name =
    change.field?.name ??
    change.mark ??
    lastNameIn(route.entrances.map(({ step }) => step.label)) ??
    route.root.name;
  return canonical([rule, name, change.content]);
}

function lastNameIn(labels: string[]): string | undefined {
  const named = labels.findIndex((label) => /^(\.[^*]|\[")/.test(label));
  return named < 0 ? undefined : labels.slice(0, named + 1).join("");
}

function draftOf(copies: [Edit, ...Edit[]]): Draft {
  const rank = ({ route, witness }: Edit) => route.entrances.length + (witness ? 0 : 0.5);
  const first = copies.reduce((best, copy) => (rank(copy) < rank(best) ? copy : best));
  const { rule, change, route, place, keyword, witness, senders, doubt } = first;
  const subjects = [...new Set(copies.map(subjectOf))].sort();
  const places = new Set(
    copies.map((copy) => `${copy.place.file.source.name} ${copy.place.pointer}`),
  ).size;
  const sentences = [
    `${subjectOf(first)} ${change.summary}.`,
    doubt ? `That could not be proved safe: ${doubt}.` : consequenceOf(rule, senders),
    places > 1 && `The same edit stands in ${places - 1} more ${places > 2 ? "places" : "place"}.`,
  ];
  const reaches = definitionsAbove(copies.flatMap(({ sites }) => sites)).filter(
    (name) => name !== route.root.name,
  );
  return draftError(rule, [change.content, subjects], {
    message: sentences.filter(Boolean).join(" "),
    place,
    keyword,
    definition: route.root.name,
    reaches: reaches.length > 0 ? reaches : undefined,
    witness,
  });
}

/** "`Settings.limits[].unit`", with the variant that it is in. */
function subjectOf({ change, route: { root, entrances } }: Evidence): string {
  const labels = [
    ...entrances.map(({ step }) => step.label).reverse(),
    change.field ? labelOf(change.field.name) : "",
  ];
  const shortened =
    labels.length > 12 ? [...labels.slice(0, 4), ".…", ...labels.slice(-6)] : labels;
  const path =
    root.name === "#" ? shortened.join("").replace(/^\./, "") : root.name + shortened.join("");
  const variant = [change.variants, ...entrances.map(({ variants }) => variants)].find(
    (pair) => pair?.old.label ?? pair?.new.label,
  );
  const notes = [
    variant && `in the variant ${variant.old.label ?? variant.new.label}`,
    [change.site, ...entrances.map(({ from }) => from)].some(({ conditional }) => conditional) &&
      "under a condition",
  ].filter(Boolean);
  return `${path ? `\`${path}\`` : "The root"}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}`;
}

function definitionsAbove(sites: Site[]): string[] {
  const reached = new Set(sites);
  for (const site of reached) for (const { from } of site.entrances) reached.add(from);
  return [...reached].flatMap(({ roots }) => roots.map(({ name }) => name)).sort();
}

/** The last word on a definition with no finding so far: it rests on no pairing of the two texts. */
function judgeWhole({ name, nodes }: Root, solver: Solver, isComplete: boolean): Draft[] {
  if (solver.compiler.representativeOf(nodes.new) === nodes.old) return [];
  const subject = name === "#" ? "The root" : `\`${name}\``;
  const draft = (rule: string, message: string, witness?: Draft["witness"]) => [
    draftError(rule, [essenceOf(nodes.old), essenceOf(nodes.new)], {
      message,
      place: nodes.new,
      definition: name,
      witness,
    }),
  ];
  let doubt = isComplete ? undefined : "the two schemas pair up in too many ways";
  for (const side of SIDES) {
    const result = findDifference(solver, {
      accepts: nodes[side],
      rejects: nodes[opposite(side)],
      declaredOnly: true,
    });
    if (result.is === "unknown") doubt = result.reason;
    if (result.is !== "found") continue;
    const rule = ruleFor(side);
    return draft(rule, `${subject} allows other values. ${consequenceOf(rule, [side])}`, {
      value: result.value,
      validUnder: side,
    });
  }
  return doubt ? draft("unproven", `${subject} could not be proved safe: ${doubt}.`) : [];
}
