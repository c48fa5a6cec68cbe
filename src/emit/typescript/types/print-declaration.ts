import { InputError } from "../../../base/errors.js";
import type { Feature } from "../../../extension/features.js";
import { propertyKey } from "./print-type.js";

/** Throws if two features would have one name in a table. */
export function byName<Entry extends Feature>(features: readonly Entry[]): Map<string, Entry> {
  const table = new Map<string, Entry>();
  for (const feature of features) {
    const rival = table.get(feature.name);
    if (rival) {
      throw new InputError(
        `The definitions ${rival.definition.name} and ${feature.definition.name} would both be \`${feature.name}\` in the code. Rename one.`,
      );
    }
    table.set(feature.name, feature);
  }
  return table;
}

export function comment(text: string): string {
  return `/** ${text} */\n`;
}

/** `type` starts with the space or line break that follows the equals sign. */
export function declareType(name: string, type: string, docs: string): string {
  return `${docs}export type ${name} =${type};`;
}

export function declareConstant(name: string, value: string, docs: string): string {
  return `${docs}export const ${name} = ${value};`;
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
