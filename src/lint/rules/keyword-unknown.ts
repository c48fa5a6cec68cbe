import { findNonTerms } from "../../extension/prose/miswritten-keywords.js";
import { defineMessages, quote } from "../../report/message.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const say = defineMessages({
  unknown: (written: string, { instead }: { instead: string }) => ({
    message: `${quote(written)} is not a BCP 14 keyword.`,
    hint: `Write ${instead}. If no requirement is meant, use lower case.`,
  }),
});

export const keywordUnknown: SpecRule = {
  id: "keyword-unknown",
  severity: "error",
  summary: "A word is set like a keyword, but BCP 14 does not define it.",
  reason:
    "`MAY NOT` can mean a ban or a freedom, and `WILL NOT` may only be a forecast. Implementers settle such doubts in different ways.",
  source: SOURCES.keywords,
  example: {
    language: "markdown",
    bad: "A server MAY NOT reuse a label.",
    good: "A server MUST NOT reuse a label.",
  },
  *check({ document }) {
    for (const block of document.prose) {
      for (const { written, start, instead, isClear } of findNonTerms(block)) {
        yield {
          at: block.offsetAt(start),
          message: say.unknown(written.replace(/\s+/, " "), { instead }),
          severity: isClear ? "warning" : undefined,
        };
      }
    }
  },
};
