import { fold } from "../../base/near-miss.js";
import type { CodeUse } from "../../extension/document/code-uses.js";
import { findCoreError, rangeOf, UNSUPPORTED_VERSION } from "../../mcp/error-codes.js";
import { NEWEST_REVISION } from "../../mcp/revisions/index.js";
import { hasError } from "../../mcp/revisions/revision.js";
import { defineMessages, quote } from "../../report/message.js";
import type { Problem } from "../../report/problem.js";
import { errorTable, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const UNKNOWN_TARGET =
  /\b(?:unknown|unlisted|hidden|unregistered|non-?existent|no such) (tool|prompt|resource)s?\b(?![/ ]method|\/)|\b(tool|prompt|resource)s?(?: name| ['"]\S+['"])?(?: that| which)?(?: is| are| was| does| do)? (?:not (?:found|listed|known|registered|exist|visible|exposed|offered)|unknown|hidden)/i;

const say = defineMessages({
  differsFromTable: (name: string, code: number, { inTable }: { inTable: number }) => ({
    message: `The table gives ${quote(name)} the code ${quote(inTable)}, but the example has ${quote(code)}.`,
    hint: `Write ${quote(inTable)}, or correct the table.`,
  }),
  notInTable: (code: number) => ({
    message: `The example has the code ${quote(code)}, which the table of errors lacks.`,
    hint: "Use a code from the table, or add a row.",
  }),
  reused: (code: number, name: string, { first }: { first: string }) => ({
    message: `${quote(code)} is already the code of ${quote(first)}.`,
    hint: `Give ${quote(name)} a number of its own.`,
  }),
  unknownTarget: (code: number, target: string) => ({
    message: `${quote(code)} says that the method is missing; MCP answers an unknown ${target} with \`-32602\`.`,
    hint: "Write `-32602`.",
  }),
  otherMeaning: (
    code: number,
    name: string,
    { meaning, meant }: { meaning: string; meant?: number },
  ) => ({
    message: `${quote(code)} means "${meaning}", not ${quote(name)}.`,
    hint: meant
      ? `Write ${quote(meant)}, or correct the name.`
      : "Give this error a number of its own, outside -32768 to -32000.",
  }),
});

export const errorCodeMeaning: SpecRule = {
  id: "error-code-meaning",
  severity: "error",
  summary: "An error code has another meaning than MCP, or the document's own table, gives it.",
  reason:
    "Clients act on the number alone. One that receives -32601 concludes that the method is missing, whatever the message says.",
  source: SOURCES.errorCodes,
  example: { language: "markdown", bad: errorTable(-32601), good: errorTable(4100) },
  *check({ codeUses, documentedWords, claims }) {
    const rows = codeUses.filter(({ place }) => place === "table");
    const codes = new Set(rows.map(({ code }) => code));
    const codesByName = new Map(rows.map(({ name = "", code }) => [fold(name), code]));
    const listed = new Set(rows.map(({ name = "", code }) => `${code} ${fold(name)}`));
    const hasOwnCode =
      claims.length > 0 && claims.every((each) => hasError(each, UNSUPPORTED_VERSION));
    yield* findReusedCodes(rows);
    for (const use of codeUses) {
      const { code, name, start, place } = use;
      // Until that had a code of its own, this was the answer to a version that the server lacks.
      const refusesVersion =
        code === -32602 && /protocol version/i.test(name ?? "") && place === "example";
      if (refusesVersion && !hasOwnCode) continue;
      const problem = checkUnknownTool(use) ?? checkCoreCode(use);
      const inTable = name && place === "example" ? codesByName.get(fold(name)) : undefined;
      if (problem) {
        yield { cause: problem.message.subjectKey, ...problem };
      } else if (name && inTable !== undefined && !listed.has(`${code} ${fold(name)}`)) {
        // Another rule says which of the two has to change.
        if (!isAllowed(inTable) || !isAllowed(code)) continue;
        yield {
          at: start,
          cause: `${code} ${name}`,
          message: say.differsFromTable(name, code, { inTable }),
        };
      } else if (
        place === "example" &&
        codes.size > 0 &&
        rangeOf(code) === "free" &&
        !documentedWords.has(String(Math.abs(code)))
      ) {
        yield {
          at: start,
          cause: String(code),
          message: say.notInTable(code),
          severity: "warning",
        };
      }
    }
  },
};

function* findReusedCodes(rows: CodeUse[]): Iterable<Problem> {
  const names = new Map<number, string>();
  for (const { code, name = "", isNamedInTable, start } of rows) {
    if (!isNamedInTable || rangeOf(code) !== "free") continue;
    const first = names.get(code) ?? name;
    names.set(code, first);
    if (fold(first) === fold(name)) continue;
    yield { at: start, message: say.reused(code, name, { first }), severity: "warning" };
  }
}

function isAllowed(code: number): boolean {
  return Number.isInteger(code) && (rangeOf(code) === "free" || findCoreError(code) !== undefined);
}

function checkUnknownTool({ code, context, start }: CodeUse): Problem | undefined {
  const [, first, second] = (code === -32601 && UNKNOWN_TARGET.exec(context)) || [];
  const target = (first ?? second)?.toLowerCase();
  if (!target || context.includes("32602")) return undefined;
  return { at: start, message: say.unknownTarget(code, target), severity: "warning" };
}

function checkCoreCode({
  code,
  name,
  context,
  start,
  isNamedInTable,
}: CodeUse): Problem | undefined {
  const core = findCoreError(code);
  if (!core || !name) return undefined;
  const plainName = name.replaceAll("_", " ");
  const other = NEWEST_REVISION.errors.find(({ named }) => named.test(plainName));
  if (other === core) return undefined;
  const message = say.otherMeaning(code, name, { meaning: core.name, meant: other?.code });
  if (other) return { at: start, message };
  if (core.fits.test(context) || (core.isGeneral && !isNamedInTable)) return undefined;
  return {
    at: start,
    message,
    severity: core.isGeneral ? "warning" : undefined,
  };
}
