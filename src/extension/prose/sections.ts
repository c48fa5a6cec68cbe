import { type Document, LABEL_LEVEL, type ProseBlock, type Section } from "../../markdown/model.js";
import { spansWithin } from "../../markdown/offset-map.js";
import { plainWordsOf } from "./blocks.js";

const DISCUSSION =
  /rationale|alternatives|motivation|change ?log|(?:^[^a-z]*|(?:revision|version|document|change|draft|design|and) )history|prior art|related work|open (?:questions|issues)|future|migrat|changes (?:from|since)/i;

/** Whether a section weighs designs or tells history, and so defines nothing. */
export function isDiscussion(section: Section): boolean {
  return lineage(section).some(
    ({ title, level }) => level > 1 && DISCUSSION.test(plainWordsOf(title)),
  );
}

/** A section and those around it, innermost first. */
export function lineage(section: Section): Section[] {
  return section.parent ? [section, ...lineage(section.parent)] : [section];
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
