import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import { InputError } from "./errors.js";
import { isJsonObject, type JsonObject, type JsonValue, printJson } from "./json.js";
import { parseJson } from "./json-text.js";
import { indentationAt, indentLike, withLineBreaksOf } from "./line-breaks.js";

export function parseJsonObject(name: string, text: string): JsonObject {
  const { value } = parseJson({ name, text });
  if (!isJsonObject(value)) throw new InputError(`${name} must hold a JSON object.`);
  return value;
}

/**
 * Sets the member at `path`, with any objects that lead to it. jsonc-parser's own `modify` would
 * also reformat the neighbouring lines.
 */
export function setMember(text: string, path: readonly string[], value: JsonValue): string {
  const root = parseTree(text);
  const nodeAt = (keys: readonly string[]) => root && findNodeAtLocation(root, [...keys]);
  const existing = nodeAt(path);
  if (existing) {
    const margin = indentationAt(text, existing.offset);
    const printed = indentLike(text, margin, printJson(value)).trimStart();
    return text.slice(0, existing.offset) + printed + text.slice(endOf(existing));
  }
  const key = path.at(-1) ?? "";
  const parent = nodeAt(path.slice(0, -1));
  const last = parent?.type === "object" ? parent.children?.at(-1) : undefined;
  if (!parent || !last) return setMember(text, path.slice(0, -1), { [key]: value });

  const member = `${JSON.stringify(key)}: ${printJson(value)}`;
  const addition = text.slice(parent.offset, last.offset).includes("\n")
    ? withLineBreaksOf(text, "\n") + indentLike(text, indentationAt(text, last.offset), member)
    : ` ${member.replace(/\n */g, " ")}`;
  return `${text.slice(0, endOf(last))},${addition}${text.slice(endOf(last))}`;
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}
