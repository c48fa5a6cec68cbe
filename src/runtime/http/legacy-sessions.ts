import { randomUUID } from "node:crypto";
import type { McpHandlerRequestOptions, McpServerFactory } from "@modelcontextprotocol/server";
import { callerOf } from "../core/caller.js";
import { memoryOf } from "../core/json-memory.js";
import { declarationTooLarge, MAX_DECLARATION_BYTES, parseBody } from "./body.js";
import { SessionTransport } from "./session-transport.js";

/** At a limit, a new session takes the place of an idle one. */
export interface SessionLimits {
  /** One with a large `initialize` counts as several. Default: 1,000. */
  maxSessions?: number;
  /** For each authorized caller, so that one cannot push out the rest. Default: 100. */
  maxSessionsPerCaller?: number;
  /** A session ends after this long without a request or a running call. Default: 30 minutes. */
  sessionIdleMs?: number;
}

/** A session keeps what its `initialize` declared, and takes one place for this much memory. */
const BYTES_PER_PLACE = 64 * 1024;

/** A session counts as in use for this long after a request, so that a burst of new ones cannot end it. */
const IN_USE_SECONDS = 5;

interface OpenSession {
  session: SessionTransport;
  caller: string;
  places: number;
}

/**
 * Serves the legacy protocol versions. Their clients declare extensions once, in `initialize`,
 * so the server needs a session to remember it.
 */
export class LegacySessions {
  private readonly open = new Map<string, OpenSession>();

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
    const bytes = memoryOf(options.parsedBody ?? (await parseBody(request)));
    if (bytes > MAX_DECLARATION_BYTES) return declarationTooLarge();
    const id = randomUUID();
    const session = new SessionTransport(id, this.limits.sessionIdleMs ?? 30 * 60_000);
    session.onclose = () => this.open.delete(id);
    try {
      await session.serve(await this.factory({ era: "legacy", requestInfo: request, ...options }));
      const response = await session.handleRequest(request, options);
      // Only a well-formed `initialize` starts a session, and may end another.
      if (session.sessionId === undefined) return response;
      const caller = callerOf(options.authInfo);
      const entry = { session, caller, places: Math.ceil(bytes / BYTES_PER_PLACE) };
      return this.admit(id, entry, options.authInfo !== undefined) ?? response;
    } finally {
      if (!this.open.has(id)) await session.close();
    }
  }

  /** Gives a refusal if there is no room. It never waits, so requests cannot pass a limit together. */
  private admit(id: string, entry: OpenSession, isAuthorized: boolean): Response | undefined {
    const { maxSessions = 1000, maxSessionsPerCaller = 100 } = this.limits;
    if (isAuthorized) {
      const own = [...this.open.values()].filter(({ caller }) => caller === entry.caller);
      if (!shrink(own, maxSessionsPerCaller - entry.places)) return tooManySessions(429);
    }
    if (!shrink([...this.open.values()], maxSessions - entry.places)) return tooManySessions(503);
    this.open.set(id, entry);
    return undefined;
  }
}

/**
 * Ends the longest idle sessions until the rest fit in `maxPlaces`, or ends none if they cannot. Most
 * clients leave without ending their session, so a refusal would let those shut everyone else out.
 */
function shrink(entries: OpenSession[], maxPlaces: number): boolean {
  let excess = placesOf(entries) - maxPlaces;
  if (excess <= 0) return true;
  const idleSince = performance.now() - IN_USE_SECONDS * 1000;
  const idle = entries.filter(({ session }) => !session.isBusy && session.lastUsed <= idleSince);
  if (placesOf(idle) < excess) return false;
  idle.sort((a, b) => a.session.lastUsed - b.session.lastUsed);
  for (const { session, places } of idle) {
    void session.close();
    excess -= places;
    if (excess <= 0) break;
  }
  return true;
}

function placesOf(entries: OpenSession[]): number {
  return entries.reduce((sum, { places }) => sum + places, 0);
}

function tooManySessions(status: number): Response {
  return new Response("Too many sessions", {
    status,
    headers: { "Retry-After": `${IN_USE_SECONDS}` },
  });
}
