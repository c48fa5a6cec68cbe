import { InputError } from "../base/errors.js";
import type { JsonObject, JsonValue } from "../base/json.js";
import { servesUndeclared } from "../extension/declarations.js";
import { findExampleSettings } from "../extension/example-settings.js";
import type { Extension } from "../extension/extension.js";
import { featuresOf } from "../extension/features.js";
import type { MessagePart, MetaPlace } from "../extension/meta-places.js";
import { isRevisionSetting } from "../extension/revision-setting.js";
import {
  type ExtensionSchema,
  ownMessagesOf,
  requiresEnvelope,
  settingsOf,
} from "../extension/schema.js";
import {
  CORE_REQUESTS,
  type CoreRequest,
  SERVER_MESSAGES,
  type ServerMessage,
} from "../mcp/core-requests.js";
import { COMMON_FIELDS } from "../mcp/names.js";
import { PEERS, type Peer } from "../mcp/peers.js";
import { asObject, Examples } from "../schema/example.js";
import type { SchemaNode } from "../schema/load/node.js";
import { descriptionOf, fieldsOf, propertyAt, withConjuncts } from "../schema/structure.js";

/** Points at one thing in the schema that has a spec section, handler code and a test. */
export type FeatureRef = (
  | { kind: "setting"; side: Peer; key: string }
  | { kind: "method" | "notification" | "meta" | "error"; definition: string }
) & {
  /** The schema's description only repeats the name, so the spec leaves it out. */
  isUndescribed?: boolean;
};

interface Common {
  /** Its name in the code. */
  key: string;
  definition: string;
  description: string;
  isDescribed: boolean;
  /** Methods and `_meta` entries only. */
  servesUndeclared?: boolean;
  /** What the declaring side, or else the client, declares in an example. */
  settings: JsonObject;
}

export interface SettingFeature extends Common {
  kind: "setting";
  side: Peer;
  isRequired: boolean;
  /** The setting, with any others that it needs. */
  members: JsonObject;
  /** `settings` without it. */
  withoutSetting: JsonObject;
  invalid?: JsonValue;
}

export interface MessageFeature extends Common {
  kind: "method" | "notification";
  method: string;
  params: JsonObject;
  needsParams: boolean;
  /** A JSON-RPC id that the definition takes. */
  id: JsonValue;
  /** Methods only. */
  resultDefinition?: string;
  result?: JsonObject;
}

export interface MetaFeature extends Common {
  kind: "meta";
  wireKey: string;
  methods: string[];
  direction: MessagePart;
  place: MetaPlace;
  ignoreInvalid?: boolean;
  value: JsonValue;
  invalid?: JsonValue;
}

export interface ErrorFeature extends Common {
  kind: "error";
  code: number;
  message: string;
  data: JsonValue;
}

/** A feature with all that its section, code and test say about it. */
export type Feature = SettingFeature | MessageFeature | MetaFeature | ErrorFeature;

export function listFeatures(schema: ExtensionSchema): FeatureRef[] {
  const settings = PEERS.flatMap((side) => {
    const nodes = settingsOf(schema, side).map(({ node }) => node);
    const keys = [...fieldsOf(withConjuncts(nodes)).keys()].filter(
      (key) => !nodes.some((node) => isRevisionSetting(node, key)),
    );
    return keys.map((key): FeatureRef => ({ kind: "setting", side, key }));
  });
  return [
    ...settings,
    ...ownMessagesOf(schema).map(
      ({ kind, name }): FeatureRef => ({
        kind: kind === "request" ? "method" : kind,
        definition: name,
      }),
    ),
    ...schema.meta
      .filter(({ isImplicit }) => !isImplicit)
      .map(({ definition: { name } }): FeatureRef => ({ kind: "meta", definition: name })),
    ...schema.errors.map(
      ({ definition: { name } }): FeatureRef => ({ kind: "error", definition: name }),
    ),
  ];
}

export function describeFeature(extension: Extension, ref: FeatureRef): Feature {
  const { validSchema: schema, identifier } = extension;
  const examples = new Examples();
  const exampleOf = (nodes: SchemaNode[], name: string): JsonValue => {
    const value = examples.full(nodes);
    if (value !== undefined) return value;
    throw new InputError(
      `No value was found that fits ${name}. Correct it in the schema, or give it \`examples\`.`,
    );
  };
  const settings = findExampleSettings(extension, ref.kind === "setting" ? ref.side : "client");
  const common = (definition: string, nodes: SchemaNode[]) => {
    const description = descriptionOf(withConjuncts(nodes)) ?? "";
    return {
      definition,
      description,
      isDescribed: description !== "" && !ref.isUndescribed,
      settings,
    };
  };

  if (ref.kind === "setting") {
    const { kind, side, key } = ref;
    const owners = settingsOf(schema, side);
    const whole = owners.map(({ node }) => node);
    const nodes = propertyAt(whole, key);
    const alone = { [key]: exampleOf(nodes, key) };
    const name = owners[0]?.name ?? "";
    const members = examples.fits(whole, { ...settings, ...alone })
      ? alone
      : { ...alone, ...asObject(exampleOf(whole, name)) };
    return {
      ...common(name, nodes),
      kind,
      side,
      key,
      members,
      settings: { ...settings, ...members },
      withoutSetting: Object.fromEntries(
        Object.entries({ ...settings, ...members }).filter(([other]) => other !== key),
      ),
      isRequired: Object.hasOwn(settings, key),
      invalid: examples.invalid(nodes),
    };
  }

  const named = <Entry extends { definition: { name: string } }>(entries: Entry[]): Entry => {
    const entry = entries.find(({ definition }) => definition.name === ref.definition);
    if (!entry) throw new InputError(`${ref.definition} declares no ${ref.kind}.`);
    return entry;
  };
  if (ref.kind === "meta") {
    const {
      name: own,
      definition: { name, node },
      carrier: { key = identifier, methods, part: direction, place },
      ignoreInvalid,
    } = named(schema.meta);
    return {
      ...common(name, [node]),
      kind: "meta",
      key: own,
      place,
      wireKey: key,
      servesUndeclared: servesUndeclared({ name, node }),
      methods,
      direction,
      ignoreInvalid,
      value: exampleOf([node], name),
      invalid: examples.invalid([node]),
    };
  }
  if (ref.kind === "error") {
    const {
      name: key,
      definition: { name, node },
      carrier: { code, message },
    } = named(schema.errors);
    return {
      ...common(name, [node]),
      kind: "error",
      key,
      code,
      message,
      data: exampleOf([node], name),
    };
  }

  const { name: key, definition: message } = named(featuresOf(schema, ref.kind));
  const { name, node, method, result } = message;
  const params = propertyAt([node], "params");
  const content = (nodes: SchemaNode[], label: string) =>
    withoutCore(asObject(nodes.length > 0 ? exampleOf(nodes, label) : {}), (value) =>
      examples.fits(nodes, value),
    );
  const example = content(params, name);
  if (requiresEnvelope(message)) delete example._meta;
  return {
    ...common(name, [node]),
    kind: ref.kind,
    key,
    method,
    params: example,
    servesUndeclared: servesUndeclared(message),
    id: examples.fits(propertyAt([node], "id"), 1) ? 1 : "1",
    needsParams: !examples.fits(params, {}),
    resultDefinition: result?.name,
    result: result && content([result.node], result.name),
  };
}

/** The SDK writes `resultType`. The other members of the core protocol would change the exchange. */
function withoutCore(value: JsonObject, fits: (value: JsonObject) => boolean): JsonObject {
  let kept = value;
  for (const name of COMMON_FIELDS) {
    const { [name]: _member, ...rest } = kept;
    if (fits(rest)) kept = rest;
  }
  const { resultType: _resultType, ...content } = kept;
  return content;
}

/** The name of the feature's files in templates/add. */
export function snippetNameOf(feature: Feature): string {
  if (feature.kind === "setting") return `${feature.side}-setting`;
  return feature.kind === "meta" ? `${feature.place}-meta` : feature.kind;
}

/** The core request with which a `_meta` entry is shown and tested: one of 2026-07-28 if it can be. */
export function carrierOf({ methods }: MetaFeature): CoreRequest & { method: string } {
  const carriers = methods.map((method) => ({
    ...(CORE_REQUESTS.get(method) as CoreRequest),
    method,
  }));
  const carrier =
    carriers.find(({ isLegacy }) => !isLegacy) ?? (carriers[0] as (typeof carriers)[0]);
  const caching = carrier.isCacheable && { ttlMs: 0, cacheScope: "private" };
  return { ...carrier, result: { ...carrier.result, ...caching } };
}

/** The same for an entry on what a server sends. */
export function serverMessageOf({ methods }: MetaFeature): ServerMessage & { method: string } {
  const [method = ""] = methods;
  return { ...(SERVER_MESSAGES.get(method) as ServerMessage), method };
}
