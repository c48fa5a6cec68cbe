import { type JsonValue, printJson } from "../../../base/json.js";
import { indentationAt, withLineBreaksOf } from "../../../base/line-breaks.js";
import type { TextEdit } from "../../../base/text-edits.js";
import type { JsonNode } from "../../../extension/document/json-node.js";
import type { Settings } from "../../../extension/document/settings.js";
import type { SpecFile } from "../../../extension/spec.js";
import { spanAround } from "../../../markdown/offset-map.js";
import { findMigrations } from "./migration.js";

/** The settings in a file's examples, but for those that record an earlier edition. */
export function currentSettingsIn(file: SpecFile, identifier: string): Settings[] {
  const migrations = findMigrations(file.document);
  return file.settingsOf(identifier).filter(({ node }) => !spanAround(migrations, node.start));
}

/** Makes `key` the last member of an object in an example, in the layout of the others. */
export function appendMember(
  text: string,
  object: JsonNode,
  key: string,
  value: JsonValue,
): TextEdit {
  const last = object.children.at(-1);
  if (!last) return prependMember(text, object, key, value);
  const gap = /^\s*/.exec(text.slice(object.start + 1, object.end))?.[0] || " ";
  return { start: last.end, end: last.end, text: `,${printMember(gap, key, value)}` };
}

/** Makes `key` the first member of an object in an example, in the layout of the others. */
export function prependMember(
  text: string,
  object: JsonNode,
  key: string,
  value: JsonValue,
): TextEdit {
  const after = (gap: string) => printMember(gap, key, value);
  const start = object.start + 1;
  const inside = text.slice(start, object.end - 1);
  if (inside.trim()) {
    const gap = /^\s*/.exec(inside)?.[0] ?? "";
    const comma = object.children.length > 0 || object.isAbridged ? "," : "";
    return { start, end: start, text: `${after(gap)}${comma}${gap ? "" : " "}` };
  }
  const newLine = withLineBreaksOf(text, "\n") + indentationAt(text, object.start);
  const content = text.slice(object.parent?.start, object.start).includes("\n")
    ? after(`${newLine}  `) + newLine
    : `${after(" ")} `;
  return { start, end: object.end - 1, text: content };
}

/** With the white space before it, which says whether it may take several lines. */
function printMember(gap: string, key: string, value: JsonValue): string {
  const member = `${JSON.stringify(key)}: ${printJson(value)}`;
  return gap + (gap.includes("\n") ? member.replaceAll("\n", gap) : member.replace(/\n */g, " "));
}
