import { isDeepStrictEqual } from "node:util";
import { pascalCase } from "../../base/casing.js";
import { InputError } from "../../base/errors.js";
import { groupBy } from "../../base/group-by.js";
import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { ignoresKeywordsBesideRef } from "../../emit/schema-edit.js";
import type { Schema } from "../../schema/load/node.js";
import type { AddRequest } from "./addition.js";
import { readDescription } from "./description.js";

interface FieldName {
  /** With dots if it is nested, and `[]` after a step that is an array. */
  name: string;
  /** Methods only: a field of the result, as opposed to a param. */
  isInResult: boolean;
}

export interface NewField extends FieldName {
  schema: JsonObject;
  description?: string;
  isRequired: boolean;
}

export const PLAIN_TYPES = ["string", "integer", "number", "boolean", "object"];

const TYPE_SPELLINGS = new Map([
  ["int", "integer"],
  ["float", "number"],
  ["bool", "boolean"],
]);

/** `label` is how a message names the type: `--type date`. */
export function readType(typed: string, label: string, graph: Schema): JsonObject {
  const text = typed.trim();
  if (text.endsWith("[]"))
    return { type: "array", items: readType(text.slice(0, -2), label, graph) };
  const inline = text.startsWith("{") && readJsonFlag(text, label);
  if (isJsonObject(inline)) return inline;
  const definition = graph.definitions.get(text);
  if (definition) return { $ref: `#${encodeURI(definition.pointer)}` };
  if (/^(?:any|unknown)$/i.test(text)) return {};
  if (/^array$/i.test(text)) return readType("string[]", label, graph);
  if (/^enum=/i.test(text)) {
    const values = text
      .slice("enum=".length)
      .split(",")
      .map((value) => value.trim());
    if (values.includes("")) throw new InputError(`${label} has an empty value. Write enum=a,b,c.`);
    return { type: "string", enum: [...new Set(values)] };
  }
  const type = TYPE_SPELLINGS.get(text.toLowerCase()) ?? text.toLowerCase();
  if (PLAIN_TYPES.includes(type)) return { type };
  // `add type shelf` defines `Shelf`.
  if (/^[\w -]+$/.test(text) && graph.definitions.has(pascalCase(text))) {
    return readType(pascalCase(text), label, graph);
  }
  throw new InputError(
    `${label} is unknown. Use ${PLAIN_TYPES.join(", ")}, any, enum=a,b,c, the name of a definition in the schema or a JSON Schema, with [] after it for an array. For a type of the core protocol, use object or copy its definition into the schema.`,
  );
}

export function readJsonFlag(text: string, label: string): JsonValue {
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError(`${label} is not JSON. Put it in single quotes for the shell.`);
  }
}

/** A schema beside which a description or other keywords count. */
export function openToKeywords(schema: JsonObject, { root }: Schema): JsonObject {
  return "$ref" in schema && ignoresKeywordsBesideRef(root) ? { allOf: [schema] } : schema;
}

/** Reads `[params.|result.]NAME:TYPE[:required]`, and the descriptions of those fields. */
export function readFieldFlags(
  { field: typed = [], fieldDescription = [] }: Pick<AddRequest, "field" | "fieldDescription">,
  graph: Schema,
): NewField[] {
  const fields = typed.map((flag) => readField(flag, graph));
  const find = (wanted: FieldName) =>
    fields.find(({ name, isInResult }) => name === wanted.name && isInResult === wanted.isInResult);
  const twice = fields.find((field) => find(field) !== field);
  if (twice) throw new InputError(`The field \`${twice.name}\` appears twice.`);
  for (const flag of fieldDescription) {
    const [, name, text] = /^([^:]+):(.*)$/s.exec(flag) ?? [];
    const field = name && find(readFieldName(name));
    if (!field) {
      throw new InputError(
        `--field-description ${flag} names no --field. Write it as NAME:TEXT, such as "city:Where to look."`,
      );
    }
    field.description = readDescription(text);
    if (field.description) field.schema = openToKeywords(field.schema, graph);
  }
  return fields;
}

/** An object, or an array of them if the names start with `[].`. */
export function schemaOfFields(fields: readonly NewField[]): JsonObject {
  if (!fields.some(({ name }) => name.startsWith("["))) return objectOf(fields);
  if (!fields.every(({ name }) => name.startsWith("["))) {
    throw new InputError("A field that starts with []. makes the value an array, so all have to.");
  }
  return propertyOf("", fields);
}

function objectOf(fields: readonly NewField[]): JsonObject {
  const groups = groupBy(fields, ({ name }) => name.replace(/[.[].*/, ""));
  const required = fields.filter(({ name, isRequired }) => isRequired && groups.has(name));
  return {
    type: "object",
    properties: Object.fromEntries(
      [...groups].map(([name, group]) => [name, propertyOf(name, group)]),
    ),
    ...(required.length > 0 && { required: required.map(({ name }) => name) }),
  };
}

/** `group` has the field `name` itself, those inside it, or both. */
function propertyOf(name: string, group: readonly NewField[]): JsonObject {
  const own = group.find((field) => field.name === name);
  const inner = group.filter((field) => field !== own);
  const described = own?.description ? { description: own.description } : undefined;
  if (own && inner.length === 0) return { ...described, ...own.schema };
  const isArray = inner.some((field) => field.name.startsWith(`${name}[`));
  const prefix = isArray ? `${name}[].` : `${name}.`;
  const shape = (object: JsonObject) => (isArray ? { type: "array", items: object } : object);
  const isPlain = !own || isDeepStrictEqual(own.schema, shape({ type: "object" }));
  if (!isPlain || !inner.every((field) => field.name.startsWith(prefix))) {
    throw new InputError(
      `The fields disagree on \`${name}\`. Write ${name}.NAME inside an object, and ${name}[].NAME inside an object[].`,
    );
  }
  const fields = inner.map((field) => ({ ...field, name: field.name.slice(prefix.length) }));
  return { ...described, ...shape(objectOf(fields)) };
}

const FIELD_NAME =
  /^(?:(params|result)\.)?((?:\[\]\.)?(?:[A-Za-z_][\w-]*(?:\[\])?\.)*[A-Za-z_][\w-]*)$/;

export function readFieldName(typed: string): FieldName {
  const [, place, name] = FIELD_NAME.exec(typed.trim()) ?? [];
  if (!name) {
    throw new InputError(
      `"${typed}" cannot be the name of a field. Examples: city, owner.name, shelves[].id, result.count.`,
    );
  }
  const taken = name.split(/[.[\]]+/).find((step) => step in Object.prototype);
  if (taken) {
    throw new InputError(
      `A field cannot be named \`${taken}\`: every JavaScript object has a member of that name.`,
    );
  }
  return { name, isInResult: place === "result" };
}

function readField(typed: string, graph: Schema): NewField {
  const [, name = "", type = "", presence] =
    /^([^:]+):(.+?)(?::(required|optional))?$/s.exec(typed.trim()) ?? [];
  if (!FIELD_NAME.test(name)) {
    throw new InputError(
      `--field ${typed} is not NAME:TYPE. Examples: city:string:required, tags:string[], unit:enum=m,ft, owner.name:string, result.count:integer.`,
    );
  }
  return {
    ...readFieldName(name),
    schema: readType(type, `The type in --field ${typed}`, graph),
    isRequired: presence === "required",
  };
}
