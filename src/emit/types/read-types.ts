import { pascalCase } from "../../base/casing.js";
import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import {
  definitionsKeyword,
  definitionsOf,
  listAt,
  objectAt,
  resolveReference,
} from "../../extension/definitions.js";
import { ANY, type Docs, intersect, NEVER, type Type, unite } from "./type-model.js";
import type { TypeNames } from "./type-names.js";

export interface Alias {
  name: string;
  /** Absent for a subschema that is named only because a `$ref` points at it. */
  definition?: string;
  docs: Docs;
  type: Type;
}

type Follow = (reference: string) => Type;

/** One alias for each definition, and one for each other subschema that a `$ref` points at. */
export function readAliases(root: JsonObject, names: TypeNames): Alias[] {
  const definitions = [...definitionsOf(root)];
  const claimed = names.claimAll(definitions.map(([definition]) => definition));
  const targets = new Map<string, { name: string; definition?: string; schema: JsonValue }>();
  for (const [definition, schema] of definitions) {
    const name = claimed.get(definition) ?? definition;
    targets.set(JSON.stringify([definitionsKeyword(root), definition]), {
      name,
      definition,
      schema,
    });
  }

  const follow: Follow = (reference) => {
    const located = resolveReference(root, reference);
    if (!located || located.path.length === 0) return ANY;
    const key = JSON.stringify(located.path);
    const words = located.path.filter((step) => !/^(\$defs|definitions|properties)$/.test(step));
    const target = targets.get(key) ?? {
      name: names.claim(pascalCase(words.join(" "))),
      schema: located.schema,
    };
    targets.set(key, target);
    return { kind: "alias", name: target.name };
  };

  // The iteration also reaches the targets that `follow` adds on the way.
  const aliases: Alias[] = [];
  for (const { schema, ...naming } of targets.values()) {
    aliases.push({ ...naming, docs: docsOf(schema), type: readType(schema, follow) });
  }
  return cutCycles(aliases);
}

/** `outerTypes` is the `type` of the schema that this one is a branch of. */
function readType(schema: JsonValue | undefined, follow: Follow, outerTypes?: JsonValue): Type {
  if (!isJsonObject(schema)) return schema === false ? NEVER : ANY;
  const types = schema.type ?? outerTypes;
  const readBranches = (keyword: string) =>
    listAt(schema, keyword).map((branch) => readType(branch, follow, types));
  return intersect([
    typeof schema.$ref === "string" ? follow(schema.$ref) : ANY,
    ...readBranches("allOf"),
    readOwnType(schema, follow, outerTypes),
    schema.anyOf ? unite(readBranches("anyOf")) : ANY,
    schema.oneOf ? unite(readBranches("oneOf")) : ANY,
  ]);
}

function readOwnType(schema: JsonObject, follow: Follow, outerTypes?: JsonValue): Type {
  if (schema.const !== undefined) return literalType(schema.const);
  if (Array.isArray(schema.enum)) return unite(schema.enum.map(literalType));
  const implied = impliedType(schema);
  const types = schema.type ?? (implied && (outerTypes ?? implied));
  if (!types) return ANY;
  return unite(
    [types].flat().map((name): Type => {
      if (name === "object") return readObject(schema, follow);
      if (name === "array") return readArray(schema, follow);
      if (name === "integer" || name === "number") return { kind: "primitive", name: "number" };
      const known = name === "string" || name === "boolean" || name === "null";
      return known ? { kind: "primitive", name } : ANY;
    }),
  );
}

/** Authors often leave `type` out where the other keywords make it obvious. */
function impliedType(schema: JsonObject): string | undefined {
  const { properties, required, additionalProperties, patternProperties } = schema;
  if (properties || required || additionalProperties || patternProperties) return "object";
  return schema.items || schema.prefixItems ? "array" : undefined;
}

function readObject(schema: JsonObject, follow: Follow): Type {
  const declared = new Map(Object.entries(objectAt(schema, "properties")));
  const required = new Set(listAt(schema, "required").map(String));
  const additional = schema.additionalProperties ?? schema.unevaluatedProperties;
  const others = Object.values(objectAt(schema, "patternProperties"));
  if (isJsonObject(additional) && Object.keys(additional).length > 0) others.push(additional);
  const other = unite(others.map((value) => readType(value, follow)));

  const keys = listAt(objectAt(schema, "propertyNames"), "enum").map(String);
  const names = [...new Set([...declared.keys(), ...required, ...keys])];
  const allowed = names.filter((name) => declared.get(name) !== false || required.has(name));
  const members = allowed.map((name) => ({
    name,
    type: declared.has(name) || !others.length ? readType(declared.get(name), follow) : other,
    optional: !required.has(name),
    docs: docsOf(declared.get(name)),
  }));

  if (members.length === 0) {
    if (others.length > 0) return { kind: "map", value: other };
    const empty = additional === undefined ? schema.properties !== undefined : !additional;
    return { kind: "map", value: empty ? NEVER : ANY, bare: true };
  }
  const object: Type = { kind: "object", members };
  if (others.length === 0 || keys.length > 0) return object;
  // An index signature also applies to the declared properties, so it has to admit their types.
  const value = unite([other, ...members.map(({ type }) => type)]);
  return intersect([object, { kind: "map", value }]);
}

function readArray(schema: JsonObject, follow: Follow): Type {
  const draft07Tuple = Array.isArray(schema.items);
  const prefix = listAt(schema, draft07Tuple ? "items" : "prefixItems");
  const others = (draft07Tuple ? schema.additionalItems : schema.items) ?? schema.unevaluatedItems;
  const rest = readType(others, follow);
  if (prefix.length === 0) return { kind: "array", element: rest };
  const most = typeof schema.maxItems === "number" ? schema.maxItems : Number.POSITIVE_INFINITY;
  const least = typeof schema.minItems === "number" ? schema.minItems : 0;
  const elements = prefix.slice(0, most).map((element) => readType(element, follow));
  // One tuple for each length: an optional element would admit `undefined`, which is not JSON.
  const shorter = elements
    .map((_, length): Type => ({ kind: "tuple", elements: elements.slice(0, length), rest: NEVER }))
    .slice(least);
  return unite([
    ...shorter,
    { kind: "tuple", elements, rest: most > prefix.length ? rest : NEVER },
  ]);
}

function literalType(value: JsonValue): Type {
  if (value === null) return { kind: "primitive", name: "null" };
  if (Array.isArray(value)) {
    return { kind: "tuple", elements: value.map(literalType), rest: NEVER };
  }
  if (!isJsonObject(value))
    return { kind: "literal", text: JSON.stringify(value), of: typeof value };
  const members = Object.entries(value).map(([name, member]) => ({
    name,
    type: literalType(member),
    optional: false,
  }));
  return members.length > 0 ? { kind: "object", members } : { kind: "map", value: NEVER };
}

function docsOf(schema: JsonValue | undefined): Docs {
  const {
    description,
    title,
    deprecated,
    default: value,
  } = isJsonObject(schema) ? schema : ({} as JsonObject);
  return {
    description: [description, title].find((text) => typeof text === "string"),
    defaultValue: value === undefined ? undefined : JSON.stringify(value),
    deprecated: deprecated === true,
  };
}

/** TypeScript refuses an alias that reaches itself without an object or array in between. */
function cutCycles(aliases: Alias[]): Alias[] {
  const byName = new Map(aliases.map((alias) => [alias.name, alias]));
  const states = new Map<Alias, "open" | "done">();
  const cut = (type: Type, neutral: Type): Type => {
    if (type.kind === "union") return unite(type.parts.map((part) => cut(part, NEVER)));
    if (type.kind === "intersection") return intersect(type.parts.map((part) => cut(part, ANY)));
    const target = type.kind === "alias" ? byName.get(type.name) : undefined;
    if (!target) return type;
    if (states.get(target) === "open") return neutral;
    visit(target);
    return type;
  };
  const visit = (alias: Alias): void => {
    if (states.has(alias)) return;
    states.set(alias, "open");
    alias.type = cut(alias.type, ANY);
    states.set(alias, "done");
  };
  aliases.forEach(visit);
  return aliases;
}
