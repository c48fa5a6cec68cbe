import { isStrong } from "../../extension/prose/blocks.js";
import { keywordsIn } from "../../extension/prose/keywords.js";
import { findBrokenNegations } from "../../extension/prose/miswritten-keywords.js";
import { defineMessages, quote } from "../../report/message.js";
import { reword } from "../rewording.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const say = defineMessages({
  parted: (written: string, { verb }: { verb: string }) => ({
    message: `${quote(written)} is not the keyword ${verb} NOT.`,
    hint: `Write ${quote(`${verb} NOT`)}, with one space between the words.`,
  }),
  halfBold: (term: string) => ({
    message: `Only half of ${quote(term)} is bold.`,
    hint: `Write ${quote(`**${term}**`)}.`,
  }),
});

export const keywordSplit: SpecRule = {
  id: "keyword-split",
  severity: "error",
  summary: "The two words of a keyword are parted, joined or set differently.",
  reason:
    "`MUST NOT` is one term. When its halves are parted, or only one is bold, readers who skim and tools that extract requirements see a plain `MUST`.",
  source: SOURCES.keywords,
  example: {
    language: "markdown",
    bad: "A server MUST also NOT reuse a label.",
    good: "A server also MUST NOT reuse a label.",
  },
  *check({ document }) {
    for (const block of document.prose) {
      for (const span of findBrokenNegations(block)) {
        const { written, verb, isJoined, start } = span;
        yield {
          at: block.offsetAt(start),
          severity: written.endsWith("not") ? "warning" : undefined,
          message: say.parted(written, { verb }),
          fix: isJoined ? reword(document.text, block, span, `${verb} NOT`) : undefined,
        };
      }
      for (const keyword of keywordsIn(block)) {
        if (
          keyword.mentioned ||
          isStrong(block, keyword.start) === isStrong(block, keyword.end - 1)
        )
          continue;
        yield {
          at: block.offsetAt(keyword.start),
          message: say.halfBold(keyword.term),
          fix: reword(document.text, block, keyword, keyword.term),
          severity: "warning",
        };
      }
    }
  },
};
