import { groupBy } from "../../base/group-by.js";
import { LABEL_LEVEL, type Section } from "../../markdown/model.js";
import { defineMessages } from "../../report/message.js";
import type { FileRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const ROWS = "## Rows\n\nA shelf has at most nine rows.";

/** Each tab of a page may have the same section. */
const COMPONENT_END = /^[ \t]*<\/[A-Z]/m;

const say = defineMessages({
  copied: (title: string) => ({
    message: `The section "${title}" is here twice, with the same text.`,
    hint: "Remove one.",
  }),
});

export const sectionRepeated: FileRule = {
  id: "section-repeated",
  severity: "warning",
  summary: "A section stands twice under one heading.",
  reason:
    "A merge or a paste leaves such a copy behind. The next edit changes only one of the two, and a link reaches only the first. Sections that share only their title are fine.",
  source: SOURCES.crossReferences,
  example: { language: "markdown", bad: `${ROWS}\n\n${ROWS}`, good: ROWS },
  isPerFile: true,
  *check({ document: { sections, text } }) {
    const headed = sections.filter(({ level }) => level > 0 && level < LABEL_LEVEL);
    const wordsOf = ({ heading, end }: Section) =>
      text
        .slice(heading?.end, end)
        .match(/[^\s#*_=-]+/g)
        ?.join(" ");
    const copies = new Set<Section | undefined>();
    for (const [parent, siblings] of groupBy(headed, ({ parent }) => parent)) {
      if (copies.has(parent)) {
        for (const section of siblings) copies.add(section);
        continue;
      }
      for (const [title, namesakes] of groupBy(siblings, ({ title }) => title)) {
        if (namesakes.length === 1) continue;
        for (const same of groupBy(namesakes, wordsOf).values()) {
          for (const [position, section] of same.slice(1).entries()) {
            if (COMPONENT_END.test(text.slice(same[position]?.start, section.start))) continue;
            copies.add(section);
            yield { at: section.heading?.start ?? section.start, message: say.copied(title) };
          }
        }
      }
    }
  },
};
