import type { JsonValue } from "../../base/json.js";
import { findCoreError } from "../../mcp/error-codes.js";
import { asObject } from "../../schema/example.js";
import { featuresIn, keyOf, ownMessageOf } from "../features.js";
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
function ownKeysIn(plan: TestPlan, method: string, body: JsonValue | undefined): string[] {
  const own = [plan.identifier, ...plan.schema.meta.map((entry) => keyOf(entry, plan))];
  const forAll = featuresIn({ sender: "server", method, body }, plan).flatMap((feature) =>
    feature.kind === "meta" && feature.servesUndeclared ? keyOf(feature, plan) : [],
  );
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
