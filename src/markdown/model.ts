/**
 * A Markdown or MDX document as the rules see it. An "offset" counts UTF-16 units in the text that
 * was parsed; an "index" counts them in the `text` of one block.
 */

export interface Span {
  start: number;
  /** Exclusive. */
  end: number;
}

export interface Document {
  text: string;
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
  /** The `id` and `name` attributes of tags, and `{#id}` after headings. */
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
  keywords: Keyword[];
  /** The innermost list item around it. */
  item?: ListItem;
  /** Cells only. */
  row?: TableRow;
  inBlockQuote: boolean;
}

/** A BCP 14 keyword outside code. Its span is in indexes. */
export interface Keyword extends Span {
  /** As in BCP 14, such as `SHALL NOT`. */
  term: string;
  level: "must" | "should" | "may";
  negated: boolean;
  /** Talked about, not used: in quotation marks, or one of several that are listed. */
  mentioned: boolean;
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
