import { InputError } from "../../base/errors.js";
import type { JsonObject, JsonValue } from "../../base/json.js";
import type { Extension } from "../../extension/extension.js";
import { Examples } from "../../schema/example.js";
import type { Schema, SchemaNode } from "../../schema/load/node.js";
import type { AnyRequest } from "./addition.js";
import {
  type NewField,
  openToKeywords,
  readFieldFlags,
  readJsonFlag,
  readType,
  schemaOfFields,
} from "./field-types.js";

/** What the flags say about one value: a setting, an entry, an error's data, params or a result. */
export interface ValueFlags {
  fields: NewField[];
  type?: string;
  /** The flag that gave `type`. */
  typeFlag?: string;
  example?: string;
}

/** The value's schema, which takes further keywords, and the example that it holds. */
export function readValueSchema(
  { fields, type, typeFlag = "--type", example: typed }: ValueFlags,
  graph: Schema,
): { schema: JsonObject; example?: JsonValue } {
  if (fields.length > 0 && type !== undefined && type !== "object") {
    throw new InputError(`--field makes an object, so it cannot go with ${typeFlag} ${type}.`);
  }
  const given =
    fields.length > 0 || type === undefined
      ? schemaOfFields(fields)
      : readType(type, `${typeFlag} ${type}`, graph);
  const schema = openToKeywords(given, graph);
  if (typed === undefined) return { schema };
  // `0.1` is a string if only a string will do, and so is a bare word.
  const isText = given.type === "string" || !/^\s*(?:[-\d"[{]|(?:true|false|null)\s*$)/.test(typed);
  const example = isText ? typed : readJsonFlag(typed, `--example ${typed}`);
  return { schema: { ...schema, examples: [example] }, example };
}

/** `node` is the value's schema, once it is in its file. */
export function refuseUnfitExample(example: JsonValue | undefined, node: SchemaNode): void {
  const examples = new Examples();
  if (example === undefined || examples.fits([node], example)) return;
  throw new InputError(
    `--example ${JSON.stringify(example)} does not fit the type. This would: ${JSON.stringify(examples.full([node]))}`,
  );
}

/** The schema of any value but a message's params or result. */
export function readValue(
  request: AnyRequest,
  { validSchema: { graph } }: Extension,
  usualType?: string,
) {
  const fields = readFieldFlags(request, graph);
  if (fields.some(({ isInResult }) => isInResult))
    throw new InputError("Only a method has result fields.");
  const type = request.type ?? (fields.length > 0 ? undefined : usualType);
  return readValueSchema({ fields, type, example: request.example }, graph);
}
