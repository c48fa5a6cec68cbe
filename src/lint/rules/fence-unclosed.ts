import { defineMessages } from "../../report/message.js";
import type { FileRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const OPENER = /^ {0,3}(`{3,}|~{3,}) ?[a-z]/gm;
const HEADING = /^#{2,6} \S/m;

const say = defineMessages({
  unclosed: () => ({
    message: "This code block runs on into the text after it.",
    hint: "End it with a line like its first, without the language. To show a fence inside it, make its own longer.",
  }),
});

export const fenceUnclosed: FileRule = {
  id: "fence-unclosed",
  severity: "error",
  summary: "A code block is never closed, and swallows the text after it.",
  reason:
    "Up to the end of the next block, headings and requirements are shown as code. Neither `lint` nor `diff` reads them as requirements.",
  source: SOURCES.fences,
  example: {
    language: "markdown",
    bad: "```json\n{}\n\n## Errors\n\n```json\n{}\n```",
    good: "```json\n{}\n```\n\n## Errors\n\n```json\n{}\n```",
  },
  isPerFile: true,
  *check({ document }) {
    for (const { marker, text, start, end } of document.fences) {
      if (!marker) continue;
      const holdsOpener = [...text.matchAll(OPENER)].some((opener) => opener[1] === marker);
      const isClosed = document.text.slice(start, end).trimEnd().endsWith(marker);
      if (!holdsOpener && (isClosed || !HEADING.test(text))) continue;
      yield { at: document.text.indexOf(marker, start), message: say.unclosed() };
    }
  },
};
