import { isUtf8 } from "node:buffer";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { JsonObject } from "../../base/json.js";
import { EVENT_STREAM, JSON_TYPE, SESSION_HEADER } from "../wire/headers.js";
import { envelopeProblem, parseMessage } from "../wire/message.js";
import { LIMITS, MIB } from "./limits.js";

export interface Post {
  headers: IncomingHttpHeaders;
  /** The text, if it is no message. */
  body: JsonObject | string;
  fault?: string;
}

export interface HttpReply {
  status: number;
  /** Notifications, and then the response. */
  messages: JsonObject[];
  sessionId?: string;
}

export interface PostHandler {
  answer(post: Post): HttpReply;
  /** Completes "The client …". Nothing is answered afterwards. */
  onLimit(description: string): void;
  onError(error: unknown): void;
}

/** Serves Streamable HTTP on a free port of 127.0.0.1. */
export async function listenForClient({ answer, onLimit, onError }: PostHandler) {
  let requests = 0;
  let bytes = 0;
  let isRefusing = false;
  const refuse = (description: string) => {
    isRefusing = true;
    onLimit(description);
  };

  const server = createServer((request, response) => {
    if (++requests > LIMITS.requests) refuse(`sent more than ${LIMITS.requests} requests`);
    const chunks: Buffer[] = [];
    request.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > LIMITS.sentBytes) refuse(`sent more than ${LIMITS.sentBytes / MIB} MiB`);
      if (isRefusing) request.pause();
      else chunks.push(chunk);
    });
    request.on("end", () => {
      if (isRefusing) return;
      if (request.url?.split("?")[0] !== "/mcp") return void response.writeHead(404).end();
      // A server may offer no stream of its own, and may not let clients end their sessions.
      if (request.method !== "POST") return void response.writeHead(405, { allow: "POST" }).end();
      const post = { headers: request.headers, ...parse(Buffer.concat(chunks)) };
      try {
        write(response, answer(post));
      } catch (error) {
        onError(error);
      }
    });
  });
  server.maxConnections = LIMITS.connections;
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

function parse(bytes: Buffer): Omit<Post, "headers"> {
  const text = bytes.toString();
  const body = parseMessage(text);
  if (typeof body === "string") return { body: text, fault: `The client sent ${body}.` };
  const problem = [
    !isUtf8(bytes) && "text that is not UTF-8",
    envelopeProblem(body),
    !body.method && "a message without a `method`, though the server has asked nothing",
  ].find(Boolean);
  return { body, fault: problem ? `The client sent ${problem}.` : undefined };
}

function write(response: ServerResponse, { status, messages, sessionId }: HttpReply): void {
  if (sessionId) response.setHeader(SESSION_HEADER, sessionId);
  const texts = messages.map((message) => JSON.stringify(message));
  if (texts.length > 1) {
    response.writeHead(200, { "content-type": EVENT_STREAM });
    response.end(texts.map((text) => `event: message\ndata: ${text}\n\n`).join(""));
    return;
  }
  response.statusCode = status;
  if (texts[0]) response.setHeader("content-type", JSON_TYPE);
  response.end(texts[0]);
}
