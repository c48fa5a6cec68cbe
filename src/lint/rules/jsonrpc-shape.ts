import { isNearMiss } from "../../base/near-miss.js";
import {
  describeType,
  type JsonNode,
  memberAt,
  membersOf,
} from "../../extension/document/json-node.js";
import { ENVELOPE, type ExampleMessage } from "../../extension/document/messages.js";
import { readLabelledNotifications } from "../../extension/document/notification-labels.js";
import { brief, introductionOf } from "../../extension/prose/blocks.js";
import { isNotificationMethod } from "../../mcp/methods.js";
import { COMMON_FIELDS, OFFICIAL_METHODS } from "../../mcp/names.js";
import { revisionSince } from "../../mcp/revisions/index.js";
import { defineMessages, quote } from "../../report/message.js";
import type { Problem } from "../../report/problem.js";
import { listOf } from "../../schema/values.js";
import { jsonFence, replace, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

/** As in `"params": "CallToolResult"`, which stands for an object of that type. */
const TYPE_NAME = /^[A-Z][a-z]+(?:[A-Z<][\w<>]*)$/;

const TYPES = {
  id: "a string or an integer",
  string: "a string",
  integer: "an integer",
  object: "an object",
};

const say = defineMessages({
  batch: () => ({
    message: `This is a batch, which MCP has not allowed since revision ${revisionSince(({ allowsBatches }) => !allowsBatches).date}.`,
    hint: "Show the messages one after the other, without the array.",
  }),
  unknownMember: (name: string, { meant, body }: { meant?: string; body: string }) => ({
    message: `${quote(name)} is not a member of a JSON-RPC message.`,
    hint: meant ? `Write ${quote(meant)}.` : `Move it into ${quote(body)}.`,
  }),
  conflictingMembers: (first: string, second: string) => ({
    message: `A message cannot have both ${quote(first)} and ${quote(second)}.`,
    hint: "Keep one, or show two messages.",
  }),
  notificationWithId: () => ({
    message: "A notification has no `id`.",
    hint: "Remove it, or give the method a request's name.",
  }),
  wrongVersion: () => ({
    message: '`jsonrpc` must be the string "2.0".',
    hint: 'Write `"2.0"`.',
  }),
  wrongType: (
    name: string,
    { wanted, found }: { wanted: keyof typeof TYPES; found: Pick<JsonNode, "type" | "value"> },
  ) => ({
    message: `${quote(name)} must be ${TYPES[wanted]}, not ${found.type === "number" ? quote(String(found.value)) : describeType(found.type)}.`,
    hint: `Write ${TYPES[wanted]}.`,
  }),
  unknownErrorMember: (name: string) => ({
    message: `${quote(name)} is not a member of an error.`,
    hint: "Move it into `error.data`.",
  }),
  lacksMember: (what: "message" | "request" | "response" | "error", names: string[]) => ({
    message: `This ${what} has no ${listOf(names.map(quote), "or")}.`,
    hint: "Add it, or mark the omission with `...`.",
  }),
  otherId: ({ wanted }: { wanted: string }) => ({
    message: `This response has another \`id\` than the request before it, which has ${quote(wanted)}.`,
    hint: `Write ${quote(wanted)}.`,
  }),
});

export const jsonrpcShape: SpecRule = {
  id: "jsonrpc-shape",
  severity: "error",
  summary: "An example is not a valid request, response or notification.",
  reason:
    "SDKs refuse or misread a message of the wrong shape. A message that leaves out `jsonrpc`, or marks an omission, is taken as abridged and may lack members. A call with an array as `params`, of a method without a namespace, may be of another JSON-RPC protocol, so there and in its response a wrong member is only info.",
  source: SOURCES.messages,
  example: {
    language: "markdown",
    bad: jsonFence('{ "jsonrpc": "2.0", "id": 1, "result": {}, "_meta": {} }'),
    good: jsonFence('{ "jsonrpc": "2.0", "id": 1, "result": { "_meta": {} } }'),
  },
  *check(spec) {
    const { messages, examples, documentedWords } = spec;
    let notifications: Set<string> | undefined;
    const isNotification = (method: string) => {
      notifications ??= readLabelledNotifications(spec.document);
      return (
        notifications.has(method) || spec.schema?.messages.get(method)?.kind === "notification"
      );
    };
    for (const message of messages) {
      const { node, example } = message;
      if (node.children.some(({ isOptional }) => isOptional)) continue;
      const problems = [...checkMembers(message, documentedWords), ...checkTypes(message)];
      yield* isOfOtherProtocol(message) ? problems.map(asInfo) : problems;
      if (message.isWhole && example.isJson) yield* checkCompleteness(message, isNotification);
    }
    yield* checkIds(messages);
    for (const { children, start, type } of examples.flatMap(({ values }) => values)) {
      if (type !== "array" || !children.some((item) => memberAt(item, "jsonrpc"))) continue;
      yield { at: start, message: say.batch(), severity: "warning" };
    }
  },
};

/** Plain JSON-RPC, as a spec shows it for comparison: no namespace, and params by position. */
function isOfOtherProtocol({ method, params, request }: ExampleMessage): boolean {
  if (!method || method.includes("/") || OFFICIAL_METHODS.has(method)) return false;
  return (params ?? request?.params)?.type === "array";
}

function asInfo(problem: Problem): Problem {
  return { ...problem, severity: "info" };
}

function* checkMembers(
  { node, id, params, result, error, example }: ExampleMessage,
  documentedWords: ReadonlySet<string>,
): Iterable<Problem> {
  const method = memberAt(node, "method");
  const body = method ? "params" : error ? "error.data" : "result";
  for (const { key } of membersOf(node)) {
    if (ENVELOPE.has(key.name) || /^[_$]comment$/.test(key.name)) continue;
    const meant = [...ENVELOPE].find((name) => isNearMiss(key.name, name) && !memberAt(node, name));
    const mayBeProposed = !meant && documentedWords.has(key.name) && !COMMON_FIELDS.has(key.name);
    yield {
      at: key.start,
      cause: `${key.name} ${body}`,
      message: say.unknownMember(key.name, { meant, body }),
      severity: mayBeProposed ? "warning" : undefined,
    };
  }
  const [first, second] = [method ?? params, result, error].filter(
    (member) => member !== undefined,
  );
  const showsAlternatives = /\/\/.*\b(?:or|either)\b/i.test(brief(example.fence.text));
  if (first && second && !showsAlternatives && (id || memberAt(node, "jsonrpc"))) {
    yield {
      at: second.key.start,
      message: say.conflictingMembers(first.key.name, second.key.name),
    };
  }
  if (id && isNotificationMethod(String(method?.value))) {
    yield { at: id.key.start, message: say.notificationWithId() };
  }
}

function* checkTypes({ node, id, params, result, error }: ExampleMessage): Iterable<Problem> {
  const version = memberAt(node, "jsonrpc");
  if (version && version.type !== "placeholder" && version.value !== "2.0") {
    yield { at: version.start, message: say.wrongVersion(), fix: replace(version, '"2.0"') };
  }
  const isId = ({ type, value }: JsonNode) =>
    type === "string" || Number.isInteger(value) || (type === "null" && error !== undefined);
  const isType =
    (wanted: string) =>
    ({ type }: JsonNode) =>
      type === wanted;
  const expectations = [
    [id, "id", isId],
    [memberAt(node, "method"), "string", isType("string")],
    [params, "object", isType("object")],
    [result, "object", isType("object")],
    [error, "object", isType("object")],
    [memberAt(params ?? result, "_meta"), "object", isType("object")],
    [memberAt(error, "code"), "integer", ({ value }: JsonNode) => Number.isInteger(value)],
    [memberAt(error, "message"), "string", isType("string")],
  ] as const;
  for (const [member, wanted, fits] of expectations) {
    if (!member || member.type === "placeholder" || fits(member)) continue;
    if (wanted === "object" && TYPE_NAME.test(String(member.value))) continue;
    yield {
      at: member.start,
      message: say.wrongType(member.key.name, {
        wanted,
        found: { type: member.type, value: member.value },
      }),
    };
  }
  for (const { key } of membersOf(error).filter(
    ({ key }) => !/^(?:code|message|data)$/.test(key.name),
  )) {
    yield {
      at: key.start,
      cause: `${key.name} in an error`,
      message: say.unknownErrorMember(key.name),
      severity: "warning",
    };
  }
}

function* checkCompleteness(
  { node, id, method, result, error, example: { fence } }: ExampleMessage,
  isNotification: (method: string) => boolean,
): Iterable<Problem> {
  const lacks = (
    object: JsonNode,
    what: Parameters<typeof say.lacksMember>[0],
    ...names: string[]
  ): Problem => ({ at: object.start, message: say.lacksMember(what, names) });
  if (!memberAt(node, "method") && !result && !error)
    yield lacks(node, "message", "method", "result", "error");
  if (result && !id) yield lacks(node, "response", "id");
  if (error?.type === "object" && !error.isAbridged) {
    for (const name of ["code", "message"])
      if (!memberAt(error, name)) yield lacks(error, "error", name);
  }
  if (!id && method && memberAt(node, "method") && !isNotificationMethod(method)) {
    const caption = `${introductionOf(fence)} ${brief(fence.section.title)} ${brief(fence.text)}`;
    const isRequest =
      OFFICIAL_METHODS.has(method) ||
      !(/notif|event|emit|push|ed$/i.test(`${caption} ${method}`) || isNotification(method));
    if (isRequest) yield { ...lacks(node, "request", "id"), severity: "warning" };
  }
}

/** A result right after a request that nothing answers is meant as its answer. */
function* checkIds(messages: ExampleMessage[]): Iterable<Problem> {
  const answered = new Set(messages.map(({ request }) => request));
  for (const [position, { id, result, method, example }] of messages.entries()) {
    const previous = messages[position - 1];
    if (!result || method || id?.value == null || previous?.id?.value == null) continue;
    if (!memberAt(previous.node, "method") || answered.has(previous)) continue;
    const [here, there] = [example, previous.example].map(({ fence: { section } }) =>
      /request|response|result/i.test(brief(section.title)) ? section.parent : section,
    );
    if (here !== there || id.type === "placeholder" || previous.id.type === "placeholder") continue;
    yield {
      at: id.start,
      message: say.otherId({ wanted: JSON.stringify(previous.id.value) }),
      severity: "warning",
    };
  }
}
