import { isStrong } from "../../extension/prose/blocks.js";
import { isQuoted } from "../../extension/prose/quotations.js";
import { defineMessages, quote } from "../../report/message.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const FORBID_OR_ALLOW = "`MUST NOT` to forbid it, or say what the peer `MAY` do instead";

/** Those that `needsSubject` are also names, or are capitalised for emphasis. */
const NON_TERMS = [
  { pattern: /MAY\s+(?:NOT|not(?! only)|NEVER|never)|may\s+NOT/, instead: FORBID_OR_ALLOW },
  {
    pattern: /(?:MUST|SHALL|SHOULD)\s+(?:NEVER|never)/,
    instead: "`MUST NOT` or `SHOULD NOT`",
    isClear: true,
  },
  {
    pattern: /(?:WILL|WOULD|CAN|COULD|MIGHT)\s+NOT|CANNOT|(?:CAN|WON)['’]T/,
    instead: FORBID_OR_ALLOW,
  },
  {
    pattern: /NOT\s+(?:ALLOWED|PERMITTED)|FORBIDDEN(?<=(?:is|are) \w+)|PROHIBITED/,
    instead: "`MUST NOT`",
  },
  { pattern: /REQUIRES/, instead: "`MUST` or `REQUIRED`", isClear: true },
  { pattern: /NOT\s+REQUIRED|NEED\s+NOT/, instead: "`OPTIONAL` or `MAY`" },
  { pattern: /NOT\s+OPTIONAL|MANDATORY(?<=(?:is|are) \w+)/, instead: "`REQUIRED`" },
  {
    pattern: /OUGHT|SHOUD|SHOLD|SHOUDL|SHOULDNT|RECC?OMENDED|RECCOMMENDED/,
    instead: "`SHOULD` or `RECOMMENDED`",
  },
  { pattern: /(?:HAS|HAVE|NEEDS?)\s+TO|MSUT|WILL/, instead: "`MUST`", needsSubject: true },
  { pattern: /CAN|COULD|MIGHT/, instead: "`MAY`", needsSubject: true },
];

const ANY_NON_TERM = new RegExp(
  `\\b(?:${NON_TERMS.map(({ pattern }) => `(${pattern.source})`).join("|")})\\b`,
  "g",
);
const SUBJECT = /\b(?:client|server|host|peer|receiver|sender|implementation|it|they)s? $/i;

const say = defineMessages({
  unknown: (written: string, { instead }: { instead: string }) => ({
    message: `${quote(written)} is not a BCP 14 keyword.`,
    hint: `Write ${instead}.`,
  }),
});

export const keywordUnknown: SpecRule = {
  id: "keyword-unknown",
  severity: "error",
  summary: "A word is set like a keyword, but BCP 14 does not define it.",
  reason:
    "`MAY NOT` can mean a ban or a freedom, and `WILL NOT` may only be a forecast. Implementers settle such doubts in different ways.",
  source: SOURCES.keywords,
  example: {
    language: "markdown",
    bad: "A server MAY NOT reuse a label.",
    good: "A server MUST NOT reuse a label.",
  },
  *check({ document }) {
    for (const block of document.prose) {
      for (const match of block.masked.matchAll(ANY_NON_TERM)) {
        const { 0: written, index } = match;
        const end = index + written.length;
        const nonTerm = NON_TERMS.find((_, position) => match[position + 1]);
        if (!nonTerm || isQuoted(block.masked, { start: index, end })) continue;
        const before = block.masked.slice(Math.max(0, index - 30), index);
        const after = block.masked.slice(end, end + 30);
        // Licences and warnings are written in capitals throughout.
        const isShouted =
          /[A-Z]{2,},? [A-Z]{2,},? $/.test(before) || /^ [A-Z]{2,},? [A-Z]{2,}\b/.test(after);
        if (isShouted || (nonTerm.needsSubject && !SUBJECT.test(before) && !isStrong(block, index)))
          continue;
        yield {
          at: block.offsetAt(index),
          message: say.unknown(written.replace(/\s+/, " "), { instead: nonTerm.instead }),
          severity: nonTerm.isClear ? "warning" : undefined,
        };
      }
    }
  },
};
