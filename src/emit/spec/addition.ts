import { findExampleSettings } from "../../extension/example-settings.js";
import type { Extension } from "../../extension/extension.js";
import { type ExtensionSchema, messageNamed } from "../../extension/schema.js";
import { insertBlock } from "../../markdown/edit/insert.js";
import type { Outline } from "../../markdown/model.js";
import { parseOutline } from "../../markdown/parse.js";
import { findParts, hasTitle } from "../../markdown/parts.js";
import type { Addition } from "../addition.js";
import { renderSnippet } from "../templates/snippets.js";

interface Place {
  /** The start of the line that the new section goes before. */
  offset: number;
  level: number;
}

/** The spec with a section on the addition. `generate` fills its tables. */
export function extendSpec(text: string, extension: Extension, addition: Addition): string {
  const document = parseOutline(text);
  const { offset, level } = findPlace(document, extension.validSchema, addition);
  const side = addition.kind === "setting" ? addition.side : "client";
  const settings = findExampleSettings(extension, side);
  const section = renderSnippet(
    addition.kind === "setting" ? `${side}-setting.md` : `${addition.kind}.md`,
    {
      ...addition,
      identifier: extension.identifier,
      heading: "#".repeat(Math.min(level, 6)),
      settings:
        addition.kind === "setting" ? { ...settings, [addition.key]: addition.valid } : settings,
    },
  );
  return insertBlock(text, offset, section);
}

/** Below the table of its side's settings, or beside the other messages. */
function findPlace(outline: Outline, schema: ExtensionSchema, addition: Addition): Place {
  const isSetting = addition.kind === "setting";
  const parts = findParts(outline).filter(({ level }) => level > 1);
  const chapters = parts.filter(({ level }) => level === 2);
  const chapter = chapters.find(({ title }) =>
    hasTitle(title, isSetting ? "Settings" : "Messages"),
  );
  if (chapter && !isSetting) return { offset: chapter.end, level: 3 };

  const table = outline.regions.findLast(({ argument }) =>
    isSetting ? argument === addition.definition.name : messageNamed(schema, argument),
  );
  const part = table && parts.findLast(({ start }) => start < table.start);
  if (part) return { offset: part.end, level: part.level + (isSetting ? 1 : 0) };
  if (chapter) return { offset: chapter.end, level: 3 };

  const closing = chapters.find(({ title }) => /error|fallback|versioning|security/i.test(title));
  return { offset: closing?.start ?? outline.text.length, level: 2 };
}
