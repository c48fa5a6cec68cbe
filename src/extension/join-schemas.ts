import { posix } from "node:path";
import { pascalCase } from "../base/casing.js";
import type { Schema, SchemaNode } from "../schema/load/node.js";
import { keywordsOf } from "../schema/structure.js";
import { type ExtensionSchema, schemaOf } from "./schema.js";

/** The files of a schema as one, with the first file's root. Undefined if there is none. */
export function joinSchemas(files: readonly ExtensionSchema[]): ExtensionSchema | undefined {
  const [main, second] = files;
  if (!main || !second) return main;
  const graphs = files.map(({ graph }) => graph);
  const joined = schemaOf({
    ...main.graph,
    definitions: joinNames(graphs, (graph) => [...nameRoot(graph), ...graph.definitions]),
    nested: joinNames(graphs, ({ nested }) => nested),
    targets: new Set(graphs.flatMap(({ targets }) => [...targets])),
    described: graphs.flatMap(({ described }) => described),
    hasNullable: graphs.some(({ hasNullable }) => hasNullable),
    faults: graphs.flatMap(({ faults }) => faults),
  });
  const names = new Map([...joined.graph.definitions].map(([name, node]) => [node, name]));
  // A file knows its own settings by a title too, and under a name that another file has taken.
  const settings = new Map(
    [...joined.settings, ...files.flatMap((file) => file.settings)].map((each) => [
      each.node,
      { ...each, name: names.get(each.node) ?? each.name },
    ]),
  );
  return { ...joined, settings: [...settings.values()] };
}

/** Among several files, a root goes by its title if that is a name, or else by its file's. */
export function nameOfRoot(root: SchemaNode): string {
  const { title } = keywordsOf(root);
  return typeof title === "string" && /^[A-Z]\w*$/.test(title) ? title : pascalCase(stemOf(root));
}

/** A root is a definition, unless it only holds definitions or stands for one of them. */
export function nameRoot({ root, definitions }: Schema): Array<[string, SchemaNode]> {
  const isEmpty = Object.keys(root.sub).length === 0 && definitions.size > 0;
  if (isEmpty || [...definitions.values()].some((node) => node === root.sub.$ref)) return [];
  return [[nameOfRoot(root), root]];
}

/** A name that an earlier file has is qualified with the name of its own file. */
function joinNames(
  graphs: readonly Schema[],
  namesIn: (graph: Schema) => Iterable<[string, SchemaNode]>,
): Map<string, SchemaNode> {
  const joined = new Map<string, SchemaNode>();
  for (const graph of graphs) {
    for (const [own, node] of namesIn(graph)) {
      let name = own;
      while (joined.has(name)) name = `${stemOf(graph.root)}/${name}`;
      joined.set(name, node);
    }
  }
  return joined;
}

function stemOf({ file }: SchemaNode): string {
  return posix.basename(file.source.name.replace(/.*[:\\]/s, "")).replace(/\..*/s, "");
}
