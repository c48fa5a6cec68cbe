import { OFFICIAL_PREFIX } from "./identifier.js";
import { NEWEST_REVISION, REVISIONS } from "./revisions/index.js";
import type { Envelope } from "./revisions/revision.js";

/** The names that MCP itself defines, in any revision or official extension. */

const official = (names: string) => names.split(" ").map((name) => `${OFFICIAL_PREFIX}/${name}`);

const { capabilities, commonFields, metaKeys } = NEWEST_REVISION.names;

export const {
  protocolVersion: PROTOCOL_VERSION_KEY,
  clientCapabilities: CLIENT_CAPABILITIES_KEY,
} = NEWEST_REVISION.envelope as Envelope;

export const LOG_LEVEL_KEY = `${OFFICIAL_PREFIX}/logLevel`;

export const OFFICIAL_EXTENSIONS: ReadonlySet<string> = new Set(
  official("ui tasks oauth-client-credentials enterprise-managed-authorization"),
);

export const OFFICIAL_KEYS: ReadonlySet<string> = new Set([
  ...metaKeys.filter((key) => key.includes("/")),
  ...OFFICIAL_EXTENSIONS,
]);

/** The core protocol's, and that of MCP Apps. */
export const UNPREFIXED_META_KEYS: ReadonlySet<string> = new Set([
  ...metaKeys.filter((key) => !key.includes("/")),
  "ui",
]);

export const OFFICIAL_METHODS: ReadonlySet<string> = new Set(
  REVISIONS.flatMap(({ methods }) => [...methods.keys()]).sort(),
);

/** The members of a client's or server's capabilities. */
export const CORE_CAPABILITIES: ReadonlySet<string> = new Set(capabilities);

/** Members that the core protocol allows in the params or result of any method. */
export const COMMON_FIELDS: ReadonlySet<string> = new Set(commonFields);

/** Whether it is a base type in MCP's schema.ts, with only the members that any message may have. */
export function isEnvelopeType(name: string): boolean {
  return /^(?:JSONRPC|Paginated|Cacheable)?(?:Request|Notification|Result)?(?:Params)?$/.test(name);
}
