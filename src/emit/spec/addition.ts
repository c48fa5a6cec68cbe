import { parse } from "jsonc-parser";
import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { conjunctsOf, definitionsOf, listAt, objectAt } from "../../extension/definitions.js";
import { insertBlock } from "../../markdown/edit/insert.js";
import {
  findHeadings,
  findSections,
  hasTitle,
  type Line,
  type Section,
  splitLines,
} from "../../markdown/edit/lines.js";
import { findRegions } from "../../markdown/edit/regions.js";
import type { Addition, Side } from "../addition.js";
import { renderSnippet } from "../templates/snippets.js";

interface Place {
  /** The index of the line that the new section goes before. */
  index: number;
  level: number;
}

/** The spec with a section on the addition. `generate` fills its tables. */
export async function extendSpec(
  text: string,
  schema: JsonObject,
  identifier: string,
  addition: Addition,
): Promise<string> {
  const lines = splitLines(text);
  const { index, level } = findPlace(lines, addition);
  const side = addition.kind === "setting" ? addition.side : "client";
  const settings = findExampleSettings(lines, schema, identifier, side);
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
  return insertBlock(lines, index, section);
}

/** Below the table of its side's settings, or beside the other messages. */
function findPlace(lines: Line[], addition: Addition): Place {
  const isSetting = addition.kind === "setting";
  const chapters = findSections(lines, 2);
  const chapter = chapters.find((section) =>
    hasTitle(section, isSetting ? "Settings" : "Messages"),
  );
  if (chapter && !isSetting) return { index: chapter.bodyEnd, level: 3 };

  const table = findRegions(lines).findLast(({ argument }) =>
    isSetting ? argument === addition.definition : /(Request|Notification)$/.test(argument),
  );
  const section = table && sectionAround(lines, table.begin);
  if (section) return { index: section.bodyEnd, level: section.level + (isSetting ? 1 : 0) };
  if (chapter) return { index: chapter.bodyEnd, level: 3 };

  const closing = chapters.find(({ title }) => /error|fallback|versioning|security/i.test(title));
  return { index: closing?.start ?? lines.length, level: 2 };
}

function sectionAround(lines: Line[], index: number): Section | undefined {
  const heading = findHeadings(lines).findLast(({ start, level }) => start < index && level > 1);
  return heading && findSections(lines, heading.level).find(({ start }) => start === heading.start);
}

/** The required settings of a side, with the values that the spec's own examples give them. */
function findExampleSettings(
  lines: Line[],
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
  const fences = lines
    .map(({ text, literal }) => (literal && !/^\s*(```|~~~)/.test(text) ? text : "\0"))
    .join("\n");
  const example = fences
    .split("\0")
    .map((fence) => objectAt(parse(fence), side === "client" ? "params" : "result"))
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
