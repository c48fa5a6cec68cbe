import { randomUUID } from "node:crypto";
import {
  type McpHandlerRequestOptions,
  type McpServerFactory,
  readRequestBody,
} from "@modelcontextprotocol/server";
import { callerOf } from "../core/caller.js";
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
const MAX_PLACES = 16;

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
    const places = await placesFor(request, options.parsedBody);
    if (places > MAX_PLACES) {
      return new Response("The request is too large to start a session", { status: 413 });
    }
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

/**
 * The length of JSON says little about its memory: `{},` takes some 60 bytes once parsed. So this
 * allows two bytes for each character, and 128 for each mark that can start a key or a value.
 */
async function placesFor(request: Request, parsedBody: unknown): Promise<number> {
  const body =
    parsedBody === undefined
      ? await readRequestBody(request.clone(), MAX_PLACES * BYTES_PER_PLACE)
      : { tooLarge: false, text: JSON.stringify(parsedBody) };
  if (body.tooLarge) return Infinity;
  const marks = body.text.replace(/[^[{,:]+/g, "").length;
  return Math.max(1, Math.ceil((2 * body.text.length + 128 * marks) / BYTES_PER_PLACE));
}

function tooManySessions(status: number): Response {
  return new Response("Too many sessions", { status, headers: { "Retry-After": "60" } });
}
