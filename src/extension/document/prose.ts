import {
  type Document,
  type Fence,
  LABEL_LEVEL,
  type ProseBlock,
  type Section,
  type Span,
} from "../../markdown/model.js";
import { countWhile, spansWithin } from "../../markdown/offset-map.js";
import { REVISIONS, revisionsNamedIn } from "../../mcp/revisions/index.js";
import type { Revision } from "../../mcp/revisions/revision.js";

/** Ways of reading prose that several rules share. */

/** A sentence is looked for this far to each side, so that one huge block stays cheap. */
const SENTENCE_REACH = 400;

const SENTENCE_END = /(?<!e\.g|i\.e)[.!?](?= |$)|。/;

const EARLIER_REVISIONS =
  /\blegacy\b|\b(?:earlier|older|prior|previous) (?:\w+ )?(?:revision|version|client|server)/i;
const BEFORE_DATE = /\b(?:before|prior to) (?:\w+ )?(\d{4}-\d\d-\d\d)/i;
const OTHER_VERSION =
  /\b(?:(?:earlier|older|old|previous|prior|former|original|future)(?: [\w-]+)? (?:draft|version|revision|release|name|spelling|identifier|code|number|client|server|host|peer|implementation|SDK)s?|previously|formerly|originally|legacy|historical(?:ly)?|deprecated|retired|renamed|renumbered|supersede[sd]|drafts|prototypes?|successor|misspel\w+|typo)\b/i;
const LOOKING_BACK_OR_AHEAD =
  /\b(?:earlier|older|old|previous|former|original|future|replace[sd]|no longer|(?<!\b(?:is|are|be) )used to|migrat\w+|instead of|rather than|would)\b/i;
const REQUIREMENT = /\b(?:MUST|SHALL|SHOULD|MAY)\b/;
const DISCUSSION =
  /rationale|alternatives|motivation|change ?log|(?:^[^a-z]*|(?:revision|version|document|change|draft|design|and) )history|prior art|related work|open (?:questions|issues)|future|migrat|changes (?:from|since)/i;
const ENGLISH = /\b(?:the|and|that|with|this|of|to|is|it|for)\b/gi;

/** The offsets of a span of indexes. */
export function spanIn(block: ProseBlock | Fence, start: number, end: number): Span {
  return { start: block.offsetAt(start), end: block.offsetAt(end - 1) + 1 };
}

export function textOf(block: ProseBlock, { start, end }: Span): string {
  return block.text.slice(start, end);
}

/** The parts of its sentence that stand before and after a span of indexes. */
export function around(block: ProseBlock, { start, end }: Span): { before: string; after: string } {
  const before = block.text.slice(Math.max(0, start - SENTENCE_REACH), start);
  const after = block.text.slice(end, end + SENTENCE_REACH);
  return {
    before: before.split(SENTENCE_END).at(-1) ?? "",
    after: after.split(SENTENCE_END, 1)[0] ?? "",
  };
}

/** Each with the index at which it starts. */
export function sentencesOf(
  block: ProseBlock,
): Array<{ block: ProseBlock; text: string; start: number }> {
  let next = 0;
  return block.text.split(SENTENCE_END).map((text) => {
    const start = next;
    next += text.length + 1;
    return { block, text, start };
  });
}

export function hasKeyword(text: string): boolean {
  return REQUIREMENT.test(text);
}

/** The protocol revisions that a text may be about or, failing that, the nearest heading above it. */
export function revisionsSpokenOf(text: string, section: Section): readonly Revision[] | undefined {
  for (const each of [text, ...lineage(section).map(({ title }) => brief(title))]) {
    const named = revisionsNamedIn(each);
    // A text that compares the two ways to negotiate is about neither alone.
    if (new Set(named.map(({ hasHandshake }) => hasHandshake)).size > 1) continue;
    const [limit] = revisionsNamedIn(BEFORE_DATE.exec(each)?.[1] ?? "");
    if (limit?.previous) return REVISIONS.filter(({ date }) => date < limit.date);
    if (EARLIER_REVISIONS.test(each)) return REVISIONS.slice(1);
    if (named.length > 0) return named;
  }
  return undefined;
}

/** Whether a text is about such a revision, alone or beside others. */
export function speaksOfRevision(
  text: string,
  section: Section,
  isSuch: (revision: Revision) => boolean,
): boolean {
  return [...revisionsNamedIn(text), ...(revisionsSpokenOf(text, section) ?? [])].some(isSuch);
}

/**
 * Whether a text speaks of what was, will be or could be, where other names rightly occur.
 * A requirement must say so outright: "too old" and "would exceed" are only its conditions.
 */
export function speaksOfOtherTime(text: string): boolean {
  return OTHER_VERSION.test(text) || (!REQUIREMENT.test(text) && LOOKING_BACK_OR_AHEAD.test(text));
}

/** Whether a section weighs designs or tells history, and so defines nothing. */
export function isDiscussion(section: Section): boolean {
  return lineage(section).some(
    ({ title, level }) => level > 1 && DISCUSSION.test(plainWordsOf(title)),
  );
}

/** Whether the name at a span of indexes is talked about and not put to use. */
export function isAside(block: ProseBlock, span: Span): boolean {
  return isDiscussion(block.section) || isDisowned(block, span);
}

/** Whether its own sentence sets the name apart as former, possible or wrong. */
export function isDisowned(block: ProseBlock, span: Span): boolean {
  const { before, after } = around(block, span);
  return (
    speaksOfOtherTime(`${before} ${after}`) ||
    /\b(?:not|never|unlike|no|instead of|rather than|replaces)(?: \w+ as)? $/i.test(
      before.slice(-40),
    )
  );
}

/** Whether a text has a peer turn something down, or tells two names apart, and so may spell a name wrongly on purpose. */
export function showsWhatIsRefused(text: string): boolean {
  return /\b(?:reject|refuse|ignore|case.sensitive|compared exactly|not (?:match|treat|accept)|different|distinct)/i.test(
    text,
  );
}

/** The sentence around a span of indexes or, in a table, the row. */
export function statementAround(block: ProseBlock, span: Span): string {
  if (block.row) {
    const cells = block.row.cells.slice(0, 8);
    return cells.map(({ text }) => brief(text)).join(" ");
  }
  const { before, after } = around(block, span);
  return before + textOf(block, span) + after;
}

/** A section and those around it, innermost first. */
export function lineage(section: Section): Section[] {
  return section.parent ? [section, ...lineage(section.parent)] : [section];
}

/** The end of the text that introduces an example or a table. */
export function introductionOf({ leadIn }: { leadIn?: ProseBlock }): string {
  return leadIn?.text.slice(-SENTENCE_REACH) ?? "";
}

/** The start of a text that is read once for each of the many things under it. */
export function brief(text: string): string {
  return text.slice(0, SENTENCE_REACH);
}

/** The start of a caption, without the methods and identifiers whose words would mislead. */
export function plainWordsOf(caption: string): string {
  const start = brief(caption);
  return start.includes("/")
    ? start
        .split(" ")
        .filter((word) => !/^[a-z][^/]*\/./.test(word))
        .join(" ")
    : start;
}

/** The prose of a section and its subsections, without headings. */
export function proseUnder({ prose }: Document, section: Section): ProseBlock[] {
  return spansWithin(prose, section).filter(({ kind }) => kind !== "heading");
}

export function hasContent({ prose, fences }: Document, section: Section): boolean {
  const body = { start: section.heading?.end ?? 0, end: section.end };
  // A bold line may be the whole content, as in "**None**".
  const isContent = (block: ProseBlock) =>
    (block.kind !== "heading" || block.section.level === LABEL_LEVEL) && /\p{L}/u.test(block.text);
  return spansWithin(fences, body).length > 0 || spansWithin(prose, body).some(isContent);
}

/** Rules that look for a statement know English wording only, and keep quiet on other languages. */
export function isEnglish(text: string): boolean {
  const letters = text.replace(/\P{L}+/gu, "").length;
  return letters < 200 || (text.match(ENGLISH)?.length ?? 0) > letters / 100;
}

export function isStrong({ strongSpans }: ProseBlock, index: number): boolean {
  // The spans are in the order of their ends.
  const span = strongSpans[countWhile(strongSpans, ({ end }) => end <= index)];
  return (span?.start ?? Number.POSITIVE_INFINITY) <= index;
}
