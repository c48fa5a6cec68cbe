import { keywordsIn } from "../../../extension/prose/keywords.js";
import type { ProseBlock, Table, TableRow } from "../../../markdown/model.js";
import type { Force } from "./clauses.js";
import { itemClause, type LeadIn, type ProseReader, type Sentence } from "./prose.js";
import { tokenize } from "./tokenize.js";
import type { Word } from "./word.js";

const COMMA: Word = { text: ",", kind: "punctuation", key: "," };
const REQUIRED: Force = { level: "must", term: "REQUIRED" };
const OPTIONAL: Force = { level: "may", term: "OPTIONAL" };
const DESCRIBES =
  /^(?:description|meaning|notes?|examples?|purpose|comments?|details|rationale)\b/i;

/** A table that repeats the schema counts only for its descriptions. */
export function readTable(table: Table, reader: ProseReader, isGenerated: boolean): void {
  const hasKeywords = [table.header, ...table.rows.map(({ cells }) => cells)].some((cells) =>
    cells.some((cell) => keywordsIn(cell).length > 0),
  );
  if (hasKeywords) for (const cell of table.header) reader.readBlock(cell, { passage: table });
  const leadIn = isGenerated ? undefined : reader.leadInAt(table.leadIn);
  for (const row of table.rows) {
    const [key] = row.cells;
    if (!key) continue;
    const forces = row.cells.map((cell, column) => forceOf(cell, table.header[column]));
    if (!isGenerated) readRow(row, forces, reader, leadIn);
    if (!hasKeywords) continue;

    const opening = [...wordsIn(key), COMMA];
    row.cells.forEach((cell, column) => {
      if (forces[column]) return;
      const header = reader.leadInAt(table.header[column]);
      const subject = header?.head.subject.filter(({ kind }) => kind === "role") ?? [];
      const cellLeadIn: LeadIn = {
        statement: { offset: key.start, section: key.section },
        head: { opening, subject, isRow: true },
        force: header?.force,
      };
      const options = { passage: table, inheritsForce: true };
      reader.readBlock(cell, column === 0 ? options : { ...options, leadIn: cellLeadIn });
    });
  }
}

/** A row is a requirement if a cell holds just a keyword, or if the table's lead-in has one. */
function readRow(
  row: TableRow,
  forces: ReadonlyArray<Force | undefined>,
  reader: ProseReader,
  leadIn: LeadIn | undefined,
): void {
  const { table, cells } = row;
  const [key] = cells;
  if (!key) return;
  const titleOf = (column: number) => table.header[column]?.text ?? "";
  const statement = { offset: key.offsetAt(0), section: key.section };
  const shared = { passage: table };
  const wordsOfColumns = (keep: (column: number) => boolean) =>
    cells.flatMap((cell, column) =>
      keep(column) && !forces[column] && keywordsIn(cell).length === 0
        ? [...wordsIn(cell), COMMA]
        : [],
    );

  if (!forces.some(Boolean)) {
    if (!leadIn?.force) {
      readErrorCode(row, statement, reader);
      return;
    }
    const words = wordsOfColumns((column) => column === 0 || !DESCRIBES.test(titleOf(column)));
    reader.add(itemClause(leadIn, words), statement, shared, leadIn, true);
    return;
  }
  forces.forEach((force, column) => {
    if (!force) return;
    const isField = /REQUIRED|OPTIONAL|RECOMMENDED/.test(force.term);
    const header = table.header[column];
    const role = header ? wordsIn(header).filter(({ kind }) => kind === "role") : [];
    const subject = role.length > 0 ? role : wordsOfColumns((other) => other === 0);
    const predicate = wordsOfColumns(
      (other) => (other > 0 || role.length > 0) && !(isField && DESCRIBES.test(titleOf(other))),
    );
    const clause = { ...force, opening: [], subject, predicate, before: subject, after: predicate };
    reader.add({ ...clause, inherited: [] }, statement, shared);
  });
}

/** Peers act on the number of an error, so its row binds them even without a keyword. */
function readErrorCode({ table, cells }: TableRow, statement: Sentence, reader: ProseReader): void {
  const code = cells.find(
    ({ text }, column) =>
      /^[-−]?\d+$/.test(text) && /code|error/i.test(table.header[column]?.text ?? ""),
  );
  const name = cells.find((cell) => cell !== code);
  // A keyword in the row makes a requirement of its own, which has the code in it.
  if (!code || !name || cells.some((cell) => keywordsIn(cell).length > 0)) return;
  const [subject, predicate] = [wordsIn(name), wordsIn(code)];
  const clause = {
    ...REQUIRED,
    opening: [],
    subject,
    predicate,
    before: subject,
    after: predicate,
  };
  reader.add({ ...clause, inherited: [] }, statement, { passage: table });
}

function forceOf(cell: ProseBlock, header: ProseBlock | undefined): Force | undefined {
  const { text } = cell;
  const [keyword] = keywordsIn(cell);
  if (keyword && text.replace(/[.*†\s]+$/, "") === keyword.term) return keyword;
  if (!/^(?:required|mandatory)\b/i.test(header?.text ?? "")) return undefined;
  if (/^(?:yes|required|true|✓|✔️?|✅)$/iu.test(text)) return REQUIRED;
  return /^(?:no|optional|false)$/i.test(text) ? OPTIONAL : undefined;
}

function wordsIn(cell: ProseBlock): Word[] {
  return tokenize(cell, { start: 0, end: cell.text.length });
}
