import type { Extension } from "../../../extension/extension.js";
import { type Definition, type ExtensionSchema, messageNamed } from "../../../extension/schema.js";
import { insertBlock } from "../../../markdown/edit/insert.js";
import type { Outline } from "../../../markdown/model.js";
import { parseOutline } from "../../../markdown/parse.js";
import { findParts, hasTitle } from "../../../markdown/parts.js";
import type { ShownFeature } from "../../feature-examples.js";
import type { WrittenRequirement } from "../document-templates.js";
import { sectionOf } from "./feature-section.js";
import { withRequiredValues } from "./required-values.js";

interface Insertion {
  /** The start of the line that the new section goes before. */
  offset: number;
  level: number;
}

/** The spec with a section on the feature. */
export function addSection(
  spec: string,
  extension: Extension,
  feature: ShownFeature,
): { text: string; written: WrittenRequirement[] } {
  const outline = parseOutline(spec);
  const { chapter, render } = sectionOf(extension, feature);
  const { offset, level } =
    (chapter === "Settings"
      ? belowSettings(outline, feature.definition)
      : besideMessages(outline, chapter, extension.validSchema)) ?? beforeClosingChapters(outline);
  const { text: rendered, exception, written } = render(level);
  const section = withRequiredValues(rendered, extension);
  const extended = insertBlock(spec, offset, section);
  if (!exception) return { text: extended, written };

  // The exception goes beside the rules that it is an exception to.
  const fallback = findParts(parseOutline(extended)).find(
    ({ level, title }) => level > 1 && /^[\d. ]*fallback\b/i.test(title),
  );
  const text = fallback
    ? insertBlock(extended, fallback.end, exception)
    : insertBlock(spec, offset, `${section}\n${exception}`);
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
