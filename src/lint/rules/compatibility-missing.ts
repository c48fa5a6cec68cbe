import { defineMessages } from "../../report/message.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const STATEMENT =
  /compatib|breaking|versioning|\badditive|only adds|stability|migrat|new (?:extension )?identifier|(?:future|later) (?:version|revision)/i;

const say = defineMessages({
  missing: () => ({
    message: "The document says nothing on backward compatibility.",
    hint: "Say what a later revision may change, and that a breaking change gets a new identifier.",
  }),
});

export const compatibilityMissing: SpecRule = {
  id: "compatibility-missing",
  severity: "warning",
  summary: "Nothing says how the extension treats backward compatibility.",
  reason:
    "Extensions change without review by MCP, so implementers can learn only from the spec what will stay as it is. A document without an identifier may be one part of a spec, so there it is only info.",
  source: SOURCES.compatibility,
  example: {
    language: "markdown",
    bad: "- **Extension Identifier**: `com.example/shelves`\n\nA server MUST store the label.",
    good: "- **Extension Identifier**: `com.example/shelves`\n\nA server MUST store the label. A breaking change gets a new identifier.",
  },
  *check({ proseText, specifiesExtension, isEnglish, sep, identifier }) {
    // `sep-sections` asks the same of a SEP.
    if (!specifiesExtension || !isEnglish || sep || STATEMENT.test(proseText)) return;
    yield { at: "document", message: say.missing(), severity: identifier ? undefined : "info" };
  },
};
