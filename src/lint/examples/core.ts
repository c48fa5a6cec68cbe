import type { JsonObject } from "../../base/json.js";
import { coreMessageShape, coreResultShape, coreShape } from "../../extension/core-shapes.js";
import {
  bindingMessagesOf,
  isBinding,
  mayBePartial,
  saysAbridged,
} from "../../extension/document/binding.js";
import type { Example } from "../../extension/document/examples.js";
import {
  type JsonNode,
  memberAt,
  membersOf,
  stringOf,
} from "../../extension/document/json-node.js";
import type { ExampleMessage } from "../../extension/document/messages.js";
import type { Definition } from "../../extension/schema.js";
import { CORE_REQUESTS } from "../../mcp/core-requests.js";
import { findCoreError } from "../../mcp/error-codes.js";
import { isNotificationMethod } from "../../mcp/methods.js";
import { CLIENT_CAPABILITIES_KEY, OFFICIAL_METHODS } from "../../mcp/names.js";
import { REVISIONS, SUPPORTED_REVISIONS } from "../../mcp/revisions/index.js";
import type { Revision } from "../../mcp/revisions/revision.js";
import { captionOf, type Spec } from "../spec.js";
import type { Tolerance } from "./evaluate.js";

/** A part of an example that the core protocol describes. */
export interface CoreExample {
  node: JsonNode;
  /** Its shape in each revision that it could be of. */
  shapes: Array<Definition & { revision: Revision }>;
  tolerance: Tolerance;
  message?: ExampleMessage;
  /** Whether a method, code or `resultType` says what it is, and not only its members. */
  isCertain?: boolean;
}

/**
 * The revisions whose shapes an example of one of these is held to, the oldest first. Where the next
 * revision only adds, it is that one, as authors take up new members before they change the version.
 */
function mostLenient(revisions: readonly Revision[]): Revision[] {
  const after = (revision: Revision): Revision => {
    const next = REVISIONS.find(({ previous }) => previous?.date === revision.date);
    return next?.onlyAddsShapes ? after(next) : revision;
  };
  const dates = revisions.map((revision) => revision.readAs ?? after(revision).date);
  return SUPPORTED_REVISIONS.filter(({ date }) => dates.includes(date)).reverse();
}

export function* findCoreExamples(spec: Spec): Iterable<CoreExample> {
  const claimed = spec.possibleRevisions;
  const shapesIn = (
    revisions: readonly Revision[],
    shapeOf: (revision: Revision) => Definition | undefined,
  ) =>
    mostLenient(revisions).flatMap((revision) => {
      const shape = shapeOf(revision);
      return shape ? { ...shape, revision } : [];
    });
  const hasOwnMethods = spec.methodUses.some(
    ({ name, place }) =>
      (place === "call" || place === "definition") && !OFFICIAL_METHODS.has(name),
  );
  const resultOf = (
    result: JsonNode,
    example: Example,
    method?: string,
    shown: readonly Revision[] = claimed,
  ) => {
    const resultType = memberAt(result, "resultType");
    // Only what tells one kind of result from another.
    const tags: JsonObject = { resultType: resultType?.value ?? null };
    if (memberAt(result, "task")) tags.task = {};
    if (resultType?.type === "placeholder") return [];
    const answered = method ?? guessMethod(result, example, hasOwnMethods);
    const typed = [shown, REVISIONS].map((each) => each.filter(({ resultTypes }) => resultTypes));
    const revisions = resultType ? (typed.find(({ length }) => length > 0) ?? []) : shown;
    if (!resultType && memberAt(result, "inputRequests") && !memberAt(result, "taskId")) {
      tags.resultType = "input_required";
    }
    if (!OFFICIAL_METHODS.has(answered ?? "") && (tags.resultType ?? "complete") === "complete")
      return [];
    return shapesIn(revisions, (revision) => coreResultShape(revision, answered, tags));
  };

  const binding = bindingMessagesOf(spec);
  for (const [position, message] of binding.entries()) {
    const { node, example, method = "", result, error, revisions } = message;
    if (node.children.some(({ isOptional }) => isOptional)) continue;
    const isPartial = mayBePartial(message);
    if (result?.type === "object") {
      const isPaired = !message.request || isNear(message, binding[position - 1]);
      const answered = isPaired ? message.method : undefined;
      const shapes = resultOf(result, example, answered, revisions);
      const resultType = stringOf(memberAt(result, "resultType")) ?? "complete";
      const isCertain = answered !== undefined || resultType !== "complete";
      yield { node: result, shapes, tolerance: { isPartial }, message, isCertain };
    } else if (error) {
      const name = nameCoreError(error);
      const shapes = shapesIn(REVISIONS, (revision) => coreShape(revision, name));
      yield { node: error, shapes, tolerance: { isPartial }, isCertain: true };
    } else if (OFFICIAL_METHODS.has(method) && memberAt(node, "method")) {
      // `jsonrpc-shape` reports it, and until that is settled it is unclear what was meant.
      if (message.id && isNotificationMethod(method)) continue;
      const shapes = shapesIn(revisions ?? claimed, (each) => coreMessageShape(each, method));
      yield {
        node,
        shapes,
        tolerance: { isPartial, defaults: { params: {} } },
        message,
        isCertain: true,
      };
    }
  }

  for (const example of spec.examples.filter((each) => each.isJson && isBinding(each))) {
    for (const node of example.values.filter((value) => !spec.envelopes.has(value))) {
      const named = (name: string) => shapesIn(claimed, (revision) => coreShape(revision, name));
      const capabilities = memberAt(node, "capabilities");
      const declared = memberAt(node, "_meta", CLIENT_CAPABILITIES_KEY);
      const tolerance = { isPartial: true };
      if (memberAt(node, "resultType") || isToolResult(node)) {
        const isPartial = !memberAt(node, "resultType") || saysAbridged(example);
        yield { node, shapes: resultOf(node, example), tolerance: { isPartial } };
      } else if (memberAt(node, "name") && memberAt(node, "inputSchema")) {
        yield { node, shapes: named("Tool"), tolerance };
      } else if (declared) {
        yield { node: declared, shapes: named("ClientCapabilities"), tolerance };
      } else if (capabilities?.type === "object" && membersOf(node).length === 1) {
        const ofClient = ["roots", "sampling", "elicitation"].some((name) =>
          memberAt(capabilities, name),
        );
        yield {
          node: capabilities,
          shapes: named(ofClient ? "ClientCapabilities" : "ServerCapabilities"),
          tolerance,
        };
      }
    }
  }
}

/** Authors reuse ids, so a request further up may be that of another exchange. */
function isNear(
  { request, example }: ExampleMessage,
  previous: ExampleMessage | undefined,
): boolean {
  return request === previous || request?.example.fence.section === example.fence.section;
}

/** A code that a document gives another meaning is for `error-code-meaning` to report. */
function nameCoreError(error: JsonNode): string | undefined {
  const known = findCoreError(Number(memberAt(error, "code")?.value))?.shape;
  return known?.topic.test(stringOf(memberAt(error, "message")) ?? "") ? known.name : undefined;
}

function isToolResult(node: JsonNode): boolean {
  const content = memberAt(node, "content");
  const hasBlocks = content?.children.some((block) => stringOf(memberAt(block, "type")));
  return (hasBlocks || memberAt(node, "isError") !== undefined) && !memberAt(node, "role");
}

/**
 * The core method that a result answers, by the member that only its result has. An extension's
 * own method may have a result with that member too, so the text must then name the core one.
 */
function guessMethod(result: JsonNode, { fence }: Example, hasOwnMethods: boolean) {
  if (memberAt(result, "supportedVersions")) return "server/discover";
  const caption = captionOf(fence);
  if (memberAt(result, "taskId")) return caption.includes("tasks/get") ? "tasks/get" : undefined;
  for (const [method, request] of CORE_REQUESTS) {
    const [member] = Object.keys(request.result ?? {});
    if (!member || !memberAt(result, member)) continue;
    if (caption.includes(method)) return method;
    if (method === "tools/call" ? isToolResult(result) : !hasOwnMethods) return method;
  }
  return undefined;
}
