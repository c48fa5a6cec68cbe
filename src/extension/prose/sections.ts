import { type Document, LABEL_LEVEL, type ProseBlock, type Section } from "../../markdown/model.js";
import { spansWithin } from "../../markdown/offset-map.js";
import { brief } from "./blocks.js";

/**
 * - `normative`: it lays down what peers do
 * - `informative`: it explains or shows the design, and lays nothing down
 * - `discussion`: it is informative, and speaks of other designs or times, so its names define nothing
 */
type SectionRole = "normative" | "informative" | "discussion";

const DISCUSSION_TITLES = [
  "motivation",
  "rationale",
  "design rationale",
  "alternatives",
  "alternatives considered",
  "considered alternatives",
  "prior art",
  "related work",
  "open questions",
  "open issues",
  "future",
  "future work",
  "future considerations",
  "future enhancements",
  "changelog",
  "change log",
  "history",
  "revision history",
  "version history",
  "migration path",
];
const INFORMATIVE_TITLES = [
  "abstract",
  "contents",
  "table of contents",
  "example",
  "examples",
  "faq",
  "reference implementation",
  "reference implementations",
  "references",
  "normative references",
  "informative references",
  "see also",
  "learn more",
  "next steps",
  "acknowledgments",
  "acknowledgements",
];
/** A title that ends in an earlier version, revision or identifier. `bump` writes the first. */
const SINCE_A_VERSION =
  /^(?:migrating from|changes since|changes from) (?:version )?(?:revision \S|v?\d|\S+\.\S+\/)\S*$/;
const NUMBER = /^(?:appendix \w+[.:]|\d[\d.]*)\s+/;
/** "Example 2: Paging" has the title "Example". */
const CAPTION = /(?<=^example|^future)(?: \d+)?(?:$|:.*| [—–-] .*)/;
const ARGUMENT = /^(?:[\d.]+\s+)?(?:abstract|motivation|rationale|alternatives(?: considered)?)$/i;
const SAMPLES = /^[\d. ]*(?:examples?\b|reference implementations?$)|\bexamples?$/i;
const EXPOSITION =
  /^[\d. ]*(?:abstract|overview|introduction|background|summary|appendix|acknowledg|reference|examples?\b|use cases?)|informative|\bnotes?$/i;
const MARKED_TITLE = /\((?:non-?normative|informative)\)|[:,—–-] non-?normative$/i;
const MARKED_OPENING =
  /\b[Tt]his (?:section|appendix) is (?:non-?normative|informative|not normative)\b/;

const rolesBySection = new WeakMap<Section, SectionRole>();

/** By its exact title or a marker in it, or by those of a section around it. */
function roleOf(section: Section): SectionRole {
  let role = rolesBySection.get(section);
  if (!role) {
    const outer = section.parent ? roleOf(section.parent) : "normative";
    role = outer === "discussion" ? outer : (ownRoleOf(section) ?? outer);
    rolesBySection.set(section, role);
  }
  return role;
}

export function isNormative(section: Section): boolean {
  return roleOf(section) === "normative";
}

export function isDiscussion(section: Section): boolean {
  return roleOf(section) === "discussion";
}

/** Whether the section says, in its title or its first paragraph, that it is not normative. */
export function isMarkedInformative({ title, level, prose }: Section): boolean {
  return level > 1 && (MARKED_TITLE.test(title) || MARKED_OPENING.test(prose[0]?.text ?? ""));
}

/** Whether it is one in which a proposal argues its case. */
export function isArgument(section: Section): boolean {
  return isUnder(section, ARGUMENT);
}

/** Whether it may retell rules in everyday words, as an overview does, even where it is normative. */
export function isExposition(section: Section): boolean {
  return isUnder(section, EXPOSITION);
}

/** Whether its code blocks show how to use or implement the design. */
export function holdsSamples(section: Section): boolean {
  return isUnder(section, SAMPLES);
}

function isUnder(section: Section, titles: RegExp): boolean {
  return lineage(section).some(({ title, level }) => level > 1 && titles.test(title));
}

function ownRoleOf({ title, level }: Section): SectionRole | undefined {
  if (level <= 1) return undefined;
  const plain = brief(title)
    .toLowerCase()
    .replace(NUMBER, "")
    .replace(/:$/, "")
    .replace(CAPTION, "");
  if (DISCUSSION_TITLES.includes(plain) || SINCE_A_VERSION.test(plain)) return "discussion";
  // A bold "Example:" captions one block, and the text after that goes on with the section.
  if (level === LABEL_LEVEL && /\bexamples?\b/.test(plain)) return undefined;
  return INFORMATIVE_TITLES.includes(plain) || MARKED_TITLE.test(title) ? "informative" : undefined;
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
