import { isNearMiss } from "../../base/near-miss.js";
import {
  insideQuotes,
  type JsonNode,
  memberAt,
  stringOf,
} from "../../extension/document/json-node.js";
import type { ExampleMessage } from "../../extension/document/messages.js";
import { readStatedRevisions } from "../../extension/document/stated-revisions.js";
import { NEWEST_REVISION, revisionSince } from "../../mcp/revisions/index.js";
import { type Revision, resultMembersOf, revisionName } from "../../mcp/revisions/revision.js";
import { explainServerRequests } from "../../mcp/server-requests.js";
import { defineMessages, quote } from "../../report/message.js";
import type { Problem } from "../../report/problem.js";
import { listOf } from "../../schema/values.js";
import { mismatchesOf } from "../examples/find-mismatches.js";
import { jsonFence, replace, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";
import type { Spec } from "../spec.js";

const withResult = (result: string) =>
  `In revision ${NEWEST_REVISION.date}, the server answers:\n\n${jsonFence(`{ "jsonrpc": "2.0", "id": 1, "result": ${result} }`)}`;

const sampleOf = (name: string) =>
  `\`"${name}": ${JSON.stringify(resultMembersOf(NEWEST_REVISION)[name])}\``;

const firstRequiring = (names: string[]) =>
  revisionSince((revision) => names.every((name) => name in resultMembersOf(revision))).date;

const say = defineMessages({
  handshake: ({ revision }: { revision: string }) => ({
    message: `Revision ${revision} has no \`initialize\` handshake.`,
    hint: "Name an earlier revision, or show `server/discover` and capabilities in `_meta`.",
  }),
  versionInMeta: (revision: string) => ({
    message: `In revision ${revision}, requests do not carry their version in \`_meta\`.`,
    hint: `Name ${NEWEST_REVISION.date}, or show \`initialize\`.`,
  }),
  serverRequest: (method: string) => ({
    message: `${quote(method)} is a server's request, which this example's revision cannot carry.`,
    hint: explainServerRequests(),
  }),
  lacksMembers: (names: string[]) => ({
    message: `This result has no ${listOf(names.map(quote), "or")}, which revision ${firstRequiring(names)} requires.`,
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
  reason: `From revision ${firstRequiring(["resultType"])} on, there is no \`initialize\`, a server sends no requests, and each result has a \`resultType\`. Those of \`server/discover\`, \`resources/read\` and the lists also have \`ttlMs\` and \`cacheScope\`. An example's revision is read from the message, the text and headings above it, its request, or the revisions that the document claims.`,
  source: SOURCES.versioning,
  example: {
    language: "markdown",
    bad: withResult('{ "rows": 2 }'),
    good: withResult('{ "resultType": "complete", "rows": 2 }'),
  },
  *check(spec) {
    yield* checkRequiredMembers(spec);
    yield* checkVersions(spec);
    yield* checkServerRequests(spec);
    for (const message of spec.messages) yield* checkResultType(message, spec);
  },
};

function allTypeResults(revisions: readonly Revision[]): boolean {
  return revisions.every(({ resultTypes }) => resultTypes);
}

/** By its claims or, where it makes none, by nearly all of its results. */
function showsOnlyTypedResults({ claims, messages }: Spec): boolean {
  if (claims.length > 0) return allTypeResults(claims);
  const results = messages.filter(({ result, isWhole }) => result && isWhole);
  const typed = results.filter(({ result }) => memberAt(result, "resultType"));
  return (
    typed.length > results.length * 0.75 &&
    messages.every(({ revisions = [] }) => allTypeResults(revisions))
  );
}

function* checkVersions({ messages, methodUses }: Spec): Iterable<Problem> {
  for (const { revision, offset: at, place } of readStatedRevisions(messages, methodUses)) {
    if (place === "handshake" && !revision.hasHandshake) {
      const message = say.handshake({ revision: revisionName(revision) });
      yield { at, message, severity: revision.readAs ? "warning" : undefined };
    } else if (place === "envelope" && !revision.envelope) {
      yield { at, message: say.versionInMeta(revision.date), severity: "warning" };
    }
  }
}

function isOfServerRequest({ method = "" }: ExampleMessage, { schema }: Spec): boolean {
  const own = schema?.messages.get(method);
  return own?.kind === "request" && own.sender === "server";
}

function* checkServerRequests(spec: Spec): Iterable<Problem> {
  for (const message of spec.messages) {
    if (!isOfServerRequest(message, spec)) continue;
    const { node, method = "", revisions = spec.claims } = message;
    const isCarried = revisions.length === 0 || revisions.some((each) => each.hasServerRequests);
    if (isCarried || !memberAt(node, "method")) continue;
    yield { at: node.start, message: say.serverRequest(method) };
  }
}

/** Every result needs `resultType`. The core shape of its method says what else. */
function* checkRequiredMembers(spec: Spec): Iterable<Problem> {
  const lacking = new Map(mismatchesOf(spec).outdated);
  const isTypedByDefault = showsOnlyTypedResults(spec);
  const certain = new Set<JsonNode>();
  for (const message of spec.messages) {
    const { result, revisions, isWhole, example } = message;
    if (result?.type !== "object" || isOfServerRequest(message, spec)) continue;
    const needsType = revisions ? allTypeResults(revisions) : isTypedByDefault;
    if (revisions && needsType) certain.add(result);
    const isComplete = isWhole && example.isJson && !result.isAbridged;
    if (needsType && isComplete && !memberAt(result, "resultType")) {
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

function* checkResultType(
  { result }: ExampleMessage,
  { documentedWords }: Spec,
): Iterable<Problem> {
  const resultType = memberAt(result, "resultType");
  const value = stringOf(resultType);
  const known = Object.keys(NEWEST_REVISION.resultTypes ?? {});
  if (!resultType || value === undefined || known.includes(value)) return;
  const meant = known.find((type) => isNearMiss(value, type));
  if (!meant && (documentedWords.has(value) || value.includes("/"))) return;
  yield {
    at: resultType.start,
    message: say.unknownResultType(value, { meant }),
    fix: meant ? replace(insideQuotes(resultType), meant) : undefined,
    severity: meant ? undefined : "warning",
  };
}
