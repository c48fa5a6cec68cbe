import { groupBy } from "../../base/group-by.js";
import { type JsonNode, memberAt } from "../../extension/document/json-node.js";
import type { CodeBlock } from "./pairs.js";

/** How the member at a path, such as `result.tags[].name`, differs between two examples. */
export type MemberChange = { path: string; name?: string } & (
  | { kind: "removed" | "added" }
  | { kind: "type"; old: JsonNode["type"][]; now: JsonNode["type"][] }
  | { kind: "value"; old: string[]; now: string[] }
);

const examples = new WeakMap<object, Map<object, JsonNode[]>>();

/** The JSON in a block. Empty if it has none that can be read. */
function valuesIn({ file, fence }: CodeBlock): JsonNode[] {
  const byFence =
    examples.get(file) ?? new Map(file.examples.map((each) => [each.fence, each.values]));
  examples.set(file, byFence);
  return byFence.get(fence) ?? [];
}

/** The items of an array share one path, so that one more item is no other shape. */
export function compareMembers(old: CodeBlock, now: CodeBlock): MemberChange[] {
  const changes: MemberChange[] = [];
  const compare = (path: string, before: JsonNode[], after: JsonNode[]): void => {
    const name = after[0]?.key?.name;
    const [was, is] = [typesOf(before), typesOf(after)];
    if (was.length > 0 && is.length > 0 && was.join() !== is.join()) {
      changes.push({ path, name, kind: "type", old: was, now: is });
      return;
    }
    const [oldValues, newValues] = [spellValues(before, old), spellValues(after, now)];
    if (oldValues.join("\n") !== newValues.join("\n")) {
      changes.push({ path, name, kind: "value", old: oldValues, now: newValues });
    }
    // A placeholder says nothing about members.
    if (was.length === 0 || is.length === 0) return;
    const [oldParts, newParts] = [partsOf(before), partsOf(after)];
    for (const key of new Set([...oldParts.keys(), ...newParts.keys()])) {
      const [older, newer] = [oldParts.get(key), newParts.get(key)];
      const inner = key === undefined ? `${path}[]` : path ? `${path}.${key}` : key;
      if (key === undefined || (older && newer)) compare(inner, older ?? [], newer ?? []);
      else changes.push({ path: inner, name: key, kind: older ? "removed" : "added" });
    }
  };
  const [before, after] = [valuesIn(old), valuesIn(now)];
  if (before.length === after.length) {
    for (const [at, value] of before.entries()) compare("", [value], after.slice(at, at + 1));
  } else if (before.length > 0 && after.length > 0) compare("", before, after);
  return changes;
}

/** The members directly in a message's `params`, `result` or `error`. Deeper down lies sample data. */
const OF_MESSAGE = /^(?:params|result|error)\.[^.[]+$/;

/** Whether a member of a JSON-RPC message has another type, or stands in another object. */
export function reshapesMessage(old: CodeBlock, now: CodeBlock, changes: MemberChange[]): boolean {
  const [before, after] = [valuesIn(old), valuesIn(now)];
  if (![before, after].every((values) => values.some((each) => memberAt(each, "jsonrpc"))))
    return false;
  const added = new Set(changes.flatMap(({ kind, path }) => (kind === "added" ? path : [])));
  const arrived = new Set<string | undefined>();
  const visit = (node: JsonNode, outer: string, isNew: boolean): void => {
    const path = node.key ? `${outer && `${outer}.`}${node.key.name}` : outer;
    const hasArrived = isNew || added.has(path);
    if (hasArrived) arrived.add(node.key?.name);
    for (const child of node.children) visit(child, path, hasArrived);
  };
  for (const value of after) visit(value, "", false);
  return changes.some((change) => {
    if (!OF_MESSAGE.test(change.path)) return false;
    if (change.kind === "type") return ![...change.old, ...change.now].includes("null");
    return change.kind === "removed" && arrived.has(change.name);
  });
}

/** The block's JSON with the members of each object sorted, as their order means nothing. */
export function spellSorted(block: CodeBlock): string {
  const spell = (node: JsonNode): string => {
    const parts = node.children.map(
      (child) => JSON.stringify(child.key?.name ?? "") + spell(child),
    );
    return `${node.type}${spellValues([node], block)}(${node.type === "object" ? parts.sort() : parts})`;
  };
  return valuesIn(block).map(spell).join();
}

function typesOf(nodes: JsonNode[]): JsonNode["type"][] {
  return [...new Set(nodes.map(({ type }) => type))]
    .filter((type) => type !== "placeholder")
    .sort();
}

function spellValues(nodes: JsonNode[], { file }: CodeBlock): string[] {
  return nodes.flatMap(({ type, value, start, end }) => {
    if (type === "object" || type === "array") return [];
    return type === "string"
      ? JSON.stringify(value)
      : file.document.text.slice(start, end).replace(/\s+/g, " ");
  });
}

/** The members by name, and the items under `undefined`. */
function partsOf(nodes: JsonNode[]): Map<string | undefined, JsonNode[]> {
  return groupBy(
    nodes.flatMap(({ children }) => children),
    ({ key }) => key?.name,
  );
}
