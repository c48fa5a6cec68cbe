import { splitPointer } from "../../../base/json-pointer.js";
import { contentOf, type Field, listFields } from "../../../extension/fields.js";
import { type ExtensionSchema, messageNamed } from "../../../extension/schema.js";
import { alignTable } from "../../../markdown/edit/table.js";
import { codeSpan, markdownProse } from "../../../report/markdown-text.js";
import { spellKeyword } from "../../../schema/load/inexact.js";
import { type SchemaNode, typesOf } from "../../../schema/load/node.js";
import {
  alternativesOf,
  descriptionOf,
  findKeyword,
  keywordsOf,
  withConjuncts,
} from "../../../schema/structure.js";

const code = (text: string) => codeSpan(text, { inTable: true });

const REQUIRED: Record<Field["required"], string> = {
  always: "Yes",
  never: "No",
  "in some forms": "In some forms",
};

const CONSTRAINTS: ReadonlyArray<[keyword: string, label: string]> = [
  ["minimum", "Minimum"],
  ["exclusiveMinimum", "Greater than"],
  ["maximum", "Maximum"],
  ["exclusiveMaximum", "Less than"],
  ["multipleOf", "Multiple of"],
  ["minLength", "Minimum length"],
  ["maxLength", "Maximum length"],
  ["pattern", "Pattern"],
  ["format", "Format"],
  ["minItems", "Minimum items"],
  ["maxItems", "Maximum items"],
  ["minProperties", "Minimum entries"],
  ["maxProperties", "Maximum entries"],
];

/** The Markdown lines that describe a definition's fields. Undefined if there is no such definition. */
export function describeFields(schema: ExtensionSchema, name: string): string[] | undefined {
  const node = schema.graph.definitions.get(name);
  if (!node) return undefined;
  const content = contentOf(schema, { name, node });
  const rows = listFields(content).map(({ name, nodes, required }) => [
    code(name),
    typeOf(nodes).map(code).join(" \\| "),
    REQUIRED[required],
    describe(nodes),
  ]);
  if (rows.length > 0) {
    return alignTable([
      ["Field", "Type", "Required", "Description"],
      ["-", "-", "-", "-"],
      ...rows,
    ]);
  }
  const type = typeOf(content);
  if (type.some((label) => label !== "object" && label !== "any")) {
    return [`The value has the type ${type.map((label) => codeSpan(label)).join(" or ")}.`];
  }
  return [
    messageNamed(schema, name) ? "This message has no parameters." : "This object has no fields.",
  ];
}

/** The alternatives of a value's type, such as `"low"`, `integer` or `Usage[]`. */
function typeOf(nodes: readonly SchemaNode[], outer = new Set<SchemaNode>()): string[] {
  if (nodes.some(allowsNothing)) return ["never"];
  const all = withConjuncts(nodes);
  const parts = all.filter((part) => !outer.has(part));
  const inner = (node: SchemaNode) => typeOf([node], new Set([...outer, ...parts]));
  const subschema = <Key extends keyof SchemaNode["sub"]>(keyword: Key) =>
    parts.find(({ sub }) => sub[keyword])?.sub[keyword];

  const constant = spellNearest(parts, "const");
  if (constant !== undefined) return [constant];
  for (const part of parts) {
    const { enum: values } = keywordsOf(part);
    if (Array.isArray(values)) return values.map((_, index) => spellKeyword(part, "enum", index));
  }

  const hasFields = findKeyword(parts, "properties") !== undefined;
  const reference = findKeyword(all, "$ref");
  const isRecursive = parts.length < all.length;
  if (typeof reference === "string" && (isRecursive || hasFields || all.some(isUnread))) {
    return [splitPointer(`/${reference}`).at(-1) ?? reference];
  }

  const variants = parts.flatMap(alternativesOf).flatMap(inner);
  if (variants.length > 0 && !variants.includes("any")) return [...new Set(variants)];

  const [prefix, items] = [subschema("prefixItems"), subschema("items")];
  const entries = subschema("additionalProperties");
  const implied = hasFields ? "object" : items ? "array" : "any";
  const joined = (node: SchemaNode) => inner(node).join(" | ");
  const stated = parts.map(({ own }) => typesOf(own, "sdk")).find(Boolean);
  return (stated ?? [implied]).map((type) => {
    if (type === "array" && prefix) return `[${prefix.map(joined).join(", ")}]`;
    if (type === "array" && items && typeof items.raw !== "boolean") {
      const element = inner(items);
      return element.length > 1 ? `(${element.join(" | ")})[]` : `${element[0]}[]`;
    }
    const isMap = type === "object" && entries && typeof entries.raw !== "boolean" && !hasFields;
    return isMap ? `{ [key]: ${joined(entries)} }` : type;
  });
}

function spellNearest(nodes: readonly SchemaNode[], keyword: string): string | undefined {
  const node = nodes.find((each) => keywordsOf(each)[keyword] !== undefined);
  return node && spellKeyword(node, keyword);
}

/** Generators write `false` as `{ "not": {} }`. */
function allowsNothing({ own, sub }: SchemaNode): boolean {
  return own.never ?? JSON.stringify(sub.not?.raw) === "{}";
}

/** A remote `$ref` is never followed, so its name is all that can be shown. */
function isUnread(node: SchemaNode): boolean {
  return !node.sub.$ref && findKeyword([node], "$ref") !== undefined;
}

function describe(nodes: readonly SchemaNode[]): string {
  const own = withConjuncts(nodes);
  // A field that is nullable, or in one variant only, is described by its one real alternative.
  const sole = own.flatMap((part) => {
    const forms = alternativesOf(part).filter(({ own }) => own.type?.join() !== "null");
    return forms.length === 1 ? withConjuncts(forms) : [];
  });
  const parts = [...own, ...sole];
  const fallback = spellNearest(parts, "default");
  const facts = [
    ...(findKeyword(parts, "deprecated") === true ? ["Deprecated."] : []),
    ...(fallback === undefined ? [] : [`Default: ${code(fallback)}.`]),
    ...CONSTRAINTS.flatMap(([keyword, label]) => {
      const value = findKeyword(parts, keyword);
      const text = typeof value === "string" ? value : spellNearest(parts, keyword);
      return text === undefined ? [] : [`${label}: ${code(text)}.`];
    }),
    ...(findKeyword(parts, "uniqueItems") === true ? ["Items are unique."] : []),
  ];
  const prose = markdownProse(descriptionOf(parts) ?? "", { inTable: true });
  const needsStop = facts.length > 0 && /[^.!?:。！？]$/.test(prose);
  return [needsStop ? `${prose}.` : prose, ...facts].filter(Boolean).join(" ");
}
