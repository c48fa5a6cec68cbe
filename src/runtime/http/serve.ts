import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { toNodeHandler } from "@modelcontextprotocol/node";
import {
  type AuthInfo,
  createMcpHandler,
  hostHeaderValidationResponse,
  isLegacyRequest,
  localhostAllowedHostnames,
  localhostAllowedOrigins,
  type McpServerFactory,
  originValidationResponse,
} from "@modelcontextprotocol/server";
import { declarationTooLarge, declaresTooMuch, parseBody } from "./body.js";
import { LegacySessions, type SessionLimits } from "./legacy-sessions.js";
import { refuseTaskSubscription } from "./task-subscription.js";

export interface HttpOptions extends SessionLimits {
  /** 0, the default, takes a free port. */
  port?: number;
  /** Runs before MCP. It answers the request itself, or says who the caller is. */
  authorize?(request: Request, endpoint: URL): Promise<Response | AuthInfo>;
}

export interface Listener {
  url: URL;
  close(): Promise<void>;
}

/** Answers the requests to an MCP endpoint, in every protocol version. */
export function createEndpoint(factory: McpServerFactory, limits: SessionLimits = {}) {
  const modern = createMcpHandler(factory, { legacy: "reject" });
  const legacy = new LegacySessions(factory, limits);
  return {
    async fetch(request: Request, authInfo?: AuthInfo): Promise<Response> {
      const parsedBody = await parseBody(request);
      if (declaresTooMuch(parsedBody)) return declarationTooLarge();
      const known = { authInfo, parsedBody };
      if (await isLegacyRequest(request, parsedBody)) return legacy.fetch(request, known);
      return (
        (await refuseTaskSubscription(request, factory, known)) ?? modern.fetch(request, known)
      );
    },
    async close(): Promise<void> {
      await Promise.all([modern.close(), legacy.close()]);
    },
  };
}

/** Serves every protocol version at `/mcp` on 127.0.0.1. */
export async function serveHttp(
  factory: McpServerFactory,
  options: HttpOptions = {},
): Promise<Listener> {
  const mcp = createEndpoint(factory, options);
  const listener = await listen(options.port ?? 0, async (request, origin) => {
    const endpoint = new URL("/mcp", origin);
    const authInfo = await options.authorize?.(request, endpoint);
    if (authInfo instanceof Response) return authInfo;
    if (new URL(request.url).pathname !== endpoint.pathname) {
      return new Response("Not found", { status: 404 });
    }
    return mcp.fetch(request, authInfo);
  });

  return {
    url: new URL("/mcp", listener.url),
    async close() {
      await mcp.close();
      await listener.close();
    },
  };
}

/** Answers requests on 127.0.0.1. The Host and Origin checks keep other sites' pages out. */
export async function listen(
  port: number,
  respond: (request: Request, origin: URL) => Promise<Response>,
): Promise<Listener> {
  const server = createServer().listen(port, "127.0.0.1");
  await once(server, "listening");
  const url = new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);

  const fetch = async (request: Request) =>
    hostHeaderValidationResponse(request, localhostAllowedHostnames()) ??
    originValidationResponse(request, localhostAllowedOrigins()) ??
    respond(request, url);
  server.on("request", toNodeHandler({ fetch }, { onerror: console.error }));

  return {
    url,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
