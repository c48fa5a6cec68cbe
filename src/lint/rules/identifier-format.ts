import { fold } from "../../base/near-miss.js";
import { isFixable } from "../../extension/document/keys.js";
import {
  isAside,
  showsWhatIsRefused,
  statementAround,
  textOf,
} from "../../extension/document/prose.js";
import { identifierProblem } from "../../mcp/identifier.js";
import { type Problem, quote } from "../../report/problem.js";
import { jsonFence, replace, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";
import type { Spec } from "../spec.js";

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
  *check(spec) {
    const { declarations, keyUses } = spec;
    const keys = keyUses.filter(({ role }) => role === "extension");
    const uses = [...declarations, ...keys];
    const fixable = new Set<unknown>([...declarations, ...keys.filter(isFixable)]);
    const validNames = new Map<string, Set<string>>();
    for (const { name } of uses.filter(({ name }) => !identifierProblem(name))) {
      validNames.set(fold(name), (validNames.get(fold(name)) ?? new Set<string>()).add(name));
    }
    for (const use of uses) {
      const [meant, rival] = validNames.get(fold(use.name)) ?? [];
      const problem = describeMalformed(use.name, meant);
      if (!problem) continue;
      const isCertain = meant && !rival && fixable.has(use);
      const fix = isCertain ? replace(use, meant) : undefined;
      yield { ...problem, at: use.start, cause: use.name, fix };
    }
    yield* checkProse(spec);
  },
};

/** Code in a sentence that is the identifier but for its separators, or a key of `extensions`. */
function* checkProse({ document, declarations, identifier = "" }: Spec): Iterable<Problem> {
  const declared = new Set(declarations.map(({ start }) => start));
  const meant = identifierProblem(identifier) ? undefined : identifier;
  for (const block of document.prose) {
    for (const span of block.codeSpans) {
      const code = textOf(block, span);
      const [, key] = /\bextensions\[["']([\w./:-]+\w)["']\]/.exec(code) ?? [];
      const isRespelled = /\..*\w$/.test(code.slice(0, 200)) && fold(code) === fold(identifier);
      const name = key ?? (isRespelled ? code : undefined);
      const problem = name && !name.startsWith("..") && describeMalformed(name, meant);
      const at = block.offsetAt(span.start);
      if (!problem || declared.has(at) || isAside(block, span)) continue;
      if (showsWhatIsRefused(statementAround(block, span))) continue;
      // It could also be the name of a package.
      yield { ...problem, at, cause: name, severity: "warning" };
    }
  }
}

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
