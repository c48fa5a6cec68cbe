import { type McpServer, ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";
import type { Extension } from "./extension.js";
import { assertValid, validatorFor } from "./validation.js";

/** Tells the server's operator, through `server.onerror`. */
export function report(mcp: McpServer, error: unknown): void {
  mcp.server.onerror?.(error instanceof Error ? error : new Error(String(error)));
}

/** Only a `ProtocolError` is meant for the client. The SDK would send any error's message. */
export function errorForClient(mcp: McpServer, error: unknown): ProtocolError {
  if (error instanceof ProtocolError) return error;
  report(mcp, error);
  return new ProtocolError(ProtocolErrorCode.InternalError, "Internal error");
}

/** One of the schema's errors, to be thrown. Throws a `TypeError` if the data is invalid. */
export function createError(
  { schema, errors }: Pick<Extension, "schema" | "errors">,
  name: string,
  data?: unknown,
  message?: string,
): ProtocolError {
  const entry = errors?.[name];
  if (!entry) throw new TypeError(`The schema has no error ${name}`);
  assertValid(validatorFor(schema)(entry.definition, data === undefined ? {} : data));
  return new ProtocolError(entry.code, message ?? entry.message, data);
}
