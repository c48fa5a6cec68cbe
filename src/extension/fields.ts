import type { SchemaNode } from "../schema/load/node.js";
import { alternativesOf, propertyAt, unionOf, withConjuncts } from "../schema/structure.js";
import { type Definition, type ExtensionSchema, messageNamed } from "./schema.js";

export interface Field {
  /** Dotted for a nested field, with `[]` for an array's items and `*` for a map's values. */
  name: string;
  /** All of these apply to its value. */
  nodes: SchemaNode[];
  required: "always" | "never" | "in some forms";
}

/** The schemas of what a reader calls a definition's fields: for a message, its params. */
export function contentOf(schema: ExtensionSchema, { name, node }: Definition): SchemaNode[] {
  return messageNamed(schema, name) ? propertyAt([node], "params") : [node];
}

/** The fields of a value at any depth. An object that several fields share is listed once. */
export function listFields(
  nodes: readonly SchemaNode[],
  path = "",
  listed = new Set<SchemaNode>(),
): Field[] {
  const containers = formsOf(nodes).filter(
    ({ sub }) => sub.properties ?? sub.items ?? sub.additionalProperties,
  );
  const unlisted = containers.filter((node) => !listed.has(node));
  if (unlisted.length === 0) return [];
  for (const node of unlisted) listed.add(node);

  const below = (name: string) => (path ? `${path}.${name}` : name);
  const inside = (keyword: "items" | "additionalProperties", at: string) => {
    const [first, ...others] = unlisted.flatMap(({ sub }) => sub[keyword] ?? []);
    return first ? listFields([unionOf([first, ...others])], at, listed) : [];
  };
  return [
    ...[...directFieldsOf(nodes, new Set()).values()].flatMap((field) => [
      { ...field, name: below(field.name) },
      ...listFields(field.nodes, below(field.name), listed),
    ]),
    ...inside("items", `${path}[]`),
    ...inside("additionalProperties", below("*")),
  ];
}

/** Every schema that may apply to a value, in any of its alternatives. */
function formsOf(nodes: readonly SchemaNode[]): SchemaNode[] {
  const forms = new Set(withConjuncts(nodes));
  for (const form of forms)
    for (const part of withConjuncts([...alternativesOf(form), ...conditionalsOf(form)]))
      forms.add(part);
  return [...forms];
}

/** The schemas that apply to a value only under some condition. */
export function conditionalsOf({ sub }: SchemaNode): SchemaNode[] {
  const branches = sub.if ? [sub.then, sub.else].filter((branch) => branch !== undefined) : [];
  return [...branches, ...(sub.dependentSchemas?.values() ?? [])];
}

/** The fields that a value has in any of its forms, without those inside them. */
export function directFieldsOf(
  nodes: readonly SchemaNode[],
  outer = new Set<SchemaNode>(),
): Map<string, Field> {
  const parts = withConjuncts(nodes).filter((part) => !outer.has(part));
  const fields = new Map<string, Field>();
  const add = (name: string, schemas: SchemaNode[], required: Field["required"]) => {
    const field = fields.get(name) ?? { name, nodes: [], required };
    field.nodes.push(...schemas);
    if (field.required !== "always" && required !== "never") field.required = required;
    fields.set(name, field);
  };

  for (const { sub } of parts) {
    for (const [name, node] of sub.properties ?? []) add(name, [node], "never");
  }
  for (const part of parts) {
    for (const name of part.own.required ?? []) add(name, [], "always");
    const variants = alternativesOf(part)
      .map((variant) => directFieldsOf([variant], new Set([...outer, ...parts])))
      .filter((variant) => variant.size > 0);
    for (const name of new Set(variants.flatMap((variant) => [...variant.keys()]))) {
      const found = variants.flatMap((variant) => variant.get(name) ?? []);
      const [first, ...others] = found.flatMap((field) => field.nodes.slice(0, 1));
      const always = found.filter(({ required }) => required === "always");
      const ever = found.some(({ required }) => required !== "never");
      add(
        name,
        first ? [unionOf([first, ...others])] : [],
        always.length === variants.length ? "always" : ever ? "in some forms" : "never",
      );
    }
  }
  for (const branch of parts.flatMap(conditionalsOf)) {
    for (const field of directFieldsOf([branch], new Set([...outer, ...parts])).values()) {
      const schemas = fields.get(field.name)?.nodes.length ? [] : field.nodes;
      add(field.name, schemas, field.required === "never" ? "never" : "in some forms");
    }
  }
  return fields;
}
