import type { Document, Section, Table } from "../../../markdown/model.js";
import { spanAround } from "../../../markdown/offset-map.js";
import type { SpecFile } from "../../spec.js";
import type { Requirement } from "../requirement.js";
import { ProseReader } from "./prose.js";
import { nameRow, readTable } from "./tables.js";

export interface Spec {
  document: Document;
  /** In the order of the document. */
  requirements: Requirement[];
  rowKeys: ReadonlySet<string>;
}

const ARGUMENT = /^(?:[\d.]+\s+)?(?:abstract|motivation|rationale|alternatives(?: considered)?)$/i;

/** With `skipFieldTables`, the generated tables of fields count only for their descriptions. */
export function readRequirements({ document }: SpecFile, skipFieldTables: boolean): Spec {
  const isSep = /^SEP\b/.test(document.frontMatterTitle ?? document.sections[1]?.title ?? "");
  const generated = skipFieldTables ? findGeneratedTables(document) : new Map<Table, string>();
  const reader = new ProseReader(document);
  for (const block of document.prose) {
    if ((isSep && isArgument(block.section)) || block.text.startsWith("TODO(author)")) continue;
    const table = block.row?.table;
    if (!table) reader.readParagraph(block);
    else if (block === table.header[0]) readTable(table, reader, generated.get(table));
  }
  const rows = [...generated].flatMap(([table, name]) =>
    table.rows.map((row) => nameRow(name, row)),
  );
  const { requirements } = reader;
  const rowKeys = new Set([...rows, ...requirements.flatMap(({ rowKey }) => rowKey ?? [])]);
  return { document, requirements, rowKeys };
}

/** A SEP argues in these sections, and quotes rules there that it does not make. */
function isArgument(section: Section | undefined): boolean {
  return section !== undefined && (ARGUMENT.test(section.title) || isArgument(section.parent));
}

/** Each table in a `fields` region, with the name of its definition. */
function findGeneratedTables({ regions, tables }: Document): Map<Table, string> {
  const generated = new Map<Table, string>();
  for (const table of tables) {
    const region = spanAround(regions, table.header[0]?.start ?? 0);
    if (region?.kind === "fields" && region.argument) generated.set(table, region.argument);
  }
  return generated;
}
