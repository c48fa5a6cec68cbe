import { NEWEST_REVISION } from "./revisions/index.js";
import type { CoreError, RetiredError } from "./revisions/revision.js";

/** The codes that this tool itself sends or expects. */
export const PARSE_ERROR = -32700;
export const INVALID_REQUEST = -32600;
export const METHOD_NOT_FOUND = -32601;
export const INTERNAL_ERROR = -32603;
export const INVALID_PARAMS = -32602;
export const HEADER_MISMATCH = -32020;
export const MISSING_CAPABILITY = -32021;
export const UNSUPPORTED_VERSION = -32022;

/** The meaning of a code in the newest revision. */
export function findCoreError(code: number): CoreError | undefined {
  return NEWEST_REVISION.errors.find((error) => error.code === code);
}

/** The former meaning of a code that the newest revision forbids. */
export function findRetiredError(code: number): RetiredError | undefined {
  return NEWEST_REVISION.retiredErrors.find((error) => error.code === code);
}

/** Who may define a code. */
export function rangeOf(code: number): "closed" | "mcp" | "json-rpc" | "free" {
  if (code > -32000 || code < -32768) return "free";
  if (code >= -32019) return "closed";
  return code >= -32099 ? "mcp" : "json-rpc";
}
