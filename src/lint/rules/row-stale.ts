import { defineMessages, quote } from "../../report/message.js";
import { checksExample, type TraceRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const QUOTED = "A server MUST answer every request.";

const say = defineMessages({
  gone: (id: string) => ({
    message: `The requirement of the row ${quote(id)} is not in the spec.`,
    hint: "Delete the row. If the requirement was rewritten, give this row its new `text` to keep the id, and delete any other row for it.",
  }),
  notImplied: (id: string) => ({
    message: `The row ${quote(id)} no longer follows from the schema.`,
    hint: "Delete the row. To keep its check, remove `source`, and quote the sentence that asks for it under `text`.",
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
  *check({ rows, notImplied }) {
    for (const { id, place } of notImplied) yield { place, message: say.notImplied(id) };
    for (const { id, level, text, place, current } of rows) {
      if (!current) {
        yield { place, message: say.gone(id) };
      } else if (current.text !== text || current.level !== level) {
        yield {
          place,
          message: say.differs(id, { file: current.file, line: current.line }),
        };
      }
    }
  },
};
