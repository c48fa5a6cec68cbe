import { splitWords } from "../../base/casing.js";
import { InputError } from "../../base/errors.js";
import type { JsonObject } from "../../base/json.js";
import { setMember } from "../../base/json-edit.js";
import { splitPointer } from "../../base/json-pointer.js";
import type { Addition, NewMessage, NewSetting } from "../../emit/addition.js";
import { keyOf } from "../../emit/types/types.js";
import type { ExtensionSchema } from "../../extension/schema.js";
import { fieldsOf, keywordsOf, withConjuncts } from "../../schema/structure.js";

/** The schema's text with the addition, and every other character as it was. */
export function extendSchema(text: string, schema: ExtensionSchema, addition: Addition): string {
  if (addition.kind === "setting") {
    refuseUnfitSetting(addition);
    const path = [...splitPointer(addition.definition.node.pointer), "properties", addition.key];
    return setMember(text, path, propertyFor(addition));
  }
  const definitions = definitionsFor(addition);
  refuseKnownMessage(schema, addition, Object.keys(definitions));
  const { $defs, definitions: draft07 } = keywordsOf(schema.graph.root);
  const keyword = !$defs && draft07 ? "definitions" : "$defs";
  return Object.entries(definitions).reduce(
    (edited, [name, value]) => setMember(edited, [keyword, name], value),
    text,
  );
}

export function propertyFor({ description, schema }: NewSetting): JsonObject {
  return { description, ...schema };
}

export function definitionsFor({ kind, stem, method, description }: NewMessage): JsonObject {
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

function refuseUnfitSetting({ definition: { name, node }, key }: NewSetting): void {
  const parts = withConjuncts([node]);
  const known = [...fieldsOf(parts).keys()].find((field) => readAlike(field, key));
  if (known !== undefined) throw new InputError(`${name} already has the setting \`${known}\`.`);
  if (parts.some(({ sub }) => (sub.additionalProperties ?? sub.unevaluatedProperties)?.own.never)) {
    throw new InputError(
      `${name} is closed, so existing peers would reject a new setting. Open it by removing its \`additionalProperties\` or \`unevaluatedProperties\`.`,
    );
  }
}

function refuseKnownMessage(
  { messages, graph }: ExtensionSchema,
  { kind, method, key }: NewMessage,
  names: string[],
): void {
  const isSameKind = (other: string) => (other === "notification") === (kind === "notification");
  const known =
    messages.get(method) ??
    [...messages.values()].find((other) => isSameKind(other.kind) && readAlike(keyOf(other), key));
  if (known) throw new InputError(`${known.name} already defines the ${kind} ${known.method}.`);
  const taken = names.find((name) => graph.definitions.has(name));
  if (taken) throw new InputError(`there is already a definition ${taken}. Choose another name.`);
}
