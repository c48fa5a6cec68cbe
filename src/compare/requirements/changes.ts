import { groupBy } from "../../base/group-by.js";
import type { Spec } from "../../extension/requirements/read/spec.js";
import { scopeOf, Terms } from "../../extension/requirements/read/terms.js";
import { type Requirement, wordsOfRequirement } from "../../extension/requirements/requirement.js";
import type { Section } from "../../markdown/model.js";
import { matchRequirements } from "./match.js";
import { findChangeOfMeaning } from "./meaning/meaning.js";
import { Novelty } from "./novelty.js";
import { type Pair, regroup } from "./regroup.js";

export type Change =
  | { kind: "removed"; old: Requirement }
  /** `topic` is the new thing that it is about. */
  | { kind: "added"; now: Requirement; topic?: string }
  /** `shared` is what other requirements have in common that changed through the same edit. */
  | { kind: "changed"; old: Requirement; now: Requirement; how: string; shared?: object }
  | { kind: "reworded"; old: Requirement; now: Requirement };

/** Words that take their meaning from the section that they stand in. */
const POINTS_AT_SECTION =
  /\b(?:this|these|such)\b|\bthe (?:request|notification|result|response|method|call|field|error|setting)\b/i;

export function findChanges(old: Spec, now: Spec): Change[] {
  const terms: [Terms, Terms] = [new Terms(old.document), new Terms(now.document)];
  const [before, after] = [withoutLoneRows(old, now), withoutLoneRows(now, old)];
  const matching = matchRequirements(before, after);
  const successors = matching.pairs;
  const { pairs, removed, added } = regroup(matching, before, after);
  const changes: Change[] = [];

  const lastStep = new Map<Requirement | undefined, number>();
  for (const requirement of before) {
    const pair = pairs.get(requirement);
    if (!pair) continue;
    const move = findMove(pair, successors, terms[1]) ?? findReordering(pair, lastStep);
    const how = findChangeOfMeaning(pair.old, pair.now, terms);
    if (how) changes.push({ kind: "changed", ...pair, how });
    else if (move) changes.push({ kind: "changed", ...pair, ...move });
    else if (pair.old.wording !== pair.now.wording) changes.push({ kind: "reworded", ...pair });
  }

  const isStillSaid = repeatsOneOf(after);
  for (const each of removed) if (!isStillSaid(each)) changes.push({ kind: "removed", old: each });

  const wasSaid = repeatsOneOf(before);
  const novelty = new Novelty(old.document, ...terms);
  const topics = new Map<Requirement | undefined, string | undefined>();
  for (const each of added) {
    if (wasSaid(each)) continue;
    topics.set(each, topics.get(each.parent) ?? novelty.topicOf(each));
    changes.push({ kind: "added", now: each, topic: topics.get(each) });
  }
  return changes;
}

/** A field that came or went is the schema's to report, and an error that did is no change of code. */
function withoutLoneRows({ requirements }: Spec, other: Spec): Requirement[] {
  return requirements.filter(({ rowKey }) => rowKey === undefined || other.rowKeys.has(rowKey));
}

/** Whether a requirement says again what one of `requirements` says, about the same thing. */
function repeatsOneOf(requirements: readonly Requirement[]): (copy: Requirement) => boolean {
  const keyOf = ({ wording, parent }: Requirement) => `${wording}\n${parent?.wording}`;
  const places = new Map(
    [...groupBy(requirements, keyOf)].map(([key, twins]) => {
      const sections = twins.map(({ statement }) => statement.section);
      return [
        key,
        { scopes: new Set(sections.map(scopeOf)), paths: new Set(sections.map(pathOf)) },
      ];
    }),
  );
  return (copy) => {
    const twins = places.get(keyOf(copy));
    if (!twins) return false;
    const { section, text } = copy.statement;
    if (twins.paths.has(pathOf(section))) return true;
    const scope = scopeOf(section);
    if (POINTS_AT_SECTION.test(text) || copy.isField)
      return scope !== undefined && twins.scopes.has(scope);
    return scope === undefined || twins.scopes.has(scope) || twins.scopes.has(undefined);
  };
}

function pathOf(section: Section): string {
  return section.parent && section.parent.level > 1
    ? `${pathOf(section.parent)}\n${section.title}`
    : section.title;
}

/** The same words bind something else under another method's heading, or under another lead-in. */
function findMove(
  { old, now }: Pair,
  successors: ReadonlyMap<Requirement, Requirement>,
  terms: Terms,
): { how: string; shared?: object } | undefined {
  const formerParent = old.parent && successors.get(old.parent);
  if (formerParent && now.parent && formerParent.wording !== now.parent.wording) {
    return { how: "it moved to the list of another requirement" };
  }
  const [from, to] = [scopeOf(old.statement.section), scopeOf(now.statement.section)];
  if (from === undefined || to === undefined || from === to) return undefined;
  if (wordsOfRequirement(old).some(({ key }) => key === from || key === to)) return undefined;
  const how = `it is now about \`${to}\` instead of \`${from}\``;
  return terms.countDefinitions(from) > 0 ? { how } : { how, shared: now.statement.section };
}

function findReordering(
  { old, now }: Pair,
  lastStep: Map<Requirement | undefined, number>,
): { how: string; shared?: object } | undefined {
  if (!old.isStep || !now.isStep) return undefined;
  const isEarlier = now.statement.offset < (lastStep.get(old.parent) ?? 0);
  lastStep.set(old.parent, now.statement.offset);
  return isEarlier ? { how: "the order of its steps changed", shared: now.parent } : undefined;
}
