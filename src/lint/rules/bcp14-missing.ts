import { citesBcp14 } from "../../extension/prose/keywords.js";
import { defineMessages } from "../../report/message.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const say = defineMessages({
  missing: () => ({
    message: "The document uses keywords such as MUST, but never says what they mean.",
    hint: "Add a sentence that refers to BCP 14 (RFC 2119 and RFC 8174).",
  }),
});

export const bcp14Missing: SpecRule = {
  id: "bcp14-missing",
  severity: "warning",
  summary: "Keywords are used without a reference to BCP 14.",
  reason:
    "The reference is what gives the capitalised words their meaning, and what takes it from the same words in lower case. A SEP needs none, as MCP's specification has it.",
  source: SOURCES.capitals,
  example: {
    language: "markdown",
    bad: "A server MUST store the label.",
    good: "Keywords in capitals are to be read as BCP 14 defines them.\n\nA server MUST store the label.",
  },
  *check({ document, proseText, hasRequirements, isRecord, sep }) {
    const isCited =
      citesBcp14(proseText) ||
      document.prose.some(({ links }) => links.some(({ href }) => citesBcp14(href)));
    if (!hasRequirements || isRecord || sep || isCited) return;
    yield { at: "document", message: say.missing() };
  },
};
