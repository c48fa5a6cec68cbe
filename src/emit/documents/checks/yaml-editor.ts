import { isDeepStrictEqual } from "node:util";
import { isMap, isNode, isScalar, isSeq, type Node, parse, stringify, type YAMLMap } from "yaml";
import { InputError, ifReadable } from "../../../base/errors.js";
import type { JsonValue } from "../../../base/json.js";
import { withLineBreaksOf } from "../../../base/line-breaks.js";
import { applyTextEdits, type TextEdit } from "../../../base/text-edits.js";
import type { ChecksFile } from "../../../verify/file/read.js";
import { readYaml, type YamlPath } from "../../../verify/file/yaml.js";

type Data = Record<string | number, unknown>;

/** A value on one line, quoted only where YAML needs it. */
export function printScalar(value: JsonValue, quotesText = false): string {
  if (Array.isArray(value))
    return `[${value.map((item) => printScalar(item, quotesText)).join(", ")}]`;
  const isPlain = !quotesText && stringify(value, { lineWidth: 0 }) === `${value}\n`;
  return isPlain ? String(value) : JSON.stringify(value);
}

/** Edits a checks file by offset, so that all else stays as the author wrote it. */
export class YamlEditor {
  private readonly edits: TextEdit[] = [];
  private readonly text: string;
  /** The value that the edited text must have. */
  private readonly expected: Data;

  constructor(private readonly file: ChecksFile) {
    this.text = file.source.text;
    this.expected = structuredClone(file.yaml.value) as Data;
  }

  /** Sets a member of the mapping at `path`. A new one goes before `text`, or else first. */
  set(path: YamlPath, key: string, value: JsonValue): void {
    const data = this.dataAt(path);
    if (isDeepStrictEqual(data[key], value)) return;
    data[key] = value;
    const map = this.mapAt(path);
    // Behind an alias. The edit at its anchor may do the job, which `result` finds out.
    if (!map) return;
    const node = map.get(key, true) as Node | undefined;
    const printed = printScalar(
      value,
      map.flow || (isScalar(node) && node.type === "QUOTE_DOUBLE"),
    );
    if (node?.range) {
      const [start, end] = node.range;
      // A block scalar holds its comment, and the line break after it.
      const [, comment = ""] = /^[|>]\S*([ \t]+#.*)/.exec(this.text.slice(start, end)) ?? [];
      const length = this.text.slice(start, end).trimEnd().length;
      // The items of a block list may stand as far left as its key, where nothing else can.
      const margin = isSeq(node) && !node.flow ? " " : "";
      this.edits.push({ start, end: start + length, text: margin + printed + comment });
    } else {
      const [start = 0, end = 0] = map.range ?? [];
      const first = map.items[0]?.key;
      const at = this.keyStart(map, "text") ?? (isNode(first) ? first.range?.[0] : undefined);
      if (at === undefined) {
        this.edits.push({ start, end, text: `{ ${key}: ${printed} }` });
      } else {
        const separator = map.flow ? ", " : `\n${" ".repeat(this.columnOf(at))}`;
        this.insert(at, `${key}: ${printed}${separator}`);
      }
    }
  }

  /** Removes a member, if it has a line to itself. */
  remove(path: YamlPath, key: string): void {
    const at = this.keyStart(this.mapAt(path), key);
    if (at === undefined) return;
    const start = at - this.columnOf(at);
    const end = this.text.indexOf("\n", at) + 1;
    if (!/^ *\w+: *\w+\s*$/.test(this.text.slice(start, end))) return;
    this.edits.push({ start, end, text: "" });
    delete this.dataAt(path)[key];
  }

  /** Removes a member with its value. In a flow mapping, only one can go at a time. */
  drop(path: YamlPath, key: string): void {
    const data = this.dataAt(path);
    if (!Object.hasOwn(data, key)) return;
    delete data[key];
    const map = this.mapAt(path);
    const at = this.keyStart(map, key);
    if (!map?.range || at === undefined) return;
    const index = map.items.findIndex((pair) => isScalar(pair.key) && pair.key.value === key);
    const [previous, own, next] = [index - 1, index, index + 1].map((each) => map.items[each]);
    const end = this.endOf(own?.value);
    if (map.items.length === 1) {
      this.edits.push({ start: map.range[0], end: this.endOf(map), text: "{}" });
    } else if (!map.flow) this.dropLines(at - this.columnOf(at), end);
    else if (isNode(next?.key))
      this.edits.push({ start: at, end: next.key.range?.[0] ?? at, text: "" });
    else this.edits.push({ start: this.endOf(previous?.value), end, text: "" });
  }

  /** Removes some items of a block list, each with the blank line before it. Nothing edits the list after this. */
  dropItems(path: YamlPath, key: string, indexes: readonly number[]): void {
    const list = this.mapAt(path)?.get(key, true);
    if (!isSeq(list) || list.flow || indexes.length === list.items.length) return;
    for (const index of indexes.toSorted((a, b) => b - a)) {
      (this.dataAt(path)[key] as unknown[]).splice(index, 1);
      // An anchor stands before the node that it names.
      const dash = this.text.lastIndexOf("- ", (list.items[index] as Node).range?.[0]);
      const start = dash - this.columnOf(dash);
      const gap = /\n(\r?\n)$/.exec(this.text.slice(start - 3, start))?.[1] ?? "";
      this.dropLines(start - gap.length, this.endOf(list.items[index]));
    }
  }

  /** Puts a block of YAML in the place of an item of a block list. */
  replaceItem(path: YamlPath, index: number, block: string): void {
    this.dataAt(path)[index] = parseEntries(block);
    const node = this.file.yaml.document.getIn([...path, index], true) as Node;
    const start = node.range?.[0] ?? 0;
    const indented = block.replaceAll("\n", `\n${" ".repeat(this.columnOf(start))}`);
    this.edits.push({ start, end: this.endOf(node), text: withLineBreaksOf(this.text, indented) });
  }

  rowText(index: number): string {
    const row = this.mapAt(["requirements", index]);
    return row?.range ? this.text.slice(row.range[0], this.lineEnd(this.endOf(row))) : "";
  }

  /** Whether the row has these checks, and nothing else that `generate` does not keep current. */
  rowIs(index: number, { checks }: { checks: string }): boolean {
    const rows = (this.file.yaml.value as Data).requirements as Data[];
    const {
      id: _id,
      level: _level,
      file: _file,
      line: _line,
      text: _text,
      ...own
    } = rows[index] ?? {};
    const comments = (yaml: string) => yaml.match(/(?:^|\s)# /g)?.length ?? 0;
    return (
      isDeepStrictEqual(own, parseEntries(checks) ?? {}) &&
      comments(this.rowText(index)) <= comments(checks)
    );
  }

  /** Adds rows, each group after the row with its index. A flow list gets them at its end. */
  insertRows(groups: ReadonlyMap<number, string[]>): void {
    const list = this.mapAt([])?.get("requirements", true);
    if (!isSeq(list) || list.flow) {
      this.append("requirements", [...groups.values()].flat());
      return;
    }
    const margin = " ".repeat(this.columnOf(list.range?.[0] ?? 0));
    for (const [index, rows] of [...groups].sort(([a], [b]) => b - a)) {
      const block = rows.join("\n");
      (this.expected.requirements as unknown[]).splice(index + 1, 0, ...parseEntries(block));
      const end = (list.items[index] as Node).range?.[1] ?? 0;
      const at = this.lineEnd(this.text.slice(0, end).trimEnd().length);
      this.insert(at, `\n\n${block.replace(/^ {2}/gm, margin).trimEnd()}`);
    }
  }

  /** Adds to the list or mapping under a top-level key. `entries` are indented by two spaces. */
  append(key: "tools" | "methods" | "requirements", entries: string[]): void {
    if (entries.length === 0) return;
    const gap = key === "requirements" ? "\n" : "";
    const block = entries.join(gap);
    const added = parseEntries(block);
    const old = this.expected[key];
    this.expected[key] = Array.isArray(old) ? [...old, ...added] : { ...(old ?? {}), ...added };

    const root = this.mapAt([]) as YAMLMap;
    const node = root.get(key, true);
    if (!(isMap(node) || isSeq(node)) || !node.range) {
      this.insert(this.keyStart(root, "requirements") ?? 0, `${key}:\n${block}`);
      return;
    }
    const [start, end] = node.range;
    if (!node.flow) {
      const indented = block.replace(/^ {2}/gm, " ".repeat(this.columnOf(start)));
      const isAtLineStart = this.columnOf(end) === 0;
      this.insert(end, (isAtLineStart ? "" : "\n") + indented);
    } else if (
      node.items.length === 0 &&
      !root.flow &&
      /^[[{] *[\]}]$/.test(this.text.slice(start, end))
    ) {
      this.edits.push({ start: this.text.slice(0, start).trimEnd().length, end, text: "" });
      this.insert(this.lineEnd(end), `\n${block.trimEnd()}`);
    } else {
      const last = node.items.at(-1);
      const item = isNode(last) ? last : (last as { value?: Node } | undefined)?.value;
      const members = JSON.stringify(added).slice(1, -1);
      this.insert(item?.range?.[1] ?? start + 1, item ? `, ${members}` : members);
    }
  }

  /** The edited text. Throws if an edit would reach further than meant, as through an alias. */
  result(): string {
    if (isDeepStrictEqual(this.expected, this.file.yaml.value)) return this.text;
    const { name } = this.file.source;
    const text = applyTextEdits(this.text, this.edits);
    const [value] = ifReadable(() => readYaml({ name, text }).value);
    if (isDeepStrictEqual(value, this.expected)) return text;
    throw new InputError(
      `${name} cannot be updated without changing other values too. Write \`level\`, \`line\`, \`text\` and \`declare\` in place, without anchors or aliases. Nothing was changed.`,
    );
  }

  private insert(at: number, text: string): void {
    this.edits.push({ start: at, end: at, text: withLineBreaksOf(this.text, text) });
  }

  private dropLines(start: number, last: number): void {
    this.edits.push({
      start,
      end: this.text.indexOf("\n", last) + 1 || this.text.length,
      text: "",
    });
  }

  private endOf(node: unknown): number {
    let end = (isNode(node) && node.range?.[1]) || 0;
    while (/\s/.test(this.text.charAt(end - 1))) end--;
    return end;
  }

  private dataAt(path: YamlPath): Data {
    return path.reduce((data, key) => data[key] as Data, this.expected);
  }

  private mapAt(path: YamlPath): YAMLMap | undefined {
    const node = this.file.yaml.document.getIn(path, true);
    return isMap(node) ? node : undefined;
  }

  private keyStart(map: YAMLMap | undefined, name: string): number | undefined {
    const key = map?.items.find((pair) => isScalar(pair.key) && pair.key.value === name)?.key;
    return isNode(key) ? key.range?.[0] : undefined;
  }

  private lineEnd(offset: number): number {
    return offset + this.text.slice(offset).search(/\r?\n|$/);
  }

  private columnOf(offset: number): number {
    return offset - (this.text.lastIndexOf("\n", offset - 1) + 1);
  }
}

/** Without shared objects, like the value of a file. */
function parseEntries(block: string) {
  return JSON.parse(JSON.stringify(parse(block, { merge: true })));
}
