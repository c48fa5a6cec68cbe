import type { ProseBlock, Table } from "../../markdown/model.js";
import type { Peer } from "../../mcp/peers.js";
import { brief, plainWordsOf } from "../prose/blocks.js";
import { levelOf, termOfAnswer } from "../prose/keywords.js";
import { sentenceBefore } from "../prose/sentences.js";
import type { SpecFile } from "../spec.js";
import type { JsonNode } from "./json-node.js";
import { sideNamedIn } from "./settings.js";

/** A table with one row for each member of some object. */
export interface FieldTable {
  table: Table;
  fields: Map<string, TableField>;
  required: TableField[];
  isSettings: boolean;
  side?: Peer;
}

export interface TableField {
  name: string;
  /** The offset of the name. */
  at: number;
  /** The type as written. */
  type: string;
  description?: string;
  isRequired: boolean;
  /** A field that is required under a condition is neither. */
  isOptional: boolean;
  side?: Peer;
}

const NAME_COLUMN =
  /^(?:\w+ )?(?:name|field|setting|param(?:eter)?|property|key|member|option|attribute)s?$/i;

export function readFieldTables({ document, sep }: SpecFile): FieldTable[] {
  const sepHeader = sep?.header.get("Status")?.block.row?.table;
  return document.tables.flatMap((table) => {
    if (table === sepHeader) return [];
    const titles = table.header.map(({ text }) => text.trim());
    const column = (pattern: RegExp) => titles.findIndex((title) => pattern.test(title));
    if (column(NAME_COLUMN) !== 0) return [];
    const [type, required, side, description = -1] = [
      /^(?:json |data |value )?type$/i,
      /^required\b/i,
      /^(?:side|peer|(?:sent|declared|set) by)$/i,
      /description|meaning/i,
    ].map(column);

    const fields = new Map<string, TableField>();
    for (const { cells } of table.rows) {
      const cell = (index = -1) => brief(cells[index]?.text ?? "").trim();
      const [name] = /^[\w$-]+(?=\??$)/.exec(cell(0)) ?? [];
      if (!name || !cells[0]) continue;
      const answer = termOfAnswer(cell(required));
      fields.set(name, {
        name,
        at: cells[0].offsetAt(0),
        type: cell(type),
        description: cells[description]?.text.trim(),
        isRequired: (answer?.level ?? levelOf(cell(required).toUpperCase())) === "must",
        isOptional: answer?.level === "may",
        side: sideNamedIn(cell(side)),
      });
    }

    const { section } = table;
    const captions = [titles[0] ?? "", lastSentence(table), section.title].map(plainWordsOf);
    const isSettings =
      /setting/i.test(captions[0] ?? "") ||
      captions.some((caption) => /\bsettings\b/i.test(caption));
    const outerTitle = section.parent && section.parent.level > 1 ? section.parent.title : "";
    const sides = [...captions, plainWordsOf(outerTitle)].map(sideNamedIn);
    return fields.size > 0
      ? {
          table,
          fields,
          required: [...fields.values()].filter((field) => field.isRequired),
          isSettings,
          side: sides.find(Boolean),
        }
      : [];
  });
}

/** A long paragraph before a table may end on another matter, unless it leads in with a colon. */
function lastSentence(table: { leadIn?: ProseBlock }): string {
  const sentence = sentenceBefore(table);
  return sentence.endsWith(":") ? sentence : "";
}

const TYPE_WORDS: Array<[RegExp, (node: JsonNode) => boolean]> = [
  [/\[\]$|^(?:\w+ )?(?:array|list)\b/, ({ type }) => type === "array"],
  [/^(?:string|uri|url)\b/, ({ type }) => type === "string"],
  [/^(?:(?:positive|non-negative) )?(?:integer|int)\b/, ({ value }) => Number.isInteger(value)],
  [/^(?:number|float)\b/, ({ type }) => type === "number"],
  [/^bool(?:ean)?\b/, ({ type }) => type === "boolean"],
  [/^(?:object|map|record)\b/, ({ type }) => type === "object"],
  [/^null$/, ({ type }) => type === "null"],
];

/** False only if the written type is understood and excludes the value. */
export function fitsType(node: JsonNode, written: string): boolean {
  if (node.type === "placeholder" || (node.type === "null" && /null|\?|optional/i.test(written)))
    return true;
  const type = written.replace(/ \([^()]*\)$/, "").replace(/<.*>/, "");
  if (/^(?:array|list) of /i.test(type) && node.type === "array") return true;
  if (/[({]/.test(type)) return true;
  return type.split(/ ?\| ?|,? or |, | \/ /).some((alternative) => {
    const literal = /^"(.*)"$/.exec(alternative)?.[1];
    if (literal !== undefined) return node.value === literal;
    const fits = TYPE_WORDS.find(([pattern]) => pattern.test(alternative.toLowerCase()))?.[1];
    return fits?.(node) ?? true;
  });
}

/** The field that a code span such as `maxRows` or `maxRows: 8` names. */
export function fieldNameIn(code: string): string | undefined {
  return /^[a-z][\w-]{2,63}(?=$|: )/.exec(code)?.[0];
}
