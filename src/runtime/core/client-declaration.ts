import {
  CLIENT_CAPABILITIES_META_KEY,
  type McpServer,
  MissingRequiredClientCapabilityError,
  type Result,
  type ServerContext,
  type ServerExtensionContext,
  UnsupportedProtocolVersionError,
} from "@modelcontextprotocol/server";
import { noteCallerRead } from "./cache-scope.js";
import type { AnyExtension } from "./extension.js";
import type { Capabilities } from "./negotiation.js";
import { FIRST_MODERN_REVISION, isModern, isUnclaimed } from "./revision.js";

export type Middleware = Parameters<ServerExtensionContext["use"]>[1];

/**
 * The client's capabilities for this one request. A modern client sends them with each request,
 * and they may differ from the last, so they are never cached. A legacy one sends them in `initialize`.
 */
export function clientCapabilitiesOf(
  mcp: McpServer,
  context: ServerContext,
): Capabilities | undefined {
  noteCallerRead(context);
  if (!isModern(mcp)) return mcp.server.getClientCapabilities();
  const envelope: Record<string, unknown> | undefined = context.mcpReq.envelope;
  return envelope?.[CLIENT_CAPABILITIES_META_KEY] as Capabilities | undefined;
}

/** The protocol version of this request. Over HTTP without a session, only its header tells. */
export function protocolRevisionOf(mcp: McpServer, context: ServerContext): string | undefined {
  return (
    mcp.server.getNegotiatedProtocolVersion() ??
    context.http?.req?.headers.get("mcp-protocol-version") ??
    undefined
  );
}

/** Error -32021. */
export function missingExtension(
  id: string,
  message: string,
  others: string[] = [],
): MissingRequiredClientCapabilityError {
  const extensions = Object.fromEntries([id, ...others].map((name) => [name, {}]));
  const requiredCapabilities = { extensions };
  return new MissingRequiredClientCapabilityError({ requiredCapabilities }, message);
}

/**
 * Wraps `initialize`. HTTP without sessions, the SDK's default for legacy clients, forgets the
 * client's declaration by the next request. Such a server does not promise the extension.
 */
export function withdrawWithoutSession(id: string, mandatory: boolean): Middleware {
  return async (request, context, next) => {
    if (!context.http?.req || context.sessionId) return next(request, context);
    if (mandatory) {
      throw new UnsupportedProtocolVersionError(
        { supported: [FIRST_MODERN_REVISION], requested: String(request.params?.protocolVersion) },
        `This server requires ${id}, and keeps no sessions to negotiate it in initialize`,
      );
    }
    return withdraw(id, await next(request, context));
  };
}

/** Wraps `initialize` and `server/discover`, after which the protocol version is settled. */
export function withdrawIfUnclaimed(extension: AnyExtension, mcp: McpServer): Middleware {
  return async (request, context, next) => {
    const result = await next(request, context);
    const revision = protocolRevisionOf(mcp, context);
    return isUnclaimed(extension, revision) ? withdraw(extension.id, result) : result;
  };
}

/** Takes an extension's declaration out of a result that has the server's capabilities. */
export function withdraw(id: string, result: Result): Result {
  const capabilities = result.capabilities as Capabilities;
  const { [id]: _withdrawn, ...extensions } = capabilities.extensions ?? {};
  return { ...result, capabilities: { ...capabilities, extensions } };
}
