import { groupBy } from "../../base/group-by.js";
import {
  type NumberedSection,
  numberOf,
  readNumberedSections,
} from "../../extension/document/section-numbers.js";
import { lineage } from "../../extension/prose/sections.js";
import { defineMessages } from "../../report/message.js";
import type { Problem } from "../../report/problem.js";
import type { FileRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const say = defineMessages({
  repeated: (number: string) => ({
    message: `An earlier section has the number ${number} too.`,
    hint: "Renumber it, and correct the references to it.",
  }),
  misplaced: (number: string, { outer }: { outer: string }) => ({
    message: `Section ${number} lies under section ${outer}.`,
    hint: "Renumber it, or move it.",
  }),
  gap: (number: string, { previous }: { previous: string }) => ({
    message: `Section ${number} follows ${previous}.`,
    hint: "Renumber it, unless a section is missing.",
  }),
});

export const sectionNumber: FileRule = {
  id: "section-number",
  severity: "warning",
  summary: "A section's number appears twice, or does not follow from those around it.",
  reason:
    "Reviews, tests and other specs cite requirements by section number. A gap in the numbers is only info.",
  source: SOURCES.crossReferences,
  example: {
    language: "markdown",
    bad: "## 1.1 Rows\n\n## 1.1 Labels",
    good: "## 1.1 Rows\n\n## 1.2 Labels",
  },
  isPerFile: true,
  *check({ document }) {
    const numbered = readNumberedSections(document);
    // As in a Markdown list, `1.` throughout leaves the numbering to the renderer.
    if (numbered.every(({ number }) => number === "1")) return;
    for (const series of groupBy(numbered, scopeOf).values()) yield* checkSeries(series);
  },
};

/** Plain numbers may start again under each heading, and dotted ones under each that has no number. */
function scopeOf({ section, number }: NumberedSection) {
  return number.includes(".") ? lineage(section).find((each) => !numberOf(each)) : section.parent;
}

function* checkSeries(series: NumberedSection[]): Iterable<Problem> {
  const seen = new Set<string>();
  const all = new Set(series.map(({ number }) => number));
  const lastUnder = new Map<string, number>();
  for (const { section, number, at } of series) {
    const prefix = number.replace(/\d+$/, "");
    const own = Number(number.slice(prefix.length));
    const previous = lastUnder.get(prefix);
    const outer = section.parent && numberOf(section.parent);
    if (seen.has(number)) {
      yield { at, message: say.repeated(number) };
    } else if (outer && prefix && !number.startsWith(`${outer}.`)) {
      yield {
        at,
        cause: `${prefix} under ${outer}`,
        message: say.misplaced(number, { outer }),
      };
    } else if (previous !== undefined && own > previous && !all.has(`${prefix}${own - 1}`)) {
      yield { at, message: say.gap(number, { previous: prefix + previous }), severity: "info" };
    }
    seen.add(number);
    lastUnder.set(prefix, own);
  }
}
