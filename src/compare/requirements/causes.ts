import { groupBy } from "../../base/group-by.js";
import { lineage } from "../../extension/prose/sections.js";
import { areSameWords } from "../../extension/prose/words.js";
import { namesIn } from "../../extension/requirements/mentions.js";
import type { Statement } from "../../extension/requirements/statement.js";
import type { WireName } from "../../extension/requirements/wire-names.js";
import type { Section } from "../../markdown/model.js";
import type { Change, SpecChanges } from "./changes.js";
import type { SpecEdition } from "./edition.js";
import { pathOf } from "./match.js";
import { spell, wordsMissingFrom } from "./statement-words.js";

/** All that one edit did. It becomes one finding. */
export interface Cause {
  changes: Change[];
  /** The wire names that went with it. */
  names: WireName[];
  /** The section that came or went whole. */
  section?: Section;
  /** The one replacement that was made in all of its statements. */
  replacement?: string;
}

/** Plain words must be replaced this often to be one edit. A name is one from its second place on. */
const MIN_REPLACEMENTS = 3;

export function groupByCause(
  found: SpecChanges,
  lost: WireName[],
  old: SpecEdition,
  now: SpecEdition,
): Cause[] {
  const { changes, successors } = found;
  const wholeSectionOf = findWholeSections(successors, old, now);
  const editOf = editFinder(found);
  const replacements = findReplacements(found, editOf);
  const edits = groupBy(
    changes,
    (change) => wholeSectionOf(change) ?? replacements.get(change) ?? editOf(change),
  );
  const causes = [...edits.values()].flatMap((group): Cause[] => {
    const [first] = group;
    const [section, replacement] = [wholeSectionOf(first), replacements.get(first)];
    // What is new may be edited further, and a SHOULD in it must not undo an accepted MUST.
    const isIndivisible = replacement || first.shift || (section && first.old);
    const parts = isIndivisible ? [group] : [...groupBy(group, verdictOf).values()];
    // A new section that is reported for its requirements needs no finding for the text between them.
    const binding = parts.filter(([{ now }]) => now?.keyword);
    const isReported =
      section && !isIndivisible && binding.some(([{ severity }]) => severity !== "info");
    return (isReported ? binding : parts).map((part) => ({
      changes: part,
      names: [],
      section,
      replacement,
    }));
  });
  return withLostNames(causes, lost, found);
}

/** Whether the cause is an error whose message says that the name is gone. */
export function failsOnLossOf(name: string, cause: Cause): boolean {
  const isReplaced = cause.replacement?.startsWith(`\`${name}\` became`);
  return cause.names.some((lost) => lost.name === name) || (isReplaced === true && isError(cause));
}

function isError({ changes }: Cause): boolean {
  return changes.some(({ severity }) => severity === "error");
}

function isDefined({ kind }: WireName): boolean {
  return kind !== "name";
}

function verdictOf({ severity, topic, old, now }: Change): string {
  return `${severity} ${topic} ${!(old?.keyword ?? now?.keyword)}`;
}

/** Gives the outermost section around a statement that only one of the specs has. */
function findWholeSections(
  successors: SpecChanges["successors"],
  old: SpecEdition,
  now: SpecEdition,
) {
  const lasting = new Set([...successors].flat().map(({ section }) => section));
  for (const { parent } of lasting) if (parent) lasting.add(parent);
  return (change: Change): Section | undefined => {
    const { section } = (change.now ?? change.old) as Statement;
    const other = change.now ? old : now;
    return lineage(section).findLast(
      (each) =>
        each.level > 0 &&
        !lasting.has(each) &&
        (each.level === 1 ? successors.size > 0 : !other.paths.has(pathOf(each))),
    );
  };
}

/** The changes that put the same words in place of the same others, as a rename does. */
function findReplacements(
  { changes, words }: SpecChanges,
  editOf: (change: Change) => unknown,
): Map<Change, string> {
  const groups = groupBy(changes, ({ old, now, topic }) => {
    if (!old || !now || topic || old.keyword?.term !== now.keyword?.term) return undefined;
    const [before, after] = [words.all(old), words.all(now)];
    const [from, to] = [wordsMissingFrom(before, after), wordsMissingFrom(after, before)].map(
      (part) => [...new Map(part.map((word) => [word.literal ?? word.key, word])).values()],
    );
    const isShort = [from, to].every((part) => part?.length && part.length <= 3);
    return isShort && from && to ? `${spell(from)} became ${spell(to)}` : undefined;
  });
  return new Map(
    [...groups].flatMap(([replacement, group]) =>
      replacement &&
      new Set(group.map((change) => (change.now?.keyword ? editOf(change) : change))).size >=
        (replacement.startsWith("`") ? 2 : MIN_REPLACEMENTS)
        ? group.map((change) => [change, replacement] as const)
        : [],
    ),
  );
}

/** Gives the sentence, passage or section in which the edit behind a change was made. */
function editFinder({ successors, words }: SpecChanges): (change: Change) => object | string {
  const ownerOf = (statement: Statement): Statement =>
    statement.isIntroduced && statement.leadIn ? ownerOf(statement.leadIn) : statement;
  // An owner that is paired itself knows its successor better than what it introduces.
  const pairs = [...successors].sort(
    ([a], [b]) => Number(!a.isIntroduced) - Number(!b.isIntroduced),
  );
  const newSentences = new Map(
    pairs.map(([old, now]) => [ownerOf(old).sentence, ownerOf(now).sentence]),
  );
  const lasting = new Set(newSentences.values());
  return ({ old, now, severity, shift }) => {
    if (shift) return shift.cause;
    const statement = (now ?? old) as Statement;
    if (!old?.keyword && !now?.keyword && severity !== "error") return pathOf(statement.section);
    if (old?.isIntroduced && now && !now.keyword)
      return newSentences.get(ownerOf(old).sentence) ?? old.passage;
    if (old && now) {
      let [before, after] = [old, now];
      while (after.leadIn && areSameWords(words.own(before), words.own(after))) {
        if (!before.leadIn) return after.leadIn.sentence;
        [before, after] = [before.leadIn, after.leadIn];
      }
      return ownerOf(after).sentence;
    }
    const { sentence } = ownerOf(statement);
    if (!statement.isIntroduced) return statement.passage;
    return (
      (now ? lasting.has(sentence) && sentence : newSentences.get(sentence)) || statement.passage
    );
  };
}

/** A name goes with the error that shows its loss, or else with the other names of its section. */
function withLostNames(causes: Cause[], lost: WireName[], { words }: SpecChanges): Cause[] {
  if (lost.length === 0) return causes;
  const byName = new Map<string, Cause>();
  const bySection = new Map<Section, Cause>();
  for (const cause of [
    ...causes.filter(({ replacement }) => replacement),
    ...causes.filter(isError),
  ]) {
    for (const { old, now, severity } of cause.changes) {
      if (!old || (severity !== "error" && !cause.replacement)) continue;
      const dropped = now ? wordsMissingFrom(words.all(old), words.all(now)) : words.own(old);
      for (const text of new Set(dropped.map((word) => word.literal ?? word.text))) {
        for (const name of namesIn(text)) byName.set(name, cause);
      }
    }
  }
  for (const cause of causes) if (cause.section) bySection.set(cause.section, cause);
  const alone = lost.filter((name) => {
    const cause =
      byName.get(name.name) ??
      lineage(name.section)
        .map((each) => bySection.get(each))
        .find(Boolean);
    // An error already shows the loss of a name that was only used, and may be accepted as it is.
    const isShown =
      cause && name.kind === "name" && (isError(cause) || cause.names.some(isDefined));
    if (!isShown) cause?.names.push(name);
    return !cause;
  });
  const ofNames = [...groupBy(alone, isDefined).values()].flatMap((names) => [
    ...groupBy(names, ({ section }) => section).values(),
  ]);
  return [...causes, ...ofNames.map((names) => ({ changes: [], names }))];
}
