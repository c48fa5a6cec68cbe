import type { JsonValue } from "../../base/json.js";
import { errorsMatching } from "../../extension/declarations.js";
import type { Feature } from "../../extension/features.js";
import { findCoreError, INTERNAL_ERROR, MISSING_CAPABILITY } from "../../mcp/error-codes.js";
import { asObject } from "../../schema/example.js";
import { describeKey, findValue, keyOf, type MessageBody } from "../attachments.js";
import { featuresIn, ownMessageOf } from "../features.js";
import type { TestPlan } from "../plan.js";
import {
  describeAnswer,
  type Exchange,
  errorCodeOf,
  memberOf,
  type ReceivedNotification,
  resultOf,
} from "../wire/exchange.js";

/** What the server sent for a request, each with the exchange that shows it. */
export function messagesIn(sent: Exchange): Array<{ message: MessageBody; shown: Exchange }> {
  const from = (method: string, body: JsonValue | undefined, shown: Exchange) => ({
    message: { sender: "server" as const, method, body },
    shown,
  });
  return [
    from(sent.method, resultOf(sent), sent),
    ...sent.notifications.map((each) =>
      from(each.method, each.message.params, { ...sent, notifications: [each] }),
    ),
  ];
}

/** Without the keys that this message may carry to any client, which show nothing. */
function ownKeysIn(plan: TestPlan, method: string, body: JsonValue | undefined): string[] {
  const keysOf = (features: Feature[]) =>
    features.flatMap((each) => (each.kind === "meta" ? keyOf(each, plan).name : []));
  const own = [plan.identifier, ...keysOf(plan.features)];
  const carried = featuresIn({ sender: "server", method, body }, plan);
  const forAll = keysOf(carried.filter(({ servesUndeclared }) => servesUndeclared));
  return Object.keys(asObject(memberOf(body, "_meta")))
    .filter((key) => own.includes(key) && !forAll.includes(key))
    .sort();
}

/** The extension's keys in the `_meta` of a result. */
export function ownMetaKeysIn(plan: TestPlan, exchange: Exchange): string[] {
  return ownKeysIn(plan, exchange.method, resultOf(exchange));
}

/** The extension's notifications, and the core ones that carry its `_meta`. */
export function ownNotificationsIn(plan: TestPlan, exchange: Exchange): ReceivedNotification[] {
  return exchange.notifications.filter(
    ({ method, message }) =>
      method.includes(`${plan.identifier}/`) ||
      ownMessageOf(plan, method) !== undefined ||
      ownKeysIn(plan, method, message.params).length > 0,
  );
}

/** Whether the answer has something of the extension's: data, a type of result or a demand for it. */
export function usesExtension(plan: TestPlan, exchange: Exchange): boolean {
  const type = resultOf(exchange)?.resultType;
  const required = memberOf(exchange.response, "error", "data", "requiredCapabilities");
  return (
    ownNotificationsIn(plan, exchange).length > 0 ||
    ownMetaKeysIn(plan, exchange).length > 0 ||
    messagesIn(exchange).some(({ message }) =>
      plan.schema.attachments.some((each) => findValue(each, message, plan) !== undefined),
    ) ||
    (typeof type === "string" && type !== "complete" && plan.schema.resultTypes.has(type)) ||
    (errorCodeOf(exchange) === MISSING_CAPABILITY &&
      memberOf(required, "extensions", plan.identifier) !== undefined)
  );
}

/** For a check that needed another answer than this. An error of the spec's own is no misbehaviour. */
export function hindranceOf({ schema }: TestPlan, exchange: Exchange): "blocked" | "prevented" {
  const message = memberOf(exchange.response, "error", "message");
  const isSpecified = errorsMatching(schema.errors, errorCodeOf(exchange), message).length > 0;
  return resultOf(exchange) || exchange.isAcknowledged || isSpecified ? "blocked" : "prevented";
}

/** What Go's SDK, and Python's in 2.0, send in place of -32603 when a handler fails. */
const UNSET_CODE = 0;

export function isCrash({ schema }: TestPlan, exchange: Exchange): boolean {
  const code = errorCodeOf(exchange);
  const isOwn = schema.errors.some(({ carrier }) => carrier.code === code);
  return code === INTERNAL_ERROR || (code === UNSET_CODE && !isOwn);
}

/** A tool may fail for reasons of its own, such as a limit on calls. */
export function isToolsOwnError(exchange: Exchange): boolean {
  const code = errorCodeOf(exchange);
  const isChosen = typeof code === "number" && code !== UNSET_CODE && !findCoreError(code);
  return exchange.method === "tools/call" && isChosen;
}

/**
 * An answer without what differs from call to call, so that two can be compared. Completes
 * "It got …". Undefined if it says nothing about the extension.
 */
export function summarizeAnswer(
  plan: TestPlan,
  exchange: Exchange | undefined,
): string | undefined {
  if (!exchange || isToolsOwnError(exchange)) return undefined;
  const result = resultOf(exchange);
  if (!result) return describeAnswer(exchange);
  const { resultType = "complete" } = result;
  const isOwnType =
    typeof resultType === "string" &&
    resultType !== "complete" &&
    plan.schema.resultTypes.has(resultType);
  const message = { sender: "server" as const, method: exchange.method, body: result };
  const attached = plan.schema.attachments
    .filter((each) => !each.servesUndeclared && findValue(each, message, plan))
    .map((each) => keyOf(each, plan));
  const entries = ownMetaKeysIn(plan, exchange).map((name) => ({ kind: "meta" as const, name }));
  const keys = [...new Set([...entries, ...attached].map(describeKey))];
  const kind = isOwnType ? `a result of type \`${resultType}\`` : "a result";
  return keys.length > 0 ? `${kind} with ${keys.join(" and ")}` : kind;
}
