import { once } from "node:events";
import {
  createServer,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type ServerResponse,
} from "node:http";
import type { AddressInfo } from "node:net";
import { EVENT_STREAM, JSON_TYPE, SESSION_HEADER } from "../wire/headers.js";
import { MAX_MESSAGE_BYTES, MESSAGE_TOO_LARGE } from "../wire/limits.js";
import { isLoopback } from "../wire/loopback.js";
import { type Incoming, type MockExchange, readIncoming } from "./exchange.js";
import { MOCK_LIMITS } from "./limits.js";

export interface HttpHandler {
  answer(incoming: Incoming): MockExchange;
  endSession(headers: IncomingHttpHeaders): boolean;
  /** Gets the totals as they grow. After `false`, nothing is read or answered. */
  admits?(used: { requests: number; bytes: number }): boolean;
  /** Says what became of a request that brought no message. */
  onOther?(description: string, headers: IncomingHttpHeaders): void;
  onError(error: unknown): void;
}

const PATH = "/mcp";
const METHODS = "POST, DELETE";

/** Serves Streamable HTTP on 127.0.0.1. Port 0 takes a free one. */
export async function listenForClients(handler: HttpHandler, port = 0) {
  const used = { requests: 0, bytes: 0 };
  const isAdmitted = () => handler.admits?.(used) ?? true;
  const server = createServer((request, response) => {
    used.requests++;
    if (!isAdmitted()) return;
    const chunks: Buffer[] = [];
    let size = 0;
    request.on("data", (chunk: Buffer) => {
      used.bytes += chunk.length;
      size += chunk.length;
      if (!isAdmitted()) request.pause();
      else if (size <= MAX_MESSAGE_BYTES) chunks.push(chunk);
    });
    request.on("end", () => {
      if (!isAdmitted()) return;
      try {
        const body = size <= MAX_MESSAGE_BYTES ? Buffer.concat(chunks) : undefined;
        const other = route(handler, request, body, response);
        if (other) writeOther(handler, request, other, response);
      } catch (error) {
        handler.onError(error);
      }
    });
  });
  server.maxConnections = MOCK_LIMITS.connections;
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${PATH}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

type OtherAnswer = [status: number, reason: string];

/** Answers a message, or says how to answer what is none. `body` is undefined if it is too large. */
function route(
  handler: HttpHandler,
  request: IncomingMessage,
  body: Buffer | undefined,
  response: ServerResponse,
): OtherAnswer | undefined {
  const { method, headers } = request;
  // A web page can reach 127.0.0.1, also under a name of its own that it has pointed there.
  const { host, origin } = headers;
  if (!isOnThisMachine(`http://${host}`)) return [403, "The `Host` header is not loopback."];
  if (origin !== undefined) {
    if (!isOnThisMachine(origin)) return [403, "The `Origin` header is not loopback."];
    response.setHeader("access-control-allow-origin", origin);
    response.setHeader("access-control-expose-headers", SESSION_HEADER);
  }
  if (pathOf(request) !== PATH) return [404, `The endpoint is ${PATH}.`];
  if (method === "OPTIONS") {
    response.setHeader("access-control-allow-methods", `GET, ${METHODS}`);
    const asked = headers["access-control-request-headers"];
    if (asked) response.setHeader("access-control-allow-headers", asked);
    response.writeHead(204).end();
    return undefined;
  }
  if (method === "DELETE") {
    if (handler.endSession(headers)) return [200, "The session has ended."];
    return [404, "There is no such session."];
  }
  if (method !== "POST") return [405, "The mock has no stream of its own, which is allowed."];
  if (!body) return [413, `The client ${MESSAGE_TOO_LARGE}.`];
  write(response, handler.answer(readIncoming(body, headers)));
}

/** Without the query, which may hold a token. */
function pathOf({ url = "" }: IncomingMessage): string {
  return url.replace(/\?.*/s, "");
}

function isOnThisMachine(url: string): boolean {
  return URL.canParse(url) && isLoopback(new URL(url));
}

function write(response: ServerResponse, { status, sent, sessionId }: MockExchange): void {
  if (sessionId) response.setHeader(SESSION_HEADER, sessionId);
  const texts = sent.map((message) => JSON.stringify(message));
  if (texts.length > 1) {
    response.writeHead(200, { "content-type": EVENT_STREAM });
    response.end(texts.map((text) => `event: message\ndata: ${text}\n\n`).join(""));
    return;
  }
  response.statusCode = status;
  if (texts[0]) response.setHeader("content-type", JSON_TYPE);
  response.end(texts[0]);
}

function writeOther(
  { onOther }: HttpHandler,
  request: IncomingMessage,
  [status, reason]: OtherAnswer,
  response: ServerResponse,
): void {
  const { method, headers } = request;
  onOther?.(`${method} ${pathOf(request)} got HTTP status ${status}. ${reason}`, headers);
  response.writeHead(status, { "content-type": "text/plain", allow: METHODS }).end(`${reason}\n`);
}
