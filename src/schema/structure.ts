import { isJsonObject, type JsonObject, type JsonValue } from "../base/json.js";
import { splitPointer } from "../base/json-pointer.js";
import { conjunctsOf, createNode, type SchemaNode } from "./load/node.js";

/** Ways to ask a loaded schema what it declares, whatever style it is written in. */

/** The nodes with all that `$ref` and `allOf` add to them, nearest first. */
export function withConjuncts(nodes: readonly SchemaNode[]): SchemaNode[] {
  if (nodes.length < 2 && !nodes.some(hasConjuncts)) return nodes.slice();
  const all = new Set(nodes);
  const add = (node: SchemaNode) => void all.add(node);
  all.forEach((node) => void conjunctsOf(node).forEach(add));
  return Array.from(all);
}

function hasConjuncts({ sub }: SchemaNode): boolean {
  return Boolean(sub.$ref ?? sub.allOf ?? sub.$dynamicRef);
}

export function alternativesOf({ sub: { anyOf, oneOf } }: SchemaNode): readonly SchemaNode[] {
  return anyOf && oneOf ? anyOf.concat(oneOf) : (anyOf ?? oneOf ?? []);
}

/** For each name in the nodes' own `properties`, its schemas. */
export function fieldsOf(nodes: readonly SchemaNode[]): Map<string, SchemaNode[]> {
  const fields = new Map<string, SchemaNode[]>();
  for (const { sub } of nodes) {
    sub.properties?.forEach((child, name) => {
      if (!fields.get(name)?.push(child)) fields.set(name, [child]);
    });
  }
  return fields;
}

/** Every schema that always applies to the property at `path`. */
export function propertyAt(nodes: readonly SchemaNode[], ...path: string[]): SchemaNode[] {
  return path.reduce(
    (outer, name) => withConjuncts(outer).flatMap(({ sub }) => sub.properties?.get(name) ?? []),
    [...nodes],
  );
}

export function requiredBy(nodes: readonly SchemaNode[]): string[] {
  return withConjuncts(nodes).flatMap(({ own }) => own.required ?? []);
}

/** The one value that the nodes allow, if a `const` or an `enum` says so. */
export function constantOf(nodes: readonly SchemaNode[]): JsonValue | undefined {
  return withConjuncts(nodes)
    .map(({ own }) => (own.enum?.length === 1 ? own.enum[0] : own.const))
    .find((value) => value !== undefined);
}

/** The keywords as they were written, annotations included. */
export function keywordsOf({ raw }: SchemaNode): JsonObject {
  return isJsonObject(raw) ? raw : {};
}

/** The nearest value of a keyword as written. */
export function findKeyword(nodes: readonly SchemaNode[], keyword: string): JsonValue | undefined {
  return nodes.map((node) => keywordsOf(node)[keyword]).find((value) => value !== undefined);
}

export function descriptionOf(nodes: readonly SchemaNode[]): string | undefined {
  const title = findKeyword(
    nodes.filter((node) => !isTitledByName(node)),
    "title",
  );
  return [findKeyword(nodes, "description"), title].find((text) => typeof text === "string");
}

/** pydantic gives each field its own name as a title, which describes nothing. */
function isTitledByName(node: SchemaNode): boolean {
  const lettersOf = (text: unknown) =>
    String(text)
      .replace(/[\s_-]/g, "")
      .toLowerCase();
  return lettersOf(keywordsOf(node).title) === lettersOf(splitPointer(node.pointer).at(-1));
}

/** A node that is in no file, and allows what any of `nodes` allows. */
export function unionOf(nodes: readonly [SchemaNode, ...SchemaNode[]]): SchemaNode {
  const union = createNode(nodes[0].file, nodes[0].pointer, {});
  union.sub.anyOf = [...nodes];
  return union;
}
