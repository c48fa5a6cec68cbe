// The package's root export. It needs no SDK, so an implementation on any other can use it.
import { EXTENSION } from "./extension.js";
import * as negotiation from "./runtime/core/negotiation.js";
import * as validation from "./runtime/core/validation.js";
import type { ClientSettings, DefinitionTypes, ServerSettings } from "./types.js";

export * from "./types.js";

interface Settings {
  client: ClientSettings;
  server: ServerSettings;
}

const SETTINGS = { client: "ClientSettings", server: "ServerSettings" } as const;

const { id, schema } = EXTENSION;

/** What a side puts in the `extensions` of its capabilities. Throws if the settings are invalid. */
export function declarationOf<Side extends keyof Settings>(
  side: Side,
  settings: Settings[Side],
): Record<string, object> {
  return { [id]: negotiation.declarationOf(schema, SETTINGS[side], settings) as object };
}

/**
 * Whether the extension is active with a peer that has these capabilities, and with which settings
 * of theirs. Without `protocolRevision`, it is not checked against those that the spec claims.
 */
export function negotiate<Peer extends keyof Settings>(
  peer: Peer,
  capabilities: object | undefined,
  protocolRevision?: string,
): negotiation.Negotiation<Settings[Peer]> {
  return negotiation.negotiate(EXTENSION, SETTINGS[peer], capabilities, protocolRevision);
}

/** Says why a value does not fit a definition of the schema, or gives undefined if it does. */
export function findProblem(definition: keyof DefinitionTypes, value: unknown): string | undefined {
  return validation.validatorFor(schema)(definition, value);
}

/** Gives the value with its type, or throws a `TypeError` that says why it does not fit. */
export function parse<Name extends keyof DefinitionTypes>(
  definition: Name,
  value: unknown,
): DefinitionTypes[Name] {
  validation.assertValid(findProblem(definition, value));
  return value as DefinitionTypes[Name];
}

/** The same for a request or a notification, whatever the core protocol has added to it. */
export function parseMessage<Name extends keyof DefinitionTypes>(
  definition: Name,
  message: { method: string; params?: unknown },
): DefinitionTypes[Name] {
  const whole = { ...message, params: message.params ?? {} };
  validation.assertValid(
    validation.findMessageProblem(schema, definition, whole.method, whole.params),
  );
  return whole as unknown as DefinitionTypes[Name];
}

/** The same for a result. */
export function parseResult<Name extends keyof DefinitionTypes>(
  definition: Name,
  result: unknown,
): DefinitionTypes[Name] {
  validation.assertValid(validation.findResultProblem(schema, definition, result));
  return result as DefinitionTypes[Name];
}
