import { groupBy } from "../../../base/group-by.js";
import type { JsonValue } from "../../../base/json.js";
import { setMember } from "../../../base/json-edit.js";
import { bindingMessagesOf } from "../../../extension/document/binding.js";
import { type JsonNode, memberAt } from "../../../extension/document/json-node.js";
import type { ExampleMessage } from "../../../extension/document/messages.js";
import {
  type MessageDefinition,
  ownMessagesOf,
  readSchema,
  USUAL_SENDERS,
} from "../../../extension/schema.js";
import type { SpecFile } from "../../../extension/spec.js";
import { isCoreMethod } from "../../../mcp/core-requests.js";
import {
  APPS_EXTENSION,
  APPS_METHODS,
  isNotificationMethod,
  TASKS_EXTENSION,
} from "../../../mcp/methods.js";
import { OFFICIAL_METHODS } from "../../../mcp/names.js";
import { otherPeer } from "../../../mcp/peers.js";
import { NEWEST_REVISION } from "../../../mcp/revisions/index.js";
import { schemaPath } from "../../../project/layout.js";
import type { SchemaNode } from "../../../schema/load/node.js";
import { propertyAt } from "../../../schema/structure.js";
import type { AddRequest } from "../../add/addition.js";
import { freeName, stemFor } from "./complete-schema.js";
import { foundIn, placeIn, shapeOfExamples, typeOfExamples } from "./examples.js";
import { isReferredTo, openIn, placeOf } from "./schema-files.js";
import { type Direction, readDirection } from "./senders.js";
import type { Found, Survey } from "./survey.js";

/** Whether it is neither the core protocol's nor another official extension's. */
export function isOwnMethod(method: string, { start, identifier }: Survey): boolean {
  const own = start.identifier ?? identifier;
  return (
    !isCoreMethod(method) &&
    !NEWEST_REVISION.withdrawnMethods.has(method) &&
    (own === TASKS_EXTENSION || !OFFICIAL_METHODS.has(method)) &&
    (own === APPS_EXTENSION || !APPS_METHODS.includes(method))
  );
}

/** Params in a list, or a protocol version that is not MCP's. */
export function isForeign(spec: SpecFile, message: ExampleMessage): boolean {
  const { node, params } = message.request ?? message;
  const at = memberAt(node, "method");
  const use = at && spec.methodUses.find(({ start }) => start >= at.start && start < at.end);
  return params?.type === "array" || use?.protocol === "other";
}

/** Those that the file declares, and those that a spec's examples show. */
export function findMessages(survey: Survey): Found[] {
  const { spec } = survey.start;
  const schema = readSchema(openIn(survey.files));
  const examples: Map<string, ExampleMessage[]> = spec ? examplesByMethod(spec, survey) : new Map();
  const found = ownMessagesOf(schema).map((message): Found => {
    const { kind, method, name, node } = message;
    const shown = examples.get(method) ?? [];
    examples.delete(method);
    const direction = readDirection({ kind, method, schema, node, spec, shown });
    const results = spec ? fillResult(spec, survey, message, shown) : [];
    const readings = readingsOf(requestFor(survey, message), direction);
    return {
      ...direction,
      label: `the ${kind} ${method}`,
      place: survey.places.get(name) ?? placeOf(node),
      readings,
      // To a schema, no sender means the usual one.
      chosen: direction.doubt
        ? readings.find(({ side }) => !spec && side === USUAL_SENDERS[kind])
        : readings[0],
      declaredAs: name,
      shownAt: [...shown.map((each) => each.node), ...results].map(({ start }) => start),
    };
  });

  const names = new Set(schema.graph.definitions.keys());
  for (const [method, shown] of examples) {
    const sent = shown.filter(({ node }) => memberAt(node, "method"));
    const isNotification =
      isNotificationMethod(method) || sent.every(({ isWhole, id }) => isWhole && !id);
    const [kind, suffix] = isNotification
      ? (["notification", "Notification"] as const)
      : (["request", "Request"] as const);
    const name = freeName(stemFor(method), "", (stem) => names.has(stem + suffix));
    names.add(name + suffix);
    const results = resultsIn(shown);
    const request: AddRequest = {
      kind: isNotification ? "notification" : "method",
      name,
      wire: method,
      type: typeOfObjects(sent.flatMap(({ params }) => params ?? [])),
      result: isNotification ? undefined : typeOfObjects(results),
    };
    const direction = readDirection({ kind, method, schema, spec, shown });
    const nodes = shown.map(({ node }) => node);
    const readings = readingsOf(request, direction);
    const label = `the ${kind} ${method}`;
    found.push({
      ...foundIn(spec as SpecFile, nodes, label, readings, direction.doubt),
      ...direction,
    });
  }
  return found;
}

function examplesByMethod(spec: SpecFile, survey: Survey): Map<string, ExampleMessage[]> {
  const own = bindingMessagesOf(spec).filter((message) => {
    const { method, node, request } = message;
    if (!method || !isOwnMethod(method, survey)) return false;
    if (!isForeign(spec, message)) return true;
    const what = `the example of ${method}: it is no MCP message.`;
    if (!request) survey.unused.push({ ...placeIn(spec, node.start), what });
    return false;
  });
  return groupBy(own, ({ method }) => method as string);
}

function readingsOf(request: AddRequest, { sender }: Direction): AddRequest[] {
  return [sender, otherPeer(sender)].map((side) => ({ ...request, side }));
}

function typeOfObjects(nodes: JsonNode[]): string | undefined {
  return nodes.some(({ type }) => type !== "placeholder") ? typeOfExamples(nodes) : undefined;
}

/** A task, or a request for input, only stands in for the result. */
function resultsIn(shown: ExampleMessage[]): JsonNode[] {
  return shown
    .flatMap(({ result }) => result ?? [])
    .filter((result) => (memberAt(result, "resultType")?.value ?? "complete") === "complete");
}

/** Gives a declared request without a result the one that its examples show. */
function fillResult(
  spec: SpecFile,
  survey: Survey,
  { result }: MessageDefinition,
  shown: ExampleMessage[],
): JsonNode[] {
  const results = resultsIn(shown).filter(({ type }) => type === "object");
  const added = survey.added.find(({ name, value }) => name === result?.name && !value.$ref);
  if (!added || !results[0]) return [];
  const { line } = placeIn(spec, results[0].start);
  added.reason = `what the example at line ${line} shows`;
  added.value = {
    $comment: `From the example at line ${line} of the spec.`,
    ...shapeOfExamples(results),
  };
  const { text } = openIn(survey.files);
  survey.files.set(schemaPath(), setMember(text, ["$defs", added.name], added.value));
  return results;
}

/** What puts a declared message back, once it is left out. */
function requestFor({ files, added }: Survey, message: MessageDefinition): AddRequest {
  const { kind, method, stem, node, result } = message;
  const stays = [node, result?.node].some((each) => each && isReferredTo(files, each));
  const typeOf = ([first, ...others]: JsonValue[]) =>
    first &&
    JSON.stringify(others.length > 0 ? { allOf: [first, ...others] } : first, (key, value) =>
      typeof value === "string" && ["description", "$comment"].includes(key) ? undefined : value,
    );
  const rawOf = ({ raw }: SchemaNode) => raw as JsonValue;
  const resultValue =
    result && (added.find(({ name }) => name === result.name)?.value ?? rawOf(result.node));
  return {
    kind: kind === "request" ? "method" : "notification",
    name: stays ? `${stem}Message` : stem,
    wire: method,
    type: typeOf(propertyAt([node], "params").map(rawOf)) || undefined,
    result: typeOf(resultValue ? [resultValue] : []) || undefined,
  };
}
