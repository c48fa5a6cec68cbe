import { splitWords } from "../../base/casing.js";
import { InputError } from "../../base/errors.js";
import type { JsonObject } from "../../base/json.js";
import { setMember } from "../../base/json-edit.js";
import type { Addition, Message, Setting } from "../../emit/addition.js";
import {
  conjunctsOf,
  definitionsKeyword,
  definitionsOf,
  messagesOf,
  objectAt,
} from "../../extension/definitions.js";

/** The schema's text with the addition, and every other character as it was. */
export function extendSchema(text: string, schema: JsonObject, addition: Addition): string {
  const keyword = definitionsKeyword(schema);
  if (addition.kind === "setting") {
    refuseUnfitSetting(schema, addition);
    const path = [keyword, addition.definition, "properties", addition.key];
    return setMember(text, path, propertyFor(addition));
  }
  const definitions = Object.entries(definitionsFor(addition));
  refuseKnownMessage(
    schema,
    addition,
    definitions.map(([name]) => name),
  );
  return definitions.reduce(
    (edited, [name, value]) => setMember(edited, [keyword, name], value),
    text,
  );
}

export function propertyFor({ description, schema }: Setting): JsonObject {
  return { description, ...schema };
}

export function definitionsFor({ kind, stem, method, description }: Message): JsonObject {
  const noFields = { type: "object", properties: {} };
  const message = {
    description,
    type: "object",
    properties: { method: { const: method }, params: noFields },
    required: ["method"],
  };
  if (kind === "notification") return { [`${stem}Notification`]: message };
  return {
    [`${stem}Request`]: message,
    [`${stem}Result`]: { description: `The answer to ${stem}Request.`, ...noFields },
  };
}

/** `maxRetries` and `max_retries` would be two fields on the wire, and one to every reader. */
function readAlike(a: string, b: string): boolean {
  return splitWords(a).join("") === splitWords(b).join("");
}

function refuseUnfitSetting(schema: JsonObject, { definition, key }: Setting): void {
  const parts = conjunctsOf(schema, definitionsOf(schema).get(definition));
  if (parts.length === 0) throw new InputError(`there is no definition ${definition} to add to.`);
  const known = parts
    .flatMap((part) => Object.keys(objectAt(part, "properties")))
    .find((name) => readAlike(name, key));
  if (known !== undefined)
    throw new InputError(`${definition} already has the setting \`${known}\`.`);
  if (
    parts.some(
      (part) => part.additionalProperties === false || part.unevaluatedProperties === false,
    )
  ) {
    throw new InputError(
      `${definition} is closed, so existing peers would reject a new setting. Open it by removing its \`additionalProperties\` or \`unevaluatedProperties\`.`,
    );
  }
}

function refuseKnownMessage(
  schema: JsonObject,
  { kind, method, key }: Message,
  names: string[],
): void {
  const known = messagesOf(schema, kind === "method" ? "Request" : "Notification").find(
    (message) => message.method === method || readAlike(message.key, key),
  );
  if (known)
    throw new InputError(`${known.definition} already defines the ${kind} ${known.method}.`);
  const taken = names.find((name) => definitionsOf(schema).has(name));
  if (taken) throw new InputError(`there is already a definition ${taken}. Choose another name.`);
}
