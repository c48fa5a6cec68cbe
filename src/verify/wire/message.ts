import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { METHOD_NOT_FOUND } from "../../mcp/error-codes.js";
import { asObject } from "../../schema/example.js";
import { MAX_MESSAGE_DEPTH } from "./limits.js";

export const UNKNOWN_METHOD_ERROR = { code: METHOD_NOT_FOUND, message: "Method not found" };
export const NOT_JSON = "text that is not JSON";

/** The object that a text holds, or what is wrong with it. Completes "It sent …". */
export function parseMessage(text: string): JsonObject | string {
  let value: JsonValue;
  try {
    value = JSON.parse(text);
  } catch {
    return NOT_JSON;
  }
  if (Array.isArray(value)) return "a batch, which MCP does not allow";
  if (!isJsonObject(value)) return "JSON that is not a message";
  return nestsTooDeeply(value, MAX_MESSAGE_DEPTH)
    ? `JSON nested more than ${MAX_MESSAGE_DEPTH} deep`
    : value;
}

function nestsTooDeeply(value: JsonValue, left: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return left === 0 || Object.values(value).some((member) => nestsTooDeeply(member, left - 1));
}

/** How a message breaks JSON-RPC, as MCP narrows it. Completes "It sent …". */
export function envelopeProblem(message: JsonObject): string | undefined {
  const { jsonrpc, id, method, params, result, error } = message;
  if (jsonrpc !== "2.0") return 'a message without `"jsonrpc": "2.0"`';
  if (method !== undefined) {
    if (typeof method !== "string") return "a `method` that is not a string";
    if (params !== undefined && !isJsonObject(params)) return "`params` that are not an object";
    const isId = id === undefined || typeof id === "string" || Number.isInteger(id);
    return isId ? undefined : "a request whose `id` is neither a string nor an integer";
  }
  if ((result === undefined) === (error === undefined)) {
    return "a response that does not have exactly one of `result` and `error`";
  }
  return isJsonObject(result ?? error) ? undefined : "a `result` or `error` that is not an object";
}

/** The name and version in a `clientInfo` or `serverInfo`. */
export function implementationIn(info: JsonValue | undefined): string | undefined {
  const { name, version } = asObject(info);
  return [name, version].filter((part) => typeof part === "string").join(" ") || undefined;
}
