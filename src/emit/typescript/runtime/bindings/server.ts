import type { McpServer, ServerContext, ServerExtension } from "@modelcontextprotocol/server";
import { type AddonOptions, listAddons } from "./addons.js";
import { EXTENSION, type Needing, type Types } from "./extension.js";
import * as declaration from "./runtime/core/client-declaration.js";
import { createError } from "./runtime/core/errors.js";
import type { Negotiation } from "./runtime/core/negotiation.js";
import * as runtime from "./runtime/core/server-extension.js";
import { withTaskHook } from "./runtime/core/task-hook.js";

export type { AddonOptions } from "./addons.js";
export { callerOf } from "./runtime/core/caller.js";
export { clientCapabilitiesOf, type Middleware } from "./runtime/core/client-declaration.js";
export { errorForClient, report } from "./runtime/core/errors.js";

/** One request from a client that has the extension active. */
export type Call = runtime.ActiveCallContext<Types>;
/** One request from any client. */
export type OpenCall = runtime.CallContext<Types>;
/** Gets one of a client's notifications, validated, and who has sent it. */
export type Listener<Name extends keyof Types["clientNotifications"] & string> = runtime.Listener<
  Types,
  Name
>;

type Definition = runtime.ServerDefinition<Types>;

export type ServerDefinition = Definition &
  Needing<Definition, "settings", Types["serverSettings"]> &
  Needing<Definition, "methods", Types["methods"]> &
  Needing<Definition, "notifications", Types["clientNotifications"]> & {
    /** What the modules in src/addons/ get. */
    addons?: AddonOptions;
  };

/** Adds negotiation, validation, fallback and the add-ons to the handlers. */
export function defineServerExtension(definition: ServerDefinition): ServerExtension {
  const { settings = {}, addons = {} } = definition;
  const served = listAddons().reduce(
    (extension, addon) =>
      addon.extendServer(extension, settings as Types["serverSettings"], addons),
    runtime.serveExtension<Types>(EXTENSION, definition),
  );
  return withTaskHook(EXTENSION, served, definition.onTask);
}

/**
 * Makes the `_meta` of a core object, or of a method's result, from entries and members by name.
 * In place of a value, a function of `call` gives each caller their own.
 */
export const metaFor: runtime.ServerMetaFor<Types> = runtime.bindMetaFor(EXTENSION);

/** Whether the extension is active for this request, and with which settings. */
export function negotiateRequest(
  mcp: McpServer,
  context: ServerContext,
): Negotiation<Types["clientSettings"]> {
  return runtime.negotiateRequest<Types["clientSettings"]>(EXTENSION, mcp, context);
}

/** What a hook gets as `call`, for a tool or another handler that has only the SDK's context. */
export function callOf(mcp: McpServer, context: ServerContext): OpenCall {
  return runtime.createCallContext<Types>(EXTENSION, mcp, context).call;
}

/** Error -32021, for a request that needs the extension. */
export function missingExtension(message: string): Error {
  return declaration.missingExtension(EXTENSION.id, message);
}

/** One of the schema's errors, for a handler or hook to throw. `message` replaces the schema's. */
export function extensionError<Name extends keyof Types["errors"] & string>(
  name: Name,
  data: Types["errors"][Name],
  message?: string,
): Error {
  return createError(EXTENSION, name, data, message);
}
