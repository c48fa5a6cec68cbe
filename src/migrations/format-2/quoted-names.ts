import type { JsonValue } from "../../base/json.js";
import type { FindingMessage } from "../../report/message.js";

/**
 * Format 2 knew a lint finding by what its message had between backticks. This gives those names
 * from the finding's arguments, as version 0.2.0 quoted them, so that today's words play no part.
 */

/** Stands last where 0.2.0 could quote more, which the arguments do not tell. */
export const AND_MORE = Symbol("and more");

type Name = string | number | typeof AND_MORE;
type Quoted = (...args: never[]) => Name[];
type Found = { found: { type: string; value?: JsonValue } };

const none = () => [];
const ifNull = (type: string) => (type === "null" ? ["null"] : []);
const unlessRoot = (definition: string) => (definition === "#" ? [] : [cut(definition)]);
const withMeant = (name: string, { meant }: { meant: string }) => [name, meant];

/** By rule and kind. A kind that is not here quoted its subject, and nothing else. */
const QUOTED: Record<string, Record<string, Quoted>> = {
  "dead-reference": { byNumber: none, byLetter: none },
  "error-code-meaning": {
    differsFromTable: (name: string, code: number, { inTable }: { inTable: number }) => [
      name,
      inTable,
      code,
    ],
    reused: (code: number, _name: string, { first }: { first: string }) => [code, first],
    unknownTarget: (code: number) => [code, -32602],
  },
  "error-code-stale": { renumbered: (code: number, { now }: { now: number }) => [code, now] },
  "example-invalid": {
    invalid: (definition: string, path: string[], reason: FindingMessage) => [
      ...unlessRoot(definition),
      cut(path.join(".")),
      ...namesInReason(reason),
    ],
    misspelledCore: (name: string, { meant }: { meant: string }) => [name, meant].map(cut),
  },
  "example-revision": { handshake: () => ["initialize"], versionInMeta: () => ["_meta"] },
  "example-table-mismatch": {
    wrongType: (name: string, { type, found }: Found & { type: string }) => [
      name,
      type,
      ...(found.value == null ? ifNull(found.type) : [JSON.stringify(found.value)]),
    ],
  },
  "field-mismatch": {
    inExample: withMeant,
    inText: withMeant,
    inPath: (
      path: string,
      { outer, unnamed, last }: Record<"outer" | "unnamed" | "last", string>,
    ) => [path, outer, unnamed, last],
  },
  "jsonrpc-shape": {
    notificationWithId: () => ["id"],
    wrongVersion: () => ["jsonrpc"],
    wrongType: (name: string, { found }: Found) => [
      name,
      ...(found.type === "number" ? [String(found.value)] : ifNull(found.type)),
    ],
    lacksMember: (_what: string, names: string[]) => names,
    otherId: ({ wanted }: { wanted: string }) => ["id", wanted],
  },
  "meta-key-format": { malformed: (key: string) => [key, "_meta"] },
  "meta-key-prefix": { unprefixed: (key: string) => ["_meta", key] },
  "method-mismatch": {
    lacksNamespace: (name: string, { whole }: { whole: string }) => [name, whole],
    misspelled: withMeant,
  },
  "method-pattern": {
    odd: (name: string, trait: string, { usual }: { usual: string }) =>
      trait === "segment" ? [name, "notifications/", usual] : [name, usual],
  },
  "negotiation-revision": {
    handshakeOnly: () => ["initialize"],
    handshakeUnclaimed: () => ["initialize"],
  },
  "reserved-prefix": { misspelled: (name: string, { meant }: { meant: string }) => [meant, name] },
  "schema-accepts-nothing": { shutOut: (name: string) => [name, "allOf"] },
  "schema-closed-object": { closed: none },
  "schema-declaration": {
    invalid: (keyword: string, name: string) => [keyword, name, AND_MORE],
    misplacedUndeclared: (name: string) => ["x-mcp-undeclared", name],
  },
  "schema-invalid": {
    wrongValue: (keyword: string) =>
      /^(?:items|\$anchor|\$dynamicAnchor)$/.test(keyword) ? [keyword, AND_MORE] : [keyword],
    idFragment: () => ["$id"],
    repeatedId: () => ["$id"],
    mixedDialects: () => ["$schema", "$id"],
    misplacedDialect: () => ["$schema", "$id"],
  },
  "schema-keyword-unknown": {
    misspelled: withMeant,
    strayField: (name: string) => [name, "properties"],
  },
  "schema-required-unknown": { undescribed: (name: string) => [name, "properties"] },
  "schema-sample-invalid": {
    invalid: (_sample: string, path: string, reason: FindingMessage) => [
      path,
      ...namesInReason(reason),
    ],
  },
  "section-number": { repeated: none, misplaced: none, gap: none },
  "sep-extensions-track": { ownerPending: none, ownerMissing: none },
  "sep-file-name": { otherTitle: none, otherPullRequest: none },
  "sep-sections": { plainTitle: none, missing: none, empty: none, nearlyEmpty: none },
  "sep-status": { unknown: (_label: string, value: string) => [value] },
  "settings-not-object": {
    settings: (name: string, { type }: { type: string }) => [name, ...ifNull(type)],
    extensions: ({ type }: { type: string }) => ["extensions", ...ifNull(type)],
  },
  "spec-schema-mismatch": {
    settingNotInSchema: (name: string, { definitions }: { definitions: string[] }) => [
      name,
      ...definitions,
    ],
    undeclared: (member: string, definition: string) => [member, ...unlessRoot(definition)],
    row: (field: string, definition: string) => [field, ...unlessRoot(definition)],
    rowType: (field: string, definition: string, types: Record<"written" | "declared", string>) => [
      field,
      types.written,
      ...unlessRoot(definition),
      types.declared,
    ],
  },
};

/** The validator's part of a message. */
const QUOTED_IN_REASON: Record<string, Quoted> = {
  bound: (keyword: string) => (keyword.endsWith("Contains") ? ["contains"] : []),
  severalRequired: (names: string[]) => (names.length > 6 ? names.slice(0, 5) : names).map(cut),
  misspelled: (written: string, name: string) => [written, name].map(cut),
  name: (reason: FindingMessage) => namesIn("reason", reason),
  not: () => ["not"],
  severalAlternatives: () => ["oneOf"],
};

/** These rules quoted names whole, or have cut them above. */
const UNCUT = /^(?:example-invalid|schema-(?:invalid|sample-invalid|declaration))$/;

export function namesIn(rule: string, { kind, args, subject }: FindingMessage): Name[] {
  const names = QUOTED[rule]?.[kind]?.(...(args as never[])) ?? subject;
  return names
    .filter((name) => name !== "")
    .map((name) => (typeof name === "string" && !UNCUT.test(rule) ? cut(name) : name));
}

function namesInReason({ kind, args, subject }: FindingMessage): Name[] {
  return QUOTED_IN_REASON[kind]?.(...(args as never[])) ?? subject;
}

function cut(name: string): string {
  const text = name.replaceAll("`", "'");
  return text.length > 120 ? `${text.slice(0, 120)}…` : text;
}
