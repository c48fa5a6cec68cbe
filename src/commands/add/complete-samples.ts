import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { removeMember, setMember } from "../../base/json-edit.js";
import { pathTo } from "../../emit/schema-edit.js";
import { Examples } from "../../schema/example.js";
import { allNodesOf, type Schema, type SchemaNode } from "../../schema/load/node.js";
import { alternativesOf, keywordsOf, withConjuncts } from "../../schema/structure.js";

type Path = (string | number)[];

/** The schema's text, with a field that `owner` newly requires in each `default` and example that lacks it. */
export function completeSamples(graph: Schema, owner: SchemaNode, key: string): string {
  const examples = new Examples();
  const value = examples.full([owner.sub.properties?.get(key) ?? []].flat());
  const { text } = graph.root.file.source;
  if (value === undefined) return text;
  return listSamples(graph)
    .filter(({ node, sample }) => !examples.fits([node], sample))
    .flatMap((each) => findHolders(each, owner, (object) => !Object.hasOwn(object, key)))
    .reduce((edited, path) => setMember(edited, [...path, key], value), text);
}

/** The schema's text, without a field of `owner` in any `default` or example. */
export function pruneSamples(graph: Schema, owner: SchemaNode, key: string): string {
  return listSamples(graph)
    .flatMap((each) => findHolders(each, owner, (object) => Object.hasOwn(object, key)))
    .reduce((edited, path) => removeMember(edited, [...path, key]), graph.root.file.source.text);
}

/** A `default` or an example in the schema's main file. */
interface Sample {
  node: SchemaNode;
  path: Path;
  sample: JsonValue;
}

function listSamples(graph: Schema): Sample[] {
  return allNodesOf(graph)
    .filter(({ file }) => file === graph.root.file)
    .flatMap((node) =>
      samplesOf(node).map(([place, sample]) => ({
        node,
        path: [...pathTo(node), ...place],
        sample,
      })),
    );
}

function findHolders(
  { node, path, sample }: Sample,
  owner: SchemaNode,
  test: (object: JsonObject) => boolean,
): Path[] {
  return findObjects([node], sample, owner, test).map((inner) => [...path, ...inner]);
}

function samplesOf(node: SchemaNode): Array<[Path, JsonValue]> {
  const { examples, default: fallback } = keywordsOf(node);
  const listed = Array.isArray(examples) ? examples : [];
  const samples = listed.map((each, index): [Path, JsonValue] => [["examples", index], each]);
  return fallback === undefined ? samples : [...samples, [["default"], fallback]];
}

/** The objects in `value` that `owner` describes and that pass `test`. */
function findObjects(
  nodes: SchemaNode[],
  value: JsonValue,
  owner: SchemaNode,
  test: (object: JsonObject) => boolean,
): Path[] {
  const own = withConjuncts(nodes);
  const parts = [...own, ...withConjuncts(own.flatMap(alternativesOf))];
  const inside = (
    step: string | number,
    item: JsonValue,
    of: (node: SchemaNode) => SchemaNode | undefined,
  ) =>
    findObjects(
      parts.flatMap((part) => of(part) ?? []),
      item,
      owner,
      test,
    ).map((path) => [step, ...path]);
  if (Array.isArray(value)) {
    return value.flatMap((item, index) =>
      inside(index, item, ({ sub }) => sub.prefixItems?.[index] ?? sub.items),
    );
  }
  if (!isJsonObject(value)) return [];
  return [
    ...(parts.includes(owner) && test(value) ? [[]] : []),
    ...Object.entries(value).flatMap(([name, member]) =>
      inside(name, member, ({ sub }) => sub.properties?.get(name) ?? sub.additionalProperties),
    ),
  ];
}
