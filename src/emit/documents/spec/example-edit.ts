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

/** Makes `key` the first member of an object in an example, in the layout of the others. */
export function prependMember(
  text: string,
  object: JsonNode,
  key: string,
  value: JsonValue,
): TextEdit {
  const member = `${JSON.stringify(key)}: ${printJson(value)}`;
  const after = (gap: string) =>
    gap.includes("\n") ? gap + member.replaceAll("\n", gap) : gap + member.replace(/\n */g, " ");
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
