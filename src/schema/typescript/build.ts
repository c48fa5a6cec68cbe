import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { ownersOf, withOwners } from "./enum-members.js";
import type { Literal } from "./syntax.js";

/** Holds the TypeScript of a part that has no JSON Schema. Parts with the same text are equal. */
export const OPAQUE = "x-typescript";

export const never = (): JsonObject => ({ not: {} });
export const isNever = (schema: JsonObject) => isJsonObject(schema.not);
/** Stands for `undefined` until `removeUndefined` has run. */
export const absent = (): JsonObject => ({ type: "undefined" });
export const isAbsent = (schema: JsonObject) => schema.type === "undefined";
export const opaque = (text: string): JsonObject => ({ [OPAQUE]: text });

export function literal(value: Literal): JsonObject {
  return { type: typeof value, const: value };
}

export function partsOf(schema: JsonObject, keyword: string): JsonObject[] {
  return (schema[keyword] as JsonObject[] | undefined) ?? [];
}

/** The values of a schema that is nothing but a list of them. */
export function literalsOf(schema: JsonObject): Literal[] | undefined {
  if (isNever(schema)) return [];
  return "const" in schema ? [schema.const as Literal] : (schema.enum as Literal[] | undefined);
}

/** Literals join in one `enum`, as generators write them. */
export function union(schemas: JsonObject[]): JsonObject {
  const values = new Set<Literal>();
  const others = new Map<string, JsonObject>();
  const flat = schemas.flatMap((one) => (isBare(one, "anyOf") ? partsOf(one, "anyOf") : [one]));
  for (const member of flat) {
    const listed = literalsOf(member);
    if (listed) for (const value of listed) values.add(value);
    else others.set(fingerprint(member), member);
  }
  const owners = new Map(flat.flatMap((member) => [...(ownersOf(member) ?? [])]));
  const lists = values.size > 0 ? [withOwners(enumOf([...values]), owners)] : [];
  const members = [...lists, ...others.values()];
  return members.length > 1 ? { anyOf: members } : { ...(members[0] ?? never()) };
}

function enumOf(values: Literal[]): JsonObject {
  const [first = ""] = values;
  if (values.length === 1) return literal(first);
  const isUniform = values.every((value) => typeof value === typeof first);
  return { ...(isUniform && { type: typeof first }), enum: values };
}

export function intersection(schemas: JsonObject[]): JsonObject {
  return schemas.length > 1 ? { allOf: schemas } : { ...schemas[0] };
}

/** Whether it is `unknown` or `any`. */
export function isUnknown(schema: JsonObject): boolean {
  return !["type", "enum", "not", "anyOf", "allOf", "$ref", OPAQUE].some((key) => key in schema);
}

export function isPrimitive(schema: JsonObject): boolean {
  const { type = "object" } = schema;
  return literalsOf(schema) !== undefined || (type !== "object" && type !== "array");
}

function isBare(schema: JsonObject, keyword: string): boolean {
  return keyword in schema && Object.keys(schema).length === 1;
}

/** The same for two schemas that differ only in their comments. */
export function fingerprint(schema: JsonValue): string {
  return JSON.stringify(schema, (key, value) =>
    key === "description" && typeof value === "string" ? undefined : value,
  );
}

/** An object type, taken apart. */
export interface TypeShape {
  fields: Map<string, ObjectField>;
  /** By pattern, with the empty one for all other keys. */
  indexes: Map<string, JsonObject>;
  /** What it extends and cannot list the fields of. */
  bases: JsonObject[];
}

export function emptyShape(): TypeShape {
  return { fields: new Map(), indexes: new Map(), bases: [] };
}

export function schemaOfShape({ fields, indexes, bases }: TypeShape): JsonObject {
  const schema: JsonObject = { type: "object" };
  const required = [...fields].flatMap(([name, { isRequired }]) => (isRequired ? name : []));
  const patterns = [...indexes].filter(([pattern]) => pattern !== "");
  const others = indexes.get("");
  if (bases.length > 0) schema.allOf = [...new Set(bases)];
  if (fields.size > 0) {
    schema.properties = Object.fromEntries(
      [...fields].map(([name, field]) => [name, field.schema]),
    );
  }
  if (required.length > 0) schema.required = required;
  if (patterns.length > 0) schema.patternProperties = Object.fromEntries(patterns);
  if (others) schema.additionalProperties = isNever(others) ? false : others;
  return schema;
}

/** The reverse of `schemaOfShape`. */
export function ownShapeOf(schema: JsonObject): TypeShape {
  const required = new Set(schema.required as string[] | undefined);
  const entriesOf = (keyword: string) =>
    Object.entries((schema[keyword] ?? {}) as Record<string, JsonObject>);
  const indexes = new Map(entriesOf("patternProperties"));
  const others = schema.additionalProperties;
  if (others === false || isJsonObject(others)) indexes.set("", others || never());
  return {
    fields: new Map(
      entriesOf("properties").map(([name, field]) => [
        name,
        { schema: field, isRequired: required.has(name) },
      ]),
    ),
    indexes,
    bases: [...partsOf(schema, "allOf")],
  };
}

/** Adds `later` to `shape`. Its members override, unless `join` says what two of one name make. */
export function extend(
  shape: TypeShape,
  later: TypeShape,
  join?: (first: ObjectField, second: ObjectField) => ObjectField,
): TypeShape {
  for (const [name, field] of later.fields) {
    const first = shape.fields.get(name);
    shape.fields.set(name, first && join ? join(first, field) : field);
  }
  for (const [pattern, schema] of later.indexes) {
    const first = shape.indexes.get(pattern);
    const joined =
      first && join?.({ schema: first, isRequired: false }, { schema, isRequired: false });
    shape.indexes.set(pattern, joined?.schema ?? schema);
  }
  for (const base of later.bases) shape.bases.push(base);
  return shape;
}

export interface ObjectField {
  schema: JsonObject;
  /** Whether it is written without `?`. Its type may still include `undefined`. */
  isRequired: boolean;
}
