import { groupBy } from "../../base/group-by.js";
import { frontMatterLength } from "../../extension/document/header.js";
import { listsRequiredExtensions } from "../../extension/document/required-extensions.js";
import { withBackticks } from "../../extension/prose/blocks.js";
import { citesBcp14 } from "../../extension/prose/keywords.js";
import { isNormative } from "../../extension/prose/sections.js";
import { splitSentences } from "../../extension/prose/sentences.js";
import type { Statement } from "../../extension/requirements/statement.js";
import { isMetadata, isPlaceholder } from "../../extension/requirements/statements.js";
import type { SpecFile } from "../../extension/spec.js";
import type { ProseBlock, Section, Span } from "../../markdown/model.js";
import { countWhile, spanAround } from "../../markdown/offset-map.js";
import type { SpecEdition } from "./edition.js";
import { isSameProjectLink } from "./link-targets.js";
import { pathOf, StatementMatching } from "./match.js";
import type { StatementWords } from "./statement-words.js";

/**
 * The remainder of a spec is its prose less the statements that were compared. It is found by
 * subtraction, so whatever the reader of statements passes over is in it.
 */

/** A piece of the remainder. It has a statement's form, so that it is paired and placed like one. */
export interface Fragment extends Statement {
  /** `metadata` speaks of the document, and not of the protocol. A `target` is where a link leads. */
  part: "heading" | "metadata" | "placeholder" | "target" | "text";
  /** The statements of its paragraph or table. */
  beside: readonly Statement[];
  /** Of a target: the words that lead to it. */
  label?: string;
}

export interface RemainderChanges {
  removed: Fragment[];
  added: Fragment[];
  /** Those with the same words in both editions. */
  kept: Array<[old: Fragment, now: Fragment]>;
}

/** It is left between two clauses, and goes when they become two sentences. */
const ONLY_JOINS = /^[\s.,;:]*(?:(?:and|but)[\s.,;:]*)?$/;
const SECTION_NUMBER = /^\d[\d.]* /;
const DATED_HEADER = /(?<=^(?:Release|Revision)\W+)(?:\d{4}-\d\d-\d\d|draft)/i;
const ATTRIBUTE = /\s([\w-]+)=(?:"([^"\n]*)"|'([^'\n]*)')|!\[([^[\]\n]+)\]/g;
/** A component's tag, and in it what has a quoted value. The rest is such as `required` or `max={3}`. */
const COMPONENT = /<[A-Z][\w.]*\s((?:"[^"\n]*"|[^<>"]){1,999}?)\/?>/g;
const QUOTED_ATTRIBUTE = /[\w-]+=(?:"[^"\n]*"|'[^'\n]*')/g;
/** The title of a `:::` box or of a link, and what MDX imports. */
const CAPTION = /^[ \t]*:{3,}[ \t]*(\w.*)|\]\([^\s()]* +"([^"\n]*)"\)|^(import .*)/gm;
/** Tags that change what the words in them say, or that take whole blocks from the reader. */
const TELLING_TAG = /<su[bp]>|^<del>$|<[a-z]+\s(?:[^<>"\n]{0,99}\s)?hidden[\s=>]/gm;
const MARKUP_ATTRIBUTE = /^(?:href|src|id|class(?:Name)?|style|width|height|align|icon|color)$/;

/** The fragments of which only one edition has the words. */
export function findRemainderChanges(
  old: SpecEdition,
  now: SpecEdition,
  words: StatementWords,
  areOfProject: boolean,
): RemainderChanges {
  const [before = [], after = []] = [fragmentsOf(old, now), fragmentsOf(now, old)].map((side) =>
    areOfProject ? side.map(withoutVersion) : side,
  );
  const changes: RemainderChanges = { removed: [], added: [], kept: [] };
  // Text may move, but not into another role or part.
  const classOf = ({ part, section }: Fragment) => `${part} ${isNormative(section)}`;
  const isOld = new Set(before);
  // Two links that swap their targets have both changed.
  const [oldLabels, newLabels] = [before, after].map(
    (side) => new Set(side.map(({ label }) => label)),
  );
  const keepsItsLabel = (a: Fragment, b: Fragment) =>
    a.label === b.label || !newLabels?.has(a.label) || !oldLabels?.has(b.label);
  for (const group of groupBy([...before, ...after], classOf).values()) {
    const matching = new StatementMatching(
      group.filter((each) => isOld.has(each)),
      group.filter((each) => !isOld.has(each)),
      keepsItsLabel,
    );
    matching.pairIdentical();
    if (group[0].part === "target") {
      matching.pairBy(({ text }) => text);
      if (areOfProject)
        matching.pairBy(
          ({ section }) => pathOf(section),
          (a, b) => isSameProjectLink(linkOf(a), linkOf(b)),
        );
    } else {
      matching.pairSameWords(words);
      for (const pair of matching.successors) changes.kept.push(pair);
    }
    for (const each of matching.removed) changes.removed.push(each);
    for (const each of matching.added) changes.added.push(each);
  }
  return changes;
}

function linkOf({ file, text }: Fragment) {
  return { file: file.source, href: text.slice(1, -1) };
}

/** `release` writes its date for "draft" in the header. */
function withoutVersion(fragment: Fragment): Fragment {
  if (fragment.part !== "metadata") return fragment;
  return { ...fragment, text: fragment.text.replace(DATED_HEADER, "draft") };
}

/** Blocks that the other edition has at the same place are not read. */
function fragmentsOf(edition: SpecEdition, other: SpecEdition): Fragment[] {
  const twins = groupBy(other.files.flatMap(blocksOf), keyOf);
  const statementsByFile = groupBy(edition.statements, ({ file }) => file);
  return edition.files.flatMap((file) => {
    const reader = new RemainderReader(file, statementsByFile.get(file) ?? []);
    const edited = blocksOf(file).filter((block) => !twins.get(keyOf(block))?.pop());
    return [...edited.flatMap((block) => reader.readBlock(block)), ...reader.readOutsideProse()];
  });
}

/** A row counts once, by its first cell. */
function blocksOf({ document }: SpecFile): ProseBlock[] {
  return document.prose.filter((block) => !block.row || block === block.row.cells[0]);
}

function keyOf(block: ProseBlock): string {
  const texts = (block.row?.cells ?? [block]).map(({ text }) => text);
  return `${block.kind} ${pathOf(block.section)}\n${texts.join("\n")}`;
}

class RemainderReader {
  private readonly statementsByBlock: Map<ProseBlock | undefined, Statement[]>;
  private readonly statementsByPassage: Map<object, Statement[]>;

  constructor(
    private readonly file: SpecFile,
    statements: readonly Statement[],
  ) {
    const all = new Set(statements);
    for (const { leadIn } of all) if (leadIn) all.add(leadIn);
    this.statementsByBlock = groupBy([...all], ({ start }) =>
      spanAround(file.document.prose, start),
    );
    this.statementsByPassage = groupBy(statements, ({ passage }) => passage);
  }

  readBlock(block: ProseBlock): Fragment[] {
    if (block.row) return this.readRow(block, block.row.cells);
    const held = this.statementsByBlock.get(block) ?? [];
    if (block.kind === "heading" && !held.some(({ keyword }) => keyword)) {
      const title = withBackticks(block).replace(SECTION_NUMBER, "");
      return [this.fragment(block.section.level > 1 ? "heading" : "metadata", title, block)];
    }
    return this.spansLeftIn(block).map((span) => {
      const text = withBackticks(block, span);
      const start = block.offsetAt(span.start);
      const place = { section: block.section, start, end: block.offsetAt(span.end - 1) + 1 };
      return this.fragment(this.partOf(block, place, text), text, place, held);
    });
  }

  /** Front matter, the targets of links, and the words in tags and images. */
  readOutsideProse(): Fragment[] {
    const { document } = this.file;
    const { text, prose, destinations, definitions, literals } = document;
    const at = (part: Fragment["part"], words: string, start: number) =>
      this.fragment(part, words, { section: this.sectionAt(start), start, end: start });
    const frontMatter = [...text.slice(0, frontMatterLength(document)).matchAll(/^.*\w.*/gm)];
    const links = prose.flatMap((block) =>
      block.links.map(({ href, hrefOffset, start, end }) => ({
        href,
        label: block.text.slice(start, end),
        start: hrefOffset ?? block.offsetAt(start),
      })),
    );
    const ofLinks = new Set(links.map(({ start }) => start));
    const ofTags = destinations
      .filter(({ start }) => !ofLinks.has(start) && !spanAround(definitions, start))
      .map(({ start, end }) => ({ href: text.slice(start, end), start, label: undefined }));
    const isOutsideProse = ({ 0: written, index }: RegExpExecArray) =>
      !spanAround(literals, index) && !spanAround(prose, index)?.text.includes(written.trim());
    const attributes = [...text.matchAll(ATTRIBUTE)].filter(
      (match) => !MARKUP_ATTRIBUTE.test(match[1] ?? "") && isOutsideProse(match),
    );
    const flags = [...text.matchAll(COMPONENT)]
      .filter(isOutsideProse)
      .flatMap(({ 1: all = "", index }) => {
        const unquoted = all.replace(QUOTED_ATTRIBUTE, "").trim();
        const [owner = ""] = all.match(QUOTED_ATTRIBUTE) ?? [];
        return unquoted ? at("text", `${owner} ${unquoted}`.trim(), index) : [];
      });
    return [
      ...frontMatter.map(({ 0: line, index }) => at("metadata", line, index)),
      ...[...links, ...ofTags].map(({ href, start, label }) => ({
        ...at("target", `\`${href}\``, start),
        label,
      })),
      ...flags,
      ...[...text.matchAll(TELLING_TAG)]
        .filter(isOutsideProse)
        .map(({ 0: tag, index }) => at("text", tag, index)),
      ...[...text.matchAll(CAPTION)]
        .filter(isOutsideProse)
        .map((match) => at("text", match[1] ?? match[2] ?? match[3] ?? "", match.index)),
      ...attributes.map((match) => at("text", match[2] ?? match[3] ?? match[4] ?? "", match.index)),
    ];
  }

  /** The cells stay together, since a value means something else in another row. */
  private readRow(first: ProseBlock, cells: readonly ProseBlock[]): Fragment[] {
    const row = this.statementsByBlock.get(first)?.find(({ kind }) => kind === "row");
    const left = cells.flatMap((cell) => {
      if (row?.text.includes(withBackticks(cell)) || row?.text.includes(cell.text)) return [];
      return this.spansLeftIn(cell).map((span) => withBackticks(cell, span));
    });
    if (left.length === 0) return [];
    const text = left.join(" | ");
    const place = { section: first.section, start: first.start, end: first.end };
    const beside = this.statementsByPassage.get(first.row?.table ?? first);
    return [this.fragment(this.partOf(first, place, text), text, place, beside)];
  }

  /** The sentences and header lines of a block, or their parts, that no statement holds. In indexes. */
  private spansLeftIn(block: ProseBlock): Span[] {
    const indexes = Array.from({ length: block.text.length }, (_, index) => index);
    const indexAt = (offset: number) => countWhile(indexes, (at) => block.offsetAt(at) < offset);
    const held = (this.statementsByBlock.get(block) ?? [])
      .filter(({ kind }) => kind === "sentence")
      .map(({ start, end }) => ({ start: indexAt(start), end: indexAt(end) }));
    const lineStarts = this.headerFieldsIn(block).map(({ at }) => indexAt(at));
    const cuts = [...lineStarts, block.text.length].map((index) => ({ start: index, end: index }));
    let from = 0;
    return [...held, ...cuts]
      .sort((a, b) => a.start - b.start)
      .flatMap(({ start, end }) => {
        const gap = from;
        from = Math.max(from, end);
        return splitSentences(block.masked.slice(gap, start))
          .map((sentence) => ({ start: gap + sentence.start, end: gap + sentence.end }))
          .filter((span) => !ONLY_JOINS.test(block.masked.slice(span.start, span.end)));
      });
  }

  private partOf(block: ProseBlock, { start }: Span, text: string): Fragment["part"] {
    const fields = this.headerFieldsIn({ start: block.start, end: start + 1 });
    const field = fields.at(-1);
    if (field && (isMetadata(field) || listsRequiredExtensions(field))) return "metadata";
    if (isPlaceholder(block)) return "placeholder";
    return citesBcp14(text) ? "metadata" : "text";
  }

  private headerFieldsIn({ start, end }: Span): SpecFile["fields"] {
    const { fields } = this.file;
    const countBefore = (offset: number) => countWhile(fields, ({ at }) => at < offset);
    return fields.slice(countBefore(start), countBefore(end)).filter((each) => each.isInHeader);
  }

  private sectionAt(offset: number): Section {
    const { sections } = this.file.document;
    return sections[countWhile(sections, ({ start }) => start <= offset) - 1] as Section;
  }

  private fragment(
    part: Fragment["part"],
    text: string,
    { section, start, end }: Span & { section: Section },
    beside: readonly Statement[] = [],
  ): Fragment {
    const place = { file: this.file, section, start, end, offset: start };
    return { kind: "sentence", part, text, beside, ...place, sentence: place, passage: place };
  }
}
