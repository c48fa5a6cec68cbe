import type { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import { isJsonObject, type JsonObject } from "../../base/json.js";
import { parseJson } from "../../base/json-text.js";
import { type FileUrl, fileUrlIn } from "../../project/repository.js";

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

/** `exports` can also be one path or a set of conditions, and then has no room for a subpath. */
export function hasSubpaths(json: JsonObject): boolean {
  return Object.keys(objectAt(json, "exports")).some((name) => name.startsWith("."));
}

/** Undefined if package.json names no repository on GitHub or GitLab. */
export function fileUrlFrom({ repository }: JsonObject): FileUrl | undefined {
  const { url, directory = "" }: Partial<JsonObject> = isJsonObject(repository)
    ? repository
    : { url: repository };
  return typeof url === "string" ? fileUrlIn(url, String(directory)) : undefined;
}
