import type { RuleInfo } from "../../report/rule.js";
import { SOURCES } from "../sources.js";

const withFields = (fields: string) =>
  `{ "$defs": { "Tag": { "type": "object", "properties": { ${fields} } } } }`;

export const schemaStale: RuleInfo = {
  id: "schema-stale",
  severity: "error",
  summary: "A generated JSON Schema differs from its TypeScript source.",
  reason:
    "Validators and other languages use the JSON, so they get another protocol than the source describes. It applies where the manifest has a `schemaSource`. What could not be compared is listed as info.",
  source: SOURCES.negotiation,
  example: {
    language: "json",
    schemaSource: "export interface Tag { name?: string; color?: string }",
    bad: withFields('"name": { "type": "string" }'),
    good: withFields('"name": { "type": "string" }, "color": { "type": "string" }'),
  },
};
