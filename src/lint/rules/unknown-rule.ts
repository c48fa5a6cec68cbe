import { NearMisses } from "../../base/near-miss.js";
import { defineMessages, type FindingMessage, quote } from "../../report/message.js";
import type { RuleInfo } from "../../report/rule.js";
import { SOURCES } from "../sources.js";

const silencing = (rule: string) =>
  `[//]: # "mcp-extension-ignore ${rule}"\n\nA server MAY NOT sleep.`;

const say = defineMessages({
  unknown: (id: string, { meant }: { meant?: string }) => ({
    message: id ? `There is no lint rule ${quote(id)}.` : "This comment names no rule.",
    hint: meant
      ? `Write ${quote(meant)}.`
      : "Name one from `mcp-extension explain`. In a comment, put `--` before a reason.",
  }),
});

export const unknownRule: RuleInfo = {
  id: "unknown-rule",
  severity: "warning",
  summary: "A silencing comment, or `rules` in the manifest, names no lint rule.",
  reason:
    "The entry has no effect, so the rule that it was meant for keeps its usual severity. In a SEP, write the comment as below: MCP renders SEPs as MDX, which has no HTML comments.",
  source: SOURCES.sepRenderer,
  example: {
    language: "markdown",
    bad: silencing("keywords-unknown"),
    good: silencing("keyword-unknown"),
  },
};

export function describeUnknownRule(id: string, known: string[]): FindingMessage {
  const [meant] = new NearMisses(known).of(id);
  return say.unknown(id, { meant });
}
