import { camelCase } from "../base/casing.js";
import { InputError } from "../base/errors.js";
import type { Peer } from "../mcp/peers.js";
import { FEATURE_NOUNS, type FeatureKind } from "./feature-kinds.js";
import { type Feature, featuresOf } from "./features.js";
import type { ExtensionSchema } from "./schema.js";

/** The feature that an author means: by its name in code, as words, on the wire, or by its definition. */
export function findFeature(
  schema: ExtensionSchema,
  kind: FeatureKind,
  typed: string,
  side?: Peer,
): Feature {
  const wanted = typed.trim();
  const all: Feature[] = featuresOf(schema, kind).filter(({ sender }) => !side || sender === side);
  const [found, ...others] = matchFeatures(all, wanted);
  const noun = FEATURE_NOUNS[kind];
  if (!found) {
    const names = [...new Set(all.map(({ name }) => name))].join(", ") || "none";
    throw new InputError(
      `The schema has no ${side ? `${side}'s ` : ""}${noun} \`${wanted}\`. It has: ${names}.`,
    );
  }
  if (others.every(({ definition }) => definition.node === found.definition.node)) return found;
  throw new InputError(
    kind === "setting"
      ? `Both peers have the setting \`${found.name}\`. Add --side client or --side server.`
      : `\`${wanted}\` is the name of more than one ${noun}. Name its definition: ${[found, ...others].map(({ definition }) => definition.name).join(" or ")}.`,
  );
}

/** Those that the name fits best. */
export function matchFeatures(features: readonly Feature[], wanted: string): Feature[] {
  return (
    [
      ({ name }: Feature) => name === wanted,
      ({ kind, definition }: Feature) => kind !== "setting" && definition.name === wanted,
      (feature: Feature) => wireNameOf(feature) === wanted,
      ({ name }: Feature) => camelCase(name) === camelCase(wanted),
    ]
      .map((matches) => features.filter(matches))
      .find((matching) => matching.length > 0) ?? []
  );
}

/** What `--wire` sets. Undefined for a `_meta` entry whose key is left to be the identifier. */
export function wireNameOf({ name, carrier }: Feature): string | undefined {
  if (carrier.part === "capabilities") return name;
  if (carrier.part === "error") return carrier.message;
  return "method" in carrier ? carrier.method : carrier.key;
}
