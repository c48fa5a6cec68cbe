import { CODE_MASK, type Inline, type Keyword, type Span } from "../../markdown/model.js";

const SENTENCE_END = /[.!?]["'”’)]*(?=\s)|[。！？]/g;
const ABBREVIATION = /\b(?:e\.g|i\.e|cf|vs|incl|approx|resp|sec|fig)$/i;
const CODE_RUN = new RegExp(`${CODE_MASK}+`, "g");
/** "… and MUST", where the subject stays. */
const SAME_SUBJECT = /(?:[,;]? (?:and|but)|;) $/;
/** "…, and the client MUST". A longer gap may still belong to the clause before. */
const NEW_SUBJECT = /(?:, (?:and|but|so|while) |; )(?=(?:[^\s,;]+ ){1,4}$)|; (?=[^;]+$)/;
const MAX_JOINT = 200;

export function splitSentences({ masked }: Inline): Span[] {
  const sentences: Span[] = [];
  let start = 0;
  const close = (end: number) => {
    const text = masked.slice(start, end);
    const padding = text.length - text.trimStart().length;
    if (padding < text.length) sentences.push({ start: start + padding, end });
    start = end;
  };
  for (const { 0: mark, index } of masked.matchAll(SENTENCE_END)) {
    const before = masked.slice(Math.max(0, index - 8), index);
    const end = index + mark.length;
    const goesOn =
      /(?:\betc|\.\.)$/.test(before) && !/^\s+[A-Z][^A-Z]/.test(masked.slice(end, end + 4));
    if (!ABBREVIATION.test(before) && !goesOn) close(end);
  }
  close(masked.length);
  return sentences;
}

export interface Clause extends Span {
  keywords: Keyword[];
  /** The subject or condition that it shares with an earlier clause. */
  shared?: Span;
}

/** Splits a sentence between two keywords, where it is plain which words belong to which. */
export function splitClauses({ masked }: Inline, sentence: Span, keywords: Keyword[]): Clause[] {
  let clause: Clause = { ...sentence, keywords: keywords.slice(0, 1) };
  const clauses = [clause];
  let head = { start: sentence.start, end: keywords[0]?.start ?? sentence.start };
  const condition = {
    ...head,
    end: head.start + masked.slice(head.start, head.end).lastIndexOf(","),
  };
  for (const keyword of keywords.slice(1)) {
    const from = Math.max(clause.keywords.at(-1)?.end ?? 0, keyword.start - MAX_JOINT);
    const gap = masked.slice(from, keyword.start).replace(/\s/g, " ");
    const sameSubject = SAME_SUBJECT.exec(gap);
    const joint = sameSubject ?? NEW_SUBJECT.exec(gap);
    if (!joint || gap.lastIndexOf("(") > gap.lastIndexOf(")")) {
      clause.keywords.push(keyword);
      continue;
    }
    clause.end = from + joint.index;
    const start = clause.end + joint[0].length;
    const shared = sameSubject ? head : joint[0].startsWith(",") ? condition : undefined;
    if (!sameSubject) head = { start, end: keyword.start };
    clause = { start, end: sentence.end, keywords: [keyword] };
    if (shared && shared.end > shared.start) clause.shared = shared;
    clauses.push(clause);
  }
  return clauses;
}

/** The text between two indexes, with its code in backticks. */
export function withBackticks(
  { text, masked }: Inline,
  { start, end }: Span = { start: 0, end: text.length },
): string {
  return masked
    .slice(start, end)
    .replace(CODE_RUN, (run, at) => `\`${text.slice(start + at, start + at + run.length)}\``)
    .replace(/\s/g, " ")
    .normalize()
    .trim();
}
