import { declarationFaultsOf } from "../../extension/schema.js";
import type { SchemaRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const requestFor = (method: string) =>
  `{ "$defs": { "ListRequest": { "properties": { "method": { "const": "${method}" } } } } }`;

export const schemaDeclaration: SchemaRule = {
  id: "schema-declaration",
  severity: "error",
  summary:
    "The schema declares a core method as its own, or has an invalid `x-mcp-meta`, `x-mcp-member`, `x-mcp-error`, `x-mcp-sender` or `x-mcp-undeclared`.",
  reason:
    "A server already answers the core methods, so an extension adds to them through `_meta` and cannot define them again. A core request that another definition refers to is only embedded, and is not reported.",
  source: SOURCES.schemas,
  example: {
    language: "json",
    bad: requestFor("tools/list"),
    good: requestFor("com.example/shelves/list"),
  },
  *check({ schema }) {
    for (const { message, ...place } of declarationFaultsOf(schema)) {
      yield { place, message };
    }
  },
};
