import { findCoreError, rangeOf } from "../../mcp/error-codes.js";
import { NEWEST_REVISION } from "../../mcp/revisions/index.js";
import { hasError } from "../../mcp/revisions/revision.js";
import { defineMessages, quote } from "../../report/message.js";
import { errorTable, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const RANGES = {
  closed: "-32000 to -32019, which is closed to new use",
  mcp: "-32020 to -32099, where only MCP defines codes",
  "json-rpc": "-32768 to -32000, which JSON-RPC reserves",
};

const say = defineMessages({
  reserved: (code: number, { range }: { range: keyof typeof RANGES }) => {
    const renumbered = NEWEST_REVISION.errors.find(({ draftCode }) => draftCode === code);
    return {
      message: `${quote(code)} lies in the range ${RANGES[range]}.`,
      hint: renumbered
        ? `If the error is your own, give it a number outside -32768 to -32000. If it is MCP's "${renumbered.name}", which had this number in drafts, name it so.`
        : "Use a core code that fits, or a number outside -32768 to -32000.",
    };
  },
});

export const errorCodeRange: SpecRule = {
  id: "error-code-range",
  severity: "error",
  summary: "An extension's own error code lies in a closed or reserved range.",
  reason:
    "SDKs already give the codes from -32000 to -32019 meanings of their own, and MCP keeps those down to -32099. The rest, down to -32768, MCP only discourages, so that is a warning. So are the catch-all -32000, a closed code in a spec for earlier revisions alone, a code of MCP's range that the SEP of an official extension asks for, and a code that no requirement, table or example uses.",
  source: SOURCES.errorCodes,
  example: { language: "markdown", bad: errorTable(-32010), good: errorTable(4100) },
  *check({ codeUses, claims, sep, specifiesExtension, isOfficial }) {
    for (const use of codeUses) {
      const range = rangeOf(use.code);
      if (range === "free" || findCoreError(use.code) || use.outdated) continue;
      if (claims.some((each) => each.reservesErrorCodes && hasError(each, use.code))) continue;
      // A SEP for the core protocol is how MCP defines a code.
      if (range === "mcp" && sep && !specifiesExtension) continue;
      const isRequested = range === "mcp" && sep !== undefined && isOfficial;
      const predatesPolicy =
        claims.length > 0 && !claims.some(({ reservesErrorCodes }) => reservesErrorCodes);
      const isDiscouraged =
        range === "json-rpc" || use.code === -32000 || (range === "closed" && predatesPolicy);
      yield {
        at: use.start,
        cause: String(use.code),
        message: say.reserved(use.code, { range }),
        severity: isDiscouraged || isRequested || use.isDescription ? "warning" : undefined,
      };
    }
  },
};
