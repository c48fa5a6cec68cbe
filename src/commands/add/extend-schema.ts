import { splitWords } from "../../base/casing.js";
import { InputError } from "../../base/errors.js";
import type { JsonValue } from "../../base/json.js";
import { appendItems, setMember } from "../../base/json-edit.js";
import { addDefinition, pathTo, refuseIgnoredKeywords } from "../../emit/schema-edit.js";
import { featuresOf } from "../../extension/features.js";
import {
  type Definition,
  type ExtensionSchema,
  settingsNameOf,
  settingsOf,
} from "../../extension/schema.js";
import { fieldsOf, withConjuncts } from "../../schema/structure.js";
import type { Addition } from "./addition.js";

/** The schema's text with the addition, and every other character as it was. */
export function extendSchema(text: string, schema: ExtensionSchema, addition: Addition): string {
  const define = (edited: string, [name, value]: [string, JsonValue]) =>
    addDefinition(edited, schema.graph, name, value);

  if (addition.kind === "setting") {
    const { side, key, property, isRequired } = addition;
    const [owner] = settingsOf(schema, side);
    if (!owner) {
      return define(text, [
        settingsNameOf(side),
        { type: "object", properties: { [key]: property }, ...(isRequired && { required: [key] }) },
      ]);
    }
    refuseUnfitSetting(owner, key);
    refuseIgnoredKeywords(owner);
    const path = pathTo(owner.node);
    const edited = setMember(text, [...path, "properties", key], property);
    return isRequired ? appendItems(edited, [...path, "required"], [key]) : edited;
  }
  if ("method" in addition) refuseKnownMessage(schema, addition);
  const taken = Object.keys(addition.definitions).find((name) =>
    schema.graph.definitions.has(name),
  );
  if (taken) throw new InputError(`there is already a definition ${taken}. Choose another name.`);
  return Object.entries(addition.definitions).reduce(define, text);
}

/** `maxRetries` and `max_retries` would be two fields on the wire, and one to every reader. */
function readAlike(a: string, b: string): boolean {
  return splitWords(a).join("") === splitWords(b).join("");
}

function refuseUnfitSetting({ name, node }: Definition, key: string): void {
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
  schema: ExtensionSchema,
  { kind, method, key }: Extract<Addition, { method: string }>,
): void {
  const known =
    schema.messages.get(method) ??
    featuresOf(schema, kind).find(({ name }) => readAlike(name, key))?.definition;
  if (known) throw new InputError(`${known.name} already defines the ${kind} ${known.method}.`);
}
