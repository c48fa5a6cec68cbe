import { isNearMiss } from "../../base/near-miss.js";
import {
  describeType,
  type JsonNode,
  memberAt,
  membersOf,
} from "../../extension/document/json-node.js";
import { ENVELOPE, type Message } from "../../extension/document/messages.js";
import { brief, introductionOf } from "../../extension/document/prose.js";
import { COMMON_FIELDS, isNotificationMethod, OFFICIAL_METHODS } from "../../mcp/names.js";
import { type Problem, quote } from "../../report/problem.js";
import { jsonFence, replace, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

/** As in `"params": "CallToolResult"`, which stands for an object of that type. */
const TYPE_NAME = /^[A-Z][a-z]+(?:[A-Z<][\w<>]*)$/;

export const jsonrpcShape: SpecRule = {
  id: "jsonrpc-shape",
  severity: "error",
  summary: "An example is not a valid request, response or notification.",
  reason:
    "SDKs refuse or misread a message of the wrong shape. A message that leaves out `jsonrpc`, or marks an omission, is taken as abridged and may lack members.",
  source: SOURCES.messages,
  example: {
    language: "markdown",
    bad: jsonFence('{ "jsonrpc": "2.0", "id": 1, "result": {}, "_meta": {} }'),
    good: jsonFence('{ "jsonrpc": "2.0", "id": 1, "result": { "_meta": {} } }'),
  },
  *check({ messages, examples, documentedWords }) {
    for (const message of messages) {
      const { node, example } = message;
      if (node.children.some(({ isOptional }) => isOptional)) continue;
      yield* checkMembers(message, documentedWords);
      yield* checkTypes(message);
      if (message.isWhole && example.isJson) yield* checkCompleteness(message);
    }
    yield* checkIds(messages);
    for (const { children, start, type } of examples.flatMap(({ values }) => values)) {
      if (type !== "array" || !children.some((item) => memberAt(item, "jsonrpc"))) continue;
      yield {
        at: start,
        message: "This is a batch, which MCP has not allowed since revision 2025-06-18.",
        hint: "Show the messages one after the other, without the array.",
        severity: "warning",
      };
    }
  },
};

function* checkMembers(
  { node, id, params, result, error, example }: Message,
  documentedWords: ReadonlySet<string>,
): Iterable<Problem> {
  const method = memberAt(node, "method");
  const body = method ? "`params`" : error ? "`error.data`" : "`result`";
  for (const { key } of membersOf(node)) {
    if (ENVELOPE.has(key.name) || /^[_$]comment$/.test(key.name)) continue;
    const meant = [...ENVELOPE].find((name) => isNearMiss(key.name, name) && !memberAt(node, name));
    const mayBeProposed = !meant && documentedWords.has(key.name) && !COMMON_FIELDS.has(key.name);
    yield {
      at: key.start,
      cause: `${key.name} ${body}`,
      message: `${quote(key.name)} is not a member of a JSON-RPC message.`,
      hint: meant ? `Write ${quote(meant)}.` : `Move it into ${body}.`,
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
      message: `A message cannot have both ${quote(first.key.name)} and ${quote(second.key.name)}.`,
      hint: "Keep one, or show two messages.",
    };
  }
  if (id && isNotificationMethod(String(method?.value))) {
    yield {
      at: id.key.start,
      message: "A notification has no `id`.",
      hint: "Remove it, or give the method a request's name.",
    };
  }
}

function* checkTypes({ node, id, params, result, error }: Message): Iterable<Problem> {
  const version = memberAt(node, "jsonrpc");
  if (version && version.type !== "placeholder" && version.value !== "2.0") {
    yield {
      at: version.start,
      message: '`jsonrpc` must be the string "2.0".',
      hint: 'Write `"2.0"`.',
      fix: replace(version, '"2.0"'),
    };
  }
  const isId = ({ type, value }: JsonNode) =>
    type === "string" || Number.isInteger(value) || (type === "null" && error !== undefined);
  const isType =
    (wanted: string) =>
    ({ type }: JsonNode) =>
      type === wanted;
  const expectations = [
    [id, "a string or an integer", isId],
    [memberAt(node, "method"), "a string", isType("string")],
    [params, "an object", isType("object")],
    [result, "an object", isType("object")],
    [error, "an object", isType("object")],
    [memberAt(params ?? result, "_meta"), "an object", isType("object")],
    [memberAt(error, "code"), "an integer", ({ value }: JsonNode) => Number.isInteger(value)],
    [memberAt(error, "message"), "a string", isType("string")],
  ] as const;
  for (const [member, wanted, fits] of expectations) {
    if (!member || member.type === "placeholder" || fits(member)) continue;
    if (wanted === "an object" && TYPE_NAME.test(String(member.value))) continue;
    const found = member.type === "number" ? quote(String(member.value)) : describeType(member);
    yield {
      at: member.start,
      message: `${quote(member.key.name)} must be ${wanted}, not ${found}.`,
      hint: `Write ${wanted}.`,
    };
  }
  for (const { key } of membersOf(error).filter(
    ({ key }) => !/^(?:code|message|data)$/.test(key.name),
  )) {
    yield {
      at: key.start,
      cause: `${key.name} in an error`,
      message: `${quote(key.name)} is not a member of an error.`,
      hint: "Move it into `error.data`.",
      severity: "warning",
    };
  }
}

function* checkCompleteness({
  node,
  id,
  method,
  result,
  error,
  example: { fence },
}: Message): Iterable<Problem> {
  const lacks = (object: JsonNode, what: string, name: string): Problem => ({
    at: object.start,
    message: `This ${what} has no ${name}.`,
    hint: "Add it, or mark the omission with `...`.",
  });
  if (!memberAt(node, "method") && !result && !error)
    yield lacks(node, "message", "`method`, `result` or `error`");
  if (result && !id) yield lacks(node, "response", "`id`");
  if (error?.type === "object" && !error.isAbridged) {
    for (const name of ["code", "message"])
      if (!memberAt(error, name)) yield lacks(error, "error", quote(name));
  }
  if (!id && method && memberAt(node, "method") && !isNotificationMethod(method)) {
    const caption = `${introductionOf(fence)} ${brief(fence.section.title)} ${brief(fence.text)}`;
    const isRequest =
      OFFICIAL_METHODS.has(method) || !/notif|event|emit|push|ed$/i.test(`${caption} ${method}`);
    if (isRequest) yield { ...lacks(node, "request", "`id`"), severity: "warning" };
  }
}

/** A result right after a request that nothing answers is meant as its answer. */
function* checkIds(messages: Message[]): Iterable<Problem> {
  const answered = new Set(messages.map(({ request }) => request));
  for (const [position, { id, result, method, example }] of messages.entries()) {
    const previous = messages[position - 1];
    if (!result || method || id?.value == null || previous?.id?.value == null) continue;
    if (!memberAt(previous.node, "method") || answered.has(previous)) continue;
    const [here, there] = [example, previous.example].map(({ fence: { section } }) =>
      /request|response|result/i.test(brief(section.title)) ? section.parent : section,
    );
    if (here !== there || id.type === "placeholder" || previous.id.type === "placeholder") continue;
    const wanted = quote(JSON.stringify(previous.id.value));
    yield {
      at: id.start,
      message: `This response has another \`id\` than the request before it, which has ${wanted}.`,
      hint: `Write ${wanted}.`,
      severity: "warning",
    };
  }
}
