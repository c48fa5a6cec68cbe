import { pascalCase } from "../../base/casing.js";
import { InputError, ifReadable } from "../../base/errors.js";
import { pathTo } from "../../emit/schema-edit.js";
import { FEATURE_NOUNS } from "../../extension/feature-kinds.js";
import { type Feature, listFeatures } from "../../extension/features.js";
import { matchFeatures } from "../../extension/find-feature.js";
import {
  type Definition,
  type ExtensionSchema,
  messageNamed,
  wireDefinitionsOf,
} from "../../extension/schema.js";
import type { Peer } from "../../mcp/peers.js";
import { allNodesOf, type SchemaNode } from "../../schema/load/node.js";
import { alternativesOf, propertyAt, withConjuncts } from "../../schema/structure.js";

/** What `--to`, `--side` and a field's name say of the object that has the field. */
export interface FieldPlace {
  to: string;
  side?: Peer;
  isInResult: boolean;
  /** The steps of a nested field's name, without the last. */
  steps: string[];
}

export interface FieldOwner {
  /** Undefined for the params of a message that has none yet. */
  node?: SchemaNode;
  /** Where `node` is, or would be, in the schema's file. */
  path: (string | number)[];
  label: string;
  /** The message, if the object is its params. */
  message?: SchemaNode;
  /** Whether the object is a message's params or result. */
  isMessagePart: boolean;
}

/** Something that `--to` can name. */
interface FieldTarget {
  /** A name for `--to` that nothing else has. */
  name: string;
  noun: string;
  definition: Definition;
  feature?: Feature;
}

/** The features, and the definitions that belong to none. */
function listFieldTargets(schema: ExtensionSchema): FieldTarget[] {
  const features = listFeatures(schema);
  const targets = features.map((feature): FieldTarget => {
    const { kind, name, definition } = feature;
    const unique = kind === "setting" ? `${definition.name}.${name}` : definition.name;
    return { name: unique, noun: FEATURE_NOUNS[kind], definition, feature };
  });
  return [
    ...targets,
    ...sharedTypesOf(schema).map((definition) => ({
      name: definition.name,
      noun: "type",
      definition,
    })),
  ];
}

export function findFieldOwner(schema: ExtensionSchema, place: FieldPlace): FieldOwner {
  const { definition, feature } = findTarget(schema, place);
  const message = messageNamed(schema, definition.name);
  if (place.isInResult && !message?.result) {
    throw new InputError(
      message?.kind === "request"
        ? `The schema has no ${message.stem}Result. Define it first.`
        : "Only a method has result fields.",
    );
  }
  const whole = (place.isInResult && message?.result) || definition;
  const isParams = message !== undefined && !place.isInResult;
  const first = isParams ? ["params"] : feature?.kind === "setting" ? [feature.name] : [];
  const isMessagePart = message !== undefined && place.steps.length === 0;
  if (isParams && isMessagePart && propertyAt([whole.node], "params").length === 0) {
    const path = [...pathTo(whole.node), "properties", "params"];
    return { path, label: `${whole.name}.params`, message: whole.node, isMessagePart };
  }

  let at = { node: whole.node, label: whole.name };
  for (const step of [...first, ...place.steps.flatMap((step) => step.split(/(?=\[\])/))]) {
    const { node, label } = resolve(schema, at);
    const inner = step === "[]" ? node.sub.items : node.sub.properties?.get(step);
    if (!inner) {
      throw new InputError(
        step === "[]" ? `${label} is not an array.` : `${label} does not define \`${step}\`.`,
      );
    }
    at = { node: inner, label: step === "[]" ? `${label}[]` : `${label}.${step}` };
  }
  const { node, label } = resolve(schema, at);
  refuseNonObject(node, label);
  if (node.file !== schema.graph.root.file) {
    throw new InputError(`${label} is in ${node.file.source.name}. Edit it there.`);
  }
  const owner = { node, path: pathTo(node), label, isMessagePart };
  return isParams && isMessagePart ? { ...owner, message: whole.node } : owner;
}

/** The outermost objects that can take a field: all of them, or those of what `to` names. */
export function listFieldOwners(
  schema: ExtensionSchema,
  { to, side }: Partial<FieldPlace>,
): Array<FieldPlace & { label: string }> {
  const targets = to === undefined ? listFieldTargets(schema) : [findTarget(schema, { to, side })];
  const owners = targets.flatMap(({ name }) =>
    [false, true].flatMap((isInResult) => {
      const place = { to: name, side, isInResult, steps: [] };
      return ifReadable(() => ({ ...place, label: findFieldOwner(schema, place).label }));
    }),
  );
  // A type with one user is reached through that too.
  return [...new Map(owners.map((owner) => [owner.label, owner])).values()];
}

function findTarget(
  schema: ExtensionSchema,
  { to, side }: Pick<FieldPlace, "to" | "side">,
): FieldTarget {
  const all = listFieldTargets(schema);
  const features = matchFeatures(
    all.flatMap(({ feature }) => feature ?? []),
    to,
  );
  const isNamed = ({ name, feature }: FieldTarget) =>
    feature ? features.includes(feature) : name === pascalCase(to);
  const exact = all.find(({ name }) => name === to);
  const [found, ...others] = (exact ? [exact] : all.filter(isNamed)).filter(
    ({ feature }) => !side || feature?.sender === side,
  );
  if (!found) {
    const names = new Set(all.map(({ name, feature }) => feature?.name ?? name));
    const known = names.size > 0 ? ` It has ${[...names].join(", ")}.` : "";
    throw new InputError(
      `The schema has no ${side ? `${side}'s feature` : "feature or type"} \`${to}\`.${known}`,
    );
  }
  if (others.length > 0) {
    const choices = [found, ...others].map(({ name, noun }) => `--to ${name} for the ${noun}`);
    throw new InputError(`Several things are named \`${to}\`. Write ${choices.join(", or ")}.`);
  }
  return found;
}

/** A mere reference stands for its target, unless an edit there would reach other values too. */
function resolve(
  schema: ExtensionSchema,
  at: { node: SchemaNode; label: string },
): { node: SchemaNode; label: string } {
  const { definitions } = schema.graph;
  const { properties, items, $ref, allOf = [] } = at.node.sub;
  const target = $ref ?? (allOf.length === 1 ? allOf[0]?.sub.$ref : undefined);
  if (!target || properties || items) return at;
  const [name = target.pointer] = [...definitions].find(([, node]) => node === target) ?? [];
  const users = allNodesOf(schema.graph).filter(({ sub }) => sub.$ref === target);
  if (users.length > 1) {
    throw new InputError(
      `${at.label} has the type ${name}, which is used elsewhere too. To change it everywhere, write --to ${name}.`,
    );
  }
  return resolve(schema, { node: target, label: name });
}

function refuseNonObject(node: SchemaNode, label: string): void {
  const parts = withConjuncts([node]);
  const type = parts.map(({ own }) => own.type).find(Boolean);
  if (type ? type.includes("object") : parts.some(({ sub }) => sub.properties)) return;
  const advice = type?.includes("array")
    ? " For a field of its items, put [] before the dot: [].NAME or FIELD[].NAME."
    : parts.some((part) => alternativesOf(part).length > 0)
      ? " It has several forms: edit the one that you mean in the schema."
      : "";
  throw new InputError(`${label} is not an object, so it has no fields.${advice}`);
}

/** The definitions that are not sent whole, and serve as the types of other values. */
export function sharedTypesOf(schema: ExtensionSchema): Definition[] {
  const sent = new Set(wireDefinitionsOf(schema).map(({ name }) => name));
  return [...schema.graph.definitions].flatMap(([name, node]) =>
    sent.has(name) ? [] : { name, node },
  );
}
