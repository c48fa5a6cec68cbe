import { locateIn } from "../../base/positions.js";
import type { Level } from "../prose/keywords.js";
import type { SpecFile } from "../spec.js";
import { quoteOnOneLine, type Statement } from "./statement.js";

/** What one keyword asks, with its place. */
export interface Requirement {
  level: Level;
  /** The keyword as written, such as `SHALL NOT`. */
  term: string;
  /** On one line, with the subject or condition that it takes from a lead-in. Code is in backticks. */
  text: string;
  file: string;
  section: string;
  line: number;
  column: number;
}

/**
 * The requirements of a spec, in order. What a whole sentence introduces is part of that sentence,
 * while each item under a bare "The server MUST:" is a requirement. The rows of generated tables are
 * the schema's, and are left out.
 */
export function readRequirements({ name, document, statements }: SpecFile): Requirement[] {
  const locate = locateIn(document.text);
  return requirementsAmong(statements).map((statement) => ({
    level: statement.keyword.level,
    term: statement.keyword.term,
    text: quoteOnOneLine(statement),
    file: name,
    section: statement.section.title,
    ...locate(statement.offset),
  }));
}

export function requirementsAmong(statements: readonly Statement[]) {
  const all = new Set<Statement | undefined>(statements);
  return statements.flatMap(({ keyword, ...statement }) => {
    const { isIntroduced, leadIn, kind, generatedFor } = statement;
    const isPartOfAnother = isIntroduced && all.has(leadIn);
    return keyword && !isPartOfAnother && !(kind === "row" && generatedFor)
      ? { ...statement, keyword }
      : [];
  });
}
