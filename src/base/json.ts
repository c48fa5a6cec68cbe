export type JsonValue = null | boolean | number | string | JsonValue[] | JsonObject;

export interface JsonObject {
  [key: string]: JsonValue;
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const MAX_LIST_ON_ONE_LINE = 120;

/** Short lists of plain values, and a lone `const` or `type`, stay on one line as people write them. */
export function printJson(value: JsonValue): string {
  return JSON.stringify(value, null, 2)
    .replace(/\[\n((?: *(?:[^\s[{]|\{\}).*\n)+?) *\]/g, (list, items: string) => {
      const line = `[${items.trim().replace(/\n */g, " ")}]`;
      return line.length > MAX_LIST_ON_ONE_LINE ? list : line;
    })
    .replace(/\{\n *("(?:const|type)": .*)\n *\}/g, "{ $1 }");
}
