import { findKeywords, KEYWORD_VERB } from "../../extension/prose/keywords.js";
import { speaksOfRevision } from "../../extension/prose/revision-mentions.js";
import { isDiscussion } from "../../extension/prose/sections.js";
import { sentencesIn } from "../../extension/prose/sentences.js";
import {
  findCoreError,
  findRetiredError,
  MISSING_CAPABILITY,
  rangeOf,
} from "../../mcp/error-codes.js";
import { hasError, type Revision } from "../../mcp/revisions/revision.js";
import { defineMessages, quote } from "../../report/message.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const withCode = (code: number) =>
  `A server MUST answer a client that has not declared the extension with \`${code}\`.`;

const DECLARE = "(?:declar|advertis|negotiat|opt(?:ed)? in)";
const IT = String.raw`(?:\w* support(?! for)|\w* (?:support for )?(?:(?:the|this) (?:\S+ )?(?:extension|capability)|it\b|\S+\.\S+/))`;
/** No server may come between, as it could be the one that has not declared. */
const UNDECLARED_CLIENT = new RegExp(
  [
    String.raw`\b(?:client|caller|request)s?\b(?:(?!\b[Ss]erver)[^;]){0,40}?(?:\bnot|n['’]t|\bnever|\bwithout) (?:\w+ )?(?:${DECLARE}|support)${IT}`,
    String.raw`\b(?:non-declaring|undeclared) client`,
    String.raw`\b(?:client|request)s? (?:that |which )?(?:lacks?|without|omits?) (?:the|this) (?:extension|capability)`,
    String.raw`\b(?:extension|capability) (?:(?:is|was|has) )?not (?:been )?(?:negotiated|declared by the client)`,
    String.raw`\b(?:extension|capability) is (?:absent|missing) from (?:the|a) (?:client|request)`,
  ].join("|"),
  "i",
);
const REFUSAL = new RegExp(
  String.raw`\b${KEYWORD_VERB}(?: be)? (?:reject|refuse|fail|(?:return|respond|answer|reply)(?: \S+){0,6} error)`,
);
const CODE =
  /(?<![\w.-])(?:[-−]\d{3,5}|(?<=\b(?:code|error|with|returns?) )\d{4,5})(?![\w-]|\.\d)/g;

const HINT = `Answer with ${quote(MISSING_CAPABILITY)}, and name the extension in \`data.requiredCapabilities\`.`;

const say = defineMessages({
  noCode: () => ({
    message: "A client that has not declared the extension is refused, but with no code.",
    hint: HINT,
  }),
  wrongCode: (code: number) => ({
    message: `A client that has not declared the extension is refused with ${quote(code)}.`,
    hint: HINT,
  }),
});

export const refusalCode: SpecRule = {
  id: "refusal-code",
  severity: "warning",
  summary: "A client that has not declared the extension is refused with no code, or a wrong one.",
  reason:
    "From -32021 and its `requiredCapabilities`, a client learns which extension to turn on. From -32601 it concludes that the server lacks the method.",
  source: SOURCES.errorCodes,
  example: { language: "markdown", bad: withCode(-32601), good: withCode(-32021) },
  *check({ document, claims, isRecord, codeUses }) {
    const error = findCoreError(MISSING_CAPABILITY);
    const lacksCode = (revision: Revision) => !hasError(revision, MISSING_CAPABILITY);
    if (!error || isRecord || (claims.length > 0 && claims.every(lacksCode))) return;
    const { code, draftCode, named } = error;
    const isRight = (text: string) => text.includes(String(-code)) || named.test(text);
    const isGivenElsewhere = codeUses.some((use) => use.code === code || use.code === draftCode);
    const blocks = document.prose.filter(({ text }) => UNDECLARED_CLIENT.test(text));
    for (const { block, text, start } of blocks.flatMap(sentencesIn)) {
      const undeclared = UNDECLARED_CLIENT.exec(text);
      if (
        !undeclared ||
        isDiscussion(block.section) ||
        speaksOfRevision(text, block.section, lacksCode)
      )
        continue;
      const cells = block.row?.cells.slice(0, 8).map((cell) => cell.text.slice(0, 400));
      const statement = cells?.join(" code ") ?? text;
      if (isRight(statement) || findKeywords(statement).some(({ negated }) => negated)) continue;
      const [given] = (statement.match(CODE) ?? []).map((found) => Number(found.replace("−", "-")));
      const at = block.offsetAt(start + undeclared.index);
      if (given === undefined) {
        if (isGivenElsewhere || !REFUSAL.test(statement) || /\b[45]\d\d\b/.test(statement))
          continue;
        yield { at, cause: "none", message: say.noCode() };
      } else if (!hasOwnRule(given)) {
        yield { at, cause: String(given), message: say.wrongCode(given) };
      }
    }
  },
};

/** `error-code-range` and `error-code-stale` report these. */
function hasOwnRule(code: number): boolean {
  return rangeOf(code) === "closed" || findRetiredError(code) !== undefined;
}
