import { OFFICIAL_PREFIX } from "./identifier.js";
import { METHODS_BY_ERA } from "./methods.js";

/** The names that MCP itself defines, in any revision or official extension. */

const official = (names: string) => names.split(" ").map((name) => `${OFFICIAL_PREFIX}/${name}`);

export const PROTOCOL_VERSION_KEY = `${OFFICIAL_PREFIX}/protocolVersion`;
export const CLIENT_CAPABILITIES_KEY = `${OFFICIAL_PREFIX}/clientCapabilities`;
export const CLIENT_INFO_KEY = `${OFFICIAL_PREFIX}/clientInfo`;
export const SERVER_INFO_KEY = `${OFFICIAL_PREFIX}/serverInfo`;

export const OFFICIAL_EXTENSIONS: ReadonlySet<string> = new Set(
  official("ui tasks oauth-client-credentials enterprise-managed-authorization"),
);

export const OFFICIAL_KEYS: ReadonlySet<string> = new Set([
  PROTOCOL_VERSION_KEY,
  CLIENT_CAPABILITIES_KEY,
  CLIENT_INFO_KEY,
  SERVER_INFO_KEY,
  ...official("logLevel subscriptionId"),
  ...official("related-task model-immediate-response"),
  ...OFFICIAL_EXTENSIONS,
]);

/** The core protocol's, those for trace context, and that of MCP Apps. */
export const UNPREFIXED_META_KEYS: ReadonlySet<string> = new Set([
  "progressToken",
  "traceparent",
  "tracestate",
  "baggage",
  "ui",
]);

export const OFFICIAL_METHODS: ReadonlySet<string> = new Set(
  [...METHODS_BY_ERA.legacy, ...METHODS_BY_ERA.modern].sort(),
);

/** The members of a client's or server's capabilities. */
export const CORE_CAPABILITIES: ReadonlySet<string> = new Set([
  ...["completions", "logging", "prompts", "resources", "tools"],
  ...["elicitation", "roots", "sampling"],
  ...["experimental", "extensions", "tasks"],
]);

export const RESULT_TYPES = ["complete", "input_required", "task"];

/** Members that the core protocol allows in the params or result of any method. */
export const COMMON_FIELDS: ReadonlySet<string> = new Set([
  "_meta",
  "resultType",
  "requestState",
  "inputRequests",
  "inputResponses",
  "cursor",
  "nextCursor",
  "ttlMs",
  "cacheScope",
]);

/** Whether it is a base type in MCP's schema.ts, with only the members that any message may have. */
export function isEnvelopeType(name: string): boolean {
  return /^(?:JSONRPC|Paginated|Cacheable)?(?:Request|Notification|Result)?(?:Params)?$/.test(name);
}

export function isNotificationMethod(method: string): boolean {
  // As in `ui/notifications/…`; after a dotted prefix, it would be an extension's name.
  return /^(?:[^./]+\/)?notifications\//.test(method);
}

/** The first segment that says whose method it is: `tasks` for `notifications/tasks/status`. */
export function namespaceOf(method: string): string {
  return method.replace(/^notifications\//, "").split("/", 1)[0] ?? "";
}
