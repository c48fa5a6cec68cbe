import { overLimit } from "./markup.js";
import type { Document, MarkedText, Outline } from "./model.js";
import { DocumentReader, type Extent } from "./reader.js";
import { readRegions } from "./regions.js";

const MAX_LENGTH = 2_000_000;

/** kramdown-rfc ends it with the name of the first part, as in `--- abstract`. */
const FRONT_MATTER =
  /^\uFEFF?(---|\+\+\+)[ \t]*[\r\n]+(?=[\w#"'-])(?:[\s\S]*?[\r\n])??(?:\1(?: (?:abstract|middle|note_\w+))?|\.\.\.)[ \t]*(?=[\r\n]|$)/;

/** A bold line stands for a heading, unless `isStatement` says that its text states something. */
export function parseDocument(text: string, isStatement?: (masked: string) => boolean): Document {
  return read(text, "document", isStatement);
}

export function parseOutline(text: string): Outline {
  return read(text, "outline");
}

export function parseRegions(text: string): MarkedText {
  return read(text, "regions");
}

function read(text: string, extent: Extent, isStatement = (_masked: string) => false): Document {
  if (text.length > MAX_LENGTH) throw overLimit(MAX_LENGTH, "characters");
  const frontMatter = FRONT_MATTER.exec(text)?.[0] ?? /^\uFEFF?/.exec(text)?.[0] ?? "";
  // Blanking keeps every offset. markdown-it replaces NUL too, and must see the same text as we do.
  const body =
    frontMatter.replace(/[^\r\n]/g, " ") +
    text.slice(frontMatter.length).replaceAll("\0", "\uFFFD");
  const { document } = new DocumentReader(text, body, extent, isStatement);
  if (frontMatter.length > 1) document.literals.push({ start: 0, end: frontMatter.length });
  for (const spans of [document.literals, document.destinations]) {
    spans.sort((a, b) => a.start - b.start);
  }
  Object.assign(document, readRegions(text, document.literals));
  const title = /^title ?[:=](.+)$/m.exec(frontMatter)?.[1]?.trim();
  if (title) document.frontMatterTitle = title.replace(/^(["'])(.*)\1$/, "$2");
  return document;
}
