import { InputError } from "../../../base/errors.js";
import { isJsonObject, type JsonObject, type JsonValue } from "../../../base/json.js";
import { readEditable, setMember } from "../../../base/json-edit.js";

/** Adds definitions and fields. Each has a description, and the objects around them have none. */
export function extendSchemaWith(text: string, addition: JsonObject): string {
  let extended = text;
  function add(path: string[], existing: JsonValue | undefined, value: JsonValue): void {
    if (existing === undefined) {
      extended = setMember(extended, path, value);
    } else if (isJsonObject(existing) && isJsonObject(value) && !("description" in value)) {
      for (const [key, member] of Object.entries(value)) add([...path, key], existing[key], member);
    } else {
      throw new InputError(`the add-on needs the name ${path.at(-1)}. Rename yours first.`);
    }
  }
  add([], readEditable(text), addition);
  return extended;
}
