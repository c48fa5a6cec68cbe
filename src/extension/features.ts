import type { CoreObject } from "../mcp/core-objects.js";
import { PEERS, type Peer } from "../mcp/peers.js";
import type { SchemaNode } from "../schema/load/node.js";
import { fieldsOf, propertyAt, withConjuncts } from "../schema/structure.js";
import type { CorePlace, MessagePart } from "./core-places.js";
import { featureNameOf, servesUndeclared } from "./declarations.js";
import { FEATURE_KINDS, type FeatureKind } from "./feature-kinds.js";
import { isRevisionSetting } from "./revision-setting.js";
import {
  type Definition,
  type ExtensionSchema,
  type MessageDefinition,
  ownMessagesOf,
  settingsOf,
} from "./schema.js";

interface FeatureOfKind<Kind extends FeatureKind, Carrier> {
  kind: Kind;
  /** What code calls it. For a setting, that is its key on the wire too. */
  name: string;
  definition: Definition;
  sender: Peer;
  /** Where it is on the wire. */
  carrier: Carrier;
  /** It is also sent to, or taken from, a peer that has not declared the extension. */
  servesUndeclared?: boolean;
  /** Only its definition's name declares it, as with `ToolResultMeta`. Code has no name for it. */
  isImplicit?: boolean;
}

/** A property of its definition, which describes all that the sender declares. */
export interface SettingFeature extends FeatureOfKind<"setting", { part: "capabilities" }> {
  /** All of these apply to its value. */
  nodes: SchemaNode[];
}

export interface MethodFeature
  extends FeatureOfKind<"method", { part: "request"; method: string }> {
  definition: MessageDefinition;
}

export interface NotificationFeature
  extends FeatureOfKind<"notification", { part: "notification"; method: string }> {
  definition: MessageDefinition;
}

export interface CoreCarrier {
  place: CorePlace;
  part: MessagePart | "object";
  /** For objects, the methods whose results have them. */
  methods: string[];
  objects?: CoreObject[];
  /** A `_meta` key or a member's name. Undefined for the extension's identifier. */
  key?: string;
}

export type AttachmentKind = "meta" | "member";

interface AttachmentOfKind<Kind extends AttachmentKind> extends FeatureOfKind<Kind, CoreCarrier> {
  /** Between peers that have both declared the extension, it must be there. */
  isRequired?: boolean;
  /** A server handles a request with an invalid value as if it had none, instead of refusing it. */
  ignoreInvalid?: boolean;
}

/** Its definition describes the value under one `_meta` key of some core messages or objects. */
export type MetaFeature = AttachmentOfKind<"meta">;

/** The same for a member beside `_meta`. */
export type MemberFeature = AttachmentOfKind<"member">;

/** A value that an extension attaches to core messages or objects. */
export type Attachment = MetaFeature | MemberFeature;

/** Its definition describes the error's `data`. */
export type ErrorFeature = FeatureOfKind<"error", { part: "error"; code: number; message: string }>;

export interface Features {
  setting: SettingFeature;
  method: MethodFeature;
  notification: NotificationFeature;
  meta: MetaFeature;
  member: MemberFeature;
  error: ErrorFeature;
}

/** One thing that an extension puts on the wire. */
export type Feature = Features[FeatureKind];

const READERS: { [Kind in FeatureKind]: (schema: ExtensionSchema) => Features[Kind][] } = {
  setting: (schema) => PEERS.flatMap((peer) => readSettingsOf(schema, peer)),
  method: (schema) =>
    ownMessagesOf(schema)
      .filter(({ kind }) => kind === "request")
      .map((definition) => ({
        kind: "method",
        name: featureNameOf(definition, /Request$/, "request"),
        definition,
        sender: definition.sender,
        carrier: { part: "request", method: definition.method },
        servesUndeclared: servesUndeclared(definition),
      })),
  notification: (schema) =>
    ownMessagesOf(schema)
      .filter(({ kind }) => kind === "notification")
      .map((definition) => ({
        kind: "notification",
        name: featureNameOf(definition, /Notification$/, "notification"),
        definition,
        sender: definition.sender,
        carrier: { part: "notification", method: definition.method },
      })),
  meta: ({ meta }) => meta,
  member: ({ attachments }) => attachments.filter((each) => each.kind === "member"),
  error: ({ errors }) => errors,
};

export function featuresOf<Kind extends FeatureKind>(
  schema: ExtensionSchema,
  kind: Kind,
): Features[Kind][] {
  return READERS[kind](schema);
}

export function featuresSentBy<Kind extends FeatureKind>(
  schema: ExtensionSchema,
  kind: Kind,
  sender: Peer,
): Features[Kind][] {
  return featuresOf(schema, kind).filter((feature) => feature.sender === sender);
}

export function listFeatures(schema: ExtensionSchema): Feature[] {
  return FEATURE_KINDS.flatMap((kind): Feature[] => featuresOf(schema, kind));
}

/** Those that have a section, code and a test of their own. */
export function listNamedFeatures(schema: ExtensionSchema): Feature[] {
  return listFeatures(schema).filter(({ isImplicit }) => !isImplicit);
}

/** A function for each kind. `Each` has the type that it takes, by kind. */
export type KindTable<
  Result,
  Rest extends unknown[] = [],
  Each extends Record<FeatureKind, unknown> = Features,
> = { [Kind in FeatureKind]: (feature: Each[Kind], ...rest: Rest) => Result };

/** Calls the table's function for the feature's kind. */
export function byKind<Result, Rest extends unknown[], Each extends Record<FeatureKind, Feature>>(
  table: KindTable<Result, Rest, Each>,
  feature: NoInfer<Each[FeatureKind]>,
  ...rest: NoInfer<Rest>
): Result {
  const row = table[feature.kind] as (own: typeof feature, ...rest: Rest) => Result;
  return row(feature, ...rest);
}

/** The runtime declares and checks `revision`, so that is no feature. */
function readSettingsOf(schema: ExtensionSchema, sender: Peer): SettingFeature[] {
  const owners = settingsOf(schema, sender);
  const [definition] = owners;
  if (!definition) return [];
  const whole = owners.map(({ node }) => node);
  return [...fieldsOf(withConjuncts(whole)).keys()]
    .filter((name) => !whole.some((node) => isRevisionSetting(node, name)))
    .map((name) => ({
      kind: "setting",
      name,
      definition,
      sender,
      carrier: { part: "capabilities" },
      nodes: propertyAt(whole, name),
    }));
}
