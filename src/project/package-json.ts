import type { Edits } from "../base/edits.js";
import { InputError } from "../base/errors.js";
import { isJsonObject, type JsonObject } from "../base/json.js";
import { parseJson } from "../base/json-text.js";

export const PACKAGE_FILE = "package.json";

/** Empty for a project that is only a spec and a schema. */
export function readPackage(edits: Edits): JsonObject {
  const { value } = parseJson({
    name: PACKAGE_FILE,
    text: edits.readIfPresent(PACKAGE_FILE) ?? "{}",
  });
  if (!isJsonObject(value)) throw new InputError(`${PACKAGE_FILE} must hold a JSON object.`);
  return value;
}

export function objectAt(json: JsonObject, key: string): JsonObject {
  const value = json[key];
  return isJsonObject(value) ? value : {};
}
