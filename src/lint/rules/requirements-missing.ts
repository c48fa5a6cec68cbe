import { linksToFullSpec } from "../../extension/document/linked-spec.js";
import { defineMessages } from "../../report/message.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const say = defineMessages({
  missing: () => ({
    message: "The document states no requirement.",
    hint: "Say what peers MUST, SHOULD or MAY do, with the keyword in capitals.",
  }),
});

export const requirementsMissing: SpecRule = {
  id: "requirements-missing",
  severity: "warning",
  summary: "The spec has no requirement at all.",
  reason:
    "Without a keyword in capitals, nothing tells an implementer what is binding, and `diff` has nothing to guard.",
  source: SOURCES.language,
  example: {
    language: "markdown",
    bad: "A server must store the label.",
    good: "A server MUST store the label.",
  },
  *check({ document, hasRequirements, isRecord, sep }) {
    if (hasRequirements || isRecord) return;
    if (sep && (!sep.isTechnical || linksToFullSpec(document))) return;
    yield { at: "document", message: say.missing() };
  },
};
