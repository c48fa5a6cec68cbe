import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { splitPointer } from "../../base/json-pointer.js";
import type { Direction } from "../../extension/declarations.js";
import {
  flatten,
  type JsonNode,
  memberAt,
  stringOf,
  toJson,
} from "../../extension/document/json-node.js";
import type { Message } from "../../extension/document/messages.js";
import { isDiscussion } from "../../extension/document/prose.js";
import { type Definition, type ExtensionSchema, settingsOf } from "../../extension/schema.js";
import { findCoreError } from "../../mcp/error-codes.js";
import { type Problem, quote } from "../../report/problem.js";
import { propertyAt } from "../../schema/structure.js";
import { createValidator, type Validate, type Violation } from "../../schema/validate.js";
import { jsonFence, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const withRows = (rows: number) =>
  jsonFence(
    `{ "result": { "capabilities": {\n  "extensions": { "com.example/shelves": { "maxRows": ${rows} } }\n} } }`,
  );

export const exampleInvalid: SpecRule = {
  id: "example-invalid",
  severity: "error",
  summary: "An example does not fit its definition in the schema.",
  reason:
    "A peer that validates will refuse what the spec shows. Settings are checked against their side's definition, a message against the one that fixes its method, a result against that of the request with the same id, a `_meta` entry against the one that declares its key for that message, and an error's data against the one that declares its code. What an example abridges is not held against it.",
  source: SOURCES.negotiation,
  example: {
    language: "markdown",
    schema: '{ "$defs": { "ServerSettings": { "properties": { "maxRows": { "minimum": 1 } } } } }',
    bad: withRows(0),
    good: withRows(8),
  },
  *check({ schema, settings, messages, keyUses, identifier }) {
    if (!schema) return;
    const validate = createValidator();
    for (const { node, side } of settings) {
      const outcomes = settingsOf(schema, side).map((definition) =>
        findMisfits(validate, definition, node, toJson(node)),
      );
      // Where the side is unknown, it is enough that one definition fits.
      yield* outcomes.sort((a, b) => a.length - b.length)[0] ?? [];
    }
    for (const message of messages) {
      if (!isDiscussion(message.example.fence.section))
        yield* checkMessage(schema, validate, message);
    }
    const holders = new Map<JsonNode | undefined, Message>(
      messages.flatMap(
        (message) =>
          [
            [message.params, message],
            [message.result, message],
          ] as const,
      ),
    );
    for (const { name, role, member } of keyUses) {
      if (!member || role !== "meta") continue;
      const holder = member.parent.parent;
      const carrier = holder && carrierOf(holder, holders.get(holder));
      const entry = schema.meta.find(
        ({ key = identifier, direction, methods }) =>
          key === name && direction === carrier?.direction && methods.includes(carrier.method),
      );
      if (entry) yield* findMisfits(validate, entry, member, toJson(member));
    }
  },
};

/** The message that `holder` is the params or result of. Only a tool's result shows it unaided. */
function carrierOf(
  holder: JsonNode,
  message: Message | undefined,
): { method: string; direction: Direction } | undefined {
  const direction = message?.params === holder ? "request" : "result";
  if (message?.method) return { method: message.method, direction };
  const isToolResult = memberAt(holder, "content") && (message || !holder.parent);
  return isToolResult ? { method: "tools/call", direction } : undefined;
}

/** Errors may share a code. One with a core code is the extension's only under its own message. */
function checkError({ errors }: ExtensionSchema, validate: Validate, error: JsonNode): Problem[] {
  const data = memberAt(error, "data");
  const sameCode = errors.filter(({ code }) => code === memberAt(error, "code")?.value);
  const named = sameCode.filter(({ message }) => message === stringOf(memberAt(error, "message")));
  const candidates = named.length > 0 ? named : sameCode.filter(({ code }) => !findCoreError(code));
  const outcomes = candidates.map((definition) =>
    findMisfits(validate, definition, data ?? error, data ? toJson(data) : {}),
  );
  return outcomes.sort((a, b) => a.length - b.length)[0] ?? [];
}

function checkMessage(schema: ExtensionSchema, validate: Validate, message: Message): Problem[] {
  const { node, result, method = "", isWhole, example } = message;
  // In program code, it may be a type, which can leave out anything.
  const mayLack = !isWhole || !example.isJson;
  if (message.error) return checkError(schema, validate, message.error);
  const own = schema.messages.get(method);
  if (result?.type === "object") {
    const resultType = stringOf(memberAt(result, "resultType")) ?? "complete";
    const definition = resultType === "complete" ? own?.result : schema.resultTypes.get(resultType);
    if (!definition) return [];
    const value = { resultType, ...(toJson(result) as JsonObject) };
    return findMisfits(
      validate,
      definition,
      result,
      withoutCore(value, (name) => declares(definition, name)),
      mayLack,
    );
  }
  if (!own || !memberAt(node, "method")) return [];
  const { jsonrpc: _version, id: _id, ...value } = toJson(node) as JsonObject;
  if (declares(own, "jsonrpc")) value.jsonrpc = "2.0";
  if (declares(own, "id")) value.id = 1;
  if (isJsonObject(value.params)) {
    value.params = withoutCore(value.params, (name) => declares(own, "params", name));
  }
  return findMisfits(validate, own, node, value, mayLack);
}

/** A definition need not describe the members that the core protocol adds. */
function withoutCore(object: JsonObject, isDeclared: (name: string) => boolean): JsonObject {
  return Object.fromEntries(
    Object.entries(object).filter(
      ([name]) => (name !== "_meta" && name !== "resultType") || isDeclared(name),
    ),
  );
}

function declares({ node }: Definition, ...path: string[]): boolean {
  return propertyAt([node], ...path).length > 0;
}

function findMisfits(
  validate: Validate,
  definition: Definition,
  root: JsonNode,
  value: JsonValue,
  mayLack = false,
): Problem[] {
  const problems = new Map<string, Problem>();
  for (const violation of validate(definition.node, value)) {
    const path = splitPointer(violation.instancePath);
    const node = path.reduce(childOf, root);
    if (isExcused(violation, node, mayLack)) continue;
    const subject = path.length > 0 ? quote(path.join(".")) : "it";
    const message = `The example does not fit ${quote(definition.name)}: ${subject} ${violation.reason}.`;
    problems.set(message, {
      at: node.start,
      message,
      hint: "Correct the example, or the schema if the example is right.",
    });
  }
  return [...problems.values()];
}

function childOf(node: JsonNode, segment: string): JsonNode {
  return (node.type === "array" ? node.children[Number(segment)] : memberAt(node, segment)) ?? node;
}

function isExcused({ keyword, reason }: Violation, node: JsonNode, mayLack: boolean): boolean {
  const isElided = ({ type, value }: JsonNode) =>
    type === "placeholder" || /\.\.\.|…/.test(String(value));
  if (isElided(node)) return true;
  if (/^(?:required|dependentRequired|minItems|minProperties|contains)$/.test(keyword)) {
    // Most specs leave the metadata that every request carries out of their examples.
    const isCoreMeta = reason.includes("`_meta`") || reason.includes("`io.modelcontextprotocol/");
    return mayLack || node.isAbridged === true || isCoreMeta;
  }
  const judgesWhole =
    /^(?:anyOf|oneOf|not|const|enum|uniqueItems)$/.test(keyword) && node.children.length > 0;
  return (
    judgesWhole && (mayLack || flatten(node).some((part) => part.isAbridged || isElided(part)))
  );
}
