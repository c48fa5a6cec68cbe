import type { McpServer, ServerContext, ServerExtension } from "@modelcontextprotocol/server";
import { EXTENSION, type Types } from "./extension.js";
import * as declaration from "./runtime/core/client-declaration.js";
import * as runtime from "./runtime/core/server-extension.js";

export { callerOf } from "./runtime/core/caller.js";
export { clientCapabilitiesOf, type Middleware } from "./runtime/core/client-declaration.js";
export { errorForClient, report } from "./runtime/core/errors.js";

/** One request from a client that has the extension active. */
export type Call = runtime.Call<Types>;
export type ServerDefinition = runtime.ServerDefinition<Types>;

/** Adds negotiation, validation and fallback to the handlers. */
export function defineServerExtension(definition: ServerDefinition): ServerExtension {
  return runtime.serveExtension<Types>(EXTENSION, definition);
}

/** Whether the extension is active for this request, and with which settings. */
export function negotiateRequest(mcp: McpServer, context: ServerContext) {
  return runtime.negotiateRequest<Types["clientSettings"]>(EXTENSION, mcp, context);
}

/** Error -32021, for a request that needs the extension. */
export function missingExtension(message: string): Error {
  return declaration.missingExtension(EXTENSION.id, message);
}
