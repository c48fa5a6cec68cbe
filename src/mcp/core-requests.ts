import { isNotificationMethod, namespaceOf } from "./methods.js";
import { OFFICIAL_METHODS } from "./names.js";
import { REVISIONS } from "./revisions/index.js";
import type { CoreMethod, MethodExample } from "./revisions/revision.js";

/** Each method as the last revision that has it states it. */
const CORE_METHODS = [...new Map(REVISIONS.toReversed().flatMap(({ methods }) => [...methods]))];

function examplesOf(isSent: (method: CoreMethod) => boolean): Array<[string, MethodExample]> {
  return CORE_METHODS.flatMap(([name, method]) =>
    method.example && isSent(method) ? [[name, method.example]] : [],
  );
}

/** A client's requests that can carry an extension's `_meta`, in any revision. */
export const CORE_REQUESTS: ReadonlyMap<string, MethodExample> = new Map(
  examplesOf(({ sender }) => sender !== "server").filter(([name]) => !isNotificationMethod(name)),
);

/** The same for what a server sends, the requests first. */
export const SERVER_MESSAGES: ReadonlyMap<string, MethodExample> = new Map(
  examplesOf(({ sender }) => sender === "server").sort(
    ([a], [b]) => Number(isNotificationMethod(a)) - Number(isNotificationMethod(b)),
  ),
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
