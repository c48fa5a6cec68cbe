import { InputError } from "../../base/errors.js";
import { removeMember } from "../../base/json-edit.js";
import { splitPointer } from "../../base/json-pointer.js";
import { pathTo } from "../../emit/schema-edit.js";
import { type ExtensionSchema, readSchema } from "../../extension/schema.js";
import { allNodesOf, type Schema, type SchemaNode } from "../../schema/load/node.js";
import { alternativesOf, keywordsOf, withConjuncts } from "../../schema/structure.js";
import { pruneSamples } from "../add/complete-samples.js";

/**
 * The schema's text without the first of these definitions, and without those of the others that
 * nothing else uses. Throws if something needs the first. With `leavesUnions`, a list of
 * alternatives does not need it.
 */
export function withoutDefinitions(
  { graph }: ExtensionSchema,
  names: readonly string[],
  leavesUnions: boolean,
): string {
  const nodes = allNodesOf(graph);
  const definitions = names.map((name) => graph.definitions.get(name) as SchemaNode);
  const alternatives = new Set(
    nodes.flatMap((node) => (alternativesOf(node).length > 1 ? alternativesOf(node) : [])),
  );
  const [first] = definitions;
  const doomed = definitions.flatMap((definition) => {
    const own = (node: SchemaNode) => isWithin(node, definition) || isWithin(node, first);
    const users = nodes.filter((node) => isWithin(node.sub.$ref, definition) && !own(node));
    const needing = users.filter((node) => !leavesUnions || !alternatives.has(node));
    if (needing.length === 0) return [definition, ...users];
    if (definition !== first) return [];
    const places = new Set(needing.map(placeOf));
    throw new InputError(
      `${names[0]} is still used by ${[...places].join(", ")}. Remove or change ${places.size > 1 ? "those" : "that"} first. Nothing was changed.`,
    );
  });
  for (const node of doomed) refuseOtherFile(graph, node);
  // From the end, so that the items before keep their indexes.
  const indexOf = (path: unknown[]) => Number(path.at(-1)) || 0;
  const paths = doomed.map(pathTo).sort((a, b) => indexOf(b) - indexOf(a));
  return paths.reduce(removeMember, graph.root.file.source.text);
}

/** The schema's text without a property of an object, wherever that is defined, required or shown. */
export function withoutProperty(
  { graph }: ExtensionSchema,
  object: SchemaNode,
  key: string,
): string {
  const parts = withConjuncts([object]);
  const owners = parts.filter(({ sub }) => sub.properties?.has(key));
  const user = allNodesOf(graph).find(({ sub }) =>
    owners.some((owner) => isWithin(sub.$ref, owner.sub.properties?.get(key))),
  );
  if (user) {
    throw new InputError(
      `${placeOf(user)} refers to \`${key}\`. Change that first. Nothing was changed.`,
    );
  }
  let text = pruneSamples(graph, object, key);
  for (const part of parts) {
    const isOwner = owners.includes(part);
    if (isOwner || part.own.required?.includes(key)) refuseOtherFile(graph, part);
    if (isOwner) text = removeMember(text, [...pathTo(part), "properties", key]);
    text = withoutRequirement(text, part, key);
  }
  return text;
}

/** A list that is left empty goes too. */
export function withoutRequirement(text: string, node: SchemaNode, key: string): string {
  const { required } = keywordsOf(node);
  if (!Array.isArray(required) || !required.includes(key)) return text;
  const path = [...pathTo(node), "required"];
  return removeMember(text, required.length > 1 ? [...path, required.indexOf(key)] : path);
}

/** The definitions that were referred to before the edit, and are not after it. */
export function findNewlyUnused(before: ExtensionSchema, text: string): string[] {
  const used = (graph: Schema) => {
    const targets = new Set(allNodesOf(graph).map(({ sub }) => sub.$ref));
    return [...graph.definitions].flatMap(([name, node]) => (targets.has(node) ? name : []));
  };
  const { graph } = readSchema({ ...before.graph.root.file.source, text });
  const still = new Set(used(graph));
  return used(before.graph).filter((name) => graph.definitions.has(name) && !still.has(name));
}

function isWithin(node: SchemaNode | undefined, outer: SchemaNode | undefined): boolean {
  if (!node || node.file !== outer?.file) return false;
  return `${node.pointer}/`.startsWith(`${outer.pointer}/`);
}

function placeOf({ pointer }: SchemaNode): string {
  const steps = splitPointer(pointer).filter(
    (step) => !/^(?:\$defs|definitions|properties)$/.test(step),
  );
  return steps.join(".") || "the schema's root";
}

function refuseOtherFile({ root }: Schema, node: SchemaNode): void {
  if (node.file === root.file) return;
  throw new InputError(
    `${placeOf(node)} is in ${node.file.source.name}. Delete it there, and run \`generate\`.`,
  );
}
