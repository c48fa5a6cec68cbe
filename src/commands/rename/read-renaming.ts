import { pascalCase, splitWords } from "../../base/casing.js";
import { InputError } from "../../base/errors.js";
import { isChange, type NameChange, type Renaming } from "../../emit/renaming.js";
import { targetsOf } from "../../extension/core-places.js";
import { findAttachedAt, positionOf, spellKey } from "../../extension/declarations.js";
import { Extension } from "../../extension/extension.js";
import { FEATURE_NOUNS } from "../../extension/feature-kinds.js";
import { type Feature, featuresOf } from "../../extension/features.js";
import { findFeature, wireNameOf } from "../../extension/find-feature.js";
import type { Peer } from "../../mcp/peers.js";
import { allNodesOf, type Schema, type SchemaNode } from "../../schema/load/node.js";
import { withConjuncts } from "../../schema/structure.js";
import type { AddableKind } from "../add/addable-kinds.js";
import type { AddRequest } from "../add/addition.js";
import { findFieldOwner, sharedTypesOf } from "../add/field-owner.js";
import { readFieldName } from "../add/field-types.js";
import { readAddition } from "../add/kinds/index.js";
import { refuseCoreField } from "../add/kinds/message.js";
import { readNewType } from "../add/kinds/type.js";
import { readAlike } from "../add/names.js";
import { withInPlace } from "./value-keys.js";

/** What the author asked for, as typed. */
export interface RenameRequest {
  kind: AddableKind;
  from: string;
  name: string;
  wire?: string;
  side?: Peer;
  /** The feature or type that has the field. */
  to?: string;
}

const NOTHING = { definitions: [], owners: new Set<SchemaNode>(), unique: [] };

/** Throws for a name that `add` would refuse. */
export function readRenaming(request: RenameRequest, extension: Extension): Renaming {
  const { kind, wire, to, side } = request;
  if (to !== undefined && kind !== "field") throw new InputError("--to applies only to a field.");
  if (kind === "type" || kind === "field") {
    if (wire !== undefined) throw new InputError(`--wire does not apply to a ${kind}.`);
    return kind === "type" ? readType(request, extension) : readField(request, extension);
  }
  const feature = findFeature(extension.validSchema, kind, request.from, side);
  if (feature.isImplicit) {
    throw new InputError(
      `Only its name declares ${feature.definition.name}, so it cannot have another. Its fields can be renamed.`,
    );
  }
  if (feature.kind !== "setting") return readNamed(request, feature, extension);
  const name = { from: feature.name, to: tryAdding(feature, request, extension).name };
  const owners = findOwners(extension.validSchema.graph, feature.definition, name, "setting");
  return { ...NOTHING, name, feature, owners };
}

/** A schema that has nothing yet, in which `add` can say what it makes of a name. */
function blankOf({ identifier }: Extension, text = '{ "$defs": {} }'): Extension {
  return new Extension({ schema: { name: "schema.json", text } }, { identifier });
}

/** The feature as `add` would make it with the new name. */
function tryAdding(
  feature: Feature,
  { name, wire }: Pick<AddRequest, "name" | "wire">,
  extension: Extension,
): Feature {
  const { kind, carrier } = feature;
  const request: AddRequest = {
    kind,
    name,
    wire,
    ...(kind === "error" && { code: 1 }),
    ...("place" in carrier && {
      on: targetsOf(carrier),
      in: carrier.part === "object" ? undefined : carrier.part,
    }),
  };
  const blank = blankOf(extension);
  const text = readAddition(request, blank).extendSchema(blank.files.schema?.[0]?.text ?? "");
  return featuresOf(blankOf(extension, text).validSchema, kind)[0] as Feature;
}

function readNamed(request: RenameRequest, feature: Feature, extension: Extension): Renaming {
  const { identifier, validSchema: schema } = extension;
  const oldWire = wireNameOf(feature) ?? identifier;
  const { parent } = positionOf("member", oldWire);
  const keepsParent = feature.kind === "member" && parent && !request.name.includes(".");
  const typed = keepsParent ? `${parent}.${request.name}` : request.name;
  const added = tryAdding(feature, { name: typed, wire: request.wire }, extension);
  const name = { from: feature.name, to: added.name };
  const usual =
    feature.kind === "meta" && request.wire === undefined
      ? `${identifier}.${splitWords(added.name).join("-")}`
      : (wireNameOf(added) as string);
  const follows = request.wire !== undefined || (isChange(name) && isDerived(feature, identifier));
  const wire = { from: oldWire, to: follows ? usual : oldWire };

  const result = "result" in feature.definition ? feature.definition.result : undefined;
  const stem = pascalCase(name.from).toLowerCase();
  const renamed = (from: string) =>
    from.toLowerCase().startsWith(stem)
      ? pascalCase(name.to) + from.slice(stem.length)
      : added.definition.name;
  const own = renamed(feature.definition.name);
  const definitions = [
    { from: feature.definition.name, to: own },
    ...(result ? [{ from: result.name, to: `${own.replace(/Request$/, "")}Result` }] : []),
  ].filter((change) => isChange(name) && isChange(change));

  const others = featuresOf(schema, feature.kind).filter(
    ({ definition }) => definition.node !== feature.definition.node,
  );
  const isMessage = "method" in feature.carrier;
  const rival = others.find((other) =>
    isMessage ? readAlike(other.name, name.to) || wireNameOf(other) === wire.to : false,
  );
  if (rival) {
    throw new InputError(
      `${rival.definition.name} already defines the ${FEATURE_NOUNS[rival.kind]} ${wireNameOf(rival)}.`,
    );
  }
  for (const { to } of definitions) {
    if (schema.graph.definitions.has(to)) throw takenDefinition(to);
  }
  if (isChange(wire) && (feature.kind === "meta" || feature.kind === "member")) {
    const place = { ...feature.carrier, key: wire.to };
    const [there] = findAttachedAt(schema, feature.kind, place, identifier);
    if (there) {
      throw new InputError(
        `${there.definition.name} already describes ${spellKey(feature.kind, wire.to)} there. Choose another with --wire.`,
      );
    }
  }

  // Entries of other places may share a key, and the identifier stands for much else.
  const isUnique =
    feature.kind !== "error" &&
    wire.from.includes("/") &&
    wire.from !== identifier &&
    others.every((other) => wireNameOf(other) !== wire.from);
  const changes = isChange(wire) ? { wire, unique: isUnique ? [wire] : [] } : {};
  return { ...NOTHING, name, feature, definitions, ...changes };
}

/** Whether its name on the wire is one that `add` makes of its name, in any style. */
function isDerived(feature: Feature, identifier: string): boolean {
  const wire = wireNameOf(feature) ?? identifier;
  const prefix = {
    method: `${identifier}/`,
    notification: `notifications/${identifier}/`,
    meta: `${identifier}.`,
    member: wire.slice(0, -positionOf("member", wire).name.length),
    setting: "",
    error: "",
  }[feature.kind];
  const rest = wire.slice(prefix.length);
  const names = [feature.name, ...(feature.kind === "error" ? [feature.definition.name] : [])];
  return wire.startsWith(prefix) && names.some((name) => readAlike(rest, name));
}

function readType({ from, name }: RenameRequest, extension: Extension): Renaming {
  const { validSchema: schema } = extension;
  const types = sharedTypesOf(schema).map((type) => type.name);
  const old = types.find((type) => type === from) ?? types.find((type) => readAlike(type, from));
  if (!old) {
    throw new InputError(
      `The schema has no shared type \`${from}\`. It has: ${types.join(", ") || "none"}. A feature's own definition is renamed with the feature.`,
    );
  }
  const blank = blankOf(extension);
  const text = readNewType({ kind: "type", name }, blank).extendSchema('{ "$defs": {} }');
  const [to = old] = blankOf(extension, text).validSchema.graph.definitions.keys();
  const taken = [...schema.graph.definitions.keys()].find(
    (other) => other !== old && readAlike(other, to),
  );
  if (taken) throw takenDefinition(taken);
  return { ...NOTHING, name: { from: old, to }, definitions: [{ from: old, to }] };
}

function takenDefinition(name: string): InputError {
  return new InputError(`There is already a definition ${name}. Choose another name.`);
}

function readField({ from, name, to, side }: RenameRequest, extension: Extension): Renaming {
  if (to === undefined) {
    throw new InputError("Say which feature or type has the field, such as --to search.");
  }
  const [old, now] = [readFieldName(from), readFieldName(name)];
  const [steps, newSteps] = [old.name.split("."), now.name.split(".")];
  const change = { from: steps.pop() as string, to: newSteps.pop() as string };
  const { isInResult } = old;
  if ((newSteps.length > 0 && `${newSteps}` !== `${steps}`) || (now.isInResult && !isInResult)) {
    throw new InputError("A field stays in its object. Give only its new name.");
  }
  const { validSchema: schema } = extension;
  const { node, label, isMessagePart } = findFieldOwner(schema, { to, side, isInResult, steps });
  if (isMessagePart) refuseCoreField(change.to);
  if (!node) throw new InputError(`${label} has no field \`${change.from}\`.`);
  const owners = findOwners(schema.graph, { name: label, node }, change, "field");
  return { ...NOTHING, name: change, owners };
}

/** Every schema that describes an object together with one that declares the property. */
function findOwners(
  graph: Schema,
  holder: { name: string; node: SchemaNode },
  { from, to }: NameChange,
  noun: string,
): Set<SchemaNode> {
  const keysOf = (nodes: readonly SchemaNode[]) =>
    nodes.flatMap(({ sub }) => [...(sub.properties?.keys() ?? [])]);
  const parts = withInPlace([holder.node]);
  const declaring = parts.filter(({ sub }) => sub.properties?.has(from));
  if (declaring.length === 0) {
    const known = keysOf(parts).join(", ") || "none";
    throw new InputError(`${holder.name} has no ${noun} \`${from}\`. It has: ${known}.`);
  }
  const users = allNodesOf(graph).filter((node) =>
    withConjuncts([node]).some((part) => declaring.includes(part)),
  );
  const owners = withInPlace([holder.node, ...users]);
  const taken = keysOf(owners).find((key) => key !== from && readAlike(key, to));
  if (taken) throw new InputError(`${holder.name} already has the ${noun} \`${taken}\`.`);
  return new Set(owners);
}
