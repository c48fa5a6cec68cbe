import { keywordsIn } from "../../extension/prose/keywords.js";
import { isInQuotation } from "../../extension/prose/quotations.js";
import { isMarkedInformative, lineage } from "../../extension/prose/sections.js";
import { defineMessages, quote } from "../../report/message.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const say = defineMessages({
  inInformative: (title: string, { term }: { term: string }) => ({
    message: `The section ${quote(title)} is non-normative, but it uses ${term}.`,
    hint: "Move the requirement to a normative section, or say it without a keyword.",
  }),
});

export const keywordInformative: SpecRule = {
  id: "keyword-informative",
  severity: "warning",
  summary: "A section that calls itself non-normative states a requirement.",
  reason:
    "Implementers who skip the section, as they are told they can, miss what tests then hold them to.",
  source: SOURCES.keywords,
  example: {
    language: "markdown",
    bad: "## Caching (non-normative)\n\nA client SHOULD cache labels.",
    good: "## Caching (non-normative)\n\nA client can cache labels.",
  },
  *check({ document }) {
    const informative = new Set(document.sections.filter(isMarkedInformative));
    if (informative.size === 0) return;
    for (const block of document.prose) {
      const section = lineage(block.section).find((each) => informative.has(each));
      if (!section) continue;
      for (const { term, level, mentioned, start } of keywordsIn(block)) {
        if (mentioned || level === "may" || isInQuotation(block.masked, start)) continue;
        yield {
          at: block.offsetAt(start),
          cause: String(section.start),
          message: say.inInformative(section.title, { term }),
        };
      }
    }
  },
};
