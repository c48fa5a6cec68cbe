import { CORE_OBJECT_NAMES, type CoreObject, pathTo } from "../../mcp/core-objects.js";
import { CORE_REQUESTS } from "../../mcp/core-requests.js";
import { isNotificationMethod } from "../../mcp/methods.js";
import { CLIENT_CAPABILITIES_KEY } from "../../mcp/names.js";
import { targetsOf } from "../core-places.js";
import { valuePathOf } from "../declarations.js";
import type { Attachment, CoreCarrier } from "../features.js";
import type { SpecFile } from "../spec.js";
import { bindingMessagesOf, isBinding, mayBePartial, mayLeaveOut } from "./binding.js";
import type { Example } from "./examples.js";
import { type JsonNode, memberAt, stringOf } from "./json-node.js";
import type { ExampleMessage } from "./messages.js";

/** A core request, notification, result or object in an example. */
export interface Holder {
  node: JsonNode;
  part: CoreCarrier["part"];
  /** Its method, or its name as a core object. */
  target: string;
  /** Whether it may lack what the extension requires. */
  mayLack: boolean;
}

/** Where an example has the value of an attachment, or would have it. */
export interface ShownPlace {
  attachment: Attachment;
  target: string;
  /** The value or, if it is not there, the last object on the way to it. */
  node: JsonNode;
  /** The members that are missing between `node` and the value. */
  rest: string[];
  /** The value is required, and nothing says that the example leaves it out. */
  isLacking: boolean;
}

export function findShownPlaces(
  spec: SpecFile,
  attachments: readonly Attachment[],
  identifier = "",
): ShownPlace[] {
  if (attachments.length === 0) return [];
  return findHolders(spec, identifier).flatMap((holder) =>
    attachments
      .filter(({ carrier }) => carrier.part === holder.part)
      .filter(({ carrier }) => targetsOf(carrier).includes(holder.target))
      .map((attachment) => placeIn(holder, attachment, identifier)),
  );
}

/** The objects that stand alone and do not show what they are, such as params without their message. */
export function findUnplacedObjects(spec: SpecFile): JsonNode[] {
  return spec.examples
    .filter(isBinding)
    .flatMap(({ values }) => values)
    .flatMap((value): JsonNode[] => (value.type === "array" ? value.children : [value]))
    .filter((node) => !spec.envelopes.has(node) && holdersInFragment(node, true).length === 0);
}

function placeIn(holder: Holder, attachment: Attachment, identifier: string): ShownPlace {
  const isSent = holder.part === "request" || holder.part === "notification";
  const rest = [...(isSent ? ["params"] : []), ...valuePathOf(attachment, identifier)];
  let { node } = holder;
  while (rest[0] !== undefined) {
    const member = memberAt(node, rest[0]);
    if (!member) break;
    node = member;
    rest.shift();
  }
  const isShownWhole = node.type === "object" && !node.isAbridged && !holder.mayLack;
  const isLacking = attachment.isRequired === true && rest.length > 0 && isShownWhole;
  return { attachment, target: holder.target, node, rest, isLacking };
}

export function findHolders(spec: SpecFile, identifier: string): Holder[] {
  const examples = spec.examples.filter(isBinding);
  return [
    ...bindingMessagesOf(spec).flatMap((message) => holdersInMessage(message, identifier)),
    ...examples.flatMap(embeddedRequestsIn),
    ...examples.flatMap((example) =>
      example.values
        .filter((value) => !spec.envelopes.has(value))
        .flatMap((value) => holdersInFragment(value, mayLeaveOut(example))),
    ),
  ];
}

function holdersInMessage(message: ExampleMessage, identifier: string): Holder[] {
  const { node, method, result, example } = message;
  const declared = memberAt((message.request ?? message).params, "_meta", CLIENT_CAPABILITIES_KEY);
  const isInactive = declared !== undefined && !memberAt(declared, "extensions", identifier);
  const mayLack = isInactive || mayBePartial(message);
  if (result?.type === "object") {
    return holdersInResult(result, method, mayLack, isInactive || mayLeaveOut(example));
  }
  if (!method || !memberAt(node, "method")) return [];
  const part = isNotificationMethod(method) ? "notification" : "request";
  return [{ node, part, target: method, mayLack }];
}

function holdersInResult(
  result: JsonNode,
  known: string | undefined,
  mayLack: boolean,
  objectsMayLack: boolean,
): Holder[] {
  const method = known ?? methodShownBy(result);
  if (!method) return [];
  const objects = CORE_OBJECT_NAMES.flatMap((target) =>
    objectsAt(result, pathTo(target, method)).map(
      (node): Holder => ({ node, part: "object", target, mayLack: objectsMayLack }),
    ),
  );
  // A task, or a request for input, only stands in for the result.
  const resultType = stringOf(memberAt(result, "resultType")) ?? "complete";
  const isFinal = resultType === "complete" && !memberAt(result, "task");
  return [
    { node: result, part: "result", target: method, mayLack: mayLack || !isFinal },
    ...objects,
  ];
}

/** Where a server sends no requests, its request is a member of a result's `inputRequests`. */
function embeddedRequestsIn(example: Example): Holder[] {
  return example.nodes.flatMap((node): Holder | [] => {
    const target = node.parent && stringOf(memberAt(node, "method"));
    if (!target || !memberAt(node, "params")) return [];
    const isAsked = node.parent?.key?.name === "inputRequests";
    return { node, part: "request", target, mayLack: !isAsked || mayLeaveOut(example) };
  });
}

/** An object that stands alone, a list of such, or a result without its message. */
function holdersInFragment(node: JsonNode, mayLack: boolean): Holder[] {
  if (node.type === "array")
    return node.children.flatMap((item) => holdersInFragment(item, mayLack));
  const target = objectShownBy(node);
  return target
    ? [{ node, part: "object", target, mayLack }]
    : holdersInResult(node, undefined, true, mayLack);
}

/** By the member that only its result has. */
function methodShownBy(result: JsonNode): string | undefined {
  if (memberAt(result, "role")) return undefined;
  return [...CORE_REQUESTS].find(([, example]) =>
    Object.keys(example.result ?? {}).some((name) => memberAt(result, name)),
  )?.[0];
}

/** By the members that no other core object has together. A prompt needs its `arguments` for that. */
function objectShownBy(node: JsonNode): CoreObject | undefined {
  const has = (name: string) => memberAt(node, name) !== undefined;
  const type = stringOf(memberAt(node, "type")) ?? "";
  if (/^(?:text|image|audio|resource|resource_link)$/.test(type)) return "ContentBlock";
  if (has("name") && has("inputSchema")) return "Tool";
  if (has("uriTemplate")) return "ResourceTemplate";
  if (has("uri") && (has("text") || has("blob"))) return "ResourceContents";
  if (has("uri") && has("name")) return "Resource";
  return has("name") && memberAt(node, "arguments")?.type === "array" ? "Prompt" : undefined;
}

function objectsAt(result: JsonNode, path: readonly string[] | undefined): JsonNode[] {
  const step = (holders: JsonNode[], name: string) =>
    holders
      .flatMap((holder) => memberAt(holder, name) ?? [])
      .flatMap((node): JsonNode[] => (node.type === "array" ? node.children : [node]))
      .filter(({ type }) => type === "object");
  return path?.reduce(step, [result]) ?? [];
}
