import { fold } from "../../base/near-miss.js";
import {
  CLIENT_CAPABILITIES_KEY,
  OFFICIAL_METHODS,
  PROTOCOL_VERSION_KEY,
} from "../../mcp/names.js";
import { REVISION_DATE, REVISIONS, revisionOf } from "../../mcp/revisions/index.js";
import type { Revision } from "../../mcp/revisions/revision.js";
import { introductionOf } from "../prose/blocks.js";
import { revisionsSpokenOf } from "../prose/revision-mentions.js";
import type { Example } from "./examples.js";
import { type JsonMember, type JsonNode, memberAt, membersOf, stringOf } from "./json-node.js";

/** A JSON-RPC message in an example. */
export interface ExampleMessage {
  example: Example;
  node: JsonNode;
  /** Whether it has `jsonrpc` and does not say that members are left out. */
  isWhole: boolean;
  id?: JsonMember;
  params?: JsonMember;
  result?: JsonMember;
  error?: JsonMember;
  /** Its own method or, for a response, that of its request. */
  method?: string;
  /** Responses only: the last request before it with the same id that had no response yet. */
  request?: ExampleMessage;
  /** The protocol revisions that it could be of, if it or the text above it tells. */
  revisions?: readonly Revision[];
}

export const ENVELOPE: ReadonlySet<string> = new Set([
  "jsonrpc",
  "id",
  "method",
  "params",
  "result",
  "error",
]);

export function readMessages(examples: Example[], claimed: readonly Revision[]): ExampleMessage[] {
  const unanswered = new Map<unknown, ExampleMessage>();
  return examples.flatMap((example) => {
    const spokenOf = revisionsSpokenOf(
      introductionOf(example.fence),
      example.fence.section,
      claimed,
    );
    return example.values.filter(isMessage).map((node) => {
      const message: ExampleMessage = {
        example,
        node,
        isWhole: !node.isAbridged && memberAt(node, "jsonrpc") !== undefined,
        id: memberAt(node, "id"),
        params: memberAt(node, "params"),
        result: memberAt(node, "result"),
        error: memberAt(node, "error"),
        method: stringOf(memberAt(node, "method")),
      };
      const id = message.id?.value;
      if (message.method !== undefined) {
        if (id !== undefined) unanswered.set(id, message);
      } else {
        // Authors reuse ids, so a result that plainly answers another method is not paired.
        const request = unanswered.get(id);
        message.method = methodShownBy(message.result) ?? request?.method;
        if (request && request.method === message.method) {
          message.request = request;
          if (message.result) unanswered.delete(id);
        }
      }
      message.revisions = revisionsShownBy(message) ?? spokenOf ?? message.request?.revisions;
      return message;
    });
  });
}

/** Without `jsonrpc`, an object must look like nothing else, such as an OAuth error or an HTTP call. */
function isMessage(node: JsonNode): boolean {
  if (membersOf(node).some(({ key }) => fold(key.name) === "jsonrpc")) return true;
  if (!membersOf(node).every(({ key }) => ENVELOPE.has(key.name) || key.name === "_meta"))
    return false;
  const method = stringOf(memberAt(node, "method"));
  if (method !== undefined) return method.includes("/") || OFFICIAL_METHODS.has(method);
  return (
    isRpcError(memberAt(node, "error")) ||
    memberAt(node, "result")?.type === "object" ||
    memberAt(node, "params")?.type === "object"
  );
}

/** Web APIs have errors with a `code` too, but it is an HTTP status. */
export function isRpcError(node: JsonNode | undefined): boolean {
  const code = memberAt(node, "code")?.value;
  return (
    typeof code === "number" &&
    (code < 400 || code > 599 || memberAt(node?.parent, "jsonrpc") !== undefined)
  );
}

function methodShownBy(result: JsonNode | undefined): string | undefined {
  if (!memberAt(result, "capabilities")) return undefined;
  if (memberAt(result, "supportedVersions")) return "server/discover";
  return memberAt(result, "protocolVersion") ? "initialize" : undefined;
}

function revisionsShownBy({ method, params }: ExampleMessage): Revision[] | undefined {
  const opened = REVISIONS.filter(({ capabilitiesMethod }) => capabilitiesMethod === method);
  if (opened.length > 0) return opened;
  const version = stringOf(memberAt(params, "_meta", PROTOCOL_VERSION_KEY));
  if (version !== undefined) return REVISION_DATE.test(version) ? [revisionOf(version)] : undefined;
  const hasEnvelope = memberAt(params, "_meta", CLIENT_CAPABILITIES_KEY);
  return hasEnvelope && REVISIONS.filter(({ envelope }) => envelope);
}
