import { EXTENSION, type Types } from "./extension.js";
import * as runtime from "./runtime/core/client-extension.js";

export type { Negotiation } from "./runtime/core/negotiation.js";

export type ClientDefinition = runtime.ClientDefinition<Types>;
export type NegotiatingExtension = runtime.NegotiatingExtension<Types>;
export type Link = runtime.Link<Types>;

/** Adds negotiation and validation to the listeners, and gives the means to send requests. */
export function defineClientExtension(definition: ClientDefinition): Link {
  return runtime.createLink<Types>(EXTENSION, definition);
}
