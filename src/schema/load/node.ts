import type { JsonValue } from "../../base/json.js";
import type { JsonText } from "../../base/json-text.js";
import type { Source } from "../../base/source.js";
import type { FindingMessage } from "../../report/message.js";

export type Dialect = "2020-12" | "draft-07";

export interface SchemaFile {
  source: Source;
  json: JsonText;
}

export interface SchemaPlace {
  file: SchemaFile;
  pointer: string;
}

/** A constraint whose meaning is out of reach, such as a remote `$ref`. Equal keys mean the same. */
export interface Opaque {
  key: string;
  reason: string;
  /** Where present, the constraint holds for everything but the numbers in this range. */
  within?: [number, number];
}

/** The keywords that hold no subschema. */
export interface Assertions {
  /** The schema `false`. */
  never?: true;
  type?: string[];
  /** OpenAPI's way to add `null` to `type`. JSON Schema ignores it, but the SDK's validator does not. */
  nullable?: true;
  enum?: JsonValue[];
  const?: JsonValue;
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  exclusiveMaximum?: number;
  multipleOf?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;
  minContains?: number;
  maxContains?: number;
  minProperties?: number;
  maxProperties?: number;
  required?: string[];
  dependentRequired?: Record<string, string[]>;
  opaque?: Opaque[];
  /** These validate nothing, but they say what a value means. */
  default?: JsonValue;
  format?: string;
  contentEncoding?: string;
  contentMediaType?: string;
}

/** `plain` is JSON Schema as specified. `sdk` also honours `nullable`, as the SDK's validator does. */
export type Reading = "plain" | "sdk";

export function typesOf({ type, nullable }: Assertions, reading: Reading): string[] | undefined {
  return type && nullable && reading === "sdk" ? [...type, "null"] : type;
}

export const SINGLE_KEYWORDS = [
  "not",
  "if",
  "then",
  "else",
  "items",
  "contains",
  "unevaluatedItems",
  "additionalProperties",
  "unevaluatedProperties",
  "propertyNames",
  "contentSchema",
  "$ref",
  "$dynamicRef",
] as const;
export const LIST_KEYWORDS = ["allOf", "anyOf", "oneOf", "prefixItems"] as const;
export const MAP_KEYWORDS = ["properties", "patternProperties", "dependentSchemas"] as const;

export type SingleKeyword = (typeof SINGLE_KEYWORDS)[number];
export type ListKeyword = (typeof LIST_KEYWORDS)[number];
export type MapKeyword = (typeof MAP_KEYWORDS)[number];

export type Subschemas = { [K in SingleKeyword]?: SchemaNode } & {
  [K in ListKeyword]?: SchemaNode[];
} & { [K in MapKeyword]?: Map<string, SchemaNode> };

/** One schema at one place, in the terms of 2020-12, with its references resolved. */
export interface SchemaNode extends SchemaPlace {
  /** Unique in the process. */
  id: number;
  raw: JsonValue;
  own: Assertions;
  sub: Subschemas;
}

export type Edge = SchemaNode | SchemaNode[] | Map<string, SchemaNode>;

let nodeCount = 0;

export function createNode(file: SchemaFile, pointer: string, raw: JsonValue): SchemaNode {
  return { id: nodeCount++, file, pointer, raw, own: {}, sub: {} };
}

function forEachChild({ sub }: SchemaNode, visit: (child: SchemaNode) => void): void {
  for (const keyword in sub) {
    const edge = sub[keyword as keyof Subschemas] as Edge;
    if ("own" in edge) visit(edge);
    else edge.forEach(visit);
  }
}

export function childrenOf(node: SchemaNode): SchemaNode[] {
  const children: SchemaNode[] = [];
  forEachChild(node, (child) => children.push(child));
  return children;
}

/** The subschemas that a value must meet together with the node itself. */
export function conjunctsOf({ sub }: SchemaNode): SchemaNode[] {
  const conjuncts = sub.$ref ? [sub.$ref] : [];
  if (sub.$dynamicRef) conjuncts.push(sub.$dynamicRef);
  return sub.allOf ? conjuncts.concat(sub.allOf) : conjuncts;
}

/** The subschemas that apply to the same value as the node, as opposed to a part of it. */
export function inPlaceChildrenOf(node: SchemaNode): SchemaNode[] {
  const { sub } = node;
  let children = conjunctsOf(node);
  if (sub.anyOf) children = children.concat(sub.anyOf);
  if (sub.oneOf) children = children.concat(sub.oneOf);
  if (sub.not) children.push(sub.not);
  if (sub.if) children.push(sub.if);
  if (sub.then) children.push(sub.then);
  if (sub.else) children.push(sub.else);
  sub.dependentSchemas?.forEach((child) => void children.push(child));
  return children;
}

export function reachableFrom(roots: Iterable<SchemaNode>): Set<SchemaNode> {
  const reached = new Set(roots);
  const add = (node: SchemaNode) => reached.add(node);
  reached.forEach((node) => void forEachChild(node, add));
  return reached;
}

/** In all files of the schema. */
export function allNodesOf({ root, definitions, nested }: Schema): SchemaNode[] {
  return [...reachableFrom([root, ...definitions.values(), ...nested.values()])];
}

export interface SchemaFault extends SchemaPlace {
  /**
   * `invalid`: the file is not a schema. `unresolved`: a reference leads nowhere. `remote`: a
   * reference leads to the network. `irregular`: against the rules, but the intent is plain.
   */
  kind: "invalid" | "unresolved" | "remote" | "irregular";
  message: FindingMessage;
}

export interface Schema {
  root: SchemaNode;
  /** The root's `$defs` and `definitions`. */
  definitions: Map<string, SchemaNode>;
  /** The definitions further down, by their path: `messages/Ping` for `$defs` inside `$defs`. */
  nested: Map<string, SchemaNode>;
  /** The nodes that a reference leads to. */
  targets: ReadonlySet<SchemaNode>;
  /** The nodes that have a `description`. */
  described: SchemaNode[];
  hasNullable: boolean;
  faults: SchemaFault[];
  nodeAt(pointer: string): SchemaNode | undefined;
}
