import { fold } from "../../base/near-miss.js";
import { identifierProblem } from "../../mcp/identifier.js";
import { type Problem, quote } from "../../report/problem.js";
import { jsonFence, replace, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

export const identifierFormat: SpecRule = {
  id: "identifier-format",
  severity: "error",
  summary: "An extension identifier breaks the grammar.",
  reason:
    "An identifier is a `_meta` key whose prefix is mandatory. An SDK that enforces the grammar refuses any other.",
  source: SOURCES.negotiation,
  example: {
    language: "markdown",
    bad: jsonFence('{ "capabilities": { "extensions": { "com.example.shelves": {} } } }'),
    good: jsonFence('{ "capabilities": { "extensions": { "com.example/shelves": {} } } }'),
  },
  *check({ declarations, keyUses }) {
    const uses = [...declarations, ...keyUses.filter(({ role }) => role === "extension")];
    const validNames = new Map<string, Set<string>>();
    for (const { name } of uses.filter(({ name }) => !identifierProblem(name))) {
      validNames.set(fold(name), (validNames.get(fold(name)) ?? new Set<string>()).add(name));
    }
    for (const use of uses) {
      const [meant, rival] = validNames.get(fold(use.name)) ?? [];
      const problem = describeMalformed(use.name, meant);
      if (!problem) continue;
      yield { ...problem, at: use.start, fix: meant && !rival ? replace(use, meant) : undefined };
    }
  },
};

export function describeMalformed(
  identifier: string,
  meant?: string,
): Omit<Problem, "at"> | undefined {
  const reason = identifierProblem(identifier);
  if (!reason) return undefined;
  return {
    message: `${quote(identifier)} is not an extension identifier: ${reason}.`,
    hint: meant ? `Write ${quote(meant)}.` : "Use the form `com.example/my-extension`.",
  };
}
