import { isStrong } from "../../extension/prose/blocks.js";
import { keywordsIn } from "../../extension/prose/keywords.js";
import { findLowerCaseKeywords } from "../../extension/prose/miswritten-keywords.js";
import { isInQuotation } from "../../extension/prose/quotations.js";
import { isExposition, isNormative } from "../../extension/prose/sections.js";
import { defineMessages, quote } from "../../report/message.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const IMPLEMENTER =
  /(?<!\b(?:what|how|whether|which) (?:an? |the )?)\b(?:client|server|host|peer|receiver|sender|implementation|implementer|SDK)s? (?:(?:also|then|always) )?$/i;

const say = defineMessages({
  lowerCase: (word: string, { isSetAsKeyword }: { isSetAsKeyword: boolean }) => ({
    message: `${quote(word)} is ${isSetAsKeyword ? "bold like a keyword, but " : ""}in lower case, so it binds nobody.`,
    hint: `Write ${quote(word.toUpperCase())} if this is a requirement, or use another word.`,
  }),
});

export const keywordLowercase: SpecRule = {
  id: "keyword-lowercase",
  severity: "info",
  summary: "What reads as a requirement has its keyword in lower case.",
  reason:
    "In lower case the word binds nobody, and `diff` does not guard it. In a normative section, this covers `must` and `shall`, and `should` where it is said of an implementer. It also covers any such word that is bold, like the document's real keywords; that is a warning, except for `may`, which is often bold for emphasis.",
  source: SOURCES.capitals,
  example: {
    language: "markdown",
    bad: "A server MUST store the label. Clients must not reuse it.",
    good: "A server MUST store the label. Clients MUST NOT reuse it.",
  },
  *check({ document, hasRequirements, isRecord }) {
    // `requirements-missing` reports a document that is in lower case throughout.
    if (!hasRequirements || isRecord) return;
    const areKeywordsBold = document.prose.some((block) =>
      keywordsIn(block).some(({ start, mentioned }) => !mentioned && isStrong(block, start)),
    );
    for (const block of document.prose) {
      if (block.kind === "heading" || block.inBlockQuote) continue;
      for (const { written: word, start: index, end, verbLevel } of findLowerCaseKeywords(block)) {
        const isSetAsKeyword =
          areKeywordsBold &&
          isStrong(block, index) &&
          !isStrong(block, index - 1) &&
          !isStrong(block, end) &&
          /^ \S/.test(block.text.slice(end, end + 2));
        const before = block.masked.slice(Math.max(0, index - 40), index);
        const isDemand =
          verbLevel === "must" || (verbLevel === "should" && IMPLEMENTER.test(before));
        if (!isSetAsKeyword && !isDemand) continue;
        if (!isNormative(block.section) || isExposition(block.section)) continue;
        if (isInQuotation(block.masked, index)) continue;
        yield {
          at: block.offsetAt(index),
          cause: isSetAsKeyword ? undefined : word,
          message: say.lowerCase(word, { isSetAsKeyword }),
          severity: isSetAsKeyword && word !== "may" ? "warning" : undefined,
        };
      }
    }
  },
};
