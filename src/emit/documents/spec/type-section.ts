import { insertBlock } from "../../../markdown/edit/insert.js";
import { parseOutline } from "../../../markdown/parse.js";
import { findParts, hasTitle } from "../../../markdown/parts.js";
import { DocumentTemplates } from "../document-templates.js";
import { beforeClosingChapters } from "./add-section.js";

const CHAPTER = "Types";

/** The spec with a section on a shared type. `generate` fills its table. */
export function addTypeSection(spec: string, name: string, description?: string): string {
  const outline = parseOutline(spec);
  const section = new DocumentTemplates(["features"], { name, description }).render("type.md");
  const chapter = findParts(outline, 2).find(({ title }) => hasTitle(title, CHAPTER));
  return chapter
    ? insertBlock(spec, chapter.end, section)
    : insertBlock(spec, beforeClosingChapters(outline).offset, `## ${CHAPTER}\n\n${section}`);
}
