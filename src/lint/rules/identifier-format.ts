import { fold } from "../../base/near-miss.js";
import { isFixable } from "../../extension/document/keys.js";
import { isAside, showsWhatIsRefused } from "../../extension/prose/asides.js";
import { textOf } from "../../extension/prose/blocks.js";
import { statementAround } from "../../extension/prose/sentences.js";
import { identifierProblem } from "../../mcp/identifier.js";
import { defineMessages, type FindingMessage, quote } from "../../report/message.js";
import type { Problem } from "../../report/problem.js";
import { jsonFence, replace, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";
import type { Spec } from "../spec.js";

const say = defineMessages({
  malformed: (identifier: string, { reason, meant }: { reason: string; meant?: string }) => ({
    message: `${quote(identifier)} is not an extension identifier: ${reason}.`,
    hint: meant ? `Write ${quote(meant)}.` : "Use the form `com.example/my-extension`.",
  }),
});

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
      const message = describeMalformed(use.name, meant);
      if (!message) continue;
      const isCertain = meant && !rival && fixable.has(use);
      const fix = isCertain ? replace(use, meant) : undefined;
      yield { at: use.start, cause: use.name, message, fix };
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
      const message = name && !name.startsWith("..") && describeMalformed(name, meant);
      const at = block.offsetAt(span.start);
      if (!message || declared.has(at) || isAside(block, span)) continue;
      if (showsWhatIsRefused(statementAround(block, span))) continue;
      // It could also be the name of a package.
      yield { at, cause: name, message, severity: "warning" };
    }
  }
}

export function describeMalformed(identifier: string, meant?: string): FindingMessage | undefined {
  const reason = identifierProblem(identifier);
  return reason ? say.malformed(identifier, { reason, meant }) : undefined;
}
