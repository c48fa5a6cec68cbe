import { ifReadable } from "../../base/errors.js";
import { isCoreWord } from "../../extension/core-shapes.js";
import type { Extension } from "../../extension/extension.js";
import { FEATURE_NOUNS } from "../../extension/feature-kinds.js";
import { type Feature, listFeatures } from "../../extension/features.js";
import { wireNameOf } from "../../extension/find-feature.js";
import { type ExtensionSchema, wireDefinitionsOf } from "../../extension/schema.js";
import { findCoreError } from "../../mcp/error-codes.js";
import { NEWEST_REVISION } from "../../mcp/revisions/index.js";
import { allNodesOf } from "../../schema/load/node.js";
import { type ShownFeature, type ShownFeatures, showFeature } from "../feature-examples.js";

/** A feature, a shared type or a name on the wire that the schema had and has no more. */
export interface Removal {
  key: string;
  /** Completes "the …". */
  label: string;
  /** The extension that had it. */
  extension: Extension;
  /** Undefined for a type or a name. */
  feature?: ShownFeature;
  /** Those that went with it. */
  definitions: string[];
  /** The names by which a document speaks of it, and of nothing that the schema still has. */
  names: string[];
  /** Another feature has taken its place on the wire, as when only a definition is renamed. */
  hasSuccessor: boolean;
  /** The name of a field, which code reads from objects that only the compiler could tell apart. */
  field?: string;
}

/** A feature that is still there, and for which the tool would now write something else. */
export interface Alteration {
  old: ShownFeature;
  now: ShownFeature;
}

export interface SchemaChanges {
  before: Extension;
  added: ShownFeature[];
  altered: Alteration[];
  removed: Removal[];
}

/** What stands for it on the wire. An error's message is ordinary words, and its code is not. */
function wireWordOf(feature: Feature): string {
  if (feature.kind !== "error") return wireNameOf(feature) ?? "";
  return findCoreError(feature.carrier.code) ? "" : String(feature.carrier.code);
}

/** What code calls it, and where. A feature with another key has other handlers and another test. */
export function keyOf(feature: Feature): string {
  const { kind, sender, name, carrier } = feature;
  return [kind, sender, "place" in carrier ? carrier.place : [], name].flat().join(" ");
}

export function labelOf({ kind, sender, name }: Feature): string {
  return `${kind === "setting" ? `${sender} ` : ""}${FEATURE_NOUNS[kind]} ${name}`;
}

export function typeKeyOf(name: string): string {
  return `type ${name}`;
}

export function definitionsOf({ kind, definition }: Feature): string[] {
  if (kind === "setting") return [];
  const result = "result" in definition ? definition.result : undefined;
  return result ? [definition.name, result.name] : [definition.name];
}

/** The names by which a document speaks of a feature. A key may be the identifier, which is everywhere. */
export function namesOf(feature: Feature, identifier: string): string[] {
  const wire = wireWordOf(feature);
  return [...(wire && wire !== identifier ? [wire] : []), ...definitionsOf(feature)];
}

/** For each name, how many features, definitions and fields have it. */
export function countNames(schema: ExtensionSchema): Map<string, number> {
  const names = [
    ...schema.graph.definitions.keys(),
    ...listFeatures(schema).flatMap((each) => (each.kind === "setting" ? [] : wireWordOf(each))),
    ...allNodesOf(schema.graph).flatMap(({ sub }) => [...(sub.properties?.keys() ?? [])]),
  ];
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

/**
 * Those of `first` count as new in any case, and keep their order and their descriptions. So do
 * those whose key is `pending`.
 */
export function findChanges(
  before: Extension,
  after: Extension,
  first: readonly ShownFeature[] = [],
  pending: readonly string[] = [],
): SchemaChanges {
  const old = new Map(listFeatures(before.validSchema).map((each) => [keyOf(each), each]));
  for (const key of pending) old.delete(key);
  const added = new Map<string, ShownFeature>(first.map((each) => [keyOf(each), each]));
  const altered: Alteration[] = [];
  for (const feature of listFeatures(after.validSchema).filter(({ isImplicit }) => !isImplicit)) {
    const known = old.get(keyOf(feature));
    const given = added.get(keyOf(feature));
    if (given || !known) {
      const shown = showFeature(after, feature);
      added.set(keyOf(feature), { ...shown, isDescribed: (given ?? shown).isDescribed });
      continue;
    }
    const [was] = ifReadable(() => showFeature(before, known));
    const [now] = ifReadable(() => showFeature(after, feature));
    if (was && now && dataOf(was) !== dataOf(now)) altered.push({ old: was, now });
  }
  return { before, added: [...added.values()], altered, removed: findRemovals(before, after) };
}

/** The settings that every declaration of their side needs from now on. */
export function dueSettings({ added, altered }: SchemaChanges): ShownFeatures["setting"][] {
  const isRequired = (each: ShownFeature) => each.kind === "setting" && each.isRequired;
  return [...added, ...altered.flatMap(({ old, now }) => (isRequired(old) ? [] : now))].filter(
    (each): each is ShownFeatures["setting"] => isRequired(each),
  );
}

export function findRemovals(before: Extension, after: Extension): Removal[] {
  const { validSchema: was, identifier } = before;
  const now = listFeatures(after.validSchema);
  const keys = new Set(now.map(keyOf));
  const placeOf = (each: Feature) => `${each.sender} ${each.carrier.part} ${wireWordOf(each)}`;
  const oldKeys = new Set(listFeatures(was).map(keyOf));
  const places = new Set(now.filter((each) => !oldKeys.has(keyOf(each))).map(placeOf));
  const isGone = (name: string) => !after.validSchema.graph.definitions.has(name);
  const used = countNames(after.validSchema);
  const isFree = (name: string) => !used.has(name) && !isCoreWord(name, NEWEST_REVISION);

  const features = listFeatures(was)
    .filter((feature) => !keys.has(keyOf(feature)))
    .map((feature): Removal => {
      return {
        key: keyOf(feature),
        label: labelOf(feature),
        extension: before,
        feature: ifReadable(() => showFeature(before, feature))[0],
        definitions: definitionsOf(feature).filter(isGone),
        names: namesOf(feature, identifier).filter(isFree),
        hasSuccessor: places.has(placeOf(feature)) && feature.kind !== "error",
      };
    });
  const onWire = new Set(wireDefinitionsOf(was).map(({ name }) => name));
  const types = [...was.graph.definitions.keys()]
    .filter((name) => isGone(name) && !onWire.has(name))
    .map(
      (name): Removal => ({
        key: typeKeyOf(name),
        label: `type ${name}`,
        extension: before,
        definitions: [name],
        names: [name].filter(isFree),
        hasSuccessor: false,
      }),
    );
  // A feature that keeps its definition keeps its code, and only its old name is gone.
  const oldNames = listFeatures(was)
    .filter((feature) => keys.has(keyOf(feature)) && feature.kind !== "setting")
    .map(wireWordOf)
    .filter((name) => name && name !== identifier && isFree(name))
    .map(
      (name): Removal => ({
        key: `name ${name}`,
        label: `name ${name}`,
        extension: before,
        definitions: [],
        names: [name],
        hasSuccessor: false,
      }),
    );
  return [...features, ...types, ...oldNames];
}

/** All that templates are filled in with. */
function dataOf(feature: ShownFeature): string {
  const core = "core" in feature && { ...feature.core, revision: feature.core.revision.date };
  return JSON.stringify({ ...feature, definition: definitionsOf(feature), nodes: [], core });
}
