import { defineMessages, quote } from "../../report/message.js";
import { checksExample, type TraceRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const TRACED = "A server MUST answer every request.";

const say = defineMessages({
  noRow: (term: string) => ({
    message: `This ${term} has no row in the checks file.`,
    hint: "Run `mcp-extension generate` to add one.",
  }),
  noCheck: (id: string) => ({
    message: `The row ${quote(id)} has no check.`,
    hint: "Give it `generic` or `steps`, or say under `excluded` why it cannot be tested.",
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
    for (const { file, line, column, term } of withoutRow) {
      yield {
        place: { file, line, column },
        message: say.noRow(term),
      };
    }
    for (const { id, place, isTraced, requirement } of rows) {
      if (isTraced || !requirement) continue;
      yield { place, message: say.noCheck(id) };
    }
  },
};
