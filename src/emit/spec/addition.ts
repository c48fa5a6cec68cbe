import { parse } from "jsonc-parser";
import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { conjunctsOf, definitionsOf, listAt, objectAt } from "../../extension/definitions.js";
import { insertBlock } from "../../markdown/edit/insert.js";
import type { Document, Outline } from "../../markdown/model.js";
import { parseDocument } from "../../markdown/parse.js";
import { findParts, hasTitle } from "../../markdown/parts.js";
import type { Addition, Side } from "../addition.js";
import { renderSnippet } from "../templates/snippets.js";

interface Place {
  /** The start of the line that the new section goes before. */
  offset: number;
  level: number;
}

/** The spec with a section on the addition. `generate` fills its tables. */
export async function extendSpec(
  text: string,
  schema: JsonObject,
  identifier: string,
  addition: Addition,
): Promise<string> {
  const document = parseDocument(text);
  const { offset, level } = findPlace(document, addition);
  const side = addition.kind === "setting" ? addition.side : "client";
  const settings = findExampleSettings(document, schema, identifier, side);
  const section = await renderSnippet(
    addition.kind === "setting" ? `${side}-setting.md` : `${addition.kind}.md`,
    {
      ...addition,
      identifier,
      heading: "#".repeat(Math.min(level, 6)),
      settings:
        addition.kind === "setting" ? { ...settings, [addition.key]: addition.valid } : settings,
    },
  );
  return insertBlock(text, offset, section);
}

/** Below the table of its side's settings, or beside the other messages. */
function findPlace(outline: Outline, addition: Addition): Place {
  const isSetting = addition.kind === "setting";
  const parts = findParts(outline).filter(({ level }) => level > 1);
  const chapters = parts.filter(({ level }) => level === 2);
  const chapter = chapters.find(({ title }) =>
    hasTitle(title, isSetting ? "Settings" : "Messages"),
  );
  if (chapter && !isSetting) return { offset: chapter.end, level: 3 };

  const table = outline.regions.findLast(({ argument }) =>
    isSetting ? argument === addition.definition : /(Request|Notification)$/.test(argument),
  );
  const part = table && parts.findLast(({ start }) => start < table.start);
  if (part) return { offset: part.end, level: part.level + (isSetting ? 1 : 0) };
  if (chapter) return { offset: chapter.end, level: 3 };

  const closing = chapters.find(({ title }) => /error|fallback|versioning|security/i.test(title));
  return { offset: closing?.start ?? outline.text.length, level: 2 };
}

/** The required settings of a side, with the values that the spec's own examples give them. */
function findExampleSettings(
  { fences }: Document,
  schema: JsonObject,
  identifier: string,
  side: Side,
): JsonObject {
  const definition = definitionsOf(schema).get(
    side === "client" ? "ClientSettings" : "ServerSettings",
  );
  const required = conjunctsOf(schema, definition).flatMap((part) =>
    listAt(part, "required").map(String),
  );
  const example = fences
    .map(({ text }) => objectAt(parse(text), side === "client" ? "params" : "result"))
    .flatMap((body) => declarationsIn(body, identifier))
    .find((settings) => required.every((name) => name in settings));
  return Object.fromEntries(
    Object.entries(example ?? {}).filter(([name]) => required.includes(name)),
  );
}

function declarationsIn(value: JsonValue, identifier: string): JsonObject[] {
  if (!isJsonObject(value)) return [];
  const declared = objectAt(value, "extensions")[identifier];
  return isJsonObject(declared)
    ? [declared]
    : Object.values(value).flatMap((child) => declarationsIn(child, identifier));
}
