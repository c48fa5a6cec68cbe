import type { Level } from "../../../extension/prose/keywords.js";
import { type Bcp14Keyword, keywordsIn } from "../../../extension/prose/keywords.js";
import { splitSentences } from "../../../extension/prose/sentences.js";
import {
  CODE_MASK,
  type Document,
  type Fence,
  type List,
  type ProseBlock,
  type Section,
  type Span,
} from "../../../markdown/model.js";
import {
  type Clause,
  type Force,
  type Head,
  readClauses,
  readHead,
  readPredicate,
} from "./clauses.js";
import { tokenize } from "./tokenize.js";
import { isMeaningful, literalWord, type Word, wordingOf } from "./word.js";

const POINTS_AHEAD = /\b(?:following|follows|below|these)\b/i;

/** A sentence or a table row. */
export interface Sentence {
  offset: number;
  section: Section;
}

/** What one keyword asks. */
export interface Format1Requirement extends Sentence {
  level: Level;
  /** What the digest was made of. */
  wording: string;
  sentence: Sentence;
  /** The sentence that lends it a keyword, a subject or a condition. */
  leadIn?: Sentence;
  /** For an item or row that only spells out a requirement, such as "MUST send these fields:". */
  parent?: Format1Requirement;
  /** The paragraph, list or table that it would be deleted with. */
  passage: object;
}

/** The last sentence of a paragraph, where a list or table goes on from it. */
export interface LeadIn {
  statement: Sentence;
  head: Head;
  force?: Force;
  /** Undefined if the sentence says nothing without the items, as in "The server MUST:". */
  requirement?: Format1Requirement;
}

/** Turns sentences into requirements. Tables have a reader of their own, which builds on this. */
export class ProseReader {
  readonly requirements: Format1Requirement[] = [];
  private readonly leadIns = new Map<ProseBlock, LeadIn>();
  private readonly introduced: Set<ProseBlock | undefined>;
  private readonly fences: Map<ProseBlock | undefined, Fence>;

  constructor({ lists, tables, fences }: Document) {
    this.introduced = new Set([...lists, ...tables].map(({ leadIn }) => leadIn));
    this.fences = new Map(fences.map((fence) => [fence.leadIn, fence]));
  }

  leadInAt(block: ProseBlock | undefined): LeadIn | undefined {
    return block && this.leadIns.get(block);
  }

  readParagraph(block: ProseBlock): void {
    const list = block.item?.list;
    const opensItem = block.item?.prose[0] === block;
    const leadIn = this.leadInAt(list?.leadIn);
    const passage = list && leadIn ? outermost(list) : (block.item ?? block);
    this.readBlock(block, { leadIn, passage, inheritsForce: opensItem });
  }

  readBlock(block: ProseBlock, options: BlockOptions): void {
    const { leadIn, passage } = options;
    const inheritsForce = options.inheritsForce && leadIn?.force !== undefined;
    const keywords = keywordsIn(block).filter(({ mentioned }) => !mentioned);
    const introduces = this.introduced.has(block) || block.row?.isHeader === true;
    if (keywords.length === 0 && !inheritsForce && !introduces) return;

    const sentences = splitSentences(withoutLabel(block, keywords[0]).masked);
    let previous: Head | undefined;
    let nextKeyword = 0;
    sentences.forEach((sentence, index) => {
      const own: Bcp14Keyword[] = [];
      for (let keyword = keywords[nextKeyword]; keyword && keyword.start < sentence.end; ) {
        own.push(keyword);
        keyword = keywords[++nextKeyword];
      }
      const statement = { offset: block.offsetAt(sentence.start), section: block.section };
      const isLeadIn = introduces && index === sentences.length - 1 && pointsAhead(block, sentence);
      const place = isLeadIn && !block.item ? block : passage;

      const clauses = readClauses(block, sentence, own, { leadIn: leadIn?.head, previous });
      if (own.length === 0 && inheritsForce && index === 0 && leadIn) {
        clauses.push(itemClause(leadIn, tokenize(block, sentence)));
      }
      const last = clauses.at(-1);
      if (last && index === sentences.length - 1) this.appendFence(block, last);
      let requirement: Format1Requirement | undefined;
      for (const [position, clause] of clauses.entries()) {
        const offset = block.offsetAt(own[position]?.start ?? sentence.start);
        const isEmpty = isLeadIn && clause === last && !saysSomething(clause.predicate);
        requirement = isEmpty
          ? undefined
          : this.add(clause, statement, { passage: place, offset }, leadIn, own.length === 0);
      }
      previous = last ?? previous;
      if (!isLeadIn) return;
      const head = last ?? this.headOf(block, sentence, leadIn);
      if (head) this.leadIns.set(block, { statement, head, force: last, requirement });
    });
  }

  /** `isItem` is for a clause without a keyword of its own. */
  add(
    clause: Clause,
    statement: Sentence,
    shared: { passage: object; offset?: number },
    leadIn?: LeadIn,
    isItem = false,
  ): Format1Requirement {
    const { level, term, opening, subject, before, after, inherited } = clause;
    const force = `<${level}${/NOT/.test(term) ? " not" : ""}>`;
    const isLent = inherited.some(
      (word) => leadIn?.head.opening.includes(word) || leadIn?.head.subject.includes(word),
    );
    const lender = isItem || isLent ? leadIn?.statement : undefined;
    const head = wordingOf(inherited.length > 0 ? [...opening, ...subject] : before);
    const requirement: Format1Requirement = {
      ...statement,
      ...shared,
      sentence: statement,
      level,
      wording: `${head} ${force} ${wordingOf(after)}`,
      leadIn: lender,
      parent: isItem ? leadIn?.requirement : undefined,
    };
    this.requirements.push(requirement);
    return requirement;
  }

  /** The head of a lead-in without a keyword, such as "If it fails, the server:". */
  private headOf(block: ProseBlock, sentence: Span, outer: LeadIn | undefined): Head | undefined {
    const words = tokenize(block, sentence);
    const { opening, subject } = readHead(words);
    // A heading lends its subject only if it names who is bound, so that it can be renamed freely.
    const role = subject.find(({ kind }) => kind === "role");
    if (block.kind === "heading") return role && { opening: [], subject: [role] };
    // "These rules apply to servers:" is about servers, and not about rules.
    const isAboutRole =
      role && role === subject.at(-1) && subject.some(({ key }) => key === "to" || key === "for");
    const isOwnSubject = subject.slice(0, 2).some(({ kind }) => kind === "role");
    if (isAboutRole && !isOwnSubject) return { opening, subject: [role] };
    return {
      opening: [...(outer?.head.opening ?? []), ...opening],
      subject: subject.length > 0 ? subject : (outer?.head.subject ?? []),
    };
  }

  /** In "The host MUST use:", the code block that follows is the requirement and not an example. */
  private appendFence(block: ProseBlock, clause: Clause): void {
    const fence = this.fences.get(block);
    if (!fence || !block.text.endsWith(":") || clause.predicate.filter(isMeaningful).length > 1)
      return;
    const literal = literalWord(
      fence.text.trim().replace(/\s+/g, " "),
      fence.text.replace(/\s+/g, ""),
    );
    clause.predicate = [...clause.predicate, literal];
    clause.after = [...clause.after, literal];
  }
}

interface BlockOptions {
  passage: object;
  leadIn?: LeadIn;
  /** Whether a first sentence without a keyword takes that of the lead-in. */
  inheritsForce?: boolean;
}

/** An item completes a bare "The server MUST:". Under a whole sentence it stands for itself. */
export function itemClause({ head, force, requirement }: LeadIn, words: Word[]): Clause {
  const { opening, subject } = requirement ? { opening: [], subject: [] } : head;
  const predicate = readPredicate(words);
  const isReversed = !requirement && predicate[0]?.marker === "not";
  return {
    level: force?.level ?? "may",
    term: force?.term ?? "",
    opening,
    subject,
    predicate: isReversed ? predicate.slice(1) : predicate,
    before: [],
    after: trimJoint(words),
    inherited: [...opening, ...subject],
  };
}

/** The "and" that ends the last item but one moves when the list is reordered. */
function trimJoint(words: Word[]): Word[] {
  return words.at(-1)?.marker === "and" ? words.slice(0, -1) : words;
}

/** The block with a bold label such as "**Caching:**" blanked out. It is a heading, not a rule. */
function withoutLabel(block: ProseBlock, keyword: Bcp14Keyword | undefined): ProseBlock {
  const label = block.strongSpans.find(({ start }) => start === 0);
  const closer = label && /^.?\s?[:.—–-]/.exec(block.masked.slice(label.end - 1, label.end + 2));
  if (!label || !closer) return block;
  const end = label.end - 1 + closer[0].length;
  const rest = block.masked.slice(end, keyword?.start);
  const isSubject = block.masked.slice(0, end).includes(CODE_MASK) || rest.trim() === "";
  if (isSubject || (keyword && keyword.start < end)) return block;
  return { ...block, masked: " ".repeat(end) + block.masked.slice(end) };
}

function pointsAhead({ masked }: ProseBlock, { start, end }: Span): boolean {
  const sentence = masked.slice(start, end).trimEnd();
  return !/[.!?。]$/.test(sentence) || POINTS_AHEAD.test(sentence);
}

function saysSomething(predicate: readonly Word[]): boolean {
  return predicate.some((word) => isMeaningful(word) && word.key !== "all");
}

/** A list and its lead-in go together. */
function outermost(list: List): object {
  return list.parent ? outermost(list.parent.list) : (list.leadIn ?? list);
}
