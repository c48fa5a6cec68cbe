export type JsonValue = null | boolean | number | string | JsonValue[] | JsonObject;

export interface JsonObject {
  [key: string]: JsonValue;
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Lists of plain values, and a lone `const` or `type`, stay on one line as people write them. */
export function printJson(value: JsonValue): string {
  return JSON.stringify(value, null, 2)
    .replace(
      /\[\n((?: *(?:[^\s[{]|\{\}).*\n)+?) *\]/g,
      (_, items: string) => `[${items.trim().replace(/\n */g, " ")}]`,
    )
    .replace(/\{\n *("(?:const|type)": .*)\n *\}/g, "{ $1 }");
}
