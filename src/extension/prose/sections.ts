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
const EXPOSITION_TITLES = [
  "overview",
  "introduction",
  "background",
  "summary",
  "use cases",
  "notes",
  "implementation notes",
];
const APPENDIX = /^appendix(?: \w+)?(?:$|[.:])/i;
const EXAMPLE_TITLES = ["example", "examples"];
const MARKED_TITLE = /\((?:non-?normative|informative)\)|[:,—–-] non-?normative$/i;
/** A whole sentence: one that goes on, as with "except for …", gives no role. */
const MARKED_OPENING =
  /(?:^|[.:] )This (?:section|appendix) is (?:non-?normative|informative|not normative)(?:\.|$)/;

const rolesBySection = new WeakMap<Section, SectionRole>();

/** By its exact title or a marker, or by those of a section around it. */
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
  // A bold line that says so is read as a title.
  const openings = [title, prose[0]?.text ?? ""];
  return (
    level > 1 && (MARKED_TITLE.test(title) || openings.some((text) => MARKED_OPENING.test(text)))
  );
}

/** Whether it is one in which a proposal argues its case. */
export function isArgument(section: Section): boolean {
  return lineage(section).some(({ title, level }) => level > 1 && ARGUMENT.test(title));
}

/** Whether it may retell rules in everyday words, as an overview does, even where it is normative. */
export function isExposition(section: Section): boolean {
  return lineage(section).some(
    (each) => EXPOSITION_TITLES.includes(plainTitleOf(each)) || APPENDIX.test(each.title),
  );
}

/** Whether its code blocks show how to use or implement the design. */
export function holdsSamples(section: Section): boolean {
  return !isNormative(section) || isExampleLabel(section);
}

/** A bold "Example:" captions one block, and the text after that goes on with the section. */
function isExampleLabel(section: Section): boolean {
  return section.level === LABEL_LEVEL && EXAMPLE_TITLES.includes(plainTitleOf(section));
}

/** In lower case, without a number and a caption. The document's own title gives no role. */
function plainTitleOf({ title, level }: Section): string {
  if (level <= 1) return "";
  return brief(title).toLowerCase().replace(NUMBER, "").replace(/:$/, "").replace(CAPTION, "");
}

function ownRoleOf(section: Section): SectionRole | undefined {
  const title = plainTitleOf(section);
  if (DISCUSSION_TITLES.includes(title) || SINCE_A_VERSION.test(title)) return "discussion";
  if (isExampleLabel(section)) return undefined;
  return INFORMATIVE_TITLES.includes(title) || isMarkedInformative(section)
    ? "informative"
    : undefined;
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
