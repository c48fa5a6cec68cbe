import type { Source } from "../../../base/source.js";
import { hasSepTitle } from "../../../extension/document/sep.js";
import { isArgument } from "../../../extension/prose/sections.js";
import { SpecFile } from "../../../extension/spec.js";
import { spanAround } from "../../../markdown/offset-map.js";
import { type Format1Requirement, ProseReader } from "./prose.js";
import { readTable } from "./tables.js";

/** The requirements of a spec as version 0.1.0 read them. Stored digests hang on every detail. */
export function readRequirements(source: Source): Format1Requirement[] {
  const { document } = new SpecFile(source);
  const isSep = hasSepTitle(document);
  const reader = new ProseReader(document);
  for (const block of document.prose) {
    if ((isSep && isArgument(block.section)) || block.text.startsWith("TODO(author)")) continue;
    const table = block.row?.table;
    if (!table) reader.readParagraph(block);
    else if (block === table.header[0]) {
      readTable(table, reader, spanAround(document.regions, block.start)?.kind === "fields");
    }
  }
  return reader.requirements;
}
