import { camelCase } from "../../../base/casing.js";
import { InputError } from "../../../base/errors.js";
import type { Definition } from "../../../extension/schema.js";
import { propertyKey } from "./print-type.js";

const SUFFIXES = {
  request: /Request$/,
  notification: /Notification$/,
  meta: /(?:Request|Result|Notification)?Meta$/,
  error: /Error$/,
};

/** The name under which the code knows a definition. */
export function codeNameOf(name: string, kind: keyof typeof SUFFIXES): string {
  return camelCase(name.replace(SUFFIXES[kind], "")) || kind;
}

export function byCodeName<Entry extends Definition>(
  entries: readonly Entry[],
  kind: keyof typeof SUFFIXES,
): Map<string, Entry> {
  const table = new Map<string, Entry>();
  for (const entry of entries) {
    const key = codeNameOf(entry.name, kind);
    const rival = table.get(key);
    if (rival) {
      throw new InputError(
        `The definitions ${rival.name} and ${entry.name} would both be \`${key}\` in the code. Rename one.`,
      );
    }
    table.set(key, entry);
  }
  return table;
}

/** An object literal or object type with one member for each entry. */
export function printTable<Entry>(
  entries: ReadonlyMap<string, Entry>,
  separator: "," | ";",
  print: (entry: Entry) => string | string[],
): string {
  // Linters refuse the type `{}`.
  if (entries.size === 0) return separator === "," ? "{}" : "{ [Key in never]: never }";
  const rows = [...entries].map(([key, entry]) => {
    const printed = print(entry);
    const value = Array.isArray(printed)
      ? `{\n${printed.map((line) => `    ${line}${separator}\n`).join("")}  }`
      : printed;
    return `  ${propertyKey(key)}: ${value}${separator}\n`;
  });
  return `{\n${rows.join("")}}`;
}
