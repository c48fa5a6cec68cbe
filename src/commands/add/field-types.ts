import { InputError } from "../../base/errors.js";
import type { JsonObject } from "../../base/json.js";

export interface NewField {
  name: string;
  schema: JsonObject;
  isRequired: boolean;
  /** Methods only: a field of the result, as opposed to a param. */
  isInResult: boolean;
}

const TYPES = ["string", "integer", "number", "boolean", "object"];

const TYPE_SPELLINGS = new Map([
  ["int", "integer"],
  ["float", "number"],
  ["bool", "boolean"],
]);

/** `label` is how a message names the type: `--type date`. */
export function readType(typed: string, label: string): JsonObject {
  const text = typed.trim();
  if (text.endsWith("[]")) return { type: "array", items: readType(text.slice(0, -2), label) };
  if (/^(?:any|unknown)$/i.test(text)) return {};
  if (/^array$/i.test(text)) return readType("string[]", label);
  if (/^enum=/i.test(text)) {
    const values = text
      .slice("enum=".length)
      .split(",")
      .map((value) => value.trim());
    if (values.includes("")) throw new InputError(`${label} has an empty value. Write enum=a,b,c.`);
    return { type: "string", enum: [...new Set(values)] };
  }
  const type = TYPE_SPELLINGS.get(text.toLowerCase()) ?? text.toLowerCase();
  if (TYPES.includes(type)) return { type };
  throw new InputError(
    `${label} is unknown. Use ${TYPES.join(", ")}, any or enum=a,b,c, with [] after it for an array. Other shapes can be written in the schema afterwards.`,
  );
}

/** Reads `[params.|result.]NAME:TYPE[:required]`. */
export function readFieldFlags(typed: readonly string[] = []): NewField[] {
  const fields = typed.map(readField);
  const twice = fields.find((field, index) =>
    fields
      .slice(0, index)
      .some(({ name, isInResult }) => name === field.name && isInResult === field.isInResult),
  );
  if (twice) throw new InputError(`The field \`${twice.name}\` appears twice.`);
  return fields;
}

export function objectOf(fields: readonly NewField[]): JsonObject {
  const required = fields.filter(({ isRequired }) => isRequired).map(({ name }) => name);
  return {
    type: "object",
    properties: Object.fromEntries(fields.map(({ name, schema }) => [name, schema])),
    ...(required.length > 0 && { required }),
  };
}

function readField(typed: string): NewField {
  const [, place, name, type = "", presence] =
    /^(?:(params|result)\.)?([A-Za-z_][\w-]*):(.+?)(?::(required|optional))?$/.exec(typed.trim()) ??
    [];
  if (!name) {
    throw new InputError(
      `--field ${typed} is not NAME:TYPE. Examples: city:string:required, tags:string[], unit:enum=m,ft, result.count:integer.`,
    );
  }
  if (name in Object.prototype) {
    throw new InputError(
      `A field cannot be named \`${name}\`: every JavaScript object has a member of that name.`,
    );
  }
  return {
    name,
    schema: readType(type, `The type in --field ${typed}`),
    isRequired: presence === "required",
    isInResult: place === "result",
  };
}
