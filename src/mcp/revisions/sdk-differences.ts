import type { ShapeDifference } from "./revision.js";

/** Where the SDK's schemas accept more or less than MCP's, in more than one revision. */

const integer = { type: "integer" };

/** The SDK reads these as any number, or does not know them. */
export const IN_ALL_REVISIONS: readonly ShapeDifference[] = [
  { of: /^Resource(?:Link)?$/, members: { size: integer } },
  { of: /^Prompt(?:Argument|Reference)$/, members: { title: { type: "string" } } },
  { of: /^StringSchema$/, members: { minLength: integer, maxLength: integer } },
];

export const IN_HANDSHAKE_REVISIONS: readonly ShapeDifference[] = [
  { of: /^CallToolResult$/, requires: ["content"] },
  // The SDK reads it as a request's metadata.
  { of: /Result(?:WithTools)?$|Notifications?Params$/, members: { _meta: { type: "object" } } },
  ...IN_ALL_REVISIONS,
];
