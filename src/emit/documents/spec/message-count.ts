import type { FeatureKind } from "../../../extension/feature-kinds.js";
import { featuresOf } from "../../../extension/features.js";
import type { ExtensionSchema } from "../../../extension/schema.js";
import { listOf } from "../../../schema/values.js";

const NOUNS: Array<[kind: FeatureKind, one: string, several: string]> = [
  ["method", "request", "requests"],
  ["notification", "notification", "notifications"],
  ["meta", "`_meta` entry", "`_meta` entries"],
  ["member", "member of a core object", "members of core objects"],
];

/** The Markdown line that opens the chapter on messages, which is true with any number of them. */
export function countMessages(schema: ExtensionSchema): string[] {
  const counts = NOUNS.flatMap(([kind, one, several]) => {
    const { length } = featuresOf(schema, kind);
    return length === 0 ? [] : length === 1 ? `one ${one}` : `${length} ${several}`;
  });
  return [
    counts.length > 0
      ? `The extension adds ${listOf(counts)} to the core protocol.`
      : "The extension adds no messages to the core protocol.",
  ];
}
