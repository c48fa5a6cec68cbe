import type { IncomingHttpHeaders } from "node:http";
import type { JsonObject } from "../../base/json.js";
import type { Revision } from "../../mcp/revisions/revision.js";
import {
  bareType,
  EVENT_STREAM,
  JSON_TYPE,
  routingHeadersOf,
  SESSION_HEADER,
  VERSION_HEADER,
} from "../wire/headers.js";

/** The first way in which a POST's headers break Streamable HTTP. */
export function findHeaderFault(
  headers: IncomingHttpHeaders,
  message: JsonObject,
  revision: Revision,
  sessionId: string | undefined,
): string | undefined {
  if (bareType(headers["content-type"]) !== JSON_TYPE) {
    return "The `Content-Type` header is not `application/json`.";
  }
  const accepted = (headers.accept ?? "").split(",").map(bareType);
  if (!accepted.includes(JSON_TYPE) || !accepted.includes(EVENT_STREAM)) {
    return "The `Accept` header does not list both `application/json` and `text/event-stream`.";
  }
  for (const [name, value] of Object.entries(expectedHeaders(message, revision, sessionId))) {
    const given = headers[name];
    if (given === undefined) return `\`${message.method}\` lacks the \`${name}\` header.`;
    if (decode(String(given)) === decode(value)) continue;
    return `The \`${name}\` header of \`${message.method}\` is "${given}", but should be "${value}".`;
  }
  return undefined;
}

function expectedHeaders(
  message: JsonObject,
  revision: Revision,
  sessionId: string | undefined,
): Record<string, string> {
  const version = { [VERSION_HEADER]: revision.date };
  if (!revision.hasHandshake) {
    return message.id === undefined ? {} : { ...version, ...routingHeadersOf(message, revision) };
  }
  if (message.method === "initialize" || sessionId === undefined) return {};
  return { [SESSION_HEADER]: sessionId, ...version };
}

/** A client may send any value in Base64, also one that does not need it. */
function decode(value: string): string {
  const [, encoded] = /^=\?base64\?(.*)\?=$/.exec(value) ?? [];
  return encoded === undefined ? value : Buffer.from(encoded, "base64").toString();
}
