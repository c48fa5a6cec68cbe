import type { JsonValue } from "../../base/json.js";
import { isCoreMethod } from "../../mcp/core-requests.js";
import { findCoreError } from "../../mcp/error-codes.js";
import { asObject } from "../../schema/example.js";
import type { TestPlan } from "../plan.js";
import {
  describeAnswer,
  type Exchange,
  errorCodeOf,
  memberOf,
  type ReceivedNotification,
  resultOf,
} from "../wire/exchange.js";

/** Without the keys that this message may carry to any client, which show nothing. */
function ownKeysIn(
  { identifier, schema }: TestPlan,
  method: string,
  body: JsonValue | undefined,
): string[] {
  const isForAll = (key: string) =>
    schema.meta.some(
      ({ carrier, servesUndeclared }) =>
        (carrier.key ?? identifier) === key &&
        carrier.part !== "request" &&
        carrier.methods.includes(method) &&
        servesUndeclared,
    );
  return Object.keys(asObject(memberOf(body, "_meta")))
    .filter((key) => key === identifier || schema.meta.some(({ carrier }) => carrier.key === key))
    .filter((key) => !isForAll(key))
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
      (plan.schema.messages.has(method) && !isCoreMethod(method)) ||
      ownKeysIn(plan, method, message.params).length > 0,
  );
}

/** A tool may fail for reasons of its own, such as a limit on calls. */
export function isToolsOwnError(exchange: Exchange): boolean {
  const code = errorCodeOf(exchange);
  return exchange.method === "tools/call" && typeof code === "number" && !findCoreError(code);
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
  const keys = ownMetaKeysIn(plan, exchange).map((key) => `\`${key}\``);
  const kind = isOwnType ? `a result of type \`${resultType}\`` : "a result";
  return keys.length > 0 ? `${kind} with ${keys.join(" and ")} in \`_meta\`` : kind;
}
