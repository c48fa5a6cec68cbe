import { ifReadable } from "../../base/errors.js";
import type { JsonObject, JsonValue } from "../../base/json.js";
import { CORE_PLACE_NAMES } from "../../extension/core-places.js";
import { findExampleSettings } from "../../extension/example-settings.js";
import type { Extension } from "../../extension/extension.js";
import {
  byKind,
  type Feature,
  type KindTable,
  listNamedFeatures,
} from "../../extension/features.js";
import { isRevisionSetting } from "../../extension/revision-setting.js";
import { settingsOf } from "../../extension/schema.js";
import type { Peer } from "../../mcp/peers.js";
import { requiredBy } from "../../schema/structure.js";
import { type ShownFeature, type ShownFeatures, showFeature } from "../feature-examples.js";
import { metaTypeNameOf } from "./types/feature-tables.js";
import { accessTo } from "./types/print-type.js";
import { printValue } from "./types/print-value.js";

export const EXAMPLES_MARK = "// Generated from schema/draft/schema.json.";

const HEADER = `${EXAMPLES_MARK} The tests, examples and stubs take their values from
// here. For other values, give a field \`examples\` in the schema, and run the \`generate\` script.`;

/** The member of `EXAMPLES` that has a feature's value. */
const TABLES: KindTable<string> = {
  setting: ({ sender }) => `${sender}Settings`,
  method: () => "methods",
  notification: ({ sender }) => (sender === "client" ? "clientNotifications" : "notifications"),
  meta: ({ carrier }) => `${carrier.place}Meta`,
  member: ({ carrier }) => `${carrier.place}Meta`,
  error: () => "errors",
};

type Setting = ShownFeatures["setting"];

/** The expression for a feature's value. */
export function printExampleOf(feature: Feature): string {
  return `EXAMPLES.${byKind(TABLES, feature)}${accessTo(feature.name)}`;
}

/** The text of src/generated/examples.ts. A feature for which no value is found has none there. */
export function generateExamples(extension: Extension): string {
  const features = listNamedFeatures(extension.validSchema)
    .filter((feature) => isInCode(extension, feature))
    .flatMap((feature) => ifReadable(() => showFeature(extension, feature)));
  const tables = new Map<string, [string, JsonValue][]>();
  for (const feature of features) {
    const name = byKind(TABLES, feature);
    const rows = tables.get(name) ?? [];
    rows.push([feature.name, exampleOf(feature)]);
    tables.set(name, rows);
  }
  const examples = [...tables].map(([name, rows]) => [name, Object.fromEntries(rows)]);
  const client = declarationsOf(extension, features, "client");
  const server = declarationsOf(extension, features, "server");

  // The values were checked against the schema, which is more exact than the types.
  return `${HEADER}

import type * as types from "./types.js";

type Json = string | number | boolean | null | Json[] | JsonObject;
type JsonObject = { [key: string]: Json };
type Values<Table> = { [Name in keyof Table]: Table[Name][keyof Table[Name] & "value"] };
type Cases<Settings> = { [Name in keyof Settings]-?: { valid: Settings; invalid: JsonObject[] } };

/** The settings that each side has to declare. */
export const clientSettings = ${printValue(client.required, 40)} as unknown as types.ClientSettings;
export const serverSettings = ${printValue(server.required, 40)} as unknown as types.ServerSettings;

/** A declaration that the schema rejects, if the side has settings. */
export const invalidClientSettings: JsonObject[] = ${printValue(client.invalid, 45)};
export const invalidServerSettings: JsonObject[] = ${printValue(server.invalid, 45)};

/** For each setting, a declaration with it, and those in which it is wrong or wrongly missing. */
export const DECLARATIONS = ${printValue({ client: client.cases, server: server.cases })} as unknown as {
  client: Cases<types.ClientSettings>;
  server: Cases<types.ServerSettings>;
};

/** A valid value for each feature. */
export const EXAMPLES = ${printValue(Object.fromEntries(examples))} as unknown as {
  clientSettings: Required<types.ClientSettings>;
  serverSettings: Required<types.ServerSettings>;
  methods: types.Methods;
  notifications: types.Notifications;
  clientNotifications: types.ClientNotifications;
${CORE_PLACE_NAMES.map((place) => `  ${place}Meta: Values<types.${metaTypeNameOf(place)}>;`).join("\n")}
  errors: types.ErrorData;
};
`;
}

/** The runtime declares the revision by itself, and does not carry a server's own request. */
function isInCode(extension: Extension, { kind, sender, name }: Feature): boolean {
  if (kind === "setting") return !isRevision(extension, sender, name);
  return kind !== "method" || sender === "client";
}

function isRevision({ validSchema }: Extension, peer: Peer, name: string): boolean {
  return settingsOf(validSchema, peer).some(({ node }) => isRevisionSetting(node, name));
}

function withoutRevision(extension: Extension, peer: Peer, settings: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(settings).filter(([name]) => !isRevision(extension, peer, name)),
  );
}

function exampleOf(feature: ShownFeature): JsonValue {
  if (feature.kind !== "method") return feature.example;
  return { params: feature.example, result: feature.result ?? {} };
}

/** What a side has to declare, as its handler takes it. */
export function requiredSettingsOf(extension: Extension, peer: Peer): JsonObject {
  const nodes = settingsOf(extension.validSchema, peer).map(({ node }) => node);
  // A new project requires none, and `create` then has no need of the validator.
  if (requiredBy(nodes).length === 0) return {};
  return withoutRevision(extension, peer, findExampleSettings(extension, peer));
}

function declarationsOf(extension: Extension, features: ShownFeature[], peer: Peer) {
  const own = features.filter(
    (feature): feature is Setting => feature.kind === "setting" && feature.sender === peer,
  );
  const cases = own.map((setting) => {
    const valid = withoutRevision(extension, peer, setting.settings);
    return [setting.name, { valid, invalid: invalidDeclarationsOf(setting) }] as const;
  });
  return {
    required: requiredSettingsOf(extension, peer),
    cases: Object.fromEntries(cases),
    invalid: cases.flatMap(([, { invalid }]) => invalid).slice(0, 1),
  };
}

function invalidDeclarationsOf(setting: Setting): JsonObject[] {
  const { name, settings, invalid, isRequired, withoutSetting } = setting;
  return [
    ...(invalid === undefined ? [] : [{ ...settings, [name]: invalid }]),
    ...(isRequired ? [withoutSetting] : []),
  ];
}
