import { ifReadable } from "../base/errors.js";
import type { Extension } from "../extension/extension.js";
import type { FeatureKind } from "../extension/feature-kinds.js";
import { type Feature, listFeatures } from "../extension/features.js";
import type { ExtensionSchema } from "../extension/schema.js";
import type { Peer } from "../mcp/peers.js";
import type { RowData } from "./file/format.js";
import type { CheckRow } from "./file/read.js";
import type { GenericCheck } from "./generic-checks.js";
import { implicationsOf } from "./implied-checks.js";
import { isBetweenViewAndHost } from "./own-messages.js";

/** A generic check that follows from the schema, whatever the spec's sentences say. */
export interface SchemaCheck {
  check: GenericCheck;
  level: RowData["level"];
  /** The definition that implies it, where the check does not hold for every extension. */
  about?: string;
}

/** Of the checks for every extension, those that have a feature to judge, by its kind and sender. */
const BY_FEATURE: Record<FeatureKind, Record<Peer, GenericCheck[]>> = {
  setting: { server: ["valid-settings"], client: ["client-valid-settings"] },
  method: {
    server: [],
    client: ["serves-methods", "refuses-invalid-params", "valid-results", "client-valid-requests"],
  },
  notification: {
    server: ["valid-notifications"],
    client: ["accepts-notifications", "client-valid-requests"],
  },
  meta: { server: ["valid-meta"], client: ["client-valid-meta"] },
  member: { server: ["valid-member"], client: ["client-valid-member"] },
  error: { server: ["valid-errors", "client-survives-errors"], client: [] },
};

const IF_REQUIRED: Record<Peer, GenericCheck[]> = {
  server: ["sends-required"],
  client: ["enforces-required", "client-sends-required"],
};

export function schemaChecksOf(schema: ExtensionSchema): SchemaCheck[] {
  const always = new Set(listFeatures(schema).flatMap(checksOf));
  return [
    ...[...always].map((check): SchemaCheck => ({ check, level: "must" })),
    ...[...implicationsOf(schema)].flatMap(([check, { level, definitions }]) =>
      definitions.map((about) => ({ check, level, about })),
    ),
  ];
}

function checksOf(feature: Feature): GenericCheck[] {
  if (isBetweenViewAndHost(feature)) return [];
  const isRequired = "isRequired" in feature && feature.isRequired;
  return [
    ...BY_FEATURE[feature.kind][feature.sender],
    ...(isRequired ? IF_REQUIRED[feature.sender] : []),
  ];
}

/** The rows of the schema that still run a check which it no longer implies. */
export function findNotImplied(rows: readonly CheckRow[], extension: Extension): CheckRow[] {
  // A schema that cannot be read has findings of its own.
  const [checks] = extension.files.schema
    ? ifReadable(() => schemaChecksOf(extension.validSchema))
    : [[]];
  if (!checks) return [];
  const isImplied = (row: CheckRow, name: GenericCheck) =>
    checks.some(({ check, about = row.about }) => check === name && about === row.about);
  return rows.filter((row) => row.source && !row.generic.every((name) => isImplied(row, name)));
}
