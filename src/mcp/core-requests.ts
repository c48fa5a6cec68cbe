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

/** The methods of Tasks are left out: they are an extension's own. */
export function isCoreMethod(method: string): boolean {
  return OFFICIAL_METHODS.has(method) && namespaceOf(method) !== "tasks";
}

/** Why the method cannot carry a declared `_meta` entry, and what to do instead. */
export function metaCarrierProblem(method: string): string | undefined {
  if (CORE_REQUESTS.has(method)) return undefined;
  if (!isCoreMethod(method)) {
    return `\`${method}\` is not a core request. Use ${[...CORE_REQUESTS.keys()].join(", ")}. A method of your own takes fields instead`;
  }
  if (method === "initialize" || method === "server/discover") {
    return `\`${method}\` is sent before the extension is negotiated. Use a setting`;
  }
  if (method === "subscriptions/listen") {
    return "the SDK answers `subscriptions/listen` before any extension sees it";
  }
  return isNotificationMethod(method)
    ? `\`${method}\` is a notification, and the SDK lets an extension wrap only requests`
    : `the SDK gives a server's extension no way to wrap \`${method}\`, which a tool sends itself. Set \`_meta\` there, and read it in the client's \`hooks\``;
}

/** What to do instead of declaring a core method as the extension's own. */
export function coreMethodAdvice(method: string): string {
  return CORE_REQUESTS.has(method)
    ? `To put data on it, run \`add meta NAME --on ${method} --in request\` (or \`result\`). To change what it does, give the handler \`hooks: { "${method}": … }\`.`
    : "Give your message a name of its own. To act on a core request, use the handler's `hooks`.";
}
