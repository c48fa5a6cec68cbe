import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import type { Revision } from "../../mcp/revisions/revision.js";
import { memberOf } from "./exchange.js";

export const SESSION_HEADER = "mcp-session-id";
export const VERSION_HEADER = "mcp-protocol-version";
export const JSON_TYPE = "application/json";
export const EVENT_STREAM = "text/event-stream";
/** The status for a notification. */
export const ACCEPTED = 202;

/** A token of RFC 9110. */
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

/** A media type without its parameters. */
export function bareType(type = ""): string {
  return type.replace(/;.*/s, "").trim().toLowerCase();
}

/** The headers that repeat parts of a request, so that a proxy can route it. */
export function routingHeadersOf(
  { method, params }: JsonObject,
  { http }: Revision,
): Record<string, string> {
  const headers = http.routingHeaders;
  if (!headers || typeof method !== "string") return {};
  const param = memberOf(headers.nameParams, method);
  const name = typeof param === "string" ? memberOf(params, param) : undefined;
  return {
    [headers.method]: encodeValue(method),
    ...(typeof name === "string" && { [headers.name]: encodeValue(name) }),
  };
}

/** The headers for the arguments that a tool's schema marks with `x-mcp-header`. */
export function argumentHeadersOf(
  schema: JsonValue | undefined,
  value: JsonValue | undefined,
): Record<string, string> {
  if (isJsonObject(value)) {
    const nested = Object.entries(value).map(([name, member]) =>
      argumentHeadersOf(memberOf(schema, "properties", name), member),
    );
    return Object.assign({}, ...nested);
  }
  const name = memberOf(schema, "x-mcp-header");
  const isSent = typeof name === "string" && HEADER_NAME.test(name);
  return isSent && value !== undefined && typeof value !== "object"
    ? { [`mcp-param-${name.toLowerCase()}`]: encodeValue(String(value)) }
    : {};
}

function encodeValue(value: string): string {
  const isPlain = /^[!-~](?:[ -~]*[!-~])?$/.test(value) && !value.startsWith("=?base64?");
  return isPlain ? value : `=?base64?${Buffer.from(value).toString("base64")}?=`;
}
