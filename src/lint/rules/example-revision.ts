import { isNearMiss } from "../../base/near-miss.js";
import {
  insideQuotes,
  type JsonNode,
  memberAt,
  stringOf,
} from "../../extension/document/json-node.js";
import type { Message } from "../../extension/document/messages.js";
import { PROTOCOL_VERSION_KEY, RESULT_TYPES } from "../../mcp/names.js";
import { eraOf, FIRST_MODERN_REVISION } from "../../mcp/revisions.js";
import { defineMessages, quote } from "../../report/message.js";
import type { Problem } from "../../report/problem.js";
import { listOf } from "../../schema/values.js";
import { misfitsOf } from "../examples/misfits.js";
import { jsonFence, replace, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";
import type { Spec } from "../spec.js";

const withResult = (result: string) =>
  `In revision 2026-07-28, the server answers:\n\n${jsonFence(`{ "jsonrpc": "2.0", "id": 1, "result": ${result} }`)}`;

const SAMPLES: Record<string, string> = {
  resultType: '"complete"',
  ttlMs: "0",
  cacheScope: '"private"',
};

const sampleOf = (name: string) => `\`"${name}": ${SAMPLES[name]}\``;

const say = defineMessages({
  handshake: () => ({
    message: `Revision ${FIRST_MODERN_REVISION} has no \`initialize\` handshake.`,
    hint: "Name an earlier revision, or show `server/discover` and capabilities in `_meta`.",
  }),
  versionInMeta: (revision: string) => ({
    message: `In revision ${revision}, requests do not carry their version in \`_meta\`.`,
    hint: `Name ${FIRST_MODERN_REVISION}, or show \`initialize\`.`,
  }),
  lacksMembers: (names: string[]) => ({
    message: `This result has no ${listOf(names.map(quote), "or")}, which revision ${FIRST_MODERN_REVISION} requires.`,
    hint: `Add ${listOf(names.map(sampleOf), "and")}, or mark the omission with \`...\`.`,
  }),
  unknownResultType: (value: string, { meant }: { meant?: string }) => ({
    message: `Neither MCP nor the text defines the result type ${quote(value)}.`,
    hint: `Write ${quote(meant ?? "complete")}, or define this one.`,
  }),
});

export const exampleRevision: SpecRule = {
  id: "example-revision",
  severity: "error",
  summary: "An example does not fit the protocol revision that it shows.",
  reason:
    "Revision 2026-07-28 has no `initialize`, and each of its results has a `resultType`. Those of `server/discover`, `resources/read` and the lists also have `ttlMs` and `cacheScope`. An example's revision is read from the message, the text and headings above it, its request, or the revisions that the document claims.",
  source: SOURCES.versioning,
  example: {
    language: "markdown",
    bad: withResult('{ "rows": 2 }'),
    good: withResult('{ "resultType": "complete", "rows": 2 }'),
  },
  *check(spec) {
    yield* checkRequiredMembers(spec);
    for (const message of spec.messages) {
      yield* checkVersion(message);
      yield* checkResultType(message, spec);
    }
  },
};

/** By its claims or, where it makes none, by nearly all of its results. */
function showsOnlyModernEra({ claims, messages }: Spec): boolean {
  if (claims.size > 0) return !claims.has("legacy");
  const results = messages.filter(({ result, isWhole }) => result && isWhole);
  const typed = results.filter(({ result }) => memberAt(result, "resultType"));
  return typed.length > results.length * 0.75 && !messages.some(({ era }) => era === "legacy");
}

function* checkVersion({ method, params, result }: Message): Iterable<Problem> {
  const handshake =
    method === "initialize" ? memberAt(params ?? result, "protocolVersion") : undefined;
  if (handshake?.value === FIRST_MODERN_REVISION) {
    yield { at: handshake.start, message: say.handshake() };
  }
  const perRequest = memberAt(params, "_meta", PROTOCOL_VERSION_KEY);
  if (perRequest && eraOf(String(perRequest.value)) === "legacy") {
    yield {
      at: perRequest.start,
      message: say.versionInMeta(String(perRequest.value)),
      severity: "warning",
    };
  }
}

/** Every result needs `resultType`. The core shape of its method says what else. */
function* checkRequiredMembers(spec: Spec): Iterable<Problem> {
  const lacking = new Map(misfitsOf(spec).outdated);
  const isModernOnly = showsOnlyModernEra(spec);
  const certain = new Set<JsonNode>();
  for (const { result, era, isWhole, example } of spec.messages) {
    if (result?.type !== "object") continue;
    if (era === "modern") certain.add(result);
    const isModern = era ? era === "modern" : isModernOnly;
    const isComplete = isWhole && example.isJson && !result.isAbridged;
    if (isModern && isComplete && !memberAt(result, "resultType")) {
      lacking.set(result, [...new Set(["resultType", ...(lacking.get(result) ?? [])])]);
    }
  }
  for (const [result, names] of lacking) {
    yield {
      at: result.start,
      cause: names.join(),
      message: say.lacksMembers(names),
      severity: certain.has(result) ? undefined : "warning",
    };
  }
}

function* checkResultType({ result }: Message, { documentedWords }: Spec): Iterable<Problem> {
  const resultType = memberAt(result, "resultType");
  const value = stringOf(resultType);
  if (!resultType || value === undefined || RESULT_TYPES.includes(value)) return;
  const meant = RESULT_TYPES.find((known) => isNearMiss(value, known));
  if (!meant && (documentedWords.has(value) || value.includes("/"))) return;
  yield {
    at: resultType.start,
    message: say.unknownResultType(value, { meant }),
    fix: meant ? replace(insideQuotes(resultType), meant) : undefined,
    severity: meant ? undefined : "warning",
  };
}
