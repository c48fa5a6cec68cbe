import { digestOf } from "../../base/digest.js";
import { groupBy } from "../../base/group-by.js";
import { locateIn } from "../../base/positions.js";
import type { Spec } from "../../extension/requirements/read/spec.js";
import type { Level, Requirement, Statement } from "../../extension/requirements/requirement.js";
import type { Finding, Severity } from "../../report/finding.js";
import type { Change } from "./changes.js";
import { forceOf } from "./meaning/meaning.js";

const SEVERITY: Record<Level, Severity> = { must: "error", should: "warning", may: "info" };
const RANK: Record<Level, number> = { may: 0, should: 1, must: 2 };

const HINTS = {
  removed: "Restore it, since peers rely on it, or move to a new identifier.",
  added: "Make it a SHOULD, tie it to a new setting, or move to a new identifier.",
  changed:
    "Restore it and put the new behaviour behind a new setting, or move to a new identifier.",
};

/** One finding for each edit, in the order of the new document. */
export function describeChanges(
  changes: readonly Change[],
  old: Spec,
  now: Spec,
  format1Digests = false,
): Finding[] {
  const locate = locateIn(now.document.text);
  const whereItStood = locateRemovals(old, now);
  return groupByEdit(changes, old, now)
    .flatMap((edit) => {
      const main = edit.reduce((a, b) => (RANK[levelOf(b)] > RANK[levelOf(a)] ? b : a));
      const before = edit.flatMap((change) => (change.kind === "added" ? [] : change.old));
      const after = edit.flatMap((change) => (change.kind === "removed" ? [] : change.now));
      const [oldStatements, newStatements] = statementsOf(edit, before, after);
      const statement = newStatements[0] ?? oldStatements[0];
      const offset = newStatements[0]?.offset ?? whereItStood(before[0]);
      const finding: Finding = {
        ...judge(main, edit.length),
        ...locate(offset),
        ...(statement?.section.title && { section: statement.section.title }),
        quotes: {
          ...(before.length > 0 && { old: quote(oldStatements) }),
          ...(after.length > 0 && { new: quote(newStatements) }),
        },
        change: digestOf(
          JSON.stringify(
            [before, after].map((side) =>
              side.map(format1Digests ? ({ wording }) => wording : textOf).sort(),
            ),
          ),
        ),
      };
      return { offset, finding };
    })
    .sort((a, b) => a.offset - b.offset)
    .map(({ finding }) => finding);
}

function judge(
  change: Change,
  count: number,
): Pick<Finding, "rule" | "severity" | "message" | "hint"> {
  const rule = `requirement-${change.kind}`;
  const level = levelOf(change);
  const one = nameKindOf(change.kind === "added" ? change.now : change.old);
  if (change.kind === "reworded") {
    const message = `${one} was reworded. Check that it still means the same.`;
    return { rule, severity: level === "may" ? "info" : "warning", message };
  }
  const subject =
    count > 1 && change.kind !== "changed"
      ? `${one} and ${count - 1} more beside it were`
      : `${one} was`;
  if (change.kind === "added" && change.topic) {
    return {
      rule,
      severity: "info",
      message: `${subject} added about \`${change.topic}\`, which is new.`,
    };
  }
  const message =
    change.kind === "changed" ? `${one} changed: ${change.how}.` : `${subject} ${change.kind}.`;
  return {
    rule,
    severity: SEVERITY[level],
    message,
    ...(level === "must" && { hint: HINTS[change.kind] }),
  };
}

function nameKindOf(requirement: Requirement): string {
  if (requirement.isErrorCode) return "An error code";
  const term = forceOf(requirement);
  return `${term === "OPTIONAL" ? "An" : "A"} ${term} requirement`;
}

function levelOf(change: Change): Level {
  if (change.kind === "added") return change.now.level;
  if (change.kind === "removed") return change.old.level;
  return RANK[change.now.level] > RANK[change.old.level] ? change.now.level : change.old.level;
}

/** A passage that came or went whole is one edit, and so is a lead-in that changed for all its items. */
function groupByEdit(changes: readonly Change[], old: Spec, now: Spec): Change[][] {
  const loose = new Set(
    changes.flatMap((change) =>
      change.kind === "added" ? change.now : change.kind === "removed" ? change.old : [],
    ),
  );
  const lasting = new Set(
    [...old.requirements, ...now.requirements]
      .filter((each) => !loose.has(each))
      .map(({ passage }) => passage),
  );
  const placeOf = (change: Change): object => {
    if (change.kind === "changed" && change.shared) return change.shared;
    const requirement = change.kind === "removed" ? change.old : change.now;
    if (isInherited(change)) return rootOf(requirement);
    const isWhole = loose.has(requirement) && !lasting.has(requirement.passage);
    return isWhole ? requirement.passage : requirement.sentence;
  };
  return [...groupBy(changes, placeOf).values()].flatMap((group) => [
    ...groupBy(group, verdictOf).values(),
  ]);
}

/** At one place, changes with the same verdict come from the same edit. */
function verdictOf(change: Change): string {
  if (change.kind === "changed") return change.how;
  return `${change.kind} ${levelOf(change)} ${change.kind === "added" ? change.topic : ""}`;
}

/** Whether the requirement's own words are as they were, so that the edit is in its lead-in. */
function isInherited(change: Change): boolean {
  if (change.kind === "added" || change.kind === "removed") return false;
  const { old, now } = change;
  return (
    Boolean(old.leadIn && now.leadIn) &&
    old.ownWording === now.ownWording &&
    old.wording !== now.wording
  );
}

/** The lead-in at the top of a nested list. */
function rootOf({ parent, leadIn, sentence }: Requirement): Statement {
  return parent?.parent ? rootOf(parent) : (leadIn ?? sentence);
}

function statementsOf(
  edit: readonly Change[],
  before: Requirement[],
  after: Requirement[],
): [Statement[], Statement[]] {
  const isOfLeadIn = edit.some(isInherited);
  const statements = (requirements: Requirement[]) => {
    const [first] = requirements;
    if (isOfLeadIn && first) return [rootOf(first)];
    // The lead-in is quoted once, with the first of its items.
    return requirements.map((each, index) => (index === 0 ? each.statement : each.sentence));
  };
  return [statements(before), statements(after)];
}

function quote(statements: readonly Statement[]): string {
  const byPlace = new Map(statements.toReversed().map(({ offset, text }) => [offset, text]));
  return [...byPlace.values()].reverse().join(" ");
}

function textOf({ leadIn, sentence, code }: Requirement): string {
  return [leadIn?.text, sentence.text, code].join("\n").replace(/[ \t]+/g, " ");
}

/** Gives the offset of the new block that follows what came before an old requirement. */
function locateRemovals(old: Spec, now: Spec): (requirement: Requirement | undefined) => number {
  const blocks = now.document.prose;
  const positions = groupBy(blocks.keys(), (position) => blocks[position]?.text);
  const oldBlocks = groupBy(old.document.prose, ({ text }) => text);
  const offsets = new Map<Requirement | undefined, number>();
  const waiting = old.requirements.toSorted((a, b) => b.sentence.offset - a.sentence.offset);
  let last = -1;
  for (const { text, end } of old.document.prose) {
    const [position, repeated] = positions.get(text) ?? [];
    const [kept, next] = [blocks[last], blocks[last + 1]];
    const isSectionOver =
      next?.kind === "heading" && kept?.section.title === waiting.at(-1)?.sentence.section.title;
    const offset = (isSectionOver ? kept : (next ?? kept))?.start ?? 0;
    while ((waiting.at(-1)?.sentence.offset ?? end) < end) offsets.set(waiting.pop(), offset);
    const isUnique = repeated === undefined && oldBlocks.get(text)?.length === 1;
    if (position !== undefined && isUnique) last = position;
  }
  return (requirement) => offsets.get(requirement) ?? 0;
}
