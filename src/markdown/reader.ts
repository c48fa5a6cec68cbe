import type { Token } from "markdown-it";
import { InputError } from "../base/errors.js";
import { findTrailingAttributes } from "./attribute-lists.js";
import { type InlineListener, readInline } from "./inline.js";
import { type Environment, MAX_NESTING, parseBlocks } from "./markup.js";
import {
  type Document,
  LABEL_LEVEL,
  type List,
  type ProseBlock,
  type Section,
  type Span,
  type Table,
  type TableRow,
} from "./model.js";
import type { OffsetMap } from "./offset-map.js";
import { SourceLines } from "./source-lines.js";

const HTML_HEADING = /^<h([1-6])\b.*<\/h\1>$/;
const MDX_STATEMENT = /^(?:import [\w{*][^\n]* from ["']|export (?:const|default|function) )/;
const DEFINITION = /^([\s\S]*?\]:\s*)(?:<([^>]*)>|(\S*))\s*([\s\S]*)$/;
const MAX_LABEL_LENGTH = 80;

/** How much of a document is read: what finds its regions, its outline, or all of it. */
export type Extent = "regions" | "outline" | "document";

const COMMENT_MARKUP = /<!--|\{\/\*/;
/** Prose without any of this has no destination and no comment. */
const OUTLINE_MARKUP = /\]\(|!\[|<|\{\/\*/;

/** Turns markdown-it's tokens into a document. `body` is `text` with its front matter blanked. */
export class DocumentReader implements InlineListener {
  readonly document: Document;
  private readonly lines: SourceLines;
  private readonly environment: Environment = {};
  private readonly openLists: List[] = [];
  private section: Section;
  private quoteDepth = 0;
  private leadIn: ProseBlock | undefined;
  private table: Table | undefined;
  private row: TableRow | undefined;
  private rowCursor = 0;

  constructor(
    text: string,
    private readonly body: string,
    private readonly extent: Extent,
    private readonly isStatement: (masked: string) => boolean,
  ) {
    this.lines = new SourceLines(body);
    this.section = { title: "", level: 0, start: 0, end: text.length, prose: [], fences: [] };
    this.document = {
      text,
      headings: [],
      regions: [],
      brokenMarkers: [],
      destinations: [],
      embedded: [],
      definitions: [],
      tableSpans: [],
      literals: [],
      sections: [this.section],
      prose: [],
      lists: [],
      tables: [],
      fences: [],
      comments: [],
      targets: [],
      explicitAnchors: [],
    };
    const tokens = parseBlocks(body, this.environment);
    tokens.forEach((token, position) => {
      this.read(token, tokens[position - 1] ?? token);
    });
  }

  private read(token: Token, previous: Token): void {
    const [firstLine, endLine] = token.map ?? [0, 0];
    // markdown-it drops whatever lies deeper.
    if (token.level >= MAX_NESTING - 1) {
      throw new InputError(`Line ${firstLine + 1} is nested too deeply to be read.`);
    }
    const span = { start: this.lines.start(firstLine), end: this.lines.end(endLine - 1) };
    switch (token.type) {
      case "inline":
        this.readProse(token.content, previous, firstLine);
        break;
      case "fence":
      case "code_block":
        this.readCode(token, firstLine, span);
        break;
      case "bullet_list_open":
      case "ordered_list_open":
        this.openList(token.type === "ordered_list_open");
        break;
      case "bullet_list_close":
      case "ordered_list_close":
        // A second list that follows at once, as after a change of bullet, has the same lead-in.
        this.leadIn = this.openLists.pop()?.leadIn;
        break;
      case "list_item_open": {
        const list = this.openLists.at(-1);
        list?.items.push({ list, prose: [] });
        break;
      }
      case "blockquote_open":
      case "blockquote_close":
        this.quoteDepth += token.nesting;
        break;
      case "table_open":
        this.table = { section: this.section, leadIn: this.leadIn, header: [], rows: [] };
        this.document.tables.push(this.table);
        this.document.tableSpans.push(span);
        this.leadIn = undefined;
        break;
      case "tr_open":
        this.openRow(previous.type === "thead_open", span.start);
        break;
      case "comment":
      case "tag":
        this.onMarkup(token, {
          ...span,
          start: this.body.indexOf(token.content.charAt(0), span.start),
        });
        break;
      case "reference_definition":
        this.readDefinition(span);
        break;
    }
  }

  private wants(content: string, opener: Token): boolean {
    if (this.extent === "document") return true;
    if (this.extent === "regions") return COMMENT_MARKUP.test(content);
    return opener.type === "heading_open" || OUTLINE_MARKUP.test(content);
  }

  private readProse(content: string, opener: Token, line: number): void {
    const isWanted = this.wants(content, opener);
    if (opener.type === "th_open" || opener.type === "td_open") {
      const map = this.lines.mapCell(content, this.rowCursor);
      this.rowCursor = map.at(content.length);
      if (!isWanted) return;
      const cell = this.addProse("cell", content, map);
      cell.row = this.row;
      this.row?.cells.push(cell);
      this.section.prose.push(cell);
      return;
    }
    if (!isWanted || MDX_STATEMENT.test(content)) return;
    const map = opener.markup.startsWith("#")
      ? this.lines.mapHeading(content, line, opener.markup)
      : this.lines.mapTails(content, line);
    const block = this.addProse("paragraph", content, map);
    this.leadIn = block;
    const level = opener.type === "heading_open" ? opener.tag[1] : HTML_HEADING.exec(content)?.[1];
    if (level) this.readHeading(block, Number(level), opener);
    else if (isBoldLabel(block) && !this.isStatement(block.masked))
      this.openSection(block, LABEL_LEVEL, line);
    else this.section.prose.push(block);
  }

  private readHeading(block: ProseBlock, level: number, { map, markup }: Token): void {
    const [firstLine, endLine] = map ?? [0, 0];
    this.openSection(block, level, firstLine);
    this.document.headings.push({
      start: this.lines.start(firstLine),
      end: this.lines.start(endLine),
      level,
      title: block.text,
      content: { start: block.start, end: block.end },
      syntax: markup.startsWith("#") ? "hashes" : markup ? "underline" : "html",
      isNested: block.inBlockQuote || block.item !== undefined,
    });
  }

  private addProse(kind: ProseBlock["kind"], content: string, map: OffsetMap): ProseBlock {
    const inline = readInline(content, map, this.environment, this);
    const block: ProseBlock = Object.assign(inline, {
      kind,
      start: map.at(0),
      end: map.at(content.length),
      section: this.section,
      item: this.openLists.at(-1)?.items.at(-1),
      inBlockQuote: this.quoteDepth > 0,
    });
    block.item?.prose.push(block);
    this.document.prose.push(block);
    return block;
  }

  private openSection(heading: ProseBlock, level: number, line: number): void {
    const start = this.lines.start(line);
    let parent = this.section;
    for (; parent.parent && parent.level >= level; parent = parent.parent) parent.end = start;
    const title = heading.text
      .slice(0, findTrailingAttributes(heading.masked))
      .trim()
      .replace(/[:：]$/, "");
    const end = this.body.length;
    this.section = { title, level, heading, parent, start, end, prose: [], fences: [] };
    this.document.sections.push(this.section);
    heading.kind = "heading";
    heading.section = this.section;
  }

  private openList(ordered: boolean): void {
    const parent = this.openLists.at(-1)?.items.at(-1);
    const leadIn = parent ? parent.prose.at(-1) : this.leadIn;
    const list: List = { ordered, leadIn, parent, items: [] };
    this.openLists.push(list);
    this.document.lists.push(list);
  }

  private openRow(isHeader: boolean, start: number): void {
    const { table } = this;
    if (!table) return;
    this.row = { table, isHeader, cells: isHeader ? table.header : [] };
    if (!isHeader) table.rows.push(this.row);
    this.rowCursor = start;
  }

  private readCode(token: Token, firstLine: number, { start, end }: Span): void {
    const map = this.lines.mapTails(token.content, firstLine + (token.type === "fence" ? 1 : 0));
    const fence = {
      start,
      end,
      language: /^[\w+#-]*/.exec(token.info.trim().toLowerCase())?.[0] ?? "",
      marker: token.markup,
      text: token.content,
      offsetAt: (index: number) => map.at(index),
      section: this.section,
      leadIn: this.leadIn,
    };
    this.section.fences.push(fence);
    this.document.fences.push(fence);
    this.document.literals.push({ start, end });
    if (token.type === "fence" && token.level === 0 && end >= this.body.trimEnd().length) {
      const codeLines = token.content.match(/\n|[^\n]$/g)?.length ?? 0;
      if (token.map?.[1] === firstLine + 1 + codeLines) this.document.unclosedFence = start;
    }
    this.leadIn = undefined;
  }

  onLink(token: Token, destination: Span | undefined): void {
    if (destination) this.document.destinations.push(destination);
    if (token.type === "image") this.document.embedded.push(String(token.attrGet("src")));
  }

  onMarkup({ type, content }: Token, span: Span): void {
    if (type === "comment") {
      const text = content.slice(content.startsWith("<") ? 4 : 3, -3).trim();
      this.document.comments.push({ ...span, text });
      this.document.literals.push(span);
      return;
    }
    for (const [, anchor] of content.matchAll(/\s(?:id|name)=["']?([^\s"'>]+)/g)) {
      if (anchor) this.document.explicitAnchors.push(anchor);
    }
    for (const [lead, name, href = ""] of content.matchAll(/\s(href|src)=["']([^"'\n]+)/g)) {
      const offset = this.body.indexOf(lead.slice(1), span.start) + lead.length - 1 - href.length;
      this.document.destinations.push({ start: offset, end: offset + href.length });
      if (name === "src") this.document.embedded.push(href);
      else this.document.targets.push({ href, offset });
    }
  }

  private readDefinition({ start, end }: Span): void {
    const source = this.body.slice(start, end).trimEnd();
    const [, lead = "", bracketed, bare = "", title = ""] = DEFINITION.exec(source) ?? [];
    const href = bracketed ?? bare;
    const offset = start + lead.length + (bracketed === undefined ? 0 : 1);
    this.document.definitions.push({ start, end });
    if (title && (href === "#" || href === "")) {
      this.document.comments.push({
        start: start + source.indexOf("["),
        end,
        text: title.slice(1, -1).trim(),
      });
    } else {
      this.document.targets.push({ href, offset });
      const isFootnote = lead.includes("[^");
      if (!isFootnote)
        this.document.destinations.push({ start: offset, end: offset + href.length });
    }
  }
}

function isBoldLabel({ text, strongSpans, item, inBlockQuote }: ProseBlock): boolean {
  const strong = strongSpans.at(-1);
  if (strong?.start !== 0 || item || inBlockQuote) return false;
  const isSentence = /[.!?。]$/.test(text);
  return text.length <= MAX_LABEL_LENGTH && !isSentence && /^[:：]?$/.test(text.slice(strong.end));
}
