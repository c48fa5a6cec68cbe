import { type Document, LABEL_LEVEL, type Section } from "../../markdown/model.js";

export interface NumberedSection {
  section: Section;
  /** As in `4.2`, without a dot at the end. */
  number: string;
  /** The offset of the heading's text. */
  at: number;
}

/** Two digits at most, so that a date or an HTTP status is not taken for one. */
export const SECTION_NUMBER = String.raw`\d{1,2}(?:\.\d{1,2}){0,5}`;
const NUMBERED_TITLE = new RegExp(`^(?:§ ?|Section )?(${SECTION_NUMBER})[.:)]?(?= )`);

export function numberOf({ title }: Section): string | undefined {
  return NUMBERED_TITLE.exec(title)?.[1];
}

/** A bold line counts only with a number such as `4.2`: with `4.` it is an item of a list. */
export function readNumberedSections({ sections }: Document): NumberedSection[] {
  return sections.flatMap((section) => {
    const number = numberOf(section);
    if (!number || (section.level === LABEL_LEVEL && !number.includes("."))) return [];
    return { section, number, at: section.heading?.start ?? section.start };
  });
}
