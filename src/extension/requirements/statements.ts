import {
  CODE_MASK,
  type Fence,
  type ProseBlock,
  type Section,
  type Span,
  type Table,
} from "../../markdown/model.js";
import { spanAround } from "../../markdown/offset-map.js";
import type { LabelledField } from "../document/header.js";
import { hasSepTitle } from "../document/sep.js";
import { outermostList, withBackticks } from "../prose/blocks.js";
import { splitClauses } from "../prose/clauses.js";
import {
  type Bcp14Keyword,
  citesBcp14,
  KEYWORD_VERB,
  keywordsIn,
  strongest,
} from "../prose/keywords.js";
import { isArgument, isNormative } from "../prose/sections.js";
import { splitSentences } from "../prose/sentences.js";
import type { SpecFile } from "../spec.js";
import { codeOf, statesFormat } from "./code.js";
import { readRow } from "./rows.js";
import type { Statement } from "./statement.js";

const POINTS_AHEAD = /\b(?:following|follows|below|these)\b/i;
const POINTS_AT_EXAMPLE = /\b(?:examples?|e\.g\.|for instance|such as)\W*(?:\w+\W*)?$/i;
const CONDITION =
  /\b(?:if|when|whenever|unless|until|while|where|before|after|once|upon|during|except|only)\b|^(?:for|on|in|with|without)\b/i;
const IN_ORDER = /\b(?:order(?! to)|sequence|precedence|priority|first of)\b/i;
const PARTY = /\b(?:client|server|host|view|app|sandbox|proxy|receiver|sender|requestor|peer)s?\b/i;
const SAYS_NOTHING = /^(?:\d+\.|[-.:| ]*)$/;
const ENDS_IN_KEYWORD = new RegExp(String.raw`\b${KEYWORD_VERB}(?: NOT)?\W*$`);
const LACKS_SUBJECT = /^(?:[Ii]t |[Tt]hey )?$|[,:] (?:then )?$/;
/** What a header says about the document, and not about the protocol. */
const METADATA =
  /^(?:[\w-]+ )?(?:status|authors?|author\(s\)|editors?|sponsors?|created|updated|date|track|type|kind|pr|sep|issue|title|schema|release|revisions?|versions?|identifier)$/i;

export function isMetadata({ isInHeader, label }: LabelledField): boolean {
  return isInHeader && METADATA.test(label);
}

export function isPlaceholder({ text }: ProseBlock): boolean {
  return text.startsWith("TODO(author)");
}

/** All that one file of a spec lays down, in order. */
export function readStatements(file: SpecFile): Statement[] {
  return new StatementReader(file).read();
}

interface Surroundings extends Pick<Statement, "passage" | "sequence" | "generatedFor"> {
  leadIn?: Statement;
  /** Whether `leadIn` is part of each sentence, as the first cell of a row is. */
  isAboutLeadIn?: boolean;
}

class StatementReader {
  private readonly statements: Statement[] = [];
  /** The last sentence of each block that a list, table or code block goes on from. */
  private readonly leadIns = new Map<ProseBlock | undefined, Statement>();
  /** Lead-ins such as "The server MUST:", which say nothing but through what follows them. */
  private readonly absorbed = new Set<Statement>();
  private readonly introducing: Set<ProseBlock | undefined>;
  private readonly hasSepTitle: boolean;

  constructor(private readonly file: SpecFile) {
    const { lists, tables, fences } = file.document;
    this.introducing = new Set([...lists, ...tables, ...fences].map(({ leadIn }) => leadIn));
    this.hasSepTitle = hasSepTitle(file.document);
  }

  read(): Statement[] {
    const { document, fields } = this.file;
    const metadata = new Set(fields.filter(isMetadata).map(({ block }) => block.row ?? block));
    for (const block of document.prose) {
      const { row, item, text } = block;
      const keywords = keywordsIn(block);
      if (this.onlyQuotesRules(block.section)) continue;
      if (keywords.every(({ mentioned }) => mentioned)) {
        const isBoilerplate = keywords.length > 2 && citesBcp14(text);
        if (isBoilerplate || metadata.has(block) || isPlaceholder(block)) continue;
      }
      if (!row) {
        const leadIn = this.leadIns.get(item?.list.leadIn);
        const list = item && outermostList(item.list);
        // A list and its lead-in go together.
        const passage = list?.leadIn ?? list ?? block;
        const isSequence =
          (item?.list.ordered && leadIn?.keyword) || IN_ORDER.test(leadIn?.text.slice(-200) ?? "");
        const sequence = isSequence ? item?.list : undefined;
        this.readBlock(block, {
          passage,
          leadIn,
          sequence,
          generatedFor: this.definitionAt(block),
        });
      } else if (block === row.table.header[0]) this.readTable(row.table, metadata);
    }
    for (const fence of document.fences) this.readFence(fence);
    return this.statements
      .filter((each) => !this.absorbed.has(each) && !SAYS_NOTHING.test(each.text))
      .filter(({ keyword, section }) => keyword || isNormative(section))
      .sort((a, b) => a.start - b.start);
  }

  /** A SEP argues in some sections, and quotes rules there that it does not make. */
  private onlyQuotesRules(section: Section): boolean {
    return this.hasSepTitle && isArgument(section);
  }

  private readBlock(block: ProseBlock, surroundings: Surroundings): void {
    const { leadIn: outer, isAboutLeadIn, ...shared } = surroundings;
    const keywords = keywordsIn(block).filter(({ mentioned }) => !mentioned);
    if (block.kind === "heading" && keywords.length === 0) {
      this.readHeading(block);
      return;
    }
    let next = 0;
    let previous: Statement | undefined;
    for (const sentence of splitSentences(withoutLabel(block, keywords[0]))) {
      const first = next;
      while ((keywords[next]?.start ?? sentence.end) < sentence.end) next++;
      const own = keywords.slice(first, next);
      const isIntroduced = own.length === 0 && outer?.keyword !== undefined;
      const lacksSubject =
        own[0] && !previous && LACKS_SUBJECT.test(block.masked.slice(sentence.start, own[0].start));
      const isConditioned = own[0] && CONDITION.test(outer?.text.slice(0, 400) ?? "");
      const leadIn =
        isAboutLeadIn || isIntroduced || lacksSubject || isConditioned ? outer : undefined;
      if (leadIn && (leadIn.keyword ? ENDS_IN_KEYWORD.test(leadIn.text.slice(-20)) : !leadIn.row)) {
        this.absorbed.add(leadIn);
      }
      for (const clause of splitClauses(block, sentence, own)) {
        const common = { ...shared, sentence, leadIn };
        const statement: Statement = {
          ...this.statementAt(block, clause, common, clause.keywords[0]),
          keyword: isIntroduced ? outer?.keyword : strongest(clause.keywords),
          isIntroduced,
          previous,
        };
        if (clause.shared) statement.leadIn = this.statementAt(block, clause.shared, common);
        // The "and" before the last item moves when a list is reordered.
        if (block.item) statement.text = statement.text.replace(/[,;]? and$/, "");
        this.statements.push(statement);
        previous = statement;
      }
    }
    const pointsAhead = (text: string) => !/[.!?。]$/.test(text) || POINTS_AHEAD.test(text);
    const mayLead = this.introducing.has(block) || block.row?.isHeader;
    if (previous && mayLead && pointsAhead(previous.text)) this.leadIns.set(block, previous);
  }

  /** A heading lends only the party that it names, so that it can be reworded freely. */
  private readHeading(block: ProseBlock): void {
    const party = this.introducing.has(block) && PARTY.exec(block.masked);
    if (!party) return;
    const span = { start: party.index, end: party.index + party[0].length };
    this.leadIns.set(block, this.statementAt(block, span, { passage: block, sentence: block }));
  }

  private readTable(table: Table, metadata: ReadonlySet<object>): void {
    const definition = this.definitionAt(table.header[0]);
    const outer = definition ? undefined : this.leadIns.get(table.leadIn);
    for (const cell of table.header) {
      if (keywordsIn(cell).length > 0) this.readBlock(cell, { passage: table });
    }
    for (const row of table.rows) {
      const [key] = row.cells;
      if (!key || metadata.has(row)) continue;
      const { sentences, keyword, ...own } = readRow(row, outer?.keyword !== undefined);
      const isIntroduced = !keyword && outer?.keyword !== undefined;
      const shared = { passage: table, generatedFor: definition && `${definition} ${key.text}` };
      const keyCell = this.statementAt(
        key,
        { start: 0, end: key.text.length },
        { ...shared, sentence: row },
      );
      this.statements.push({
        ...keyCell,
        ...own,
        kind: "row",
        end: row.cells.at(-1)?.end ?? key.end,
        keyword: keyword ?? outer?.keyword,
        isIntroduced,
        leadIn: isIntroduced ? outer : undefined,
      });
      for (const cell of sentences) {
        const column = this.leadIns.get(table.header[row.cells.indexOf(cell)]);
        const subject = { ...keyCell, text: `${keyCell.text}:` };
        const leadIn = column ? { ...column, leadIn: subject } : subject;
        this.readBlock(cell, {
          ...shared,
          isAboutLeadIn: true,
          leadIn: cell === key ? undefined : leadIn,
        });
      }
    }
  }

  private readFence(fence: Fence): void {
    const { section, start, end, language } = fence;
    const leadIn = this.leadIns.get(fence.leadIn);
    if (language === "mermaid" || POINTS_AT_EXAMPLE.test(leadIn?.text.slice(-60) ?? "")) return;
    const code = codeOf(fence);
    if (!code.trim() || !(leadIn?.keyword || statesFormat(fence))) return;
    this.statements.push({
      kind: "code",
      text: code
        .replace(/[ \t]+$/gm, "")
        .replace(/\n{2,}/g, "\n")
        .trim(),
      ...(leadIn?.keyword && { leadIn, keyword: leadIn.keyword, isIntroduced: true }),
      file: this.file,
      section,
      start,
      end,
      offset: start,
      sentence: fence,
      passage: leadIn?.passage ?? fence,
    });
  }

  /** What `generate` describes at a place: a definition, or the errors. */
  private definitionAt(block: ProseBlock | undefined): string | undefined {
    const region = spanAround(this.file.document.regions, block?.start ?? 0);
    return region && (region.argument || region.kind);
  }

  private statementAt(
    block: ProseBlock,
    span: Span,
    rest: Pick<Statement, "passage" | "sentence"> & Partial<Statement>,
    keyword?: Bcp14Keyword,
  ): Statement {
    return {
      kind: "sentence",
      text: withBackticks(block, span),
      file: this.file,
      section: block.section,
      start: block.offsetAt(span.start),
      end: block.offsetAt(Math.max(span.start, span.end - 1)) + 1,
      offset: block.offsetAt(keyword?.start ?? span.start),
      ...rest,
    };
  }
}

/** The masked text, with a bold label such as "**Caching:**" blanked out. It is a heading, not a rule. */
function withoutLabel(block: ProseBlock, keyword: Bcp14Keyword | undefined): string {
  const label = keyword && block.strongSpans.find(({ start }) => start === 0);
  const closer = label && /^.?\s?[:.—–-]/.exec(block.masked.slice(label.end - 1, label.end + 2));
  if (!label || !closer) return block.masked;
  const end = label.end - 1 + closer[0].length;
  const text = block.masked.slice(0, end);
  const isPartOfRule =
    text.includes(CODE_MASK) ||
    CONDITION.test(text) ||
    !block.masked.slice(end, keyword.start).trim();
  return isPartOfRule ? block.masked : " ".repeat(end) + block.masked.slice(end);
}
