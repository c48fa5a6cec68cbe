import { randomUUID } from "node:crypto";
import {
  type McpHandlerRequestOptions,
  type McpServerFactory,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { callerOf } from "../core/caller.js";

export interface SessionLimits {
  /** Default: 1,000. */
  maxSessions?: number;
  /** For each authorized caller, so that one cannot shut out the rest. Default: 100. */
  maxSessionsPerCaller?: number;
  /** A session ends after this long without a request. Default: 30 minutes. */
  sessionIdleMs?: number;
}

interface Session {
  transport: WebStandardStreamableHTTPServerTransport;
  caller: string;
  expiry: NodeJS.Timeout;
}

/**
 * Serves the revisions before 2026-07-28. Their clients declare extensions once, in `initialize`,
 * so the server needs a session to remember it.
 */
export class LegacySessions {
  private readonly sessions = new Map<string, Session>();

  constructor(
    private readonly factory: McpServerFactory,
    private readonly limits: SessionLimits,
  ) {}

  async fetch(request: Request, options: McpHandlerRequestOptions): Promise<Response> {
    const id = request.headers.get("mcp-session-id");
    if (id === null) return this.open(request, options);
    const session = this.sessions.get(id);
    if (session?.caller !== callerOf(options.authInfo)) {
      return new Response("Session not found", { status: 404 });
    }
    session.expiry.refresh();
    return session.transport.handleRequest(request, options);
  }

  async close(): Promise<void> {
    await Promise.all([...this.sessions.values()].map(({ transport }) => transport.close()));
  }

  private async open(request: Request, options: McpHandlerRequestOptions): Promise<Response> {
    const {
      maxSessions = 1000,
      maxSessionsPerCaller = 100,
      sessionIdleMs = 30 * 60_000,
    } = this.limits;
    const caller = callerOf(options.authInfo);
    const own = [...this.sessions.values()].filter((session) => session.caller === caller);
    if (options.authInfo && own.length >= maxSessionsPerCaller) return tooManySessions(429);
    if (this.sessions.size >= maxSessions) return tooManySessions(503);

    const id = randomUUID();
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: () => id,
    });
    const expiry = setTimeout(() => transport.close(), sessionIdleMs).unref();
    transport.onclose = () => {
      clearTimeout(expiry);
      this.sessions.delete(id);
    };
    // Taken before the first await, so that requests arriving together cannot pass the cap.
    this.sessions.set(id, { transport, caller, expiry });

    try {
      const server = await this.factory({ era: "legacy", requestInfo: request, ...options });
      await server.connect(transport);
      return await transport.handleRequest(request, options);
    } finally {
      // Only a well-formed `initialize` starts a session.
      if (transport.sessionId === undefined) await transport.close();
    }
  }
}

function tooManySessions(status: number): Response {
  return new Response("Too many sessions", { status, headers: { "Retry-After": "60" } });
}
