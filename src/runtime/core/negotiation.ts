import type { AnyExtension, Schema } from "./extension.js";
import { isObject } from "./json-assertions.js";
import { requiredOfBoth } from "./required.js";
import { isUnclaimed } from "./revision.js";
import { assertValid, type Choices, keywordsOfProperty, validatorFor } from "./validation.js";

/** What the peer has declared. The extension is in use only in the state `active`. */
export type Negotiation<Settings> =
  | { state: "active"; settings: Settings }
  /**
   * With `revision`, the peer has declared one that this side does not know. With
   * `protocolRevision`, the peers speak one that the spec does not claim.
   */
  | { state: "absent"; revision?: unknown; protocolRevision?: string }
  | { state: "invalid"; problem: string }
  /** The peer's capabilities are not at hand: before connecting, or without a legacy session. */
  | { state: "unknown" };

export interface Capabilities {
  extensions?: Record<string, unknown>;
}

type SettingsName = "ClientSettings" | "ServerSettings";

const FIRST_REVISION = "1";

/** The SDK passes declarations on unchecked, so each side negotiates for itself. */
export function negotiate<Settings>(
  extension: AnyExtension,
  definition: SettingsName,
  peer: Capabilities | undefined,
  protocolRevision?: string,
): Negotiation<Settings> {
  const { id, schema, required } = extension;
  if (isUnclaimed(extension, protocolRevision)) return { state: "absent", protocolRevision };
  if (!peer) return { state: "unknown" };
  const declared = peer.extensions?.[id];
  if (declared === undefined) return { state: "absent" };
  const lacking = requiredOfBoth(required).find((other) => peer.extensions?.[other] === undefined);
  const problem = lacking
    ? `It needs ${lacking}, which is not declared`
    : validatorFor(schema)(definition, withRevision(schema, definition, declared));

  const known = revisionOf(schema, definition);
  if (known === undefined || !isObject(declared)) {
    return problem
      ? { state: "invalid", problem }
      : { state: "active", settings: declared as Settings };
  }
  const { revision = FIRST_REVISION, ...settings } = declared;
  // The settings of a revision that the peer names need not fit this one's schema.
  if (revision !== known && ("revision" in declared || !problem))
    return { state: "absent", revision };
  return problem
    ? { state: "invalid", problem }
    : { state: "active", settings: settings as Settings };
}

/** This side's settings as they go on the wire: validated, and with the schema's `revision`. */
export function declarationOf(
  schema: Schema,
  definition: SettingsName,
  settings: unknown,
): unknown {
  const declared = withRevision(schema, definition, settings);
  assertValid(validatorFor(schema)(definition, declared));
  // In memory nothing serializes them, and the SDK refuses a member that is undefined.
  return JSON.parse(JSON.stringify(declared));
}

/** Undefined if the schema leaves `revision` open, as a setting with a meaning of the author's own. */
function revisionOf(schema: Schema, definition: SettingsName): string | undefined {
  const parts = keywordsOfProperty(schema, definition, "revision") as Choices[];
  if (parts.length === 0) return FIRST_REVISION;
  return parts
    .map((part) => (part.enum?.length === 1 ? part.enum[0] : part.const))
    .find((value) => typeof value === "string");
}

function withRevision(schema: Schema, definition: SettingsName, settings: unknown): unknown {
  const isDefined = keywordsOfProperty(schema, definition, "revision").length > 0;
  const revision = isDefined ? revisionOf(schema, definition) : undefined;
  return revision !== undefined && isObject(settings) ? { revision, ...settings } : settings;
}

/** Says why the extension is not in use with this peer. */
export function explainInactive(
  id: string,
  peer: "client" | "server",
  negotiation: Exclude<Negotiation<unknown>, { state: "active" }>,
): string {
  switch (negotiation.state) {
    case "absent":
      if (negotiation.protocolRevision) {
        return `The extension ${id} does not apply to protocol version ${negotiation.protocolRevision}`;
      }
      return "revision" in negotiation
        ? `The ${peer} has declared another revision of the extension ${id}`
        : `The ${peer} has not declared the extension ${id}`;
    case "invalid":
      return `The ${peer}'s settings for ${id} are unusable. ${negotiation.problem}`;
    case "unknown":
      return `It is not known whether the ${peer} supports ${id}`;
  }
}
