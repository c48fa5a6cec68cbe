import { readNumberedSections, SECTION_NUMBER } from "../../extension/document/section-numbers.js";
import { isDiscussion } from "../../extension/prose/sections.js";
import { around } from "../../extension/prose/sentences.js";
import type { Document, ProseBlock, Span } from "../../markdown/model.js";
import { spanAround } from "../../markdown/offset-map.js";
import { defineMessages, quote } from "../../report/message.js";
import type { Problem } from "../../report/problem.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";
import { isForSite, type Spec } from "../spec.js";

const BY_NUMBER = new RegExp(
  String.raw`(?:§§? ?|\b[Ss]ections? )${SECTION_NUMBER}(?:(?:,? (?:and|or|to) |, |[-–])${SECTION_NUMBER}){0,20}(?!\w|\.\d)`,
  "g",
);
const NUMBER = /\d+(?:\.\d+)*/g;
const BY_LETTER = /\bAppendix [A-Z]\b/g;
const BY_TITLE = /\bthe ["“]([^"”]{3,80})["”] section\b|\b[Ss]ection ["“]([^"”]{3,80})["”]/g;

/** What marks a sentence as citing another document. */
const OTHER_DOCUMENT =
  /\b(?:RFC|SEP|BCP|ISO)[ -]?\d|\bdraft-\w|\b(?:OAuth|OpenID|OIDC|JSON-RPC|WebAuthn|W3C|IETF)\b|\.mdx?\b|(?<!\b[Tt]his )\b(?:spec|[Ss]pecification|standard|[Gg]uide(?:lines)?|[Ll]icen[cs]e)\b/;
/** A short name right before the sign, as in "CORE §3" and "[AUDIT-1] §3". */
const SHORT_NAME = /\b(?!RFC|SEP)[A-Z]{2}[\w-]*(?:\]|['’]s)? $/;
const MARKDOWN_FILE = /\w\.mdx?\b/;
const OF_ANOTHER = /^,? ?(?:\([^()]*\) )?(?:of (?!this\b)|(?:in|from) (?:the |[A-Z]))/;

const say = defineMessages({
  byNumber: (number: string) => ({
    message: `The document has no section ${number}.`,
    hint: "Give the number that the section has now, or name the document that it is in.",
  }),
  byLetter: (appendix: string) => ({
    message: `The document has no ${appendix}.`,
    hint: "Give the letter that the appendix has now, or name the document that it is in.",
  }),
  byTitle: (title: string) => ({
    message: `The document has no section ${quote(title)}.`,
    hint: "Give the title that the section has now, or name the document that it is in.",
  }),
});

export const deadReference: SpecRule = {
  id: "dead-reference",
  severity: "warning",
  summary: "The text refers to a section that the document does not have.",
  reason:
    "Such a reference is left behind when sections are renumbered or renamed. One that links to another document, or is in a sentence that cites one, is not checked. A document other than a SEP that names a Markdown file, or cites one as in `CORE §3`, may mean that one's sections by a bare number, so there it is only info.",
  source: SOURCES.crossReferences,
  example: {
    language: "markdown",
    bad: "## 1. Rows\n\nSee section 3.\n\n## 2. Labels",
    good: "## 1. Rows\n\nSee section 2.\n\n## 2. Labels",
  },
  *check(spec) {
    const { document } = spec;
    yield* checkNumbers(spec);
    yield* checkAppendices(document);
    yield* checkTitles(document);
  },
};

function* checkNumbers(spec: Spec): Iterable<Problem> {
  const { document } = spec;
  // With headings 8.1 and 8.2 there is a section 8, even if its own heading has no number.
  const known = new Set(
    readNumberedSections(document).flatMap(({ number }) => withParents(number)),
  );
  const references = [...findOwnReferences(document, BY_NUMBER)];
  // A table of contents may give whole chapters to other files.
  const elsewhere = new Set(
    references.flatMap(({ block, match }) =>
      isRowOfFile(block) ? (match[0].match(NUMBER) ?? []) : [],
    ),
  );
  const severity =
    references.length > 0 && !spec.sep && hasCompanion(document) ? "info" : undefined;
  for (const { block, match } of references) {
    // Without any numbered heading, a site may add the numbers, or they may be another text's.
    if (known.size === 0 && (isForSite(spec) || !isPlainlyOwn(block, match.index))) continue;
    for (const { 0: number, index } of match[0].matchAll(NUMBER)) {
      if (known.has(number.replace(/\.0$/, "")) || known.has(number)) continue;
      if (withParents(number).some((each) => elsewhere.has(each) && !known.has(each))) continue;
      yield {
        at: block.offsetAt(match.index + index),
        cause: number,
        message: say.byNumber(number),
        severity,
      };
    }
  }
}

function withParents(number: string): string[] {
  return number.split(".").map((_, last, parts) => parts.slice(0, last + 1).join("."));
}

function isRowOfFile({ row }: ProseBlock): boolean {
  return row?.cells.slice(0, 8).some(linksToFile) ?? false;
}

function linksToFile({ links }: ProseBlock): boolean {
  return links.some(({ href }) => !href.includes("://") && MARKDOWN_FILE.test(href));
}

/** Whether it names another document whose section numbers it could take for granted. */
function hasCompanion({ prose }: Document): boolean {
  return prose.some(
    (block) =>
      linksToFile(block) ||
      MARKDOWN_FILE.test(block.text.replace(/https?:\S+/g, "")) ||
      [...block.text.matchAll(/§/g)].some(({ index }) => followsShortName(block, index)),
  );
}

function followsShortName({ text }: ProseBlock, index: number): boolean {
  return SHORT_NAME.test(text.slice(Math.max(0, index - 40), index));
}

function isPlainlyOwn({ text, links }: ProseBlock, index: number): boolean {
  const before = text.slice(Math.max(0, index - 400), index);
  return links.length === 0 && /\b[Ss]ee $/.test(before) && !OTHER_DOCUMENT.test(before);
}

function* checkAppendices(document: Document): Iterable<Problem> {
  const known = new Set(document.sections.flatMap(({ title }) => title.match(BY_LETTER) ?? []));
  if (known.size === 0) return;
  for (const { block, match } of findOwnReferences(document, BY_LETTER)) {
    if (known.has(match[0])) continue;
    yield { at: block.offsetAt(match.index), cause: match[0], message: say.byLetter(match[0]) };
  }
}

function* checkTitles(document: Document): Iterable<Problem> {
  const plain = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}\n]/gu, "");
  const titles = plain(document.sections.map(({ title }) => title).join("\n"));
  for (const { block, match } of findOwnReferences(document, BY_TITLE)) {
    const written = block.text.slice(match.index, match.index + match[0].length);
    const [, title = ""] = written.split(/["“”]/);
    const { before } = around(block, { start: match.index, end: match.index });
    const pointsToIt = /\b(?:see|(?:described|defined|specified|listed) (?:in|under)) $/i;
    if (!pointsToIt.test(before) || isDiscussion(block.section) || titles.includes(plain(title)))
      continue;
    yield { at: block.offsetAt(match.index), cause: title, message: say.byTitle(title) };
  }
}

function* findOwnReferences({ prose }: Document, pattern: RegExp) {
  for (const block of prose) {
    if (block.kind === "heading" || !/§|ection|Appendix/.test(block.text)) continue;
    const outwardLinks = block.links.filter(({ href }) => !href.startsWith("#"));
    for (const match of block.masked.matchAll(pattern)) {
      const span = { start: match.index, end: match.index + match[0].length };
      if (!citesAnother(block, span, outwardLinks)) yield { block, match };
    }
  }
}

function citesAnother(block: ProseBlock, span: Span, outwardLinks: Span[]): boolean {
  const { before, after } = around(block, span);
  return (
    [span.start - 3, span.start, span.end - 1].some((index) => spanAround(outwardLinks, index)) ||
    OTHER_DOCUMENT.test(before) ||
    followsShortName(block, span.start) ||
    OF_ANOTHER.test(after)
  );
}
