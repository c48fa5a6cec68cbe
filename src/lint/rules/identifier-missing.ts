import { defineMessages } from "../../report/message.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const say = defineMessages({
  missing: ({ identifier }: { identifier?: string }) => ({
    message: "The text never states the extension's identifier.",
    hint: `Add the line "- **Extension Identifier**: \`${identifier ?? "com.example/name"}\`" under the title.`,
  }),
});

export const identifierMissing: SpecRule = {
  id: "identifier-missing",
  severity: "warning",
  summary: "The spec never states the extension's identifier.",
  reason:
    "Peers negotiate by the identifier, so implementers who have to guess it will not find each other.",
  source: SOURCES.definition,
  example: {
    language: "markdown",
    bad: "# Shelves\n\nA server MUST store the label.",
    good: "# Shelves\n\n- **Extension Identifier**: `com.example/shelves`\n\nA server MUST store the label.",
  },
  *check({ specifiesExtension, statesIdentifier, identifier }) {
    if (!specifiesExtension || statesIdentifier) return;
    yield { at: "document", message: say.missing({ identifier }) };
  },
};
