import { findBlockDrift } from "../drift/blocks.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const declaring = (members: string) =>
  `\`\`\`typescript\ninterface Settings { ${members} }\n\`\`\``;

export const declarationDrift: SpecRule = {
  id: "declaration-drift",
  severity: "error",
  summary: "A type in the spec's code blocks differs from the schema's.",
  reason:
    "Some implementers copy the block and some generate code from the schema, and their peers then disagree. A block with `...` is held only for what it shows. What could not be compared is listed as info.",
  source: SOURCES.negotiation,
  example: {
    language: "markdown",
    schema:
      '{ "$defs": { "Settings": { "type": "object", "properties": { "name": { "type": "string" } } } } }',
    bad: declaring("name?: string; color?: string"),
    good: declaring("name?: string"),
  },
  check(spec) {
    const schema = spec.schemaSource ?? spec.schema;
    return schema ? findBlockDrift(spec, schema) : [];
  },
};
