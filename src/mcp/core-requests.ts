import type { JsonObject } from "../base/json.js";
import { isNotificationMethod, namespaceOf, OFFICIAL_METHODS } from "./names.js";
import { NEWEST_REVISION, REVISIONS } from "./revisions/index.js";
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
