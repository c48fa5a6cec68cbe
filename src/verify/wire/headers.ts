import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { memberOf } from "./exchange.js";

export const SESSION_HEADER = "mcp-session-id";
export const VERSION_HEADER = "mcp-protocol-version";
export const JSON_TYPE = "application/json";
export const EVENT_STREAM = "text/event-stream";

/** A media type without its parameters. */
export function bareType(type = ""): string {
  return type.replace(/;.*/s, "").trim().toLowerCase();
}

const NAME_PARAMS = new Map([
  ["tools/call", "name"],
  ["prompts/get", "name"],
  ["resources/read", "uri"],
  ["tasks/get", "taskId"],
  ["tasks/update", "taskId"],
  ["tasks/cancel", "taskId"],
]);

/** From 2026-07-28, HTTP headers repeat parts of a request, so that a proxy can route it. */
export function routingHeadersOf({ method, params }: JsonObject): Record<string, string> {
  if (typeof method !== "string") return {};
  const param = NAME_PARAMS.get(method);
  const name = param === undefined ? undefined : memberOf(params, param);
  return {
    "mcp-method": encodeValue(method),
    ...(typeof name === "string" && { "mcp-name": encodeValue(name) }),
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
  const isSent = typeof name === "string" && /^[\w-]+$/.test(name);
  return isSent && value !== undefined && typeof value !== "object"
    ? { [`mcp-param-${name.toLowerCase()}`]: encodeValue(String(value)) }
    : {};
}

function encodeValue(value: string): string {
  const isPlain = /^[!-~](?:[ -~]*[!-~])?$/.test(value) && !value.startsWith("=?base64?");
  return isPlain ? value : `=?base64?${Buffer.from(value).toString("base64")}?=`;
}
