import { isJsonObject, type JsonObject } from "../../../base/json.js";
import { asObject } from "../../../schema/example.js";
import { type Exchange, memberOf, resultOf } from "../../wire/exchange.js";

/** What the server asked the client for: in its result, or in requests of its own. */
export function inputRequestsIn(exchange: Exchange): JsonObject[] {
  const sent = (exchange.serverRequests ?? []).map(({ request }) => request);
  const inResult = Object.values(asObject(interimResultOf(exchange)?.inputRequests));
  return [...sent, ...inResult.filter(isJsonObject)];
}

/**
 * The params that the next round adds. Undefined if the server asks for no further round, or for
 * something that `answers` lack.
 */
export function nextRoundOf(exchange: Exchange, answers: JsonObject): JsonObject | undefined {
  const interim = interimResultOf(exchange);
  if (!interim) return undefined;
  const { inputRequests, requestState } = interim;
  const responses = Object.entries(asObject(inputRequests)).map(([key, request]) => [
    key,
    memberOf(answers, String(memberOf(request, "method"))),
  ]);
  if (responses.some(([, result]) => result === undefined)) return undefined;
  return {
    ...(responses.length > 0 && { inputResponses: Object.fromEntries(responses) }),
    ...(requestState !== undefined && { requestState }),
  };
}

function interimResultOf(exchange: Exchange): JsonObject | undefined {
  const result = resultOf(exchange);
  return result?.resultType === "input_required" ? result : undefined;
}
