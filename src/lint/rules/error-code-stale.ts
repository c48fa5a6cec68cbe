import { groupBy } from "../../base/group-by.js";
import type { CodeUse } from "../../extension/document/code-uses.js";
import { NEWEST_REVISION } from "../../mcp/revisions/index.js";
import { type CoreError, retires, revisionName } from "../../mcp/revisions/revision.js";
import { defineMessages, quote } from "../../report/message.js";
import { listOf } from "../../schema/values.js";
import { replace, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const withCode = (code: number) =>
  `The server MUST return \`${code}\` (Missing required client capability).`;

const say = defineMessages({
  renumbered: (code: number, { name, now }: { name: string; now: number }) => ({
    message: `${quote(code)} is a stale number: "${name}" is ${quote(now)}.`,
    hint: `Write ${quote(now)}.`,
  }),
  retired: (
    code: number,
    { name, instead, revision }: Record<"name" | "instead" | "revision", string>,
  ) => ({
    message: `${quote(code)} (${name}) is retired: revision ${revision} forbids sending it.`,
    hint: `Use ${instead}, or say that this holds for earlier revisions only.`,
  }),
});

export const errorCodeStale: SpecRule = {
  id: "error-code-stale",
  severity: "error",
  summary: "A core error has a number that it has since lost.",
  reason: `Some errors were renumbered before their revision was published, and ${listOf(
    NEWEST_REVISION.retiredErrors.map(({ code }) => String(code)),
    "and",
  )} have been retired. Tests that follow an old number fail correct servers.`,
  source: SOURCES.errorCodes,
  example: { language: "markdown", bad: withCode(-32003), good: withCode(-32021) },
  *check({ codeUses, claims, possibleRevisions, document, isRecord }) {
    for (const [error, uses] of groupBy(codeUses, ({ outdated }) => outdated)) {
      if (!error) continue;
      const cause = error.name;
      if (!("instead" in error)) {
        const isFixable = canRenumber(uses, error, document.text);
        for (const use of uses) {
          yield {
            at: use.start,
            cause,
            message: say.renumbered(use.code, { name: error.name, now: error.code }),
            fix: isFixable ? replace(use, String(error.code)) : undefined,
          };
        }
      } else if (claims.length > 0 || !isRecord) {
        const without = possibleRevisions.findLast((each) => retires(each, error.code));
        if (!without) continue;
        const details = {
          name: error.name,
          instead: error.instead,
          revision: revisionName(without),
        };
        for (const use of uses) {
          yield {
            at: use.start,
            cause,
            message: say.retired(use.code, details),
            severity: claims.length > 0 ? undefined : "warning",
          };
        }
      }
    }
  },
};

/** Only if each place plainly means this error, and no mention of the old number would be left. */
function canRenumber(uses: [CodeUse, ...CodeUse[]], error: CoreError, text: string): boolean {
  const mentions = text.split(String(-uses[0].code)).length - 1;
  return (
    mentions === uses.length &&
    uses.some(({ context }) => error.named.test(context)) &&
    uses.every(({ context }) => error.fits.test(context))
  );
}
