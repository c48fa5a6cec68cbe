import topLevelDomains from "tlds" with { type: "json" };
import { identifierProblem, splitIdentifier } from "../../mcp/identifier.js";
import { defineMessages, quote } from "../../report/message.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const COMMON_TOP_LEVEL = /^(?:com|org|net|edu|gov|dev|app|[a-z]{2})$/;

const say = defineMessages({
  notReversed: (name: string, { reversed }: { reversed: string }) => ({
    message: `The prefix of ${quote(name)} is not a domain name in reverse.`,
    hint: `Use a domain that you own, with the top-level domain first, as in ${quote(`${reversed}/`)}.`,
  }),
});

export const prefixOrder: SpecRule = {
  id: "prefix-order",
  severity: "warning",
  summary: "A prefix is not a domain name in reverse.",
  reason:
    "Names stay unique only as long as everyone derives them in the same way from a domain that they own.",
  source: SOURCES.meta,
  example: {
    language: "markdown",
    bad: "- **Extension Identifier**: `example.com/shelves`",
    good: "- **Extension Identifier**: `com.example/shelves`",
  },
  *check({ declarations, keyUses }) {
    const reported = new Set<string>();
    const uses = [
      ...declarations.map((declaration) => ({ ...declaration, role: "extension" })),
      ...keyUses.filter(({ role, member }) => member && role !== "other"),
    ];
    for (const { name, role, start } of uses) {
      const prefix = splitIdentifier(name)?.prefix ?? "";
      if (identifierProblem(name) || reported.has(prefix)) continue;
      const [first = "", ...rest] = prefix.split(".");
      const last = rest.at(-1);
      const isForward = last !== undefined && readsForward(first, last);
      if (!isForward && (last !== undefined || role !== "extension")) continue;
      reported.add(prefix);
      const reversed = isForward ? [...rest.reverse(), first].join(".") : `com.${first}`;
      yield { at: start, message: say.notReversed(name, { reversed }) };
    }
  },
};

/** Many company names are top-level domains too, so `google.com` needs its ending to be told. */
function readsForward(first: string, last: string): boolean {
  if (!COMMON_TOP_LEVEL.test(last) || COMMON_TOP_LEVEL.test(first)) return false;
  return last === "com" || !topLevelDomains.includes(first);
}
