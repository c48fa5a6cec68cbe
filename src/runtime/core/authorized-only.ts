import {
  type AuthInfo,
  type McpServer,
  ProtocolError,
  ProtocolErrorCode,
} from "@modelcontextprotocol/server";

const protectedServers = new WeakSet<McpServer>();

export function markProtected(mcp: McpServer): void {
  protectedServers.add(mcp);
}

/** Without this, a protected server whose `authInfo` got lost would treat all its callers as one. */
export function refuseUnauthorized(mcp: McpServer, authInfo: AuthInfo | undefined): void {
  if (authInfo || !protectedServers.has(mcp)) return;
  throw new ProtocolError(
    ProtocolErrorCode.InternalError,
    "The server has not passed the gate's authInfo to its MCP handler",
  );
}
