import type { Keyword, Section } from "../../markdown/model.js";
import type { Word } from "./language/word.js";

export type Level = Keyword["level"];

/** A sentence or a table row: what a finding quotes and points at. */
export interface Statement {
  text: string;
  offset: number;
  section: Section;
}

/** What one keyword asks. A sentence with two keywords holds two of these. */
export interface Requirement {
  /** The sentence or row that it stands in. */
  sentence: Statement;
  /** `sentence`, quoted after its lead-in if it needs one. */
  statement: Statement;
  /** The code block that completes it. */
  code?: string;
  level: Level;
  negated: boolean;
  /** The keyword as written. */
  term: string;
  /** What stands before the subject, such as a condition. */
  opening: Word[];
  subject: Word[];
  /** What follows the keyword. None of the three has reasons or examples. */
  predicate: Word[];
  /** Equal for two requirements that differ in nothing but markup and the keyword's spelling. */
  wording: string;
  /** The lead-in that lends it a keyword, a subject or a condition. */
  leadIn?: Statement;
  /** Like `wording`, without what `leadIn` lends. */
  ownWording: string;
  /** For an item or row that only spells out a requirement, such as "MUST send these fields:". */
  parent?: Requirement;
  /** Whether it is a step of a procedure whose order its parent prescribes. */
  isStep?: boolean;
  /** The paragraph, list or table that it would be deleted with. */
  passage: object;
  /** The words of the sentence before it in its paragraph. */
  readAntecedent?(): Word[];
  /** Whether it is a row that marks a field as required or optional. */
  isField?: boolean;
  /** Whether it is a row that gives an error its number. */
  isErrorCode?: boolean;
  /** Names a row that counts only if both specs have it: an error, or a field of the schema. */
  rowKey?: string;
}

export function wordsOfRequirement({ opening, subject, predicate }: Requirement): Word[] {
  return [...opening, ...subject, ...predicate];
}

export function wordingOf(words: readonly Word[]): string {
  return words
    .filter(({ kind }) => kind !== "punctuation")
    .map(({ kind, key, text }) =>
      kind === "literal" && !/^[A-Z][a-z]+$/.test(key) ? key : text.toLowerCase(),
    )
    .join(" ");
}
