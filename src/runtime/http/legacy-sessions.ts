import { randomUUID } from "node:crypto";
import {
  type McpHandlerRequestOptions,
  type McpServerFactory,
  readRequestBody,
} from "@modelcontextprotocol/server";
import { callerOf } from "../core/caller.js";
import {
  declarationTooLarge,
  MAX_DECLARATION_BYTES,
  memoryOf,
  memoryOfValue,
} from "./json-memory.js";
import { Session } from "./session.js";

export interface SessionLimits {
  /** One with a large `initialize` counts as several. Default: 1,000. */
  maxSessions?: number;
  /** For each authorized caller, so that one cannot shut out the rest. Default: 100. */
  maxSessionsPerCaller?: number;
  /** A session ends after this long without a request or a running call. Default: 30 minutes. */
  sessionIdleMs?: number;
}

/** A session keeps what its `initialize` declared, and takes one place for this much memory. */
const BYTES_PER_PLACE = 64 * 1024;

/**
 * Serves the revisions before 2026-07-28. Their clients declare extensions once, in `initialize`,
 * so the server needs a session to remember it.
 */
export class LegacySessions {
  private readonly open = new Map<string, { session: Session; caller: string; places: number }>();

  constructor(
    private readonly factory: McpServerFactory,
    private readonly limits: SessionLimits,
  ) {}

  async fetch(request: Request, options: McpHandlerRequestOptions): Promise<Response> {
    const id = request.headers.get("mcp-session-id");
    if (id === null) return this.initialize(request, options);
    const entry = this.open.get(id);
    if (entry?.caller !== callerOf(options.authInfo)) {
      return new Response("Session not found", { status: 404 });
    }
    return entry.session.handleRequest(request, options);
  }

  async close(): Promise<void> {
    await Promise.all([...this.open.values()].map(({ session }) => session.close()));
  }

  private async initialize(request: Request, options: McpHandlerRequestOptions): Promise<Response> {
    const {
      maxSessions = 1000,
      maxSessionsPerCaller = 100,
      sessionIdleMs = 30 * 60_000,
    } = this.limits;
    const bytes = await memoryOfBody(request, options.parsedBody);
    if (bytes > MAX_DECLARATION_BYTES) return declarationTooLarge();
    const places = Math.max(1, Math.ceil(bytes / BYTES_PER_PLACE));
    const caller = callerOf(options.authInfo);
    if (options.authInfo && this.placesTaken(caller) + places > maxSessionsPerCaller) {
      return tooManySessions(429);
    }
    if (this.placesTaken() + places > maxSessions) return tooManySessions(503);

    const id = randomUUID();
    const session = new Session(id, sessionIdleMs);
    session.onclose = () => this.open.delete(id);
    // No await comes between the count and this, so requests that arrive together cannot pass the cap.
    this.open.set(id, { session, caller, places });

    try {
      await session.serve(await this.factory({ era: "legacy", requestInfo: request, ...options }));
      return await session.handleRequest(request, options);
    } finally {
      // Only a well-formed `initialize` starts a session.
      if (session.sessionId === undefined) await session.close();
    }
  }

  private placesTaken(caller?: string): number {
    return [...this.open.values()]
      .filter((entry) => caller === undefined || entry.caller === caller)
      .reduce((sum, { places }) => sum + places, 0);
  }
}

async function memoryOfBody(request: Request, parsedBody: unknown): Promise<number> {
  if (parsedBody !== undefined) return memoryOfValue(parsedBody);
  const body = await readRequestBody(request.clone(), MAX_DECLARATION_BYTES);
  return body.tooLarge ? Infinity : memoryOf(body.text);
}

function tooManySessions(status: number): Response {
  return new Response("Too many sessions", { status, headers: { "Retry-After": "60" } });
}
