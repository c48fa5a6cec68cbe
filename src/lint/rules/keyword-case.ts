import { isStrong, textOf } from "../../extension/prose/blocks.js";
import { findMixedCaseKeywords } from "../../extension/prose/miswritten-keywords.js";
import type { ProseBlock, Span } from "../../markdown/model.js";
import { defineMessages, quote } from "../../report/message.js";
import { reword } from "../rewording.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const say = defineMessages({
  mixedCase: (written: string, { term }: { term: string }) => ({
    message: `${quote(written)} is only partly in capitals, so it is not the keyword ${term}.`,
    hint: `Write ${quote(term)}, or use lower case if no requirement is meant.`,
  }),
});

export const keywordCase: SpecRule = {
  id: "keyword-case",
  severity: "error",
  summary: "A keyword is only partly in capitals.",
  reason:
    "A keyword has its meaning only when all of it is in capitals. Read strictly, `MUST not` demands the very thing that it was meant to forbid.",
  source: SOURCES.capitals,
  example: {
    language: "markdown",
    bad: "A server MUST not reuse a label.",
    good: "A server MUST NOT reuse a label.",
  },
  *check({ document }) {
    for (const block of document.prose) {
      for (const span of findMixedCaseKeywords(block)) {
        const { written, term, isHalfKeyword, start } = span;
        const hasCapitals = /[A-Z]{2}/.test(written);
        if (!hasCapitals && !isTitleCase(block, span)) continue;
        // In "this should NOT happen", the capitals may be mere emphasis.
        const isMeant = hasCapitals && (isHalfKeyword || isStrong(block, start));
        yield {
          at: block.offsetAt(start),
          message: say.mixedCase(written, { term }),
          fix: isMeant ? reword(document.text, block, span, term) : undefined,
          severity: isMeant ? undefined : "warning",
        };
      }
    }
  },
};

/** As in "it **Must** answer" and "it Must Not answer": set like a keyword, but without its force. */
function isTitleCase(block: ProseBlock, { start, end }: Span): boolean {
  const written = textOf(block, { start, end });
  const isBold = isStrong(block, start) && !isStrong(block, start - 1) && !isStrong(block, end);
  return (
    block.kind === "paragraph" &&
    /^ \p{Ll}/u.test(block.text.slice(end, end + 2)) &&
    (isBold ? /^[A-Z]/ : /^[A-Z]\w+ Not$/).test(written)
  );
}
