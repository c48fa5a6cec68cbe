import type { Section, Span } from "../../markdown/model.js";
import type { Bcp14Term } from "../prose/keywords.js";
import type { SpecFile } from "../spec.js";

/** One thing that a spec says: a sentence or clause, a table row, or a code block. Its span is in offsets. */
export interface Statement extends Span {
  kind: "sentence" | "row" | "code";
  /** Without markup, but for the backticks of code. */
  text: string;
  /** What it goes on from, and so is part of what it says: "The server:", or a clause's subject. */
  leadIn?: Statement;
  /** The strongest that governs it. Undefined for other text. */
  keyword?: Bcp14Term;
  /** Whether it has its keyword from `leadIn`, which introduces it. */
  isIntroduced?: boolean;
  file: SpecFile;
  section: Section;
  /** The offset of its keyword, or of its start. */
  offset: number;
  /** The same object for all clauses of one sentence. */
  sentence: object;
  /** The paragraph, list or table that it stands in. */
  passage: object;
  /** The statement before it in its paragraph. */
  previous?: Statement;
  /** The list in which its position counts. */
  sequence?: object;
  /** Rows only: the first cell, and those under "Type" and, if it is no yes or no, "Required …". */
  row?: { key: string; type?: string; requiredFor?: string; isField: boolean };
  /** In a generated table: the definition and field that it describes. */
  generatedFor?: string;
}

const MAX_LEAD_IN_QUOTE = 300;

/** The statement as it reads on its own. */
export function quoteStatement({ leadIn, text, kind }: Statement): string {
  if (!leadIn) return text;
  const start = quoteStatement(leadIn);
  const shown = start.length > MAX_LEAD_IN_QUOTE ? `…${start.slice(-MAX_LEAD_IN_QUOTE)}` : start;
  return `${shown}${kind === "code" ? "\n" : " "}${text}`;
}

export function quoteOnOneLine(statement: Statement): string {
  return quoteStatement(statement).replace(/\s+/g, " ");
}
