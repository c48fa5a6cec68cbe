import type { JsonObject, JsonValue } from "../../base/json.js";
import { splitPointer } from "../../base/json-pointer.js";
import type { Edge, SchemaNode } from "../load/node.js";
import { canonical } from "../values.js";

const UNORDERED = new Set(["type", "enum", "required", "allOf", "anyOf", "oneOf"]);
/** Stored digests hang on normal forms, and were made without these. */
const LEFT_OUT = new Set(["nullable", "contentEncoding", "contentMediaType", "contentSchema"]);

/** A schema without its wording and layout, for telling one edit from another. */
export function normalFormOf(node: SchemaNode): JsonObject {
  const keywords = [...Object.keys(node.own), ...Object.keys(node.sub)].filter(
    (keyword) => !LEFT_OUT.has(keyword),
  );
  return Object.fromEntries(
    keywords.map((keyword) => [keyword, normalFormOfKeyword(node, keyword)]),
  );
}

export function normalFormOfKeyword({ own, sub }: SchemaNode, keyword: string): JsonValue {
  if (keyword === "opaque") return own.opaque?.map(({ reason }) => reason) ?? null;
  const edge = (sub as Record<string, Edge | undefined>)[keyword];
  const value = edge ? normalFormOfEdge(edge, keyword) : ((own as JsonObject)[keyword] ?? null);
  if (!UNORDERED.has(keyword) || !Array.isArray(value) || value.length < 2) return value;
  const keyed = value.map((item) => ({ item, key: canonical(item) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ item }) => item);
}

function normalFormOfEdge(edge: Edge, keyword: string): JsonValue {
  if (Array.isArray(edge)) return edge.map(normalFormOf);
  if (edge instanceof Map) {
    return Object.fromEntries([...edge].map(([name, child]) => [name, normalFormOf(child)]));
  }
  return keyword.startsWith("$") ? nameOf(edge) : normalFormOf(edge);
}

/** The last step of a node's pointer: for a definition, its name. */
export function nameOf({ pointer }: SchemaNode): string {
  return splitPointer(pointer).at(-1) ?? "#";
}
