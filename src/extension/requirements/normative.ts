import { type Document, LABEL_LEVEL, type Section } from "../../markdown/model.js";
import { isDiscussion, lineage } from "../prose/sections.js";

const ARGUMENT = /^(?:[\d.]+\s+)?(?:abstract|motivation|rationale|alternatives(?: considered)?)$/i;
const INFORMATIVE =
  /^(?:[\d.]+\s+)?(?:abstract|(?:table of )?contents|acknowledge?ments?|(?:\w+ )?references|see also|learn more|next steps|reference implementations?|faq|(?:\w+ ){0,2}examples?(?:\W.*)?)$|non-?normative|\(informative\)/i;

/** What counts in a section: all of it, only the sentences with a keyword, or nothing. */
export type Weight = "all" | "keywords" | "nothing";

export function weighSections({ frontMatterTitle, sections }: Document): Map<Section, Weight> {
  // A SEP argues in some sections, and quotes rules there that it does not make.
  const isSep = /^SEP\b/.test(frontMatterTitle ?? sections[1]?.title ?? "");
  const isUnder = (section: Section, title: RegExp) =>
    lineage(section).some((each) => each.level > 1 && title.test(each.title));
  return new Map(
    sections.map((section) => {
      if (isSep && isUnder(section, ARGUMENT)) return [section, "nothing"];
      // A bold "Example:" captions one block, and the text after that goes on with the section.
      const isCaption = section.level === LABEL_LEVEL && /\bexamples?\b/i.test(section.title);
      const isInformative = isUnder((isCaption && section.parent) || section, INFORMATIVE);
      return [section, isDiscussion(section) || isInformative ? "keywords" : "all"];
    }),
  );
}
