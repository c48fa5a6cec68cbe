import { camelCase } from "../base/casing.js";
import { InputError } from "../base/errors.js";
import { isJsonObject, type JsonObject, type JsonValue } from "../base/json.js";

/** A subschema, with the keys that lead to it from the root. */
export interface Located {
  path: string[];
  schema: JsonValue;
}

export interface Message {
  /** The name under which the generated code knows it. */
  key: string;
  method: string;
  definition: string;
}

export function objectAt(schema: JsonValue | undefined, keyword: string): JsonObject {
  const value = isJsonObject(schema) ? schema[keyword] : undefined;
  return isJsonObject(value) ? value : {};
}

export function listAt(schema: JsonObject, keyword: string): JsonValue[] {
  const value = schema[keyword];
  return Array.isArray(value) ? value : [];
}

/** `definitions` is the draft-07 spelling. */
export function definitionsKeyword(root: JsonObject): string {
  return !root.$defs && root.definitions ? "definitions" : "$defs";
}

export function definitionsOf(root: JsonObject): Map<string, JsonValue> {
  return new Map(Object.entries(objectAt(root, definitionsKeyword(root))));
}

/** What a `$ref` points at. Gives undefined for one that leaves the file. */
export function resolveReference(root: JsonObject, reference: string): Located | undefined {
  const [address, fragment = ""] = reference.split("#");
  if (address && address !== root.$id) return findByKeyword(root, "$id", address, []);
  const target = fragment.match(/^[^/]/)
    ? findByKeyword(root, "$anchor", fragment, [])
    : followPointer(root, fragment);
  if (target) return target;
  throw new InputError(`The schema has a $ref to ${reference}, which does not exist.`);
}

function followPointer(root: JsonObject, fragment: string): Located | undefined {
  const path = decodeFragment(fragment)
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  let schema: JsonValue | undefined = root;
  for (const key of path) {
    if (typeof schema !== "object" || !schema || !Object.hasOwn(schema, key)) return undefined;
    schema = (schema as JsonObject)[key];
  }
  return schema === undefined ? undefined : { path, schema };
}

function decodeFragment(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}

function findByKeyword(
  schema: JsonValue,
  keyword: string,
  value: string,
  path: string[],
): Located | undefined {
  if (typeof schema !== "object" || !schema) return undefined;
  if (isJsonObject(schema) && schema[keyword] === value) return { path, schema };
  for (const [key, child] of Object.entries(schema)) {
    const found = findByKeyword(child, keyword, value, [...path, key]);
    if (found) return found;
  }
  return undefined;
}

/** The schema and everything that applies with it through `$ref` and `allOf`, nearest first. */
export function conjunctsOf(root: JsonObject, schema: JsonValue | undefined): JsonObject[] {
  const found = new Set<JsonObject>();
  const visit = (part: JsonValue | undefined): void => {
    if (!isJsonObject(part) || found.has(part)) return;
    found.add(part);
    if (typeof part.$ref === "string") visit(resolveReference(root, part.$ref)?.schema);
    listAt(part, "allOf").forEach(visit);
  };
  visit(schema);
  return [...found];
}

/** Every schema that a definition gives to one of its properties. */
export function propertySchemas(root: JsonObject, schema: JsonValue, name: string): JsonValue[] {
  return conjunctsOf(root, schema).flatMap((part) => {
    const properties = objectAt(part, "properties");
    return Object.hasOwn(properties, name) ? [properties[name] ?? null] : [];
  });
}

export function requiresProperty(root: JsonObject, schema: JsonValue, name: string): boolean {
  return conjunctsOf(root, schema).some((part) => listAt(part, "required").includes(name));
}

/** The method that a definition fixes, which makes it a message rather than a helper. */
export function methodOf(root: JsonObject, schema: JsonValue): string | undefined {
  return conjunctsOf(root, { allOf: propertySchemas(root, schema, "method") })
    .map((part) => (listAt(part, "enum").length === 1 ? listAt(part, "enum")[0] : part.const))
    .find((method) => typeof method === "string");
}

export function messagesOf(root: JsonObject, suffix: "Request" | "Notification"): Message[] {
  const messages = new Map<string, Message>();
  for (const [definition, schema] of definitionsOf(root)) {
    const method = definition.endsWith(suffix) ? methodOf(root, schema) : undefined;
    if (method === undefined) continue;
    const key = camelCase(definition.slice(0, -suffix.length)) || camelCase(suffix);
    const rival = messages.get(key);
    if (rival) {
      throw new InputError(
        `The definitions ${rival.definition} and ${definition} would both be \`${key}\` in the code. Rename one.`,
      );
    }
    messages.set(key, { key, method, definition });
  }
  return [...messages.values()];
}
