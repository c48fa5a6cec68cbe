import type { JsonValue } from "../base/json.js";
import type { FeatureKind } from "../extension/feature-kinds.js";
import type { Feature, Features, MetaFeature } from "../extension/features.js";
import { CORE_REQUESTS } from "../mcp/core-requests.js";
import type { Peer } from "../mcp/peers.js";
import type { SchemaNode } from "../schema/load/node.js";
import { propertyAt } from "../schema/structure.js";
import type { TestPlan } from "./plan.js";
import { memberOf } from "./wire/exchange.js";

/** A request's or notification's params, or a result, with the method that it belongs to. */
export interface MessageBody {
  sender: Peer;
  method: string;
  body: JsonValue | undefined;
}

/** As a client under test calls them in its output. */
export const DATA_KINDS = ["notification", "meta", "result"] as const;

/** Something of a feature's that the mock server sends. */
export interface MockData {
  kind: (typeof DATA_KINDS)[number];
  /** Its method, or its `_meta` key. */
  name: string;
  /** The requests that it is sent for. */
  carriers: string[];
  nodes: SchemaNode[];
  /** A client may use it although the server has not declared the extension. */
  servesUndeclared?: boolean;
}

type OwnMessage = Features["method" | "notification"];

interface KindRow<Each> {
  /** What a row's `about` may call it. */
  subjects(feature: Each): string[];
  /** The core requests that have to be sent for it to show. */
  coreRequests(feature: Each): string[];
  /** Its part of a message that carries it. */
  valueIn(feature: Each, message: MessageBody, plan: TestPlan): JsonValue | undefined;
  mockData(feature: Each, plan: TestPlan): MockData | undefined;
}

const ownMessage: Omit<KindRow<OwnMessage>, "mockData"> = {
  subjects: ({ carrier, definition: { name, result } }) =>
    result ? [carrier.method, name, result.name] : [carrier.method, name],
  coreRequests: () => [],
  valueIn: ({ carrier }, { method, body = {} }) => (method === carrier.method ? body : undefined),
};

/** Settings are judged as a whole, and an error when a step causes it. */
const outsideBodies: KindRow<Features["setting" | "error"]> = {
  subjects: ({ definition }) => [definition.name],
  coreRequests: () => [],
  valueIn: () => undefined,
  mockData: () => undefined,
};

const KINDS: { [Kind in FeatureKind]: KindRow<Features[Kind]> } = {
  setting: outsideBodies,
  method: {
    ...ownMessage,
    mockData: ({ sender, carrier: { method }, definition: { result } }) =>
      sender === "client"
        ? { kind: "result", name: method, carriers: [method], nodes: result ? [result.node] : [] }
        : undefined,
  },
  notification: {
    ...ownMessage,
    mockData: ({ sender, carrier, definition }) =>
      sender === "server"
        ? {
            kind: "notification",
            name: carrier.method,
            carriers: ["tools/call"],
            nodes: propertyAt([definition.node], "params"),
          }
        : undefined,
  },
  meta: {
    subjects: ({ carrier, definition }) => [definition.name, ...carrier.methods],
    coreRequests: ({ carrier }) => carrier.methods.filter((method) => CORE_REQUESTS.has(method)),
    valueIn: (feature, { sender, method, body }, plan) =>
      sender === feature.sender && feature.carrier.methods.includes(method)
        ? memberOf(body, "_meta", keyOf(feature, plan))
        : undefined,
    mockData(feature, plan) {
      if (feature.carrier.part !== "result") return undefined;
      const name = keyOf(feature, plan);
      // A client's output names only the key, which entries on different methods can share.
      const servesUndeclared = plan.schema.meta.some(
        (each) =>
          each.servesUndeclared && each.carrier.part === "result" && keyOf(each, plan) === name,
      );
      const { carrier, definition } = feature;
      return {
        kind: "meta",
        name,
        carriers: carrier.methods,
        nodes: [definition.node],
        servesUndeclared,
      };
    },
  },
  member: {
    subjects: ({ definition }) => [definition.name],
    coreRequests: () => [],
    valueIn: () => undefined,
    mockData: () => undefined,
  },
  error: outsideBodies,
};

function rowOf({ kind }: Feature): KindRow<Feature> {
  return KINDS[kind];
}

export function keyOf({ carrier }: MetaFeature, { identifier }: TestPlan): string {
  return carrier.key ?? identifier;
}

export function subjectsOf(feature: Feature): string[] {
  return rowOf(feature).subjects(feature);
}

/** The core requests that carry the extension's data, themselves or in their results. */
export function coreRequestsOf({ features }: TestPlan): string[] {
  return features.flatMap((feature) => rowOf(feature).coreRequests(feature));
}

export function valueIn(
  feature: Feature,
  message: MessageBody,
  plan: TestPlan,
): JsonValue | undefined {
  return rowOf(feature).valueIn(feature, message, plan);
}

/** The features that a message carries. */
export function featuresIn(message: MessageBody, plan: TestPlan): Feature[] {
  return plan.features.filter((feature) => valueIn(feature, message, plan) !== undefined);
}

export function ownMessageOf({ features }: TestPlan, method: string): OwnMessage | undefined {
  return features.find(
    (feature): feature is OwnMessage =>
      "method" in feature.carrier && feature.carrier.method === method,
  );
}

export function mockDataOf(feature: Feature, plan: TestPlan): MockData | undefined {
  return rowOf(feature).mockData(feature, plan);
}
