import type { Place } from "../../report/finding.js";
import { defineMessages, quote } from "../../report/message.js";
import { listOf } from "../../schema/values.js";
import { checksExample, type TraceRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const TRACED = "A server MUST answer every request.";

const say = defineMessages({
  noRow: (terms: string[]) => ({
    message:
      terms.length === 1
        ? `This ${terms[0]} has no row in the checks file.`
        : `${terms.length} requirements have no row in the checks file.`,
    hint: `Run \`mcp-extension generate\` to add ${terms.length === 1 ? "one" : "them"}.`,
  }),
  noCheck: (ids: string[]) => ({
    message:
      ids.length === 1
        ? `The row ${quote(ids[0] as string)} has no check.`
        : `${ids.length} rows have no check: ${listOf(ids.map(quote), "and", 4)}.`,
    hint: `Give ${ids.length === 1 ? "it" : "each"} \`generic\` or \`steps\`, or say under \`excluded\` why it cannot be tested.`,
  }),
});

export const requirementUntraced: TraceRule = {
  id: "requirement-untraced",
  severity: "warning",
  summary: "A MUST or SHOULD has no check in the checks file, and no reason for having none.",
  reason:
    "`verify` cannot say whether an implementation meets it, and MCP asks for a check or a reasoned exclusion for each. A project without a checks file is not reported.",
  source: SOURCES.conformance,
  example: {
    language: "markdown",
    checks: checksExample(TRACED),
    bad: `${TRACED} A server SHOULD sort its tools.`,
    good: `${TRACED} A server MAY sort its tools.`,
  },
  *check({ rows, withoutRow }) {
    const [unlisted, ...moreUnlisted] = withoutRow.map(({ file, line, column }) => ({
      file,
      line,
      column,
    }));
    if (unlisted) {
      const terms = withoutRow.map(({ term }) => term);
      yield { place: withOthers(unlisted, moreUnlisted), message: say.noRow(terms) };
    }
    const untraced = rows.filter(({ isTraced, current }) => current && !isTraced);
    const [first, ...others] = untraced.map(({ place }) => place);
    if (first) {
      const ids = untraced.map(({ id }) => id);
      yield { place: withOthers(first, others), message: say.noCheck(ids) };
    }
  },
};

function withOthers(place: Place, also: Place[]): Place & { also?: Place[] } {
  return also.length > 0 ? { ...place, also } : place;
}
