import { type McpServer, ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";

/** Tells the server's operator, through `server.onerror`. */
export function report(mcp: McpServer, error: unknown): void {
  mcp.server.onerror?.(error instanceof Error ? error : new Error(String(error)));
}

/** Only a `ProtocolError` is meant for the client. The SDK would send any error's message. */
export function errorForClient(mcp: McpServer, error: unknown): ProtocolError {
  if (error instanceof ProtocolError) return error;
  report(mcp, error);
  return new ProtocolError(ProtocolErrorCode.InternalError, "Internal error");
}
