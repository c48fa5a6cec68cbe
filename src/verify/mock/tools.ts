import { splitWords } from "../../base/casing.js";
import type { JsonObject, JsonValue } from "../../base/json.js";
import { SERVER_MESSAGES } from "../../mcp/core-requests.js";
import { LOG_LEVEL_KEY } from "../../mcp/names.js";
import { asObject } from "../../schema/example.js";
import { keyOf, withValue } from "../attachments.js";
import type { TestPlan } from "../plan.js";
import { type MockExchange, metaOf } from "./exchange.js";
import type { Samples } from "./samples.js";

/** What a call brings about, or why this one cannot. */
export interface Outcome {
  notification?: JsonObject;
  error?: JsonObject;
  interim?: JsonObject;
  lack?: string;
}

/** One thing of the extension's that a client gets by calling a tool. */
interface Effect {
  tool: string;
  description: string;
  cause(call: MockExchange): Outcome;
}

export interface MockTool {
  name: string;
  description: string;
  /** An example, which gives each argument its type. */
  arguments: JsonObject;
  effects: Effect[];
}

/** The harmless tool, the others that the checks name, and one for each effect that has none. */
export function makeTools(plan: TestPlan, samples: Samples): MockTool[] {
  const effects = effectsOf(plan, samples);
  const entries = [...plan.tools.values()];
  const names = [
    samples.tool,
    ...entries.flatMap(({ name }) => name ?? []),
    ...effects.map(({ tool }) => tool),
  ];
  return [...new Set(names)].map((name) => {
    const own = effects.filter(({ tool }) => tool === name);
    const usual: JsonObject = name === samples.tool ? { name: "Ada" } : {};
    return {
      name,
      description: own.map(({ description }) => description).join(" ") || "Returns a greeting.",
      arguments: entries.find((entry) => entry.name === name)?.arguments ?? usual,
      effects: own,
    };
  });
}

function effectsOf(plan: TestPlan, samples: Samples): Effect[] {
  const toolName = (verb: string, name: string) =>
    [verb, ...splitWords(name)].join("-").toLowerCase();
  const notifications = samples.data
    .filter(({ kind }) => kind === "notification")
    .map(
      ({ feature, name: method, valid }): Effect => ({
        tool: plan.tools.get(method)?.name ?? toolName("notify", feature.name),
        description: `Sends ${method}.`,
        cause: () => ({ notification: { method, params: valid } }),
      }),
    );
  const entries = samples.notificationMeta.flatMap(({ feature, value }) =>
    feature.carrier.methods.map((method): Effect => {
      const key = keyOf(feature, plan);
      const params = withValue(SERVER_MESSAGES.get(method)?.params ?? {}, key, value);
      return {
        tool: toolName("notify", feature.name),
        description: `Sends ${method} with the _meta entry ${key.name}.`,
        cause: (call) => coreNotification(method, params, call),
      };
    }),
  );
  const errors = samples.errors.map(
    ({ feature, error }): Effect => ({
      tool: toolName("fail", feature.name),
      description: `Fails with error ${feature.carrier.code}.`,
      cause: () => ({ error }),
    }),
  );
  const interim = [...samples.interimResults].map(
    ([type, result]): Effect => ({
      tool: toolName("return", type),
      description: `Returns a result of the type ${type}.`,
      cause: ({ revision }) =>
        revision.resultTypes
          ? { interim: result }
          : { lack: `${revision.date} has no resultType.` },
    }),
  );
  return [...notifications, ...entries, ...errors, ...interim];
}

/** The core protocol lets a server send these only to a client that has asked for them. */
function coreNotification(method: string, params: JsonObject, call: MockExchange): Outcome {
  const { envelope, subscriptionFilters, methods, date } = call.revision;
  const { progressToken, [LOG_LEVEL_KEY]: level } = metaOf(call);
  const needs = (key: string) => ({ lack: `${method} needs ${key} in the call's _meta.` });
  if (!methods.has(method)) return { lack: `${date} has no ${method}.` };
  if (subscriptionFilters?.[method]) {
    return { lack: `${method} needs a subscription, and the mock has none.` };
  }
  if ("progressToken" in params) {
    if (progressToken === undefined) return needs("progressToken");
    return { notification: { method, params: { ...params, progressToken } } };
  }
  if (!envelope || !("level" in params)) return { notification: { method, params } };
  if (level === undefined) return needs(LOG_LEVEL_KEY);
  return { notification: { method, params: { ...params, level } } };
}

/** As `tools/list` has it. */
export function describeTool({ name, description, arguments: example }: MockTool): JsonObject {
  const properties = Object.entries(example).map(([key, value]) => [key, { type: typeOf(value) }]);
  const inputSchema = { type: "object", properties: Object.fromEntries(properties) };
  return { name, description, inputSchema };
}

/** A sentence, if an argument has the wrong type. */
export function findWrongArgument(tool: MockTool, call: MockExchange): string | undefined {
  const given = asObject(call.params.arguments);
  const [name, example = null] =
    Object.entries(tool.arguments).find(
      ([key, value]) => Object.hasOwn(given, key) && typeOf(given[key] ?? null) !== typeOf(value),
    ) ?? [];
  return name && `The argument \`${name}\` must be of the type ${typeOf(example)}.`;
}

function typeOf(value: JsonValue): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : typeof value;
}
