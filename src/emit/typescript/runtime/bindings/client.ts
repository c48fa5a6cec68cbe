import { EXTENSION, type Needing, type Types } from "./extension.js";
import * as runtime from "./runtime/core/client-extension.js";

export type { Negotiation } from "./runtime/core/negotiation.js";

type Definition = runtime.ClientDefinition<Types>;

export type ClientDefinition = Definition &
  Needing<Definition, "settings", Types["clientSettings"]> &
  Needing<Definition, "notifications", Types["notifications"]>;
export type ExtensionError = runtime.ExtensionError<Types>;
export type NegotiatingExtension = runtime.NegotiatingExtension<Types>;
export type Link = runtime.ClientBinding<Types>;

/** Adds negotiation and validation to the listeners, and gives the means to send requests. */
export function defineClientExtension(definition: ClientDefinition): Link {
  return runtime.bindClient<Types>(EXTENSION, definition);
}
