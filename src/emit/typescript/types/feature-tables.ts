import { capitalize } from "../../../base/casing.js";
import { InputError } from "../../../base/errors.js";
import {
  CORE_PLACE_NAMES,
  CORE_PLACES,
  type CorePlace,
  targetsOf,
} from "../../../extension/core-places.js";
import type { FeatureKind } from "../../../extension/feature-kinds.js";
import {
  type Feature,
  featuresOf,
  featuresSentBy,
  type MethodFeature,
} from "../../../extension/features.js";
import { directFieldsOf } from "../../../extension/fields.js";
import {
  type Definition,
  type ExtensionSchema,
  type MessageDefinition,
  ownMessagesOf,
  requiresEnvelope,
  settingsNameOf,
  settingsOf,
} from "../../../extension/schema.js";
import { PEERS, type Peer } from "../../../mcp/peers.js";
import { propertyAt, requiredBy } from "../../../schema/structure.js";
import { byName, comment, declareConstant, declareType, printTable } from "./print-declaration.js";
import { quote } from "./print-type.js";

type TypeNameOf = (definition: Definition) => string | undefined;

interface FeatureTable {
  /** The types that it declares or relies on, which no definition can be named after. */
  typeNames: string[];
  declare(schema: ExtensionSchema, typeNameOf: TypeNameOf): string[];
}

/** What the runtime and the handlers import for each kind. */
export const FEATURE_TABLES: Record<FeatureKind, FeatureTable> = {
  setting: { typeNames: [], declare: declareSettings },
  method: {
    typeNames: ["Methods", "ServerRequests", "NonNullable", "Without"],
    declare: declareMethods,
  },
  notification: {
    typeNames: ["Notifications", "ClientNotifications"],
    declare: (schema, typeNameOf) => [
      ...declareNotifications(schema, "server", typeNameOf),
      ...declareNotifications(schema, "client", typeNameOf),
    ],
  },
  meta: {
    typeNames: CORE_PLACE_NAMES.map(metaTypeNameOf),
    declare: (schema, typeNameOf) =>
      CORE_PLACE_NAMES.flatMap((place) => declareMeta(schema, place, typeNameOf)),
  },
  // In code, a member is an entry like any other.
  member: { typeNames: [], declare: () => [] },
  error: { typeNames: ["ErrorData"], declare: declareErrors },
};

/** Being generic, it applies to each form of a union. */
const WITHOUT = `/** Leaves out a member that the SDK writes. */
type Without<Whole, Member> = {
  [Key in keyof Whole as Key extends Member ? never : Key]: Whole[Key];
};`;

/** The names of the table and of the types of each sender's messages. */
const REQUEST_NAMES = {
  client: ["METHODS", "Methods"],
  server: ["SERVER_REQUESTS", "ServerRequests"],
} as const;
const NOTIFICATION_NAMES = {
  server: ["NOTIFICATIONS", "Notifications"],
  client: ["CLIENT_NOTIFICATIONS", "ClientNotifications"],
} as const;

const NO_FIELDS = "{ [key: string]: never }";

/** The sides whose definitions go by other names, or that have none. The runtime imports both. */
export function missingSettingsOf(
  schema: ExtensionSchema,
): { name: string; parts: Definition[] }[] {
  return PEERS.map((peer) => ({
    name: settingsNameOf(peer),
    parts: settingsOf(schema, peer),
  })).filter(({ name }) => !schema.graph.definitions.has(name));
}

export function metaTypeNameOf(place: CorePlace): string {
  return `${capitalize(place)}MetaEntries`;
}

function declareSettings(schema: ExtensionSchema, typeNameOf: TypeNameOf): string[] {
  return missingSettingsOf(schema).map(({ name, parts }) =>
    declareType(
      name,
      ` ${parts.map(typeNameOf).join(" & ") || NO_FIELDS}`,
      comment("What this side declares."),
    ),
  );
}

function declareMethods(schema: ExtensionSchema, typeNameOf: TypeNameOf): string[] {
  const methods = featuresOf(schema, "method");
  const needsHelper =
    methods.some(requiresResultType) || ownMessagesOf(schema).some(requiresEnvelope);
  // The runtime imports only the client's.
  const hasServers = methods.some(({ sender }) => sender === "server");
  return [
    ...(needsHelper ? [WITHOUT] : []),
    ...declareRequests(schema, "client", typeNameOf),
    ...(hasServers ? declareRequests(schema, "server", typeNameOf) : []),
  ];
}

/** The SDK adds `resultType`, and takes it away again. */
function requiresResultType(method: MethodFeature): boolean {
  return (
    (directFieldsOf([resultOf(method).node]).get("resultType")?.required ?? "never") !== "never"
  );
}

function declareRequests(schema: ExtensionSchema, sender: Peer, typeNameOf: TypeNameOf): string[] {
  const methods = byName(featuresSentBy(schema, "method", sender));
  const [tableName, typeName] = REQUEST_NAMES[sender];
  const table = printTable(methods, ",", (method) => [
    `method: ${quote(method.carrier.method)}`,
    `request: ${quote(method.definition.name)}`,
    `result: ${quote(resultOf(method).name)}`,
    ...undeclaredMember(method),
  ]);
  const types = printTable(methods, ";", (method) => {
    const result = typeNameOf(resultOf(method));
    return [
      `params: ${paramsTypeOf(method.definition, typeNameOf)}`,
      `result: ${requiresResultType(method) ? `Without<${result}, "resultType">` : result}`,
      ...undeclaredMember(method),
    ];
  });
  return [
    declareConstant(
      tableName,
      `${table} as const`,
      comment(`The method of each request from a ${sender}, and the definitions that describe it.`),
    ),
    declareType(typeName, ` ${types}`, comment("Each request's params and result.")),
  ];
}

function declareNotifications(
  schema: ExtensionSchema,
  sender: Peer,
  typeNameOf: TypeNameOf,
): string[] {
  const notifications = byName(featuresSentBy(schema, "notification", sender));
  const [tableName, typeName] = NOTIFICATION_NAMES[sender];
  const table = printTable(notifications, ",", ({ carrier, definition }) => [
    `method: ${quote(carrier.method)}`,
    `notification: ${quote(definition.name)}`,
  ]);
  const types = printTable(notifications, ";", ({ definition }) =>
    paramsTypeOf(definition, typeNameOf),
  );
  return [
    declareConstant(
      tableName,
      `${table} as const`,
      comment(
        `The method of each notification from a ${sender}, and the definition that describes it.`,
      ),
    ),
    declareType(typeName, ` ${types}`, comment("Each notification's params.")),
  ];
}

function declareMeta(schema: ExtensionSchema, place: CorePlace, typeNameOf: TypeNameOf): string[] {
  const entries = byName(
    schema.attachments.filter(({ carrier, isImplicit }) => carrier.place === place && !isImplicit),
  );
  const target = place === "object" ? "object" : "method";
  const table = printTable(entries, ",", (entry) => [
    `key: ${entry.carrier.key === undefined ? "EXTENSION_ID" : quote(entry.carrier.key)}`,
    `${target}s: [${targetsOf(entry.carrier).map(quote).join(", ")}]`,
    `definition: ${quote(entry.definition.name)}`,
    ...(entry.kind === "member" ? ["member: true"] : []),
    ...(entry.isRequired ? ["required: true"] : []),
    ...(entry.ignoreInvalid ? ["ignoreInvalid: true"] : []),
    ...undeclaredMember(entry),
  ]);
  const types = printTable(entries, ";", (entry) => [
    `${target}: ${targetsOf(entry.carrier).map(quote).join(" | ")}`,
    `value: ${typeNameOf(entry.definition)}`,
    ...(entry.isRequired ? ["required: true"] : []),
    ...undeclaredMember(entry),
  ]);
  const { description, kinds } = CORE_PLACES[place];
  const each = `Each \`_meta\` entry${kinds.length > 1 ? " or member" : ""} of ${description}`;
  return [
    declareConstant(
      `${place.toUpperCase()}_META`,
      `${table} as const`,
      comment(`${each}: its key, ${target}s and definition.`),
    ),
    declareType(metaTypeNameOf(place), ` ${types}`, comment(`Each entry's ${target}s and value.`)),
  ];
}

function declareErrors(schema: ExtensionSchema, typeNameOf: TypeNameOf): string[] {
  const errors = byName(featuresOf(schema, "error"));
  const table = printTable(errors, ",", ({ carrier, definition }) => [
    `code: ${carrier.code}`,
    `message: ${quote(carrier.message)}`,
    `definition: ${quote(definition.name)}`,
  ]);
  const types = printTable(errors, ";", ({ definition }) => `${typeNameOf(definition)}`);
  return [
    declareConstant(
      "ERRORS",
      `${table} as const`,
      comment("Each error, and the definition of its data."),
    ),
    declareType("ErrorData", ` ${types}`, comment("Each error's data.")),
  ];
}

function paramsTypeOf(message: MessageDefinition, typeNameOf: TypeNameOf): string {
  if (propertyAt([message.node], "params").length === 0) return NO_FIELDS;
  const params = `${typeNameOf(message)}["params"]`;
  const given = requiredBy([message.node]).includes("params") ? params : `NonNullable<${params}>`;
  return requiresEnvelope(message) ? `Without<${given}, "_meta">` : given;
}

function undeclaredMember({ servesUndeclared }: Feature): string[] {
  return servesUndeclared ? ["undeclared: true"] : [];
}

function resultOf({ definition: { name, stem, result } }: MethodFeature): Definition {
  if (result) return result;
  throw new InputError(
    `The schema defines ${name} but no ${stem}Result. Add it; { "type": "object" } will do for an empty result.`,
  );
}
