import type { JsonValue } from "../../base/json.js";
import type { Span } from "../../markdown/model.js";

/** A value in an example. Its span is in offsets. */
export interface JsonNode extends Span {
  /** A placeholder stands for a value: `...`, `<uri>`, `string`, `"a" | "b"`. */
  type: "object" | "array" | "string" | "number" | "boolean" | "null" | "placeholder";
  value?: string | number | boolean | null;
  /** The members of an object, or the items of an array. */
  children: JsonNode[];
  /** Filled by `memberAt`. */
  membersByName?: Map<string, JsonMember>;
  parent?: JsonNode;
  /** Its name in the parent, with the offsets of that name inside any quotes. */
  key?: Span & { name: string };
  /** Whether the author marked that members or items are left out. */
  isAbridged?: boolean;
  /** Written as `name?:`, as in a type. */
  isOptional?: boolean;
}

export type JsonMember = JsonNode & Required<Pick<JsonNode, "key" | "parent">>;

export function isMember(node: JsonNode): node is JsonMember {
  return node.key !== undefined;
}

export function membersOf(node: JsonNode | undefined): JsonMember[] {
  return node?.children.filter(isMember) ?? [];
}

export function memberAt(node: JsonNode | undefined, ...path: string[]): JsonMember | undefined {
  let found: JsonMember | undefined;
  for (const name of path) {
    const parent = found ?? node;
    if (!parent) return undefined;
    parent.membersByName ??= new Map(membersOf(parent).map((member) => [member.key.name, member]));
    found = parent.membersByName.get(name);
    if (!found) return undefined;
  }
  return found;
}

export function stringOf(node: JsonNode | undefined): string | undefined {
  return node?.type === "string" ? String(node.value) : undefined;
}

/** In a value, `"string"` stands for any string. In a schema it means what it says. */
export function isGapInSchema({ type, value }: JsonNode): boolean {
  return type === "placeholder" && !/^\w+$/.test(String(value ?? ""));
}

/** The offsets of a string's content. */
export function insideQuotes({ start, end }: Span): Span {
  return { start: start + 1, end: end - 1 };
}

/** A node and everything in it, in order. */
export function flatten(node: JsonNode, nodes: JsonNode[] = []): JsonNode[] {
  nodes.push(node);
  for (const child of node.children) flatten(child, nodes);
  return nodes;
}

/** The names that lead to a node, innermost first. */
export function namesAbove(node: JsonNode): string[] {
  const names: string[] = [];
  for (let above = node.parent; above; above = above.parent) {
    if (above.key) names.push(above.key.name);
  }
  return names;
}

/** Placeholders become `null`. */
export function toJson(node: JsonNode): JsonValue {
  if (node.type === "array") return node.children.map(toJson);
  if (node.type !== "object") return node.value ?? null;
  return Object.fromEntries(membersOf(node).map((member) => [member.key.name, toJson(member)]));
}

export function describeType(type: JsonNode["type"]): string {
  return type === "null" ? "`null`" : `${/^[ao]/.test(type) ? "an" : "a"} ${type}`;
}
