import type { JsonObject } from "../base/json.js";
import { isNotificationMethod, namespaceOf, OFFICIAL_METHODS } from "./names.js";

/** A core request that a client sends on a negotiated connection, with its smallest exchange. */
export interface CoreRequest {
  params: JsonObject;
  result: JsonObject;
  /** What a server declares in order to serve it. */
  capabilities: JsonObject;
  /** 2026-07-28 has removed it. */
  isLegacy?: true;
  /** In 2026-07-28 its result has `ttlMs` and `cacheScope`. */
  isCacheable?: true;
}

const uri = "file:///notes.txt";
const subscription: CoreRequest = {
  params: { uri },
  result: {},
  capabilities: { resources: { subscribe: true } },
  isLegacy: true,
};

function list(capability: string, member = capability): CoreRequest {
  const capabilities = { [capability]: {} };
  return { params: {}, result: { [member]: [] }, capabilities, isCacheable: true };
}

/** The requests that can carry an extension's `_meta`. */
export const CORE_REQUESTS: ReadonlyMap<string, CoreRequest> = new Map(
  Object.entries<CoreRequest>({
    "tools/call": {
      params: { name: "greet" },
      result: { content: [{ type: "text", text: "Hello!" }] },
      capabilities: { tools: {} },
    },
    "tools/list": list("tools"),
    "prompts/get": {
      params: { name: "review" },
      result: { messages: [] },
      capabilities: { prompts: {} },
    },
    "prompts/list": list("prompts"),
    "resources/read": {
      ...list("resources"),
      params: { uri },
      result: { contents: [{ uri, text: "Hello!" }] },
    },
    "resources/list": list("resources"),
    "resources/templates/list": list("resources", "resourceTemplates"),
    "resources/subscribe": subscription,
    "resources/unsubscribe": subscription,
    "completion/complete": {
      params: {
        ref: { type: "ref/prompt", name: "review" },
        argument: { name: "language", value: "py" },
      },
      result: { completion: { values: ["python"] } },
      capabilities: { completions: {} },
    },
    "logging/setLevel": {
      params: { level: "info" },
      result: {},
      capabilities: { logging: {} },
      isLegacy: true,
    },
    ping: { params: {}, result: {}, capabilities: {}, isLegacy: true },
  }),
);

/** A core request or notification that a server sends, at its smallest. */
export interface ServerMessage {
  params: JsonObject;
  /** What a server declares in order to send a notification, or a client to answer a request. */
  capabilities: JsonObject;
  /** In 2026-07-28, a client gets it only after a `subscriptions/listen` with this filter. */
  filter?: JsonObject;
  /** Requests only. */
  result?: JsonObject;
}

function listChanged(capability: string): ServerMessage {
  return {
    params: {},
    capabilities: { [capability]: { listChanged: true } },
    filter: { [`${capability}ListChanged`]: true },
  };
}

/** The messages from a server that can carry an extension's `_meta`. */
export const SERVER_MESSAGES: ReadonlyMap<string, ServerMessage> = new Map(
  Object.entries<ServerMessage>({
    "elicitation/create": {
      params: {
        mode: "form",
        message: "Go on?",
        requestedSchema: { type: "object", properties: {} },
      },
      capabilities: { elicitation: { form: {} } },
      result: { action: "decline" },
    },
    "roots/list": { params: {}, capabilities: { roots: {} }, result: { roots: [] } },
    "notifications/progress": { params: { progressToken: 1, progress: 1 }, capabilities: {} },
    "notifications/message": {
      params: { level: "info", data: "Hello!" },
      capabilities: { logging: {} },
    },
    "notifications/tools/list_changed": listChanged("tools"),
    "notifications/prompts/list_changed": listChanged("prompts"),
    "notifications/resources/list_changed": listChanged("resources"),
    "notifications/resources/updated": {
      params: { uri },
      capabilities: subscription.capabilities,
      filter: { resourceSubscriptions: [uri] },
    },
  }),
);

/** The methods of Tasks are left out: they are an extension's own. */
export function isCoreMethod(method: string): boolean {
  return OFFICIAL_METHODS.has(method) && namespaceOf(method) !== "tasks";
}

/** Why one `_meta` entry cannot be in that part of these methods, and what to do instead. */
export function metaCarriersProblem(methods: string[], direction: string): string | undefined {
  const problem = methods.map((method) => carrierProblem(method, direction)).find(Boolean);
  if (problem) return problem;
  const senders = new Set(methods.map((method) => SERVER_MESSAGES.has(method)));
  return senders.size > 1 ? "a client's requests and a server's need an entry each" : undefined;
}

function carrierProblem(method: string, direction: string): string | undefined {
  if (CORE_REQUESTS.has(method) || SERVER_MESSAGES.has(method)) {
    if (isNotificationMethod(method) !== (direction === "notification")) {
      return `\`${method}\` has no ${direction}`;
    }
    return direction === "result" && SERVER_MESSAGES.has(method)
      ? `a client's answer to \`${method}\` takes no declared entry. Set \`_meta\` in the client's \`hooks\``
      : undefined;
  }
  if (method === "tasks/get") {
    return "a task stands for the result of `tools/call`. Put the entry there, and add it to the task in the server's `onTask`";
  }
  if (!isCoreMethod(method)) {
    return `\`${method}\` is not a core request or notification. Use ${[...CORE_REQUESTS.keys(), ...SERVER_MESSAGES.keys()].join(", ")}. A method of your own takes fields instead`;
  }
  if (method === "initialize" || method === "server/discover") {
    return `\`${method}\` is sent before the extension is negotiated. Use a setting`;
  }
  if (method === "sampling/createMessage") {
    return "in 2026-07-28, the params of `sampling/createMessage` have no `_meta`";
  }
  if (method === "subscriptions/listen") {
    return "the SDK answers `subscriptions/listen` before any extension sees it";
  }
  return `the SDK sends \`${method}\` itself`;
}

/** What to do instead of declaring a core method as the extension's own. */
export function coreMethodAdvice(method: string): string {
  if (SERVER_MESSAGES.has(method)) {
    const part = isNotificationMethod(method) ? "notification" : "request";
    return `To put data on it, run \`add meta NAME --on ${method} --in ${part}\`.`;
  }
  return CORE_REQUESTS.has(method)
    ? `To put data on it, run \`add meta NAME --on ${method} --in request\` (or \`result\`). To change what it does, give the handler \`hooks: { "${method}": … }\`.`
    : "Give your message a name of its own. To act on a core request, use the handler's `hooks`.";
}
