import { isEnvelopeType } from "../mcp/names.js";
import type { Revision } from "../mcp/revisions/revision.js";
import { createNode, reachableFrom, type Schema, type SchemaNode } from "../schema/load/node.js";
import { propertyAt, unionOf } from "../schema/structure.js";
import { isFromTypeScript } from "../schema/typescript/load.js";
import { coreResultShape, coreShape } from "./core-shapes.js";

const OFFICIAL_PACKAGE = /^@modelcontextprotocol\//;
/** MCP's base types have no shape of their own. Each adds these members of a core message. */
const PAGING: Record<string, { shape: string; path: string[]; member: string }> = {
  PaginatedResult: { shape: "ListToolsResult", path: [], member: "nextCursor" },
  PaginatedRequestParams: { shape: "ListToolsRequest", path: ["params"], member: "cursor" },
};

/**
 * Gives the types that TypeScript takes from MCP their shapes in any of `revisions`, as a `$ref`.
 * They stay opaque too, since the author's copy of MCP may differ in details. With `basesOnly`, a
 * name counts only where a type extends it or an import says where it is from.
 */
export function resolveCoreTypes(
  graph: Schema,
  revisions: readonly Revision[],
  { basesOnly = false } = {},
): void {
  if (!isFromTypeScript(graph) || graph.undeclared.length === 0) return;
  const paths = new Map(graph.unfollowed.map(({ name, path }) => [name, path]));
  const resolve = (node: SchemaNode, heir?: SchemaNode) => {
    const name = node.own.opaque?.[0]?.key;
    if (!name || node.sub.$ref) return;
    const path = paths.get(name);
    if (path === undefined ? basesOnly && !heir : !OFFICIAL_PACKAGE.test(path)) return;
    const [first, ...others] = revisions
      .flatMap((revision) => coreTypeOf(revision, name) ?? [])
      .map((shape) => withoutMembers(shape, heir?.sub.properties));
    if (!first) return;
    node.sub.$ref =
      others.length === 0 || isEnvelopeType(name) ? first : unionOf([first, ...others]);
  };
  // A node comes before its bases.
  for (const node of reachableFrom(graph.definitions.values())) {
    resolve(node);
    for (const base of node.sub.allOf ?? []) resolve(base, node);
  }
}

function coreTypeOf(revision: Revision, name: string): SchemaNode | undefined {
  if (!revision.shapes) return undefined;
  const { caching } = revision;
  if (name === caching?.base) {
    const model = coreResultShape(revision, revision.capabilitiesMethod, {});
    const names = Object.keys(caching.members);
    return model && objectWith([model.node], names, names);
  }
  if (!isEnvelopeType(name)) return coreShape(revision, name)?.node;
  const paging = PAGING[name];
  const model = paging && coreShape(revision, paging.shape);
  return model && objectWith(propertyAt([model.node], ...paging.path), [paging.member], []);
}

function objectWith(model: SchemaNode[], names: string[], required: string[]) {
  const [first] = model;
  if (!first) return undefined;
  const node = createNode(first.file, "", {});
  node.own = { type: ["object"], required };
  node.sub.properties = new Map(
    names.flatMap((name) => propertyAt(model, name).map((field) => [name, field] as const)),
  );
  return node;
}

/** What a type declares anew replaces what it inherits. */
function withoutMembers(shape: SchemaNode, own?: ReadonlyMap<string, SchemaNode>): SchemaNode {
  const { properties } = shape.sub;
  if (!own || !properties) return shape;
  const node = createNode(shape.file, shape.pointer, shape.raw);
  node.own = { ...shape.own, required: shape.own.required?.filter((name) => !own.has(name)) ?? [] };
  node.sub = {
    ...shape.sub,
    properties: new Map([...properties].filter(([name]) => !own.has(name))),
  };
  return node;
}
