import type { JsonObject } from "../base/json.js";
import { isNotificationMethod, namespaceOf, OFFICIAL_METHODS } from "./names.js";
import { NEWEST_REVISION, REVISIONS, revisionSince } from "./revisions/index.js";
import type { MethodExample } from "./revisions/revision.js";

/** A core request that a client sends on a negotiated connection, with its smallest exchange. */
export interface CoreRequest extends MethodExample {
  result: JsonObject;
  isLegacy?: true;
  isCacheable?: true;
}

/** A core request or notification that a server sends, at its smallest. */
export interface ServerMessage extends MethodExample {
  filter?: JsonObject;
}

/** Each method as the last revision that has it states it. */
const CORE_METHODS = [...new Map(REVISIONS.toReversed().flatMap(({ methods }) => [...methods]))];

/** The requests that can carry an extension's `_meta`, in any revision. */
export const CORE_REQUESTS: ReadonlyMap<string, CoreRequest> = new Map(
  CORE_METHODS.flatMap(([method, { sender, example }]) =>
    sender !== "server" && example?.result
      ? [
          [
            method,
            {
              ...example,
              result: example.result,
              ...(!NEWEST_REVISION.methods.has(method) && { isLegacy: true as const }),
              ...(NEWEST_REVISION.caching?.methods.includes(method) && {
                isCacheable: true as const,
              }),
            },
          ],
        ]
      : [],
  ),
);

/** The messages from a server that can carry an extension's `_meta`, the requests first. */
export const SERVER_MESSAGES: ReadonlyMap<string, ServerMessage> = new Map(
  CORE_METHODS.flatMap(([method, { sender, example }]) =>
    sender === "server" && example
      ? [[method, { ...example, filter: NEWEST_REVISION.subscriptionFilters?.[method] }] as const]
      : [],
  ).sort(([a], [b]) => Number(isNotificationMethod(a)) - Number(isNotificationMethod(b))),
);

/** The methods of Tasks are left out: they are an extension's own. */
export function isCoreMethod(method: string): boolean {
  return OFFICIAL_METHODS.has(method) && namespaceOf(method) !== "tasks";
}

/** Whether some revision has the server state its capabilities in the result of this request. */
export function isCapabilitiesMethod(method: string): boolean {
  return REVISIONS.some(({ capabilitiesMethod }) => capabilitiesMethod === method);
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
  if (isCapabilitiesMethod(method)) {
    return `\`${method}\` is sent before the extension is negotiated. Use a setting`;
  }
  if (method === "sampling/createMessage") {
    return `in ${revisionSince(({ hasServerRequests }) => !hasServerRequests).date}, the params of \`sampling/createMessage\` have no \`_meta\``;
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
