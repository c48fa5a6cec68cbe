import type { McpServer, ServerContext } from "@modelcontextprotocol/server";

const closings = new WeakMap<McpServer, AbortSignal>();

/**
 * Aborts when nobody can poll any more. On stdio that is when the connection closes, and work left
 * running would keep the process alive. Over HTTP it is never: the server closes after each request.
 */
export function abandonmentOf(mcp: McpServer, context: ServerContext): AbortSignal {
  if (context.http?.req) return new AbortController().signal;
  const known = closings.get(mcp);
  if (known) return known;

  // Hooked this late because the application and the SDK set `onclose` after `setup`.
  const closing = new AbortController();
  const { onclose } = mcp.server;
  mcp.server.onclose = () => {
    closing.abort();
    onclose?.();
  };
  closings.set(mcp, closing.signal);
  return closing.signal;
}
