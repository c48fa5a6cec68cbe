import { findSepSection, severityFor } from "../../extension/document/sep.js";
import { hasContent, proseUnder } from "../../extension/prose/sections.js";
import type { Document, Section } from "../../markdown/model.js";
import { spanAround } from "../../markdown/offset-map.js";
import { SEP_SECTIONS } from "../../mcp/sep.js";
import { defineMessages, quote } from "../../report/message.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

/** The guidelines ask for about 200. */
const MAX_ABSTRACT_WORDS = 400;

const MIN_WORDS = 3;

const withSections = (titles: string[]) =>
  [
    "# SEP-0000: Shelves\n\n- **Type**: Process",
    ...titles.map((title) => `## ${title}\nHere is some text.`),
  ].join("\n\n");

const say = defineMessages({
  plainTitle: (title: string) => ({
    message: `"${title}" is plain text here, so it starts no section.`,
    hint: `Make each such title a heading, as in ${quote(`## ${title}`)}.`,
  }),
  missing: (title: string) => ({
    message: `The SEP has no section "${title}".`,
    hint: `Add ${quote(`## ${title}`)}.`,
  }),
  empty: (title: string) => ({
    message: `The section "${title}" is empty.`,
    hint: "Write it, if only to say that nothing applies.",
  }),
  nearlyEmpty: (title: string) => ({
    message: `The section "${title}" has next to nothing in it.`,
    hint: "Write at least a sentence.",
  }),
  abstractHeading: () => ({
    message: "MCP's site cannot find the abstract under this heading.",
    hint: "Write `## Abstract`.",
  }),
  abstractLength: ({ words }: { words: number }) => ({
    message: `The abstract has ${words} words.`,
    hint: "Cut it to about 200.",
  }),
});

export const sepSections: SpecRule = {
  id: "sep-sections",
  severity: "error",
  summary: "A section that every SEP needs is missing, empty or next to empty.",
  reason:
    "Reviewers expect each of the template's sections, and may reject a SEP without a motivation outright. MCP's site starts the page at `## Abstract`. All but the first three sections are warnings.",
  source: SOURCES.sepFormat,
  example: {
    language: "markdown",
    bad: withSections(["Abstract", "Specification"]),
    good: withSections([
      "Abstract",
      "Motivation",
      "Specification",
      "Rationale",
      "Security Implications",
    ]),
  },
  *check({ sep, document, isRecord }) {
    if (!sep || isRecord) return;
    for (const { title, spellings, isEssential, isTechnical } of SEP_SECTIONS) {
      if (isTechnical && !sep.isTechnical) continue;
      const section = findSepSection(document, spellings);
      const at = section?.heading?.start ?? "document";
      const severity = isEssential ? severityFor(sep) : "warning";
      const asText = section ? undefined : findPlainTitle(document, title);
      if (asText !== undefined) {
        yield { at: asText, cause: "plain text", message: say.plainTitle(title), severity };
      } else if (!section) {
        yield { at, message: say.missing(title), severity };
      } else if (!hasContent(document, section)) {
        yield { at, message: say.empty(title), severity };
      } else if (!isTechnical && isNextToEmpty(document, section)) {
        yield { at, message: say.nearlyEmpty(title), severity: "warning" };
      } else if (title === "Abstract") {
        if (!document.text.includes("## Abstract")) {
          yield { at, message: say.abstractHeading(), severity: "warning" };
        }
        const words = proseUnder(document, section).reduce(
          (sum, { text }) => sum + text.split(" ").length,
          0,
        );
        if (words > MAX_ABSTRACT_WORDS) {
          yield { at, message: say.abstractLength({ words }), severity: "info" };
        }
      }
    }
  },
};

/** A title on a line of its own, as is left when a rendered page is pasted. */
function findPlainTitle({ text, prose }: Document, title: string): number | undefined {
  return [...text.matchAll(new RegExp(`^${title}:?[ \\t]*$`, "gim"))].find(({ index }) =>
    spanAround(prose, index),
  )?.index;
}

function isNextToEmpty(document: Document, section: Section): boolean {
  const prose = proseUnder(document, section);
  const text = prose.map((block) => block.text).join(" ");
  return (
    text.split(" ").length < MIN_WORDS &&
    // Other scripts may have no spaces between words.
    !/[^\p{Script=Latin}\P{L}]/u.test(text) &&
    !prose.some(({ links }) => links.length > 0) &&
    !document.fences.some(({ start }) => start >= section.start && start < section.end) &&
    // `placeholder` reports these.
    !/TODO|TBD/i.test(text)
  );
}
