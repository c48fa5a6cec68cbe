import { defineMessages } from "../../report/message.js";
import type { SchemaRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const HINT = "Correct it.";

export const schemaInvalidMessages = defineMessages({
  unreadable: (_name: string | undefined, { reason }: { reason: string }) => ({
    message: reason,
    hint: HINT,
  }),
});

export const schemaInvalid: SchemaRule = {
  id: "schema-invalid",
  severity: "error",
  summary: "The schema is not valid JSON Schema, or a `$ref` leads nowhere.",
  reason:
    "Validators refuse such a schema, or skip the part that they cannot read. A reference to the network is a warning: MCP's peers must not follow it.",
  source: SOURCES.schemas,
  example: { language: "json", bad: '{ "type": "int" }', good: '{ "type": "integer" }' },
  *check({ schema }) {
    for (const { file, pointer, kind, message } of schema.graph.faults) {
      yield {
        place: { file, pointer },
        // Generators repeat an irregularity in every definition.
        cause: kind === "irregular" || kind === "unresolved" ? message.subjectKey : undefined,
        message: message.amend(({ hint = HINT }) => ({ hint })),
        severity: kind === "remote" || kind === "irregular" ? "warning" : undefined,
      };
    }
  },
};
