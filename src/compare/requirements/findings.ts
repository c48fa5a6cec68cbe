import { count } from "../../base/count.js";
import { isKeywordPart, strongest } from "../../extension/prose/keywords.js";
import { areSameWords, isSameWord, type Word } from "../../extension/prose/words.js";
import { requirementsAmong } from "../../extension/requirements/requirements.js";
import { quoteStatement, type Statement } from "../../extension/requirements/statement.js";
import type { WireName } from "../../extension/requirements/wire-names.js";
import { type FindingData, type Place, SEVERITIES } from "../../report/finding.js";
import { defineMessages } from "../../report/message.js";
import { listOf } from "../../schema/values.js";
import { withoutSharedEnds } from "../sequences.js";
import type { Cause } from "./causes.js";
import { type Change, hasOtherCell } from "./changes.js";
import type { SpecLocation } from "./places.js";
import type { Rename } from "./renames.js";
import { type StatementWords, spell } from "./statement-words.js";

type PlaceOf = (location: SpecLocation) => Place;

const REMEDIES = {
  removed: "Restore it, since peers rely on it",
  added: "Make it a SHOULD, give it a condition that names a new method or setting",
  changed:
    "If it means the same, accept the change. If not, restore it and put the new behaviour behind a new setting",
};
const hintFor =
  (kind: keyof typeof REMEDIES) =>
  (versionAdvice = "move to a new identifier") =>
    `${REMEDIES[kind]}, or ${versionAdvice}.`;
const hintToLimit =
  (feature: string, total: number) =>
  (versionAdvice = "move to a new identifier") =>
    `If only peers that use \`${feature}\` are meant, say so in ${total > 1 ? "each" : "the"} sentence: "When a peer uses \`${feature}\`, …" or "A server that supports \`${feature}\` MUST …". If not, make it a SHOULD, or ${versionAdvice}.`;
/** A message names a change of this many words. The word diff shows the rest. */
const MAX_WORDS_NAMED = 5;
const MAX_NAMES_LISTED = 9;

const CELLS = {
  type: "The type of a field",
  requiredFor: "The cases in which something is required",
};
const CHECK_PEERS = "Check that peers are not affected.";
const after = (detail?: string) => (detail ? `: ${detail}` : "");

type LostName = Pick<WireName, "kind" | "name">;

interface RequirementDetails {
  term?: string;
  total: number;
  how?: string;
  topic?: string;
  nearFeature?: string;
  isWholeSection: boolean;
  names: LostName[];
  isError: boolean;
}

const say = defineMessages({
  termRenamed: (from: string, to: string) => ({
    message: `The term "${from}" is now "${to}" everywhere.`,
    hint: "Check that it still means the same.",
  }),
  namesRemoved: ({ names, replacement }: { names: LostName[]; replacement?: string }) => ({
    message: `The spec no longer has ${listNames(names)}${after(replacement)}.`,
    hint: hintFor("removed"),
  }),
  valueChanged: ({ cell, how }: { cell?: keyof typeof CELLS; how?: string }) => ({
    message: `${cell ? CELLS[cell] : "A number, unit or negation in the text"} changed${after(how)}.`,
    hint: hintFor("changed"),
  }),
  section: (kind: "added" | "removed") => ({
    message: `This section was ${kind}.`,
    hint: CHECK_PEERS,
  }),
  textChanged: ({ how }: { how?: string }) => ({
    message: `Text without a keyword changed${after(how)}.`,
    hint: CHECK_PEERS,
  }),
  requirement: (kind: keyof typeof REMEDIES, details: RequirementDetails) => {
    const { term, total, how, topic, nearFeature, isWholeSection, names, isError } = details;
    const one = `${term === "OPTIONAL" ? "An" : "A"} ${term} requirement`;
    const subject = total > 1 ? `${one} and ${total - 1} more were` : `${one} was`;
    const where = isWholeSection ? ", with the whole section" : "";
    let message =
      kind === "changed" ? `${one} changed${after(how)}.` : `${subject} ${kind}${where}.`;
    if (topic)
      message = `${kind === "changed" ? `${one} gained a part` : `${subject} added`} about \`${topic}\`, which is new.`;
    if (names.length > 0) message += ` The spec no longer has ${listNames(names)}.`;
    if (nearFeature && kind === "added") return { message, hint: hintToLimit(nearFeature, total) };
    return { message, hint: isError ? hintFor(kind) : undefined };
  },
});

export function describeCause(cause: Cause, words: StatementWords, placeOf: PlaceOf): FindingData {
  const { changes, names, replacement, section } = cause;
  const severity = SEVERITIES.find((each) => changes.some((change) => change.severity === each));
  const main = changes
    .filter((change) => change.severity === severity)
    .map((change) => atItsEdit(change, words))
    .sort(
      (a, b) =>
        Number(!a.now) - Number(!b.now) ||
        (a.now ?? (a.old as Statement)).start - (b.now ?? (b.old as Statement)).start,
    );
  const isOfNames = names.length > 0 && (severity !== "error" || main.every(isProse));
  const locations: SpecLocation[] =
    main.length > 0 ? main.flatMap(({ old, now }) => now ?? old ?? []) : names;
  const place = placeOf(locations[0] as SpecLocation);
  const shown = replacement ? main.slice(0, 1) : main;
  const [old, now] = [
    quoteAll(shown.flatMap((each) => each.old ?? [])),
    quoteAll(shown.flatMap((each) => each.now ?? [])),
  ];
  const others = replacement
    ? changes.filter((each) => each.now !== locations[0]).flatMap((each) => each.now ?? [])
    : [];
  return {
    ...(isOfNames ? judgeNames(names, replacement) : judge(cause, main, words)),
    ...place,
    ...(section && { section: section.title }),
    ...((old || now) && { quotes: { ...(old && { old }), ...(now && { new: now }) } }),
    ...(others.length > 0 && { also: others.map(placeOf) }),
  };
}

export function describeRename({ from, to, old, now }: Rename, placeOf: PlaceOf): FindingData {
  return {
    rule: "term-renamed",
    severity: "warning",
    message: say.termRenamed(from, to),
    ...placeOf(now),
    quotes: { old: quoteStatement(old), new: quoteStatement(now) },
    readChange: () => ({
      kind: "spec",
      old: [{ at: "terms", text: from }],
      new: [{ at: "terms", text: to }],
    }),
  };
}

type Judgement = Pick<FindingData, "rule" | "severity" | "message">;

function judgeNames(names: WireName[], replacement: string | undefined): Judgement {
  return {
    rule: "wire-name-removed",
    severity: "error",
    message: say.namesRemoved({ names: namesOf(names), replacement }),
  };
}

function namesOf(names: WireName[]): LostName[] {
  return names.map(({ kind, name }) => ({ kind, name }));
}

function listNames(names: LostName[]): string {
  const listed = names.map(({ kind, name }, at) => {
    if (kind === names[at - 1]?.kind) return `\`${name}\``;
    return `the ${kind}${kind === names[at + 1]?.kind ? "s" : ""} \`${name}\``;
  });
  return listOf(listed, "and", MAX_NAMES_LISTED);
}

function judge(
  { changes, names, replacement, section }: Cause,
  main: Change[],
  words: StatementWords,
): Judgement {
  const [first] = main as [Change];
  const { severity, topic, shift } = first;
  const isSingle = main.every(({ old, now }) => old === first.old && now === first.now);
  const how = replacement
    ? `${replacement}, here and in ${count(changes.length - 1, "other place")}`
    : (shift?.how ??
      nameLevelChange(main, words) ??
      (isSingle ? nameEdit(first, words) : undefined));
  if (main.every(isProse)) {
    if (severity === "error") {
      const { old, now } = first;
      const cell = (["type", "requiredFor"] as const).find(
        (each) => old && now && hasOtherCell(each, old, now),
      );
      const message = say.valueChanged({ cell, how });
      return { rule: "prose-value-changed", severity, message };
    }
    const message = section
      ? say.section(first.now ? "added" : "removed")
      : say.textChanged({ how: replacement && how });
    return { rule: "prose-changed", severity, message };
  }

  const kind = main.every(({ old }) => !old?.keyword)
    ? "added"
    : main.every(({ now }) => !now?.keyword)
      ? "removed"
      : "changed";
  const sides = main.flatMap(({ old, now }) => (kind === "added" ? now : old) ?? now ?? []);
  const term = strongest(sides.flatMap(({ keyword }) => keyword ?? []))?.term;
  const total = replacement || kind === "changed" ? 1 : requirementsAmong(sides).length;
  const message = say.requirement(kind, {
    term,
    total,
    how,
    topic,
    nearFeature: main.find((change) => change.nearFeature)?.nearFeature,
    isWholeSection: section !== undefined,
    names: namesOf(names),
    isError: severity === "error",
  });
  return { rule: `requirement-${kind}`, severity, message };
}

function isProse({ old, now }: Change): boolean {
  return !old?.keyword && !now?.keyword;
}

/** Where only a lead-in was edited, the change of that lead-in. */
function atItsEdit(change: Change, words: StatementWords): Change {
  const { old, now, shift } = change;
  const isInherited =
    old?.isIntroduced &&
    now?.isIntroduced &&
    !shift &&
    areSameWords(words.own(old), words.own(now));
  return isInherited ? atItsEdit({ ...change, old: old.leadIn, now: now.leadIn }, words) : change;
}

/** Names the keyword that changed, however many other words did. */
function nameLevelChange(changes: Change[], words: StatementWords): string | undefined {
  for (const { old, now } of changes) {
    if (!old?.keyword || !now?.keyword) continue;
    const [from, to] = [old.keyword, now.keyword];
    if (from.level === to.level && from.term.includes("NOT") === to.term.includes("NOT")) continue;
    const [before, after] = [old, now].map((each) =>
      words.all(each).filter(({ text }) => !isKeywordPart(text)),
    ) as [Word[], Word[]];
    const hasOtherWords = old.kind === "sentence" && !areSameWords(before, after);
    return `${from.term} became ${to.term}${hasOtherWords ? ", and other words differ" : ""}`;
  }
  return undefined;
}

function nameEdit({ old, now }: Change, words: StatementWords): string | undefined {
  if (!old || !now || old.kind === "code") return undefined;
  const [before, after] = withoutSharedEnds(words.all(old), words.all(now), isSameWord);
  const longest = Math.max(before.length, after.length);
  if (longest === 0 || longest > MAX_WORDS_NAMED) return undefined;
  if (before.length === 0) return `it gained ${spell(after)}`;
  return after.length === 0
    ? `it lost ${spell(before)}`
    : `${spell(before)} became ${spell(after)}`;
}

/** A lead-in is quoted once, with the first of its items. */
function quoteAll(statements: Statement[]): string {
  const quoted = new Set<Statement | undefined>();
  return [...new Set(statements)]
    .sort((a, b) => a.start - b.start)
    .map((statement) => {
      const text =
        statement.leadIn && quoted.has(statement.leadIn)
          ? statement.text
          : quoteStatement(statement);
      quoted.add(statement).add(statement.leadIn);
      return text;
    })
    .join("\n");
}
