import { keywordsIn } from "../../extension/prose/keywords.js";
import { isInQuotation } from "../../extension/prose/quotations.js";
import { lineage } from "../../extension/prose/sections.js";
import type { Section } from "../../markdown/model.js";
import { defineMessages, quote } from "../../report/message.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const IN_TITLE = /\bnon-?normative\b|\(informative\)/i;
const IN_OPENING =
  /\b[Tt]his (?:section|appendix) is (?:non-?normative|informative|not normative)\b/;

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
    const informative = new Set(document.sections.filter(isInformative));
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

function isInformative({ title, level, prose }: Section): boolean {
  return level > 1 && (IN_TITLE.test(title) || IN_OPENING.test(prose[0]?.text ?? ""));
}
