import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { splitPointer } from "../../base/json-pointer.js";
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
    "A peer that validates will refuse what the spec shows. Settings are checked against their side's definition, a message against the one that fixes its method, and a result against that of the request with the same id. What an example abridges is not held against it.",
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
    const toolResults = new Set<JsonNode | undefined>(
      messages
        .filter(({ method = "tools/call" }) => method === "tools/call")
        .map(({ result }) => result),
    );
    for (const { name, role, member } of keyUses) {
      if (!schema.toolResultMeta || !member || role !== "meta" || name !== identifier) continue;
      const holder = member.parent.parent;
      const isOnToolResult =
        memberAt(holder, "content") && (toolResults.has(holder) || !holder?.parent);
      if (isOnToolResult)
        yield* findMisfits(validate, schema.toolResultMeta, member, toJson(member));
    }
  },
};

function checkMessage(schema: ExtensionSchema, validate: Validate, message: Message): Problem[] {
  const { node, result, method = "", isWhole, example } = message;
  // In program code, it may be a type, which can leave out anything.
  const mayLack = !isWhole || !example.isJson;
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
