import { HEADER_MISMATCH, INVALID_REQUEST } from "../../mcp/error-codes.js";
import { asObject } from "../../schema/example.js";
import {
  bareType,
  EVENT_STREAM,
  JSON_TYPE,
  routingHeadersOf,
  SESSION_HEADER,
  VERSION_HEADER,
} from "../wire/headers.js";
import {
  isHandshake,
  isRequest,
  type MessageFault,
  type MockExchange,
  malformed,
} from "./exchange.js";

/** The first way in which a POST's headers break Streamable HTTP, apart from the session's. */
export function findHeaderFault(exchange: MockExchange): MessageFault | undefined {
  const { headers, method, revision } = exchange;
  if (bareType(headers["content-type"]) !== JSON_TYPE) {
    return malformed("The `Content-Type` header is not `application/json`.", 415);
  }
  const accepted = (headers.accept ?? "").split(",").map(bareType);
  if (!accepted.includes(JSON_TYPE) || !accepted.includes(EVENT_STREAM)) {
    const text =
      "The `Accept` header does not list both `application/json` and `text/event-stream`.";
    return malformed(text, 406);
  }
  const code = revision.hasHandshake ? INVALID_REQUEST : HEADER_MISMATCH;
  for (const [name, value] of Object.entries(expectedHeaders(exchange))) {
    const given = headers[name];
    if (given === undefined) {
      const text = `\`${method}\` lacks the \`${name}\` header.`;
      // A session tells the server the revision.
      return revision.hasHandshake ? { text } : malformed(text, 400, code);
    }
    if (decode(String(given)) === decode(value)) continue;
    const text = `The \`${name}\` header of \`${method}\` is "${given}", but should be "${value}".`;
    return malformed(text, 400, code);
  }
  return undefined;
}

function expectedHeaders(exchange: MockExchange): Record<string, string> {
  const { message, revision } = exchange;
  const version = { [VERSION_HEADER]: revision.date };
  if (revision.hasHandshake) {
    // A ping may come before the revision is agreed on.
    const isEarly = exchange.method === "ping" && !exchange.headers[SESSION_HEADER];
    return isHandshake(exchange) || isEarly ? {} : version;
  }
  return isRequest(exchange)
    ? { ...version, ...routingHeadersOf(asObject(message), revision) }
    : {};
}

/** A client may send any value in Base64, also one that does not need it. */
function decode(value: string): string {
  const [, encoded] = /^=\?base64\?(.*)\?=$/.exec(value) ?? [];
  return encoded === undefined ? value : Buffer.from(encoded, "base64").toString();
}
