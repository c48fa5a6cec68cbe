import { InputError } from "../../base/errors.js";
import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { appendItems, readEditable, setMember } from "../../base/json-edit.js";
import { objectAt } from "../../project/package-json.js";
import { basePackage } from "../create/render.js";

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

/**
 * Adds members. A script that starts with `&&` goes after the project's. Any other member replaces
 * only what `create` wrote, so the author's own stays.
 */
export function extendPackage(text: string, addition: JsonObject, notes: string[]): string {
  const json = readEditable(text);
  const base = basePackage();
  let extended = text;
  for (const section of Object.keys(addition)) {
    const members = objectAt(json, section);
    for (const [key, value] of Object.entries(objectAt(addition, section))) {
      const existing = members[key];
      const set = (member: JsonValue) => {
        extended = setMember(extended, [section, key], member);
      };
      if (section === "devDependencies" && key in objectAt(json, "dependencies")) continue;
      if (typeof value === "string" && value.startsWith("&& ")) {
        set(existing ? `${existing} ${value}` : value.slice("&& ".length));
      } else if (section === "exports" && !hasSubpaths(json)) {
        notes.push(`Add "${key}": "${value}" to the exports in package.json.`);
      } else if (existing === undefined || existing === objectAt(base, section)[key]) {
        set(value);
      } else if (typeof value === "string" && existing !== value) {
        notes.push(
          `Kept your "${key}" in the ${section} of package.json. The add-on's is "${value}".`,
        );
      }
    }
  }
  return extended;
}

/** `exports` can also be one path or a set of conditions, and then has no room for a subpath. */
export function hasSubpaths(json: JsonObject): boolean {
  return Object.keys(objectAt(json, "exports")).some((name) => name.startsWith("."));
}

/** Without an `include`, TypeScript takes every folder already. */
export function extendTsconfig(text: string, addition: { include: string[] }): string {
  const { include } = readEditable(text);
  if (!Array.isArray(include)) return text;
  const missing = addition.include.filter((folder) => !include.includes(folder));
  return appendItems(text, ["include"], missing);
}
