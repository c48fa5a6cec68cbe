import type { Bcp14Keyword, Level } from "../../../extension/prose/keywords.js";
import type { ProseBlock, Span } from "../../../markdown/model.js";
import { CONDITIONS } from "./grammar.js";
import { dropAsides, tokenize } from "./tokenize.js";
import { isConjunction, isMeaningful, type Word } from "./word.js";

/** Bounds the words that every clause of a sentence, or item of a list, inherits. */
const MAX_INHERITED_WORDS = 120;

/** Everything before a keyword. */
export interface Head {
  opening: Word[];
  subject: Word[];
  /** Whether the opening is the first cell of a row, which every sentence in the row is about. */
  isRow?: boolean;
}

export interface Force {
  level: Level;
  term: string;
}

export interface Clause extends Head, Force {
  predicate: Word[];
  /** All of its own words as written, asides included, before and after the keyword. */
  before: Word[];
  after: Word[];
  /** The words that it takes from an earlier clause or a lead-in. */
  inherited: Word[];
}

/** One clause for each of `keywords`, which lie in `sentence`. `context` is the head that came before. */
export function readClauses(
  block: ProseBlock,
  sentence: Span,
  keywords: readonly Bcp14Keyword[],
  context: { leadIn?: Head; previous?: Head },
): Clause[] {
  const clauses: Clause[] = [];
  const wordsBetween = (start: number, end: number) => tokenize(block, { start, end });
  let before = wordsBetween(sentence.start, keywords[0]?.start ?? sentence.end);
  let joint: Word | undefined;
  keywords.forEach((keyword, index) => {
    const next = keywords[index + 1];
    const rest = wordsBetween(keyword.end, next?.start ?? sentence.end);
    const [after, nextJoint, nextBefore] = next ? splitAtJoint(rest) : [rest, undefined, []];
    const earlier = clauses.at(-1);
    const own = readHead(before);
    const head = earlier
      ? continueHead(own, earlier, joint?.key !== ";")
      : openHead(own, before, context);
    const ownWords = new Set(before);
    const inherited = [...head.opening, ...head.subject].filter((word) => !ownWords.has(word));
    clauses.push({ ...applyForce(keyword, head, after), before, after, inherited });
    [before, joint] = [nextBefore, nextJoint];
  });
  return clauses;
}

/** "MUST never", "No client MAY" and "is not REQUIRED" say something else than their keyword. */
function applyForce(keyword: Bcp14Keyword, head: Head, after: readonly Word[]) {
  let { level } = keyword;
  let { subject } = head;
  let predicate = readPredicate(after);
  if (keyword.term === "REQUIRED" && subject.at(-1)?.marker === "not") {
    [level, subject] = ["may", subject.slice(0, -1)];
  }
  const startsNegative = (words: readonly Word[]) =>
    words[0]?.marker === "not" && !/^without$/i.test(words[0].text);
  if (startsNegative(predicate)) predicate = predicate.slice(1);
  if (startsNegative(subject)) subject = subject.slice(1);
  // "It is REQUIRED that servers store it" has its subject after the keyword.
  if (
    predicate[0]?.marker === "that" &&
    /^it is$/i.test(subject.map(({ text }) => text).join(" "))
  ) {
    const end = predicate.findIndex(({ kind }) => kind === "role") + 1;
    if (end > 0) [subject, predicate] = [predicate.slice(1, end), predicate.slice(end)];
  }
  return { opening: head.opening, subject, predicate, level, term: keyword.term };
}

/** What follows a semicolon and has no keyword is a remark. */
export function readPredicate(words: readonly Word[]): Word[] {
  const end = words.findIndex((word) => isBreak(word, ";"));
  return dropAsides(end < 0 ? words : words.slice(0, end));
}

/** Tells the subject from the conditions before it. */
export function readHead(words: readonly Word[]): Head {
  const parts: Word[][] = [[]];
  for (const word of words.slice(-MAX_INHERITED_WORDS)) {
    if (isBreak(word, ",;:") || word.marker === "consequence") parts.push([word]);
    else parts.at(-1)?.push(word);
  }
  // What comes before a semicolon is a sentence of its own.
  const first = Math.max(
    0,
    parts.findLastIndex(([word]) => word?.key === ";"),
  );
  const kept = parts.slice(first).map(dropAsides);
  const isSubject = (part: Word[]) => {
    const start = part.find((word) => word.kind !== "punctuation" && word.marker !== "consequence");
    const isPhrase = start?.kind === "marker" && !/^(?:not|only|and)$/.test(start.marker ?? "");
    return part.some(isMeaningful) && !isPhrase;
  };
  const at = kept.findLastIndex(isSubject);
  const subject = kept[at]?.filter(
    (word, index) => index > 0 || !(isBreak(word, ",;:") || word.marker === "consequence"),
  );
  if (subject) return { opening: kept.filter((_, index) => index !== at).flat(), subject };

  // "If it fails the client MUST" has no comma to go by.
  const opening = kept.flat();
  const last = opening.at(-1);
  const endsInSubject = last && (last.kind === "role" || isPronoun(last));
  if (!endsInSubject) return { opening, subject: [] };
  const length = opening.at(-2)?.kind === "filler" ? 2 : 1;
  return { opening: opening.slice(0, -length), subject: opening.slice(-length) };
}

/** The head of a sentence's first clause, completed from its lead-in or the sentence before. */
function openHead(
  own: Head,
  written: readonly Word[],
  { leadIn, previous }: { leadIn?: Head; previous?: Head },
): Head {
  if (leadIn && own.subject.length === 0) {
    return { opening: [...leadIn.opening, ...own.opening], subject: leadIn.subject };
  }
  const start = written
    .slice(0, 3)
    .map(({ text }) => text.toLowerCase())
    .join(" ");
  const backReference = /^(?:in (?:that|this) case|if so|in such cases)/.exec(start)?.[0];
  if (previous && backReference) {
    const opening = own.opening.slice(backReference.split(" ").length);
    return continueHead({ ...own, opening }, previous, true);
  }
  const conditions =
    leadIn && (leadIn.isRow || isConditional(leadIn.opening)) ? leadIn.opening : [];
  const head = { ...own, opening: [...conditions, ...own.opening] };
  if (!refersBack(own.subject)) return head;
  const role = own.opening.find(({ kind }) => kind === "role");
  if (role) return { ...head, subject: [role] };
  const earlier = previous ?? leadIn;
  return earlier ? continueHead(own, earlier, own.opening.length === 0) : head;
}

/** The head of a clause that goes on from an earlier one. */
function continueHead(own: Head, earlier: Head, sharesConditions: boolean): Head {
  const opening = sharesConditions ? [...earlier.opening, ...own.opening] : own.opening;
  const isBorrowed = !own.subject.some(isMeaningful) || refersBack(own.subject);
  return {
    opening: opening.slice(-MAX_INHERITED_WORDS),
    subject: isBorrowed ? earlier.subject : own.subject,
  };
}

/** Splits the words between two keywords where the second clause begins. */
function splitAtJoint(words: Word[]): [Word[], Word | undefined, Word[]] {
  const isJoint = (word: Word) => !word.inParentheses && isConjunction(word);
  const candidates = [
    words.findLastIndex((word) => isBreak(word, ";")),
    words.findLastIndex((word, at) => isJoint(word) && isBreak(words[at - 1], ",")),
    words.findLastIndex(
      (word, at) =>
        isJoint(word) &&
        CONDITIONS.has(
          words.slice(at + 1, at + 3).find(({ kind }) => kind !== "punctuation")?.marker,
        ),
    ),
    words.findLastIndex((word) => isJoint(word) || word.key === "(" || isBreak(word, ",:")),
    words.findLastIndex(({ kind }) => kind === "marker"),
  ];
  const at = candidates.find((index) => index >= 0) ?? words.length;
  // In "MUST a, b and c and MUST d" a last conjunction is nearer than any other.
  const last = words.findLastIndex(({ kind }) => kind !== "filler");
  const lastWord = words[last];
  const cut = lastWord && isJoint(lastWord) ? last : at;
  return [words.slice(0, cut), words[cut], words.slice(cut + 1)];
}

function isBreak(word: Word | undefined, marks: string): boolean {
  return word?.kind === "punctuation" && !word.inParentheses && marks.includes(word.key);
}

function isConditional(words: readonly Word[]): boolean {
  return words.some(({ marker }) => CONDITIONS.has(marker));
}

function isPronoun({ text, kind }: Word): boolean {
  return kind === "content" && /^(?:it|they)$/i.test(text);
}

function refersBack(subject: readonly Word[]): boolean {
  const [first, ...rest] = subject;
  return (
    first !== undefined &&
    isPronoun(first) &&
    rest.every(({ text, kind }) => kind === "filler" && text !== "is")
  );
}
