import { posix } from "node:path";
import { isJsonObject } from "../../base/json.js";
import { appendPointer } from "../../base/json-pointer.js";
import { MAX_NESTING, parseJson } from "../../base/json-text.js";
import type { Source } from "../../base/source.js";
import { withConjuncts } from "../structure.js";
import { bindDynamicScopes } from "./dynamic-scope.js";
import { faultMessages } from "./faults.js";
import { Linker } from "./linker.js";
import {
  inPlaceChildrenOf,
  reachableFrom,
  type Schema,
  type SchemaFault,
  type SchemaNode,
} from "./node.js";
import { Reader } from "./reader.js";

// Stands in for the file's address. It is deep so that `..` in a reference has room to climb.
const BASE_URI = `file:///${"_/".repeat(32)}_`;

/** Reads a schema and the files that it refers to. Only text that is not JSON makes it throw. */
export function loadSchema(source: Source, json = parseJson(source)): Schema {
  const reader = new Reader();
  const root = reader.readFile({ source, json }, BASE_URI, "2020-12");
  const resource = reader.resourceOf(root);
  const linker = new Linker(reader, root);
  linker.linkAll();

  const bind = linker.dynamic.size > 0 ? bindDynamicScopes(linker.dynamic, reader) : undefined;
  const nodeAt = (pointer: string) => {
    const node = pointer === "" ? root : resource && linker.nodeAt(resource, pointer);
    linker.linkAll();
    return node && bind ? bind(node) : node;
  };

  const definitions = new Map<string, SchemaNode>();
  for (const keyword of ["$defs", "definitions"]) {
    const members = isJsonObject(root.raw) ? root.raw[keyword] : undefined;
    for (const name of isJsonObject(members) ? Object.keys(members) : []) {
      const node = nodeAt(appendPointer(`/${keyword}`, name));
      if (node) definitions.set(definitions.has(name) ? `${keyword}/${name}` : name, node);
    }
  }

  const entry = bind ? bind(root) : root;
  const nested = new Map(nameNested(reader.nested, root, definitions));
  if (bind) for (const [name, node] of nested) nested.set(name, bind(node));
  const starts = bind
    ? reachableFrom([entry, ...definitions.values(), ...nested.values()])
    : linker.targets;
  cutEndlessReferences(starts, reader.faults);
  const { described, hasNullable, faults } = reader;
  const { targets } = linker;
  return { root: entry, definitions, nested, targets, described, hasNullable, faults, nodeAt };
}

/** Another file is part of the schema if the root takes it in whole, and else only a library. */
function* nameNested(
  nodes: SchemaNode[],
  root: SchemaNode,
  topLevel: ReadonlyMap<string, SchemaNode>,
): Iterable<[string, SchemaNode]> {
  const files = new Set(
    withConjuncts([root]).flatMap(({ file, pointer }) => (pointer ? [] : file)),
  );
  const taken = new Set(topLevel.keys());
  for (const node of nodes) {
    const { file, pointer } = node;
    if (!files.has(file)) continue;
    const folder = posix.dirname(root.file.source.name);
    const prefix = file === root.file ? "" : `${posix.relative(folder, file.source.name)}/`;
    const path = prefix + pointer.replace(/\/(?:\$defs|definitions)(?=\/)/g, "").slice(1);
    const name = taken.has(path) ? `${prefix}#${pointer}` : path;
    taken.add(name);
    yield [name, node];
  }
}

/** A schema that applies itself to the same value never gives a verdict. */
function cutEndlessReferences(starts: Iterable<SchemaNode>, faults: SchemaFault[]): void {
  const ENTERED = Number.POSITIVE_INFINITY;
  const heights = new Map<SchemaNode, number>();
  function measure(node: SchemaNode, depth: number): number {
    const known = heights.get(node);
    if (known !== undefined) return known;
    if (depth > MAX_NESTING) return MAX_NESTING;
    heights.set(node, ENTERED);
    let height = 0;
    for (const child of inPlaceChildrenOf(node)) {
      height = Math.max(height, measure(child, depth + 1) + 1);
    }
    if (height > MAX_NESTING) {
      const message = height === ENTERED ? faultMessages.cycle() : faultMessages.longChain();
      faults.push({ file: node.file, pointer: node.pointer, kind: "invalid", message });
      node.sub = {};
      height = 0;
    }
    heights.set(node, height);
    return height;
  }
  for (const start of starts) measure(start, 0);
}
