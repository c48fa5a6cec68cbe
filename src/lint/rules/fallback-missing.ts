import { linksToFullSpec } from "../../extension/document/linked-spec.js";
import { hasContent } from "../../extension/prose/sections.js";
import { defineMessages } from "../../report/message.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const SUPPORT =
  "(?:support|declar|advertis|negotiat|implement|understand|recogni[sz]|offer|enabl|opt(?:ed|s)?[ -]in|know (?:of|about|the extension|this extension))";
const PEER = "(?:client|server|host|peer|party|parties|side|implementation)s?";
const HEADING =
  /fall.?back|degrad|non-?supporting|unsupported|without (?:the |this )?(?:extension|support)/i;
const STATEMENT = new RegExp(
  [
    String.raw`\bfall(?:s|ing)?[ -]?back\b|\bdegrad|\brevert\w* to`,
    String.raw`\b${PEER}\b[^.\n]{0,60}(?:\bnot|n['’]t|\bnever) (?:\w+ ){0,2}${SUPPORT}`,
    String.raw`\b${PEER} (?:that |which )?(?:without|lack\w*|unaware of) [^.\n]{0,40}(?:extension|support|capabilit|\bit\b)`,
    String.raw`\b(?:extension|capability|support) (?:is|was|has) (?:not (?:been )?${SUPPORT}|not (?:active|present|available)|absent|missing|unavailable|inactive)`,
    String.raw`\b(?:non-?(?:supporting|declaring)|unaware) ${PEER}|\bonly one (?:of the )?${PEER}`,
    String.raw`\bunless [^.\n]{0,40}${PEER} [^.\n]{0,20}${SUPPORT}|\b(?:without|absence of) (?:the|this) extension`,
    String.raw`\bonly (?:if|when|once|after) both\b|\b${PEER} (?:that |which )?(?:omits?|(?:sees|finds|receives) no)\b`,
    String.raw`\b(?:core|base|standard|plain|normal|ordinary) (?:MCP |protocol )?behaviou?r|\bbehaves? (?:exactly )?as (?:core|base|standard|plain|before)`,
  ].join("|"),
  "i",
);

const say = defineMessages({
  missing: () => ({
    message: "Nothing says what a peer does when the other lacks the extension.",
    hint: 'Say under "Fallback Behavior" whether it keeps to the core protocol or refuses.',
  }),
});

export const fallbackMissing: SpecRule = {
  id: "fallback-missing",
  severity: "warning",
  summary: "Nothing says what happens when only one peer has the extension.",
  reason:
    "That is the usual case for a new extension. The supporting peer must either keep to the core protocol or refuse, and the spec should say which. A document without an identifier may be one part of a spec, so there it is only info.",
  source: SOURCES.negotiation,
  example: {
    language: "markdown",
    bad: "- **Extension Identifier**: `com.example/shelves`\n\nA server MUST store the label.",
    good: "- **Extension Identifier**: `com.example/shelves`\n\nA server MUST store the label.\nIf the server does not declare the extension, the client keeps labels itself.",
  },
  *check({ document, specifiesExtension, isEnglish, sep, identifier }) {
    if (!specifiesExtension || !isEnglish || (sep && linksToFullSpec(document))) return;
    const headed = document.sections.filter(({ title }) => HEADING.test(title));
    const isDescribed =
      headed.some((section) => hasContent(document, section)) ||
      document.prose.some(({ kind, text }) => kind !== "heading" && STATEMENT.test(text));
    if (isDescribed) return;
    yield {
      at: headed[0]?.heading?.start ?? "document",
      message: say.missing(),
      severity: identifier ? undefined : "info",
    };
  },
};
