import type { ProseBlock, TableRow } from "../../markdown/model.js";
import { withBackticks } from "../prose/blocks.js";
import {
  type Bcp14Term,
  hasKeyword,
  isAdjective,
  keywordsIn,
  strongest,
  termOfAnswer,
} from "../prose/keywords.js";
import type { Statement } from "./statement.js";

const DESCRIBES =
  /^(?:description|meaning|notes?|examples?|purpose|comments?|details|rationale)\b/i;
const REQUIRED = /^(?:required|mandatory)\b/i;

export interface RowStatement extends Pick<Statement, "text" | "keyword" | "row"> {
  /** The cells that hold sentences, which are statements of their own. */
  sentences: ProseBlock[];
}

/** `isIntroduced` is for a table that a keyword introduces, in which descriptions bind too. */
export function readRow({ cells, table }: TableRow, isIntroduced: boolean): RowStatement {
  const titleOf = (column: number) => table.header[column]?.text ?? "";
  const keywords = cells.map((cell, column) => keywordOfCell(cell, titleOf(column)));
  const keyword = strongest(keywords.flatMap((each) => each ?? []));
  const holdsSentences = (cell: ProseBlock, column: number) =>
    !keywords[column] &&
    (hasKeyword(cell.masked) ||
      (column > 0 && hasKeyword(table.header[column]?.masked ?? "")) ||
      (column > 0 && (keyword || !isIntroduced) && DESCRIBES.test(titleOf(column))));
  const sentences = cells.filter(holdsSentences);
  const type = cells[table.header.findIndex(({ text }) => /^(?:\w+ )?type$/i.test(text))];
  const requiredFor = cells.find(
    (_, column) => !keywords[column] && REQUIRED.test(titleOf(column)),
  );
  const isField = keyword !== undefined && isAdjective(keyword);
  // In a matrix, a keyword says nothing without its column.
  const written = (cell: ProseBlock, column: number) =>
    keywords[column] && !isField ? `${titleOf(column)}: ${cell.text}` : withBackticks(cell);
  return {
    text: cells
      .flatMap((cell, column) => (holdsSentences(cell, column) ? [] : written(cell, column)))
      .join(" | "),
    keyword,
    row: {
      key: cells[0]?.text ?? "",
      type: type === cells[0] ? undefined : type?.text,
      requiredFor: requiredFor?.text,
      isField,
    },
    sentences,
  };
}

function keywordOfCell(cell: ProseBlock, title: string): Bcp14Term | undefined {
  const { text } = cell;
  const [keyword] = keywordsIn(cell);
  if (keyword && text.replace(/[.*†\s]+$/, "") === keyword.term) return keyword;
  return REQUIRED.test(title) ? termOfAnswer(text) : undefined;
}
