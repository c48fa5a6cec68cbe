import { titleOf } from "../../extension/document/header.js";
import { hasContent } from "../../extension/prose/sections.js";
import { defineMessages } from "../../report/message.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const HEADING =
  /security|threat|trust (?:model|boundar)|sicherheit|sécurité|segur(?:idad|ança)|sicurezza|безопасност|セキュリティ|安全|보안/i;
const RUN_IN_LABEL = /^security(?: \w+){0,3}[:.] \S/i;

const HINT = 'Say under "Security Considerations" what each peer must validate and protect.';

const say = defineMessages({
  empty: () => ({
    message: "The section on security is empty.",
    hint: HINT,
  }),
  missing: () => ({
    message: "The document has no section on security.",
    hint: HINT,
  }),
});

export const securityMissing: SpecRule = {
  id: "security-missing",
  severity: "warning",
  summary: "The spec has no section on security, or an empty one.",
  reason:
    "Whatever an extension adds to a message comes from an untrusted peer. Implementers need to be told what to check.",
  source: SOURCES.security,
  example: {
    language: "markdown",
    bad: "A server MUST store the label.",
    good: "A server MUST store the label.\n\n## Security Considerations\n\nLabels are untrusted text.",
  },
  *check({ document, specifiesExtension, isEnglish, sep }) {
    // `sep-sections` asks the same of a SEP.
    if (!specifiesExtension || !isEnglish || sep) return;
    const title = titleOf(document);
    const headed = document.sections.filter(
      (section) => section !== title && HEADING.test(section.title),
    );
    if (headed.some((section) => hasContent(document, section))) return;
    if (document.prose.some(({ text, item }) => !item && RUN_IN_LABEL.test(text))) return;
    yield {
      at: headed[0]?.heading?.start ?? "document",
      message: headed[0] ? say.empty() : say.missing(),
    };
  },
};
