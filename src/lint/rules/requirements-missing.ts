import { findSepSection } from "../../extension/document/sep.js";
import { proseUnder } from "../../extension/prose/sections.js";
import { defineMessages } from "../../report/message.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";
import type { Spec } from "../spec.js";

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
  *check(spec) {
    if (spec.hasRequirements || spec.isRecord || isExemptSep(spec)) return;
    yield { at: "document", message: say.missing() };
  },
};

/** Some SEPs specify nothing, and some link to a spec that is kept elsewhere. */
function isExemptSep({ sep, document }: Spec): boolean {
  if (!sep) return false;
  if (!sep.isTechnical) return true;
  const section = findSepSection(document, /specification/i);
  return (section ? proseUnder(document, section) : []).some(
    ({ text, links }) => links.length > 0 && /\b(?:full|complete|normative) spec/i.test(text),
  );
}
