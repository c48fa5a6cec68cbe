import { groupBy } from "../../../base/group-by.js";
import type { JsonObject } from "../../../base/json.js";
import { appendPointer } from "../../../base/json-pointer.js";
import { type JsonNode, membersOf } from "../../../extension/document/json-node.js";

/** The core protocol adds these to any params or result. */
export const CORE_MEMBERS = ["_meta", "resultType"];

/** What all the examples have in common. An example cannot show that a field is required. */
export function shapeOfExamples(nodes: readonly JsonNode[]): JsonObject {
  const known = nodes.filter(({ type }) => type !== "placeholder");
  const types = [...new Set(known.map(({ type }) => type))];
  if (types.every((type) => type === "null")) return {};
  const shape: JsonObject = { type: types.length === 1 ? (types[0] as string) : types };
  if (types.includes("object")) {
    const members = known.flatMap(membersOf).filter(({ key }) => !CORE_MEMBERS.includes(key.name));
    shape.properties = Object.fromEntries(
      [...groupBy(members, ({ key }) => key.name)].map(([name, all]) => [
        name,
        shapeOfExamples(all),
      ]),
    );
  }
  if (types.includes("array")) {
    shape.items = shapeOfExamples(
      known.flatMap((node) => (node.type === "array" ? node.children : [])),
    );
  }
  return shape;
}

const TYPE_WORDS: Array<[RegExp, JsonObject]> = [
  [/^string$/i, { type: "string" }],
  [/^ur[il]$/i, { type: "string", format: "uri" }],
  [/^(?:integer|int)$/i, { type: "integer" }],
  [/^positive integer$/i, { type: "integer", minimum: 1 }],
  [/^non-negative integer$/i, { type: "integer", minimum: 0 }],
  [/^(?:number|float)$/i, { type: "number" }],
  [/^bool(?:ean)?$/i, { type: "boolean" }],
  [/^(?:object|map|record<.*>)$/i, { type: "object" }],
  [/^(?:array|list)$/i, { type: "array" }],
  [/^null$/i, { type: "null" }],
  [/^(?:any|unknown)$/i, {}],
];

/** A type as a table writes it. Undefined if it is not understood. */
export function shapeOfType(
  type: string,
  isDefined: (name: string) => boolean,
): JsonObject | undefined {
  const text = type.replace(/ \([^()]*\)$|\?$/, "").trim();
  const read = (part: string) => shapeOfType(part, isDefined);
  const word = TYPE_WORDS.find(([pattern]) => pattern.test(text))?.[1];
  if (word) return word;
  if (isDefined(text)) return { $ref: appendPointer("#/$defs", text) };
  const literal = /^"([^"]*)"$/.exec(text)?.[1];
  if (literal !== undefined) return { const: literal };

  const item = /^(?:(\w+|\(.+\))\[\]|array<(.+)>|(?:array|list) of (.+))$/i.exec(text);
  if (item) {
    const inner = (item[1] ?? item[2] ?? item[3] ?? "").replace(/^\((.*)\)$/, "$1");
    const items = read(inner) ?? read(inner.replace(/s$/, ""));
    return { type: "array", ...(items && { items }) };
  }
  const parts = text.split(/ ?\| ?|,? or |, /);
  const forms = parts.length > 1 ? parts.map(read) : [undefined];
  if (!forms.every((form) => form !== undefined)) return undefined;
  const values = forms.flatMap((form) => form.const ?? []);
  return values.length === forms.length ? { type: "string", enum: values } : { anyOf: forms };
}
