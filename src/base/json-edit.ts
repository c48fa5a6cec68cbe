import { InputError } from "./errors.js";
import { isJsonObject, type JsonObject, type JsonValue, printJson } from "./json.js";
import { type JsonTree, parseJsonTree, parseLeniently, subtreeAt } from "./json-tree.js";
import { indentationAt, indentLike, withLineBreaksOf } from "./line-breaks.js";

/**
 * Edits that leave every other character as it was. jsonc-parser's own `modify` would also
 * reformat the neighbouring lines.
 */

type Path = readonly (string | number)[];

/** The value of a text that these functions can edit, which may have comments. */
export function readEditable(text: string): JsonObject {
  const value = parseLeniently(text);
  return isJsonObject(value) ? value : {};
}

/** Sets the member at `path`, with any objects that lead to it. */
export function setMember(text: string, path: Path, value: JsonValue): string {
  const existing = nodeAt(text, path);
  if (existing) {
    const margin = indentationAt(text, existing.offset);
    const printed = indentLike(text, margin, printJson(value)).trimStart();
    return text.slice(0, existing.offset) + printed + text.slice(endOf(existing));
  }
  const key = path.at(-1);
  if (key === undefined) throw new InputError("it holds no JSON.");
  const parent = nodeAt(text, path.slice(0, -1));
  return (
    (parent?.type === "object" &&
      insertLast(text, parent, [`${JSON.stringify(key)}: ${printJson(value)}`])) ||
    setMember(text, path.slice(0, -1), { [key]: value })
  );
}

/** Adds to the end of the array at `path`, which need not exist yet. */
export function appendItems(text: string, path: Path, items: JsonValue[]): string {
  const list = nodeAt(text, path);
  return (list && insertLast(text, list, items.map(printJson))) ?? setMember(text, path, items);
}

/** Undefined for an empty container, which shows no layout to follow. */
function insertLast(text: string, container: JsonTree, children: string[]): string | undefined {
  const last = container.children?.at(-1);
  if (!last) return undefined;
  const isOnOwnLines = text.slice(container.offset, last.offset).includes("\n");
  const additions = children.map((child) =>
    isOnOwnLines
      ? `,${withLineBreaksOf(text, "\n")}${indentLike(text, indentationAt(text, last.offset), child)}`
      : `, ${child.replace(/\n */g, " ")}`,
  );
  return text.slice(0, endOf(last)) + additions.join("") + text.slice(endOf(last));
}

function nodeAt(text: string, path: Path): JsonTree | undefined {
  const root = parseJsonTree(text);
  return root && subtreeAt(root, path);
}

/** Removes the member or item at `path` with its comma, and leaves the others as they are written. */
export function removeMember(text: string, path: Path): string {
  const value = nodeAt(text, path);
  const member = value?.parent?.type === "property" ? value.parent : value;
  const container = member?.parent;
  const siblings = container?.children;
  if (!member || !container || !siblings) return text;
  if (siblings.length === 1) {
    return text.slice(0, container.offset + 1) + text.slice(endOf(container) - 1);
  }
  const index = siblings.indexOf(member);
  const [previous, next] = [siblings[index - 1], siblings[index + 1]];
  const start = previous ? endOf(previous) : member.offset;
  return text.slice(0, start) + text.slice(!previous && next ? next.offset : endOf(member));
}

function endOf({ offset, length }: JsonTree): number {
  return offset + length;
}
