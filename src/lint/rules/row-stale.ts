import { defineMessages, quote } from "../../report/message.js";
import { checksExample, type TraceRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const QUOTED = "A server MUST answer every request.";

const say = defineMessages({
  gone: (id: string) => ({
    message: `The requirement of the row ${quote(id)} is not in the spec.`,
    hint: "Delete the row. If the requirement was rewritten, give this row its new `text` to keep the id, and delete any other row for it.",
  }),
  differs: (id: string, { file, line }: { file: string; line: number }) => ({
    message: `The row ${quote(id)} differs from line ${line} of ${file}.`,
    hint: "Run `mcp-extension generate`, and see whether the row's checks still fit.",
  }),
});

export const rowStale: TraceRule = {
  id: "row-stale",
  severity: "warning",
  summary: "A row of the checks file quotes a requirement that the spec no longer has.",
  reason: "`verify` would hold implementations to something that the spec does not ask.",
  source: SOURCES.conformance,
  example: {
    language: "markdown",
    checks: checksExample(QUOTED),
    bad: "A server SHOULD answer every valid request.",
    good: QUOTED,
  },
  *check({ rows }) {
    for (const { id, level, text, place, requirement } of rows) {
      if (!requirement) {
        yield { place, message: say.gone(id) };
      } else if (requirement.text !== text || requirement.level !== level) {
        yield {
          place,
          message: say.differs(id, { file: requirement.file, line: requirement.line }),
        };
      }
    }
  },
};
