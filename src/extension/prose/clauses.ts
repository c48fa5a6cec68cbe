import type { Inline, Span } from "../../markdown/model.js";
import type { Bcp14Keyword } from "./keywords.js";

/** "… and MUST", where the subject stays. */
const SAME_SUBJECT = /(?:[,;]? (?:and|but)|;) $/;
/** "…, and the client MUST". A longer gap may still belong to the clause before. */
const NEW_SUBJECT = /(?:, (?:and|but|so|while) |; )(?=(?:[^\s,;]+ ){1,4}$)|; (?=[^;]+$)/;
const MAX_JOINT = 200;

export interface KeywordClause extends Span {
  keywords: Bcp14Keyword[];
  /** The subject or condition that it shares with an earlier clause. */
  shared?: Span;
}

/** Splits a sentence between two keywords, where it is plain which words belong to which. */
export function splitClauses(
  { masked }: Inline,
  sentence: Span,
  keywords: Bcp14Keyword[],
): KeywordClause[] {
  let clause: KeywordClause = { ...sentence, keywords: keywords.slice(0, 1) };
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
