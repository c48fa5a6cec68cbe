import { findOutdated } from "../../extension/document/code-uses.js";
import { findCoreError, rangeOf } from "../../mcp/error-codes.js";
import { quote } from "../../report/problem.js";
import { errorTable, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const RANGES = {
  closed: "-32000 to -32019, which is closed to new use",
  mcp: "-32020 to -32099, where only MCP defines codes",
  "json-rpc": "-32768 to -32000, which JSON-RPC reserves",
};

export const errorCodeRange: SpecRule = {
  id: "error-code-range",
  severity: "error",
  summary: "An extension's own error code lies in a closed or reserved range.",
  reason:
    "SDKs already give the codes from -32000 to -32019 meanings of their own, and MCP and JSON-RPC keep the rest down to -32768. Unless a document claims revision 2026-07-28, the catch-all -32000 is only a warning; so is any closed code in one for earlier revisions alone, and a code of MCP's range that the SEP of an official extension asks for.",
  source: SOURCES.errorCodes,
  example: { language: "markdown", bad: errorTable(-32010), good: errorTable(4100) },
  *check({ codeUses, claims, sep, specifiesExtension, isOfficial }) {
    for (const use of codeUses) {
      const range = rangeOf(use.code);
      if (range === "free" || findCoreError(use.code) || findOutdated(use)) continue;
      // A SEP for the core protocol is how MCP defines a code.
      if (range === "mcp" && sep && !specifiesExtension) continue;
      const isRequested = range === "mcp" && sep !== undefined && isOfficial;
      const predatesPolicy = !claims.has("modern") && (claims.has("legacy") || use.code === -32000);
      yield {
        at: use.start,
        message: `${quote(use.code)} lies in the range ${RANGES[range]}.`,
        hint: "Use a core code that fits, or a number outside -32768 to -32000.",
        severity: (range === "closed" && predatesPolicy) || isRequested ? "warning" : undefined,
      };
    }
  },
};
