import type { JsonObject, JsonValue } from "../base/json.js";
import { appendPointer } from "../base/json-pointer.js";
import {
  LIST_KEYWORDS,
  MAP_KEYWORDS,
  reachableFrom,
  type Schema,
  type SchemaNode,
  SINGLE_KEYWORDS,
  typesOf,
} from "./load/node.js";
import { toRegExp } from "./pattern/syntax.js";

/**
 * The definitions as self-contained JSON Schema 2020-12, whatever their dialect and files. It has
 * only keywords that assert something, and every `$ref` names one of the definitions given back.
 */
export function bundleDefinitions({ definitions }: Schema): Map<string, JsonValue> {
  const names = new Map([...definitions].map(([name, node]) => [node, name]));
  const pending = new Map(definitions);

  function refer(target: SchemaNode): string {
    let name = names.get(target);
    if (name === undefined) {
      name = `_${pending.size}`;
      while (pending.has(name)) name = `_${name}`;
      names.set(target, name);
      pending.set(name, target);
    }
    return appendPointer("#/$defs", name);
  }

  function write({ own, sub }: SchemaNode): JsonValue {
    const { never, opaque: _opaque, default: _default, nullable: _nullable, ...assertions } = own;
    if (never) return false;
    const schema = { ...assertions } as JsonObject;
    const types = typesOf(own, "sdk");
    if (types) schema.type = types.length === 1 ? (types[0] as string) : types;
    if (own.pattern !== undefined) schema.pattern = sourceOf(own.pattern);
    for (const keyword of SINGLE_KEYWORDS) {
      const child = sub[keyword];
      if (child && !keyword.startsWith("$")) schema[keyword] = write(child);
    }
    for (const keyword of LIST_KEYWORDS) {
      if (sub[keyword]) schema[keyword] = sub[keyword].map(write);
    }
    for (const keyword of MAP_KEYWORDS) {
      const members = [...(sub[keyword] ?? [])].map(([name, child]) => [
        keyword === "patternProperties" ? sourceOf(name) : name,
        write(child),
      ]);
      if (members.length > 0) schema[keyword] = Object.fromEntries(members);
    }
    if (sub.$ref) schema.$ref = refer(sub.$ref);
    if (sub.$dynamicRef) {
      schema.allOf = [...((schema.allOf ?? []) as JsonValue[]), { $ref: refer(sub.$dynamicRef) }];
    }
    return schema;
  }

  // The iteration also reaches the targets that `refer` adds on the way.
  const bundled = new Map<string, JsonValue>();
  for (const [name, node] of pending) bundled.set(name, write(node));
  return bundled;
}

/** The first constraint below `roots` that no validator in JavaScript can check. */
export function findUncheckable(
  roots: SchemaNode[],
): { node: SchemaNode; reason: string } | undefined {
  for (const node of reachableFrom(roots)) {
    const opaque = node.own.opaque?.find(({ within }) => !within);
    if (opaque) return { node, reason: opaque.reason };
    const foreign = [node.own.pattern ?? [], ...(node.sub.patternProperties?.keys() ?? [])]
      .flat()
      .find((pattern) => compile(pattern) === undefined);
    if (foreign)
      return { node, reason: `the pattern \`${foreign}\` is not in JavaScript's syntax` };
  }
  return undefined;
}

function sourceOf(pattern: string): string {
  return compile(pattern)?.source ?? pattern;
}

function compile(pattern: string): RegExp | undefined {
  try {
    return toRegExp(pattern);
  } catch {
    return undefined;
  }
}
