import type { JsonObject, JsonValue } from "../base/json.js";
import { toJson } from "../extension/document/json-node.js";
import { type Feature, type Features, featuresSentBy } from "../extension/features.js";
import type { MessageDefinition } from "../extension/schema.js";
import { APPS_METHODS } from "../mcp/methods.js";
import type { Peer } from "../mcp/peers.js";
import { asObject } from "../schema/example.js";
import { propertyAt } from "../schema/structure.js";
import { ownMessageOf, subjectsOf } from "./features.js";
import type { TestPlan } from "./plan.js";
import { notObserved, type Observation } from "./results.js";
import type { SchemaValues } from "./values.js";

/** The extension's messages from one peer. */
export function ownMessagesFor<Kind extends "method" | "notification">(
  { schema }: TestPlan,
  kind: Kind,
  sender: Peer,
): Features[Kind][] {
  return featuresSentBy(schema, kind, sender).filter((each) => !isBetweenViewAndHost(each));
}

/** The messages of MCP Apps never reach a server. */
export function isBetweenViewAndHost({ carrier }: Feature): boolean {
  return "method" in carrier && APPS_METHODS.includes(carrier.method);
}

/** From the checks file, or else the first that fit of the example files, the spec's examples and the smallest value. */
export function findParams(
  { checks, extension }: TestPlan,
  values: SchemaValues,
  { method, node }: MessageDefinition,
): JsonObject | undefined {
  const { examples } = values;
  const nodes = propertyAt([node], "params");
  const smallest = asObject(examples.minimal(nodes));
  const fits = (params: JsonObject) =>
    [params, { ...params, _meta: smallest._meta ?? {} }].some((form) => examples.fits(nodes, form));
  const documented = extension.specFiles
    .flatMap(({ messages }) => messages)
    .flatMap((example) =>
      example.method === method && example.params ? [toJson(example.params)] : [],
    );
  const candidates = [...values.validExamples(nodes), ...documented, smallest];
  return checks?.methods?.[method]?.params ?? candidates.map(withoutMeta).find(fits);
}

/** Why a message with these params from `findParams` cannot be sent. */
export function obstacleTo(
  { checks }: TestPlan,
  method: string,
  params: JsonObject | undefined,
): string | undefined {
  const lack = params ? undefined : "Give it `params` under `methods` in the checks file.";
  const reason = checks?.methods?.[method]?.skip ?? lack;
  return reason && `\`${method}\` was not sent. ${reason}`;
}

/** What is wrong if `sender` sends this, which the schema gives to the other peer. */
export function findWrongSender(plan: TestPlan, method: string, sender: Peer): string | undefined {
  const own = ownMessageOf(plan, method);
  if (!own || own.sender === sender) return undefined;
  return `\`${method}\` is a ${own.definition.kind} that only a ${own.sender} sends.`;
}

export function untestedServerRequests(plan: TestPlan): Observation[] {
  return ownMessagesFor(plan, "method", "server").map((feature) =>
    notObserved(
      `\`${feature.carrier.method}\` is a server's request, which \`verify\` does not test.`,
      subjectsOf(feature),
    ),
  );
}

function withoutMeta(params: JsonValue | undefined): JsonObject {
  const { _meta, ...rest } = asObject(params);
  return rest;
}
