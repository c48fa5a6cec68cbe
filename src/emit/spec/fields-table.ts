import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import {
  conjunctsOf,
  listAt,
  methodOf,
  objectAt,
  propertySchemas,
} from "../../extension/definitions.js";
import { alignTable } from "../../markdown/edit/table.js";
import { codeSpan, markdownProse } from "../../report/markdown-text.js";

interface Field {
  schema: JsonValue;
  required: "Yes" | "No" | "In some forms";
}

interface Row extends Field {
  name: string;
}

const code = (text: string) => codeSpan(text, { inTable: true });
const json = (value: JsonValue) => code(JSON.stringify(value));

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

/** A definition's fields, or a message's params, with nested ones under dotted names. */
export function listFields(root: JsonObject, definition: JsonValue): Row[] {
  return rowsOf(root, subjectOf(root, definition), "", new Set());
}

function subjectOf(root: JsonObject, definition: JsonValue): JsonValue {
  const isMessage = methodOf(root, definition) !== undefined;
  return isMessage ? { allOf: propertySchemas(root, definition, "params") } : definition;
}

/** The Markdown lines that describe a definition's fields. */
export function describeFields(root: JsonObject, definition: JsonValue): string[] {
  const subject = subjectOf(root, definition);
  const rows = listFields(root, definition).map(({ name, schema, required }) => [
    code(name),
    typeOf(root, schema, new Set()).map(code).join(" \\| "),
    required,
    describe(root, schema),
  ]);
  if (rows.length > 0) {
    return alignTable([
      ["Field", "Type", "Required", "Description"],
      ["-", "-", "-", "-"],
      ...rows,
    ]);
  }
  const type = typeOf(root, subject, new Set());
  if (type.some((label) => label !== "object" && label !== "any")) {
    return [`The value has the type ${type.map((label) => codeSpan(label)).join(" or ")}.`];
  }
  return [
    subject === definition ? "This object has no fields." : "This message has no parameters.",
  ];
}

/** `listed` holds the objects whose fields have rows already: a shared one is spelled out once. */
function rowsOf(root: JsonObject, schema: JsonValue, path: string, listed: Set<JsonObject>): Row[] {
  const forms = formsOf(root, schema);
  const own = forms.filter((form) => form.properties || form.items || form.additionalProperties);
  if (own.every((form) => listed.has(form))) return [];
  const fresh = own.filter((form) => !listed.has(form));
  for (const form of own) listed.add(form);

  const below = (name: string) => (path ? `${path}.${name}` : name);
  const nested = (keyword: string, at: string) => {
    const anyOf = fresh.map((form) => form[keyword]).filter(isJsonObject);
    return rowsOf(root, { anyOf }, at, listed);
  };
  return [
    ...[...fieldsOf(root, schema, new Set())].flatMap(([name, field]) => [
      { ...field, name: below(name) },
      ...rowsOf(root, field.schema, below(name), listed),
    ]),
    ...nested("items", `${path}[]`),
    ...nested("additionalProperties", below("*")),
  ];
}

function alternativesOf(schema: JsonObject): JsonValue[] {
  return [...listAt(schema, "anyOf"), ...listAt(schema, "oneOf")];
}

/** Every schema object that may apply to a value, in any of its alternatives. */
function formsOf(root: JsonObject, schema: JsonValue): JsonObject[] {
  const forms = new Set(conjunctsOf(root, schema));
  for (const form of forms) {
    for (const part of alternativesOf(form).flatMap((other) => conjunctsOf(root, other)))
      forms.add(part);
  }
  return [...forms];
}

function fieldsOf(root: JsonObject, schema: JsonValue, seen: Set<JsonObject>): Map<string, Field> {
  const parts = conjunctsOf(root, schema).filter((part) => !seen.has(part));
  const within = new Set([...seen, ...parts]);
  const fields = new Map<string, Field>();
  const add = (name: string, field: Field) => {
    const known = fields.get(name);
    fields.set(name, {
      schema: known ? { allOf: [known.schema, field.schema] } : field.schema,
      required:
        known && (known.required === "Yes" || field.required === "No")
          ? known.required
          : field.required,
    });
  };
  for (const part of parts) {
    for (const [name, property] of Object.entries(objectAt(part, "properties"))) {
      add(name, { schema: property, required: "No" });
    }
  }
  for (const part of parts) {
    for (const name of listAt(part, "required"))
      add(String(name), { schema: true, required: "Yes" });
    const variants = alternativesOf(part)
      .map((variant) => fieldsOf(root, variant, within))
      .filter((variant) => variant.size > 0);
    for (const name of new Set(variants.flatMap((variant) => [...variant.keys()]))) {
      const found = variants.flatMap((variant) => variant.get(name) ?? []);
      const always = found.filter(({ required }) => required === "Yes").length === variants.length;
      const ever = found.some(({ required }) => required !== "No");
      add(name, {
        schema: { anyOf: found.map((field) => field.schema) },
        required: always ? "Yes" : ever ? "In some forms" : "No",
      });
    }
  }
  return fields;
}

/** The alternatives of a value's type, such as `"low"`, `integer` or `Usage[]`. */
function typeOf(root: JsonObject, schema: JsonValue | undefined, seen: Set<JsonObject>): string[] {
  if (schema === false) return ["never"];
  const all = conjunctsOf(root, schema);
  const parts = all.filter((part) => !seen.has(part));
  const within = new Set([...seen, ...parts]);
  const keyword = (name: string) => parts.find((part) => part[name] !== undefined)?.[name];
  const inner = (child: JsonValue | undefined) => typeOf(root, child, within);

  const constant = keyword("const");
  const values = constant === undefined ? keyword("enum") : [constant];
  if (Array.isArray(values)) return values.map((value) => JSON.stringify(value));

  const name = all.map(({ $ref }) => $ref).find((reference) => typeof reference === "string");
  const isNamed = parts.length < all.length || keyword("properties");
  if (name && (isNamed || !name.startsWith("#"))) return [name.replace(/^.*\//, "")];

  const variants = parts.flatMap(alternativesOf).flatMap(inner);
  if (variants.length > 0 && !variants.includes("any")) return [...new Set(variants)];

  const implied = keyword("properties") ? "object" : keyword("items") ? "array" : "any";
  return [keyword("type") ?? implied].flat().map((type) => {
    const [prefix, items, entries] = ["prefixItems", "items", "additionalProperties"].map(keyword);
    const joined = (child: JsonValue) => inner(child).join(" | ");
    if (type === "array" && Array.isArray(prefix)) return `[${prefix.map(joined).join(", ")}]`;
    if (type === "array" && isJsonObject(items)) {
      const element = inner(items);
      return element.length > 1 ? `(${element.join(" | ")})[]` : `${element[0]}[]`;
    }
    const isMap = type === "object" && isJsonObject(entries) && !keyword("properties");
    return isMap ? `{ [key]: ${joined(entries)} }` : String(type);
  });
}

function describe(root: JsonObject, schema: JsonValue): string {
  const parts = conjunctsOf(root, schema);
  // A field of a union has the description that its variants give it.
  const sole = parts.flatMap((part) => {
    const [first, ...others] = alternativesOf(part).filter(
      (form) => !isJsonObject(form) || form.type !== "null",
    );
    return others.length === 0 ? conjunctsOf(root, first) : [];
  });
  const keyword = (name: string) =>
    [...parts, ...sole].find((part) => part[name] !== undefined)?.[name];
  const text = [keyword("description"), keyword("title")].find(
    (value) => typeof value === "string",
  );
  const fallback = keyword("default");
  const facts = [
    ...(keyword("deprecated") === true ? ["Deprecated."] : []),
    ...(fallback === undefined ? [] : [`Default: ${json(fallback)}.`]),
    ...CONSTRAINTS.flatMap(([name, label]) => {
      const value = keyword(name);
      return typeof value === "number" || typeof value === "string"
        ? [`${label}: ${code(String(value))}.`]
        : [];
    }),
    ...(keyword("uniqueItems") === true ? ["Items are unique."] : []),
  ];
  const prose = markdownProse(text ?? "", { inTable: true });
  const needsStop = facts.length > 0 && /[^.!?:。！？]$/.test(prose);
  return [needsStop ? `${prose}.` : prose, ...facts].filter(Boolean).join(" ");
}
