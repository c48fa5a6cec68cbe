import { append } from "../../../base/group-by.js";
import type { Extension } from "../../../extension/extension.js";
import { type Definition, type ExtensionSchema, messageNamed } from "../../../extension/schema.js";
import { insertBlock } from "../../../markdown/edit/insert.js";
import { LABEL_LEVEL, type Outline } from "../../../markdown/model.js";
import { parseOutline } from "../../../markdown/parse.js";
import { findParts, hasTitle } from "../../../markdown/parts.js";
import type { ShownFeature } from "../../feature-examples.js";
import { withRequiredValues } from "../../follow/examples.js";
import type { WrittenRequirement } from "../document-templates.js";
import { sectionOf } from "./feature-section.js";

interface Insertion {
  /** The start of the line that the new section goes before. */
  offset: number;
  level: number;
}

/** The spec with a section on each feature. */
export function addSection(
  spec: string,
  extension: Extension,
  ...features: ShownFeature[]
): { text: string; written: WrittenRequirement[] } {
  const outline = parseOutline(spec);
  // An exception goes beside the rules that it is an exception to.
  const fallback = findParts(outline).find(
    ({ level, title }) => level > 1 && /^[\d. ]*fallback\b/i.test(title),
  );
  const places = new Map<string, Insertion>();
  const blocks = new Map<number, Array<{ text: string; level: number }>>();
  const written: WrittenRequirement[] = [];
  for (const feature of features) {
    const { chapter, render } = sectionOf(extension, feature);
    const group = chapter === "Settings" ? feature.definition.name : chapter;
    const place =
      places.get(group) ??
      (chapter === "Settings"
        ? belowSettings(outline, feature.definition)
        : besideMessages(outline, chapter, extension.validSchema)) ??
      beforeClosingChapters(outline);
    places.set(group, place);
    const { offset, level } = place;
    const section = render(level);
    append(blocks, offset, { text: withRequiredValues(section.text, extension), level });
    if (section.exception) {
      const text = section.exception;
      append(blocks, fallback?.end ?? offset, { text, level: fallback ? LABEL_LEVEL : level });
    }
    written.push(...section.written);
  }
  let text = spec;
  for (const [offset, own] of [...blocks].sort(([a], [b]) => b - a)) {
    // Where several parts end at one place, the innermost gets its text first.
    const sorted = own.sort((a, b) => b.level - a.level).map((block) => block.text.trimEnd());
    text = insertBlock(text, offset, sorted.join("\n\n"));
  }
  return { text, written };
}

function belowSettings(outline: Outline, definition: Definition): Insertion | undefined {
  const part = partWithTable(outline, (name) => name === definition.name);
  return part ? { offset: part.end, level: part.level + 1 } : inChapter(outline, "Settings");
}

function besideMessages(
  outline: Outline,
  chapter: string,
  schema: ExtensionSchema,
): Insertion | undefined {
  const part = partWithTable(outline, (name) => messageNamed(schema, name) !== undefined);
  return (
    inChapter(outline, chapter) ??
    inChapter(outline, "Messages") ??
    (part && { offset: part.end, level: part.level })
  );
}

function inChapter(outline: Outline, name: string): Insertion | undefined {
  const chapter = findParts(outline, 2).find(({ title }) => hasTitle(title, name));
  return chapter && { offset: chapter.end, level: 3 };
}

/** The section with the last table of such a definition. */
function partWithTable(outline: Outline, isWanted: (definition: string) => boolean) {
  const table = outline.regions.findLast(({ argument }) => isWanted(argument));
  return (
    table && findParts(outline).findLast(({ level, start }) => level > 1 && start < table.start)
  );
}

export function beforeClosingChapters(outline: Outline): Insertion {
  const closing = findParts(outline, 2).find(({ title }) =>
    /error|fallback|versioning|security/i.test(title),
  );
  return { offset: closing?.start ?? outline.text.length, level: 2 };
}
