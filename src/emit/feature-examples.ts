import { splitWords } from "../base/casing.js";
import { InputError } from "../base/errors.js";
import type { JsonObject, JsonValue } from "../base/json.js";
import { CORE_PLACES } from "../extension/core-places.js";
import { findExampleSettings } from "../extension/example-settings.js";
import type { Extension } from "../extension/extension.js";
import type { FeatureKind } from "../extension/feature-kinds.js";
import {
  type Attachment,
  byKind,
  type CoreCarrier,
  type Feature,
  type Features,
  type KindTable,
  type SettingFeature,
} from "../extension/features.js";
import { type MessageDefinition, requiresEnvelope, settingsOf } from "../extension/schema.js";
import { CORE_OBJECTS, type CoreObject, pathTo } from "../mcp/core-objects.js";
import { COMMON_FIELDS } from "../mcp/names.js";
import { NEWEST_REVISION, REVISIONS } from "../mcp/revisions/index.js";
import { type MethodExample, type Revision, resultMembersOf } from "../mcp/revisions/revision.js";
import { asObject, Examples } from "../schema/example.js";
import type { SchemaNode } from "../schema/load/node.js";
import { descriptionOf, propertyAt, withConjuncts } from "../schema/structure.js";

interface Described {
  description: string;
  /** Whether the spec has something to gain from the description. */
  isDescribed: boolean;
}

interface ShownMessage {
  /** Its params. */
  example: JsonObject;
  /** A JSON-RPC id that the definition takes. */
  id: JsonValue;
}

/** The core message with which an attachment is shown and tested. */
export interface CarrierExample extends MethodExample {
  method: string;
  /** The newest that has the method, among the claimed ones if any does. */
  revision: Revision;
  /** The date of the first revision that lacks it. */
  withdrawnIn?: string;
  /** What a client subscribes with, where it has to. */
  filter?: JsonObject;
  /** The object that carries it, which `result` has one of. */
  object?: CoreObject;
}

interface ShownValue {
  example: JsonValue;
  invalid?: JsonValue;
  key: string;
  core: CarrierExample;
  /** Of the example's file, and of the tool, prompt or resource in it. */
  exampleName: string;
}

interface ExampleValues {
  setting: {
    example: JsonValue;
    invalid?: JsonValue;
    isRequired: boolean;
    /** The setting, with any others that it needs. */
    members: JsonObject;
    /** All that its sender declares, with it and without it. */
    settings: JsonObject;
    withoutSetting: JsonObject;
  };
  method: ShownMessage & { result?: JsonObject };
  notification: ShownMessage & {
    /** The example server's tool that causes it, if a server sends it. */
    tool?: string;
  };
  meta: ShownValue;
  member: ShownValue;
  error: { example: JsonValue };
}

interface Varying {
  /** Where a kind has several forms of code: which of them. It names the test and its template. */
  variant?: string;
}

export type ShownFeatures = {
  [Kind in FeatureKind]: Features[Kind] & Described & Varying & ExampleValues[Kind];
};

/** A feature with the values that its section, code, test and checks show. */
export type ShownFeature = ShownFeatures[FeatureKind];

export type ShownAttachment = ShownFeatures[Attachment["kind"]];

const EXAMPLES: KindTable<ShownFeature, [Extension, Examples]> = {
  setting: showSetting,
  method: (method, _extension, examples) => {
    const { definition } = method;
    const { result } = definition;
    return {
      ...method,
      ...showMessage(definition, examples),
      result: result && contentOf(examples, [result.node], result.name),
    };
  },
  notification: (notification, _extension, examples) => ({
    ...notification,
    ...showMessage(notification.definition, examples),
    ...(notification.sender === "client"
      ? { variant: "client" }
      : { tool: notifyExampleOf(notification.name) }),
  }),
  meta: showAttachment,
  member: showAttachment,
  error: (error, _extension, examples) => {
    const { name, node } = error.definition;
    return { ...error, ...describe([node]), example: exampleOf(examples, [node], name) };
  },
};

/** Throws an `InputError` if no value fits. */
export function showFeature<Own extends Feature>(
  extension: Extension,
  feature: Own,
): ShownFeatures[Own["kind"]] {
  return byKind(EXAMPLES, feature, extension, new Examples()) as ShownFeatures[Own["kind"]];
}

function showSetting(
  setting: SettingFeature,
  extension: Extension,
  examples: Examples,
): ShownFeatures["setting"] {
  const { name, nodes, sender, definition } = setting;
  const required = findExampleSettings(extension, sender);
  const whole = settingsOf(extension.validSchema, sender).map(({ node }) => node);
  const alone = { [name]: exampleOf(examples, nodes, name) };
  const members = examples.fits(whole, { ...required, ...alone })
    ? alone
    : { ...alone, ...asObject(exampleOf(examples, whole, definition.name)) };
  const settings = { ...required, ...members };
  const { [name]: example = null, ...withoutSetting } = settings;
  const invalid = examples.invalid(nodes);
  const isRequired = Object.hasOwn(required, name);
  return {
    ...setting,
    ...describe(nodes),
    variant: sender,
    example,
    invalid,
    isRequired,
    members,
    settings,
    withoutSetting,
  };
}

function showMessage(message: MessageDefinition, examples: Examples): Described & ShownMessage {
  const { name, node } = message;
  const params = propertyAt([node], "params");
  const example = contentOf(examples, params, name);
  if (requiresEnvelope(message)) delete example._meta;
  return {
    ...describe([node]),
    example,
    id: examples.fits(propertyAt([node], "id"), 1) ? 1 : "1",
  };
}

function showAttachment(
  entry: Attachment,
  { identifier, supportedRevisions }: Extension,
  examples: Examples,
): ShownAttachment {
  const { name, node } = entry.definition;
  const { place } = entry.carrier;
  const words = [...splitWords(entry.name), ...(place === "object" ? [] : ["in", place])];
  return {
    ...entry,
    ...describe([node]),
    variant: place,
    exampleName: ["with", ...words].join("-"),
    example: exampleOf(examples, [node], name),
    invalid: examples.invalid([node]),
    key: entry.carrier.key ?? identifier,
    core: carrierExampleOf(entry.carrier, supportedRevisions),
  };
}

/** The first of its methods that the newest claimed revision has, or else the first. */
function carrierExampleOf(
  { place, methods, objects: [object] = [] }: CoreCarrier,
  claimed: readonly Revision[],
): CarrierExample {
  const method = methods.find((each) => claimed[0]?.methods.has(each)) ?? (methods[0] as string);
  const example = CORE_PLACES[object ? "result" : place].messages().get(method) as MethodExample;
  const revision = lastRevisionWith(method, claimed);
  const { resultType: _resultType, ...caching } = resultMembersOf(revision, method);
  // An object's first method has it in a list at the top of the result.
  const listed = object && { [pathTo(object, method)?.[0] ?? ""]: [CORE_OBJECTS[object].example] };
  return {
    ...example,
    result: example.result && { ...example.result, ...listed, ...caching },
    object,
    method,
    revision,
    withdrawnIn: REVISIONS.findLast(({ withdrawnMethods }) => withdrawnMethods.has(method))?.date,
    filter: NEWEST_REVISION.subscriptionFilters?.[method],
  };
}

export function lastRevisionWith(method: string, claimed: readonly Revision[]): Revision {
  return [...claimed, ...REVISIONS].find(({ methods }) => methods.has(method)) ?? NEWEST_REVISION;
}

function describe(nodes: SchemaNode[]): Described {
  const description = descriptionOf(withConjuncts(nodes)) ?? "";
  return { description, isDescribed: description !== "" };
}

function exampleOf(examples: Examples, nodes: SchemaNode[], name: string): JsonValue {
  const value = examples.full(nodes);
  if (value !== undefined) return value;
  throw new InputError(
    `No value was found that fits ${name}. Correct it in the schema, or give it \`examples\`.`,
  );
}

/** An SDK writes `resultType`. The other members of the core protocol would change the exchange. */
function contentOf(examples: Examples, nodes: SchemaNode[], name: string): JsonObject {
  let kept = asObject(nodes.length > 0 ? exampleOf(examples, nodes, name) : {});
  for (const field of COMMON_FIELDS) {
    const { [field]: _member, ...rest } = kept;
    if (examples.fits(nodes, rest)) kept = rest;
  }
  const { resultType: _resultType, ...content } = kept;
  return content;
}

/** The name of the example that sends a notification, and of the tool in it if a server sends it. */
export function notifyExampleOf(name: string): string {
  return ["notify", ...splitWords(name)].join("-");
}
