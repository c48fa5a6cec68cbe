import type { McpServer } from "@modelcontextprotocol/server";

/**
 * The first protocol revision in which each request carries its client's capabilities. The runtime
 * calls it and every later one modern, and the earlier ones, which have `initialize`, legacy.
 */
export const FIRST_MODERN_REVISION = "2026-07-28";

/**
 * A legacy request can carry capabilities in its `_meta` too, and the SDK's own checks take those
 * for proof, but they mean nothing in its revision.
 */
export function isModern(mcp: McpServer): boolean {
  return (mcp.server.getNegotiatedProtocolVersion() ?? "") >= FIRST_MODERN_REVISION;
}
