import { isJsonObject, type JsonObject, type JsonValue, printJson } from "../../base/json.js";
import { indentationAt, withLineBreaksOf } from "../../base/line-breaks.js";
import type { TextEdit } from "../../base/text-edits.js";
import { type JsonMember, type JsonNode, membersOf } from "../../extension/document/json-node.js";
import { appendMember } from "../documents/spec/example-edit.js";

/** Collects changes to the values in a document's examples, and keeps the layout of all else. */
export class ExampleEdits {
  readonly #replaced = new Map<JsonNode, JsonValue>();
  readonly #dropped = new Set<JsonMember>();
  readonly #added = new Map<JsonNode, JsonObject>();

  constructor(private readonly text: string) {}

  replace(node: JsonNode, value: JsonValue): void {
    this.#replaced.set(node, value);
  }

  drop(member: JsonMember): void {
    this.#dropped.add(member);
  }

  /** With the objects that lead to it. */
  add(object: JsonNode, path: readonly string[], value: JsonValue): void {
    this.#added.set(object, withValueAt(this.#added.get(object), path, value) as JsonObject);
  }

  isLeftEmpty(object: JsonNode): boolean {
    return !this.#added.has(object) && membersOf(object).every((each) => this.#dropped.has(each));
  }

  list(): TextEdit[] {
    const objects = new Set([...this.#added.keys(), ...[...this.#dropped].map((m) => m.parent)]);
    return [
      ...[...this.#replaced].map(([node, value]) => this.#print(node, value)),
      ...[...objects].flatMap((object) => this.#editMembers(object)),
    ];
  }

  #editMembers(object: JsonNode): TextEdit[] {
    const members = membersOf(object);
    const added = this.#added.get(object) ?? {};
    const firstKept = members.findIndex((member) => !this.#dropped.has(member));
    const removals = members.flatMap((member, index) => {
      if (!this.#dropped.has(member)) return [];
      const [previous, next] = [members[index - 1], members[index + 1]];
      const start = previous && index > firstKept ? previous.end : this.#startOf(member);
      const end = next && index < firstKept ? this.#startOf(next) : member.end;
      return { start, end, text: "" };
    });
    const holdsNothingElse = !object.isAbridged && !/\/[/*]/.test(this.#gapsIn(object));
    if (firstKept < 0 && holdsNothingElse) return [this.#print(object, added)];
    return [
      // A comment between two members would go with one of them.
      ...(holdsNothingElse ? removals : []),
      ...Object.entries(added).map(([key, value]) => appendMember(this.text, object, key, value)),
    ];
  }

  #gapsIn(object: JsonNode): string {
    const members = membersOf(object);
    const ends = [object.start, ...members.map(({ end }) => end)];
    return ends
      .map((end, at) => this.text.slice(end, members[at]?.key.start ?? object.end))
      .join("");
  }

  #startOf({ key }: JsonMember): number {
    return /["']/.test(this.text.charAt(key.start - 1)) ? key.start - 1 : key.start;
  }

  #print({ start, end, parent }: JsonNode, value: JsonValue): TextEdit {
    const { text } = this;
    const newLine = withLineBreaksOf(text, "\n") + indentationAt(text, start);
    const hasOwnLine = !parent || text.slice(parent.start, start).includes("\n");
    const printed = printJson(value);
    return {
      start,
      end,
      text: hasOwnLine ? printed.replaceAll("\n", newLine) : printed.replace(/\n */g, " "),
    };
  }
}

function withValueAt(
  held: JsonValue | undefined,
  [name, ...rest]: readonly string[],
  value: JsonValue,
): JsonValue {
  if (name === undefined) return value;
  const object = isJsonObject(held) ? held : {};
  return { ...object, [name]: withValueAt(object[name], rest, value) };
}
