import type { FindingMessage } from "../report/message.js";
/**
 * A Markdown or MDX document as the rules see it. An "offset" counts UTF-16 units in the text that
 * was parsed; an "index" counts them in the `text` of one block.
 */

export interface Span {
  start: number;
  /** Exclusive. */
  end: number;
}

/** The part of a document that filling its regions needs. */
export type MarkedText = Pick<Outline, "text" | "regions" | "brokenMarkers" | "literals">;

/** The part of a document that editing needs. It is much cheaper to read than the whole. */
export interface Outline {
  text: string;
  /** In order. */
  headings: Heading[];
  /** In order. A broken marker is part of no region. */
  regions: Region[];
  brokenMarkers: Array<{ offset: number; problem: FindingMessage }>;
  /** The destinations of links, images, link definitions and tags, as written. In order. */
  destinations: Span[];
  /** The destinations of the images, and the `src` of tags. */
  embedded: string[];
  /** Link definitions, from the start of their first line to the end of their last. */
  definitions: Span[];
  /** Likewise. */
  tableSpans: Span[];
  /** Front matter, code blocks, and HTML and MDX comments: text that is not Markdown. In order. */
  literals: Span[];
  /** The offset of a code fence that is never closed, and so takes the rest of the document. */
  unclosedFence?: number;
}

/** Its span is its whole lines, with the last line break. */
export interface Heading extends Span {
  level: number;
  /** As a reader sees it. */
  title: string;
  /** Where the title is written. */
  content: Span;
  syntax: "hashes" | "underline" | "html";
  /** In a list item or a block quote, where it does not divide the document. */
  isNested: boolean;
}

/** The lines between two markers, which belong to `generate`. */
export interface Region extends Span {
  kind: string;
  argument: string;
  /** The markers, without the line breaks that end them. */
  beginMarker: Span;
  endMarker: Span;
  /** Of what `generate` last wrote, if the end marker has one. */
  checksum?: string;
}

export interface Document extends Outline {
  /** The `title` of the front matter. */
  frontMatterTitle?: string;
  /** In order. The first is untitled, and holds what comes before any heading. */
  sections: Section[];
  /** Every paragraph, heading and table cell, in order. */
  prose: ProseBlock[];
  lists: List[];
  tables: Table[];
  fences: Fence[];
  /** HTML comments, MDX comments and `[//]: # "…"`, with offsets. `text` has no delimiters. */
  comments: Array<Span & { text: string }>;
  /** The destinations of link reference definitions and of tags. */
  targets: Array<{ href: string; offset: number }>;
  /** The `id` and `name` attributes of tags. */
  explicitAnchors: string[];
}

/** Its span, in offsets, takes in its subsections. */
export interface Section extends Span {
  title: string;
  /** 1 to 6 for a heading, `LABEL_LEVEL` for a bold line in place of one, 0 for the top. */
  level: number;
  heading?: ProseBlock;
  parent?: Section;
  /** Its own content, without its heading and subsections. Table cells count as prose. */
  prose: ProseBlock[];
  fences: Fence[];
}

export const LABEL_LEVEL = 7;

/** Text as a reader sees it: on one line, without markup. Spans in here are indexes. */
export interface Inline {
  text: string;
  /** `text` with every character of a code span replaced by `CODE_MASK`. */
  masked: string;
  codeSpans: Span[];
  strongSpans: Span[];
  links: Link[];
  /** The indexes of the spaces that stand for line breaks. */
  breaks: number[];
  /** The offset of the character at an index. A range ends at `offsetAt(end - 1) + 1`. */
  offsetAt(index: number): number;
}

export const CODE_MASK = "\uFFFC";

export interface Link extends Span {
  href: string;
  /** The offset of the destination, unless the link takes it from a definition. */
  hrefOffset?: number;
}

/** Its span is in offsets. */
export interface ProseBlock extends Inline, Span {
  kind: "paragraph" | "heading" | "cell";
  section: Section;
  /** The innermost list item around it. */
  item?: ListItem;
  /** Cells only. */
  row?: TableRow;
  inBlockQuote: boolean;
}

export interface List {
  ordered: boolean;
  /** The paragraph or heading just before the list; for a nested list, its parent item's text. */
  leadIn?: ProseBlock;
  parent?: ListItem;
  items: ListItem[];
}

export interface ListItem {
  list: List;
  /** Its own blocks, without those of nested lists. */
  prose: ProseBlock[];
}

export interface Table {
  section: Section;
  leadIn?: ProseBlock;
  header: ProseBlock[];
  rows: TableRow[];
}

export interface TableRow {
  table: Table;
  isHeader: boolean;
  cells: ProseBlock[];
}

/** A fenced or indented code block. Its span is in offsets and takes in the fence lines. */
export interface Fence extends Span {
  /** In lower case; empty if it names none. */
  language: string;
  /** The backticks or tildes that open it; empty for an indented block. */
  marker: string;
  /** The code, with `\n` for line breaks. */
  text: string;
  offsetAt(index: number): number;
  section: Section;
  leadIn?: ProseBlock;
}
