import type { FeatureKind } from "../extension/feature-kinds.js";
import {
  type Attachment,
  type Feature,
  type Features,
  featuresSentBy,
} from "../extension/features.js";
import type { ExtensionSchema } from "../extension/schema.js";
import { type CoreObject, pathTo } from "../mcp/core-objects.js";
import { CORE_REQUESTS } from "../mcp/core-requests.js";
import type { SchemaNode } from "../schema/load/node.js";
import { propertyAt } from "../schema/structure.js";
import { findValue, keyOf, type MessageBody } from "./attachments.js";
import type { TestPlan } from "./plan.js";

/** As a client under test calls them in its output. */
export const DATA_KINDS = ["notification", "meta", "member", "result"] as const;

/** Something of a feature's that the mock server sends. */
export interface MockData {
  kind: (typeof DATA_KINDS)[number];
  /** Its method, its `_meta` key, or its name as a member. */
  name: string;
  /** The core object that it is on. */
  on?: CoreObject;
  isRequired?: boolean;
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
  isIn(feature: Each, message: MessageBody, plan: TestPlan): boolean;
  mockData(feature: Each, plan: TestPlan): MockData[];
}

const ownMessage: Omit<KindRow<OwnMessage>, "mockData"> = {
  subjects: ({ carrier, definition: { name, result } }) =>
    result ? [carrier.method, name, result.name] : [carrier.method, name],
  coreRequests: () => [],
  isIn: ({ carrier }, { method }) => method === carrier.method,
};

/** Settings are judged as a whole, and an error when a step causes it. */
const outsideBodies: KindRow<Features["setting" | "error"]> = {
  subjects: ({ definition }) => [definition.name],
  coreRequests: () => [],
  isIn: () => false,
  mockData: () => [],
};

const attached: KindRow<Attachment> = {
  subjects: ({ carrier: { methods, objects = [] }, definition }) => [
    definition.name,
    ...objects,
    ...methods,
  ],
  coreRequests: ({ carrier }) => carrier.methods.filter((method) => CORE_REQUESTS.has(method)),
  isIn: (feature, message, plan) => findValue(feature, message, plan) !== undefined,
  mockData(feature, plan) {
    const { carrier, definition, isRequired } = feature;
    const key = keyOf(feature, plan);
    return placesInResults(feature).map((on) => ({
      ...key,
      on,
      isRequired,
      carriers: carrier.methods.filter((method) => !on || pathTo(on, method)),
      nodes: [definition.node],
      // A client's output does not name the method, so it cannot tell apart values that share a key.
      servesUndeclared: plan.schema.attachments.some(
        (each) =>
          each.servesUndeclared &&
          each.kind === key.kind &&
          keyOf(each, plan).name === key.name &&
          placesInResults(each).includes(on),
      ),
    }));
  },
};

/** Undefined stands for the result itself. */
function placesInResults({ carrier }: Attachment): Array<CoreObject | undefined> {
  return carrier.objects ?? (carrier.part === "result" ? [undefined] : []);
}

const KINDS: { [Kind in FeatureKind]: KindRow<Features[Kind]> } = {
  setting: outsideBodies,
  method: {
    ...ownMessage,
    mockData: ({ sender, carrier: { method }, definition: { result } }) =>
      sender === "client"
        ? [{ kind: "result", name: method, carriers: [method], nodes: result ? [result.node] : [] }]
        : [],
  },
  notification: {
    ...ownMessage,
    mockData: ({ sender, carrier, definition }) =>
      sender === "server"
        ? [
            {
              kind: "notification",
              name: carrier.method,
              carriers: ["tools/call"],
              nodes: propertyAt([definition.node], "params"),
            },
          ]
        : [],
  },
  meta: attached,
  member: attached,
  error: outsideBodies,
};

function rowOf({ kind }: Feature): KindRow<Feature> {
  return KINDS[kind];
}

export function subjectsOf(feature: Feature): string[] {
  return rowOf(feature).subjects(feature);
}

/** The core requests that carry the extension's data, themselves or in their results. */
export function coreRequestsOf({ features }: TestPlan): string[] {
  return features.flatMap((feature) => rowOf(feature).coreRequests(feature));
}

/** The features that a message carries. */
export function featuresIn(message: MessageBody, plan: TestPlan): Feature[] {
  return plan.features.filter((feature) => rowOf(feature).isIn(feature, message, plan));
}

/** What only some tools may cause, by the role of such a tool: a method or a definition's name. */
export function causesOf(schema: ExtensionSchema): string[] {
  const notifications = featuresSentBy(schema, "notification", "server");
  const inResults = schema.attachments.filter(
    ({ sender, carrier }) => sender === "server" && carrier.methods.includes("tools/call"),
  );
  return [
    ...notifications.map(({ carrier }) => carrier.method),
    ...inResults.flatMap(({ isImplicit, definition }) => (isImplicit ? [] : definition.name)),
  ];
}

export function ownMessageOf({ features }: TestPlan, method: string): OwnMessage | undefined {
  return features.find(
    (feature): feature is OwnMessage =>
      "method" in feature.carrier && feature.carrier.method === method,
  );
}

export function mockDataOf(feature: Feature, plan: TestPlan): MockData[] {
  return rowOf(feature).mockData(feature, plan);
}
