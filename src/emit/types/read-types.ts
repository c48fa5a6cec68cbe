import { pascalCase } from "../../base/casing.js";
import { isJsonObject, type JsonValue } from "../../base/json.js";
import { splitPointer } from "../../base/json-pointer.js";
import { conditionalsOf } from "../../extension/fields.js";
import { spellKeyword } from "../../schema/load/inexact.js";
import { type Schema, type SchemaNode, type SchemaPlace, typesOf } from "../../schema/load/node.js";
import {
  alternativesOf,
  descriptionOf,
  fieldsOf,
  keywordsOf,
  withConjuncts,
} from "../../schema/structure.js";
import { ANY, intersect, NEVER, type Type, type TypeDocs, unite } from "./type-model.js";
import type { TypeNames } from "./type-names.js";

export interface TypeAlias {
  name: string;
  /** Absent for a subschema that is named only because a `$ref` points at it. */
  definition?: string;
  docs: TypeDocs;
  type: Type;
}

/** Gives the type that stands for the target of a `$ref`. */
interface Follow {
  (target: SchemaNode): Type;
  /** The required properties that the runtime fills in, so that code may leave them out. */
  filledIn: ReadonlySet<SchemaNode | undefined>;
}

/** One alias for each definition, and one for each other subschema that a `$ref` points at. */
export function readAliases(
  { root, definitions }: Schema,
  names: TypeNames,
  filledIn: readonly SchemaNode[] = [],
): TypeAlias[] {
  const addressOf = ({ file, pointer }: SchemaPlace) => `${file.source.name}#${pointer}`;
  const claimed = names.claimAll([...definitions.keys()]);
  const targets = new Map<string, { name: string; definition?: string; node: SchemaNode }>();
  for (const [definition, node] of definitions) {
    targets.set(addressOf(node), { name: claimed.get(definition) ?? definition, definition, node });
  }

  const follow = (node: SchemaNode): Type => {
    // A root that only holds definitions says nothing about a value.
    if (addressOf(node) === addressOf(root) && Object.keys(root.sub).length === 0) return ANY;
    const target = targets.get(addressOf(node)) ?? { name: names.claim(nameFromPlace(node)), node };
    targets.set(addressOf(node), target);
    return { kind: "alias", name: target.name };
  };

  follow.filledIn = new Set<SchemaNode | undefined>(filledIn);

  // The iteration also reaches the targets that `follow` adds on the way.
  const aliases: TypeAlias[] = [];
  for (const { node, ...naming } of targets.values()) {
    aliases.push({ ...naming, docs: docsOf(node), type: readType(node, follow) });
  }
  return aliases;
}

function nameFromPlace({ file, pointer }: SchemaPlace): string {
  const words = splitPointer(pointer).filter(
    (step) => !/^(?:\$defs|definitions|properties)$/.test(step),
  );
  return pascalCase(words.join(" ") || file.source.name.replace(/^.*[\\/]|\..*$/g, ""));
}

/** `outerTypes` is the `type` of the schema that this one is a branch of. */
function readType(node: SchemaNode | undefined, follow: Follow, outerTypes?: string[]): Type {
  if (!node) return ANY;
  const { own, sub } = node;
  if (own.never) return NEVER;
  const readBranches = (branches: SchemaNode[] = []) =>
    branches.map((branch) => readType(branch, follow, typesOf(own, "sdk") ?? outerTypes));
  return intersect([
    sub.$ref ? follow(sub.$ref) : ANY,
    ...readBranches(sub.allOf),
    readOwnType(node, follow, outerTypes),
    sub.anyOf ? unite(readBranches(sub.anyOf)) : ANY,
    sub.oneOf ? unite(readBranches(sub.oneOf)) : ANY,
    readConditionalFields(node, follow),
  ]);
}

/** A type cannot state the condition, so the fields that only a branch declares are optional. */
function readConditionalFields(node: SchemaNode, follow: Follow): Type {
  const branches = new Set(withConjuncts(conditionalsOf(node)));
  if (branches.size === 0) return ANY;
  for (const branch of branches) {
    const inner = withConjuncts([...conditionalsOf(branch), ...alternativesOf(branch)]);
    for (const part of inner) branches.add(part);
  }
  const always = fieldsOf(withConjuncts([node]));
  const fields = fieldsOf([...branches]);
  const required = [...branches].flatMap(({ own }) => own.required ?? []);
  const members = [...new Set([...fields.keys(), ...required])]
    .filter((name) => !always.has(name))
    .map((name) => ({
      name,
      type: unite((fields.get(name) ?? [undefined]).map((field) => readType(field, follow))),
      optional: true,
      docs: docsOf(fields.get(name)?.[0]),
    }));
  if (members.length === 0) return ANY;
  // The fields say nothing about a value of another type.
  const others = (typesOf(node.own, "sdk") ?? []).filter((name) => name !== "object");
  const rest = readOwnType({ ...node, own: { type: others } }, follow);
  return unite([{ kind: "object", members }, rest]);
}

function readOwnType(node: SchemaNode, follow: Follow, outerTypes?: string[]): Type {
  const { own } = node;
  if (own.const !== undefined) return literalType(own.const);
  if (own.enum) return unite(own.enum.map(literalType));
  const implied = impliedType(node);
  const types = typesOf(own, "sdk") ?? (implied && (outerTypes ?? [implied]));
  if (!types) return ANY;
  return unite(
    types.map((name): Type => {
      if (name === "object") return readObject(node, follow);
      if (name === "array") return readArray(node, follow);
      return { kind: "primitive", name: name === "integer" ? "number" : name };
    }),
  );
}

/** Authors often leave `type` out where the other keywords make it obvious. */
function impliedType(node: SchemaNode): string | undefined {
  const { own, sub } = node;
  const allowsOthers = sub.additionalProperties && !sub.additionalProperties.own.never;
  if (listsProperties(node) || own.required || allowsOthers || sub.patternProperties) {
    return "object";
  }
  return sub.items || sub.prefixItems ? "array" : undefined;
}

/** An empty `properties` asserts nothing, but says that the author means no fields. */
function listsProperties(node: SchemaNode): boolean {
  return node.sub.properties !== undefined || JSON.stringify(keywordsOf(node).properties) === "{}";
}

function readObject(node: SchemaNode, follow: Follow): Type {
  const { own, sub } = node;
  const declared = sub.properties ?? new Map<string, SchemaNode>();
  const required = new Set(own.required);
  const additional = sub.additionalProperties ?? sub.unevaluatedProperties;
  const others = [...(sub.patternProperties?.values() ?? [])];
  if (additional && Object.keys(keywordsOf(additional)).length > 0) others.push(additional);
  const other = unite(others.map((value) => readType(value, follow)));

  const keys = sub.propertyNames?.own.enum?.map(String) ?? [];
  const members = [...new Set([...declared.keys(), ...required, ...keys])]
    .filter((name) => !declared.get(name)?.own.never || required.has(name))
    .map((name) => ({
      name,
      type: declared.has(name) || !others.length ? readType(declared.get(name), follow) : other,
      optional: !required.has(name) || follow.filledIn.has(declared.get(name)),
      docs: docsOf(declared.get(name)),
    }));

  if (members.length === 0) {
    if (others.length > 0) return { kind: "map", value: other };
    const isEmpty = additional ? additional.own.never : listsProperties(node);
    return { kind: "map", value: isEmpty ? NEVER : ANY, bare: true };
  }
  const object: Type = { kind: "object", members };
  if (others.length === 0 || keys.length > 0) return object;
  // A map's value type also applies to the declared properties, so it has to admit their types.
  const value = unite([other, ...members.map(({ type }) => type)]);
  return intersect([object, { kind: "map", value }]);
}

function readArray({ own, sub }: SchemaNode, follow: Follow): Type {
  const rest = readType(sub.items ?? sub.unevaluatedItems, follow);
  if (!sub.prefixItems) return { kind: "array", element: rest };
  const { minItems = 0, maxItems = Number.POSITIVE_INFINITY } = own;
  const elements = sub.prefixItems.slice(0, maxItems).map((element) => readType(element, follow));
  // One tuple for each length: an optional element would admit `undefined`, which is not JSON.
  const shorter = elements
    .map((_, length): Type => ({ kind: "tuple", elements: elements.slice(0, length), rest: NEVER }))
    .slice(minItems);
  return unite([
    ...shorter,
    { kind: "tuple", elements, rest: maxItems > sub.prefixItems.length ? rest : NEVER },
  ]);
}

function literalType(value: JsonValue): Type {
  if (value === null) return { kind: "primitive", name: "null" };
  if (Array.isArray(value)) {
    return { kind: "tuple", elements: value.map(literalType), rest: NEVER };
  }
  if (!isJsonObject(value))
    return { kind: "literal", text: JSON.stringify(value), of: typeof value };
  const members = Object.entries(value).map(([name, member]) => ({
    name,
    type: literalType(member),
    optional: false,
  }));
  return members.length > 0 ? { kind: "object", members } : { kind: "map", value: NEVER };
}

function docsOf(node: SchemaNode | undefined): TypeDocs {
  if (!node) return {};
  const { deprecated, default: value } = keywordsOf(node);
  return {
    description: descriptionOf([node]),
    defaultValue: value === undefined ? undefined : spellKeyword(node, "default"),
    deprecated: deprecated === true,
  };
}
