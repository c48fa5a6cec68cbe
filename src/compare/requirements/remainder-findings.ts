import { isNormative, lineage } from "../../extension/prose/sections.js";
import { isSameButForMarkup } from "../../extension/prose/wording.js";
import { namesIn } from "../../extension/requirements/mentions.js";
import { quoteStatement, type Statement } from "../../extension/requirements/statement.js";
import type { Section } from "../../markdown/model.js";
import { spanAround } from "../../markdown/offset-map.js";
import type { FindingData, Place } from "../../report/finding.js";
import { defineMessages } from "../../report/message.js";
import type { Cause } from "./causes.js";
import { quoteCause } from "./changed-text.js";
import type { SpecChanges } from "./changes.js";
import type { SpecEdition } from "./edition.js";
import type { Outlines } from "./outlines.js";
import type { SpecLocation } from "./places.js";
import { type Fragment, findRemainderChanges } from "./remainder.js";

const say = defineMessages({
  informative: () => ({ message: "Informative text changed." }),
  metadata: () => ({ message: "What the document says about itself changed." }),
  sectionAdded: () => ({ message: "This section was added." }),
  textAdded: () => ({ message: "Text about something new was added." }),
  placeholder: (kind: "added" | "removed") => ({ message: `A placeholder was ${kind}.` }),
  repeat: (kind: "added" | "removed" | "changed") => ({
    message: `Text that the spec also has elsewhere was ${kind === "changed" ? "replaced" : kind} here.`,
  }),
  heading: (kind: "added" | "removed" | "changed") => ({
    message: `A heading ${kind === "changed" ? kind : `was ${kind}`}.`,
    hint: "Check that the text under it still applies to the same things.",
  }),
  target: () => ({
    message: "A link leads somewhere else.",
    hint: "Check that its new target says the same.",
  }),
  form: () => ({
    message: "Only punctuation, letter case, an article or a plural changed.",
  }),
  moved: (from: string, { isRisky }: { isRisky: boolean }) => ({
    message: `Text moved here from ${from ? `"${from}"` : "the top"}.`,
    hint: isRisky
      ? "A heading is a condition. Check that the text applies to the same things."
      : undefined,
  }),
  reordered: () => ({ message: "The order of the text changed." }),
  text: () => ({
    message: "Text without a keyword changed.",
    hint: "Check that peers are not affected.",
  }),
});

/** What the comparison of statements has found. */
export interface Judged extends SpecChanges {
  causes: readonly Cause[];
  schemaIsCompared: boolean;
  outlines: Outlines;
}

/** What can happen to text that keeps its words. */
type Touch = "form" | "moved" | "other condition" | "reordered" | "steps";

/** What one finding is about. */
interface Edit {
  part: Fragment["part"] | "informative" | "new section" | "new text" | "repeat" | Touch;
  /** In the new edition, if that has it. */
  section: Section;
  old: Statement[];
  now: Statement[];
}

const UNQUOTED = new Set<Edit["part"]>(["informative", "new section", "moved", "reordered"]);

/** A finding for each change of the prose that the findings about statements do not account for. */
export function judgeRemainder(
  old: SpecEdition,
  now: SpecEdition,
  judged: Judged,
  placeOf: (location: SpecLocation) => Place,
): FindingData[] {
  return findEdits(old, now, judged).flatMap((edit) => {
    const verdict = judge(edit);
    if (!verdict) return [];
    const [before, after] = [edit.old, edit.now].map((side) =>
      side.map(({ text }) => text).join("\n"),
    );
    const isQuoted = !UNQUOTED.has(edit.part);
    const changes = [
      ...edit.old.map((each) => ({ old: each, severity: verdict.severity })),
      ...edit.now.map((each) => ({ now: each, severity: verdict.severity })),
    ];
    return {
      rule: "prose-changed",
      ...verdict,
      ...placeOf((edit.now[0] ?? edit.old[0]) as Statement),
      ...(edit.section.title && { section: edit.section.title }),
      ...(isQuoted && { quotes: { ...(before && { old: before }), ...(after && { new: after }) } }),
      readChange: () => quoteCause({ changes, names: [] }),
    };
  });
}

function judge({ part, old, now }: Edit): Pick<FindingData, "severity" | "message"> | undefined {
  const kind = old.length === 0 ? "added" : now.length === 0 ? "removed" : "changed";
  switch (part) {
    case "informative":
      return { severity: "info", message: say.informative() };
    case "metadata":
      return { severity: "info", message: say.metadata() };
    case "new section":
      return { severity: "info", message: say.sectionAdded() };
    case "new text":
      return { severity: "info", message: say.textAdded() };
    case "placeholder":
      return kind === "changed"
        ? { severity: "warning", message: say.text() }
        : { severity: "info", message: say.placeholder(kind) };
    case "repeat":
      return { severity: "info", message: say.repeat(kind) };
    case "heading":
      return { severity: "warning", message: say.heading(kind) };
    case "target":
      // To make words a link, or plain words again, is markup.
      return kind === "changed" ? { severity: "warning", message: say.target() } : undefined;
    case "form":
      return { severity: "info", message: say.form() };
    case "moved":
    case "other condition": {
      const isRisky = part === "other condition";
      const message = say.moved(old[0]?.section.title ?? "", { isRisky });
      return { severity: isRisky ? "warning" : "info", message };
    }
    case "reordered":
    case "steps":
      return { severity: part === "steps" ? "warning" : "info", message: say.reordered() };
    case "text":
      return { severity: "warning", message: say.text() };
  }
}

function findEdits(old: SpecEdition, now: SpecEdition, judged: Judged): Edit[] {
  const { removed, added, kept } = findRemainderChanges(
    old,
    now,
    judged.words,
    judged.schemaIsCompared,
  );
  const isReported = reportedTest(judged);
  const { counterparts } = judged.outlines;
  const newSectionOf = newSectionFinder(counterparts, judged);
  const edits = new Map<Section, Map<Edit["part"], Edit>>();
  const editAt = (side: "old" | "now", statement: Statement, own: Edit["part"]): Edit => {
    const fresh = side === "now" ? newSectionOf(statement.section) : undefined;
    const informative = lineage(statement.section).findLast((each) => !isNormative(each));
    const part = fresh ? "new section" : informative ? "informative" : own;
    const around = fresh ?? informative ?? statement.section;
    const section = counterparts.get(around) ?? around;
    const here = edits.get(section) ?? new Map<Edit["part"], Edit>();
    const edit = here.get(part) ?? { part, section, old: [], now: [] };
    edits.set(section, here.set(part, edit));
    return edit;
  };
  const note = (side: "old" | "now", statement: Statement, own: Edit["part"]) =>
    editAt(side, statement, own)[side].push(statement);
  for (const each of removed) if (!isReported(each)) note("old", each, each.part);
  for (const each of added) if (!isReported(each)) note("now", each, each.part);
  for (const each of findUnreportedAdditions(old, now, judged)) {
    if (!isReported({ ...each, part: "text", beside: [] })) note("now", each, "new text");
  }
  for (const side of ["old", "now"] as const) {
    for (const each of judged.repeats[side]) {
      if (each.kind === "code" || isReported({ ...each, part: "text", beside: [] })) continue;
      note(side, each, "repeat");
    }
  }
  for (const [before, after, touch] of findTouches(old, judged, kept)) {
    if (isReported({ ...after, part: "text", beside: [] })) continue;
    const edit = editAt("now", after, touch);
    edit.old.push(before);
    edit.now.push(after);
  }
  return withoutRepeats(
    [...edits.values()].flatMap((here) => [...here.values()]),
    judged,
  );
}

/** What happened to the statements and fragments that have kept their words, and have no finding. */
function* findTouches(
  edition: SpecEdition,
  { successors, changes, renames, outlines }: Judged,
  fragments: ReadonlyArray<readonly [Fragment, Fragment]>,
): Generator<[old: Statement, now: Statement, Touch]> {
  const changed = new Set(changes.map(({ old }) => old));
  const reordered = new Set(changes.map(({ shift }) => shift?.cause));
  const statements = edition.statements.flatMap((old) => {
    const now = successors.get(old);
    return now && now.kind !== "code" && !changed.has(old) ? [[old, now] as const] : [];
  });
  const moves = outlines.findMoves(statements);
  const hasNewTerm = (statement: Statement) =>
    renames.some(({ to }) => quoteStatement(statement).toLowerCase().includes(to.toLowerCase()));
  for (const [old, now] of [...statements, ...fragments]) {
    if (!hasSameForm(old, now) && !hasNewTerm(now)) yield [old, now, "form"];
    const move = moves.get(now);
    if (move?.from) yield [old, now, move.isUnderOtherCondition ? "other condition" : "moved"];
    else if (move && !(now.sequence && reordered.has(now.sequence))) {
      const isStep = spanAround(now.file.document.prose, now.start)?.item?.list.ordered;
      yield [old, now, isStep ? "steps" : "reordered"];
    }
  }
}

/** A lead-in such as "The server:" may be no statement of its own. */
function hasSameForm(old: Statement, now: Statement): boolean {
  if (!isSameButForMarkup(old.text, now.text)) return false;
  return !old.leadIn || !now.leadIn || hasSameForm(old.leadIn, now.leadIn);
}

/** Whether a fragment came or went with something that has a finding, or is the schema's to report. */
function reportedTest({ causes, successors, schemaIsCompared }: Judged) {
  const wholeSections = new Set(causes.map(({ section }) => section));
  const lasting = new Set([...successors].flat());
  const isReplaced = new Map<readonly Statement[], boolean>();
  return ({ section, beside, file, start }: Fragment): boolean => {
    if (schemaIsCompared && spanAround(file.document.regions, start)) return true;
    if (lineage(section).some((each) => wholeSections.has(each))) return true;
    if (!isReplaced.has(beside)) {
      isReplaced.set(beside, beside.length > 0 && !beside.some((each) => lasting.has(each)));
    }
    return isReplaced.get(beside) === true;
  };
}

/** Leaves out the edits that an error already names: a lost name, or the heading over a moved rule. */
function withoutRepeats(edits: Edit[], { causes, changes }: Judged): Edit[] {
  const lost = new Set(causes.flatMap(({ names }) => names.map(({ name }) => name)));
  const withMoves = new Set(changes.flatMap(({ shift, now }) => (shift && now ? now.section : [])));
  const losesName = ({ text }: Statement) => namesIn(text).some((name) => lost.has(name));
  return edits.filter(({ part, section, old, now }) => {
    if (part === "heading" && withMoves.has(section)) return false;
    const isOneLine = (part === "heading" || part === "metadata") && now.length <= old.length;
    return !(isOneLine && old.every(losesName));
  });
}

/** New text without a keyword has no verdict yet if it is about something new. */
function findUnreportedAdditions(old: SpecEdition, now: SpecEdition, judged: Judged): Statement[] {
  const known = new Set([...judged.successors.values(), ...judged.changes.map(({ now }) => now)]);
  const copied = new Set(old.statements.map(({ text }) => text));
  return now.statements.filter((each) => !known.has(each) && !copied.has(each.text));
}

/** Gives the outermost section around one that is new, with all that it holds. */
function newSectionFinder(counterparts: ReadonlyMap<Section, Section>, { successors }: Judged) {
  const lasting = new Set(counterparts.values());
  for (const { section } of successors.values()) lasting.add(section);
  for (const { parent } of lasting) if (parent) lasting.add(parent);
  return (section: Section): Section | undefined =>
    lineage(section).findLast((each) => each.level > 1 && !lasting.has(each));
}
