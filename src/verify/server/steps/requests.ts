import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "../../../base/json.js";
import { asObject } from "../../../schema/example.js";
import { propertyAt } from "../../../schema/structure.js";
import type { StepAction } from "../../file/format.js";
import { findParams, ownMessagesFor } from "../../own-messages.js";
import type { Observation } from "../../results.js";
import { usesHttp } from "../../steps/validate.js";
import { resolveObject, type Variables } from "../../steps/variables.js";
import { wireLinesOf } from "../../wire/exchange.js";
import type { SentRequest } from "../driver.js";
import type { Recording } from "../recording.js";
import type { Caller } from "./callers.js";
import { nextRoundOf } from "./input.js";

const MAX_ROUNDS = 10;

/** A step's request, with the rounds before it in which the server asked for input. */
export interface Rounds {
  all: SentRequest[];
  last: SentRequest;
}

/** Sends the request of a step, and again with its `answer` while the server asks for input. */
export async function sendStep(
  recording: Recording,
  { driver, tools }: Caller,
  action: StepAction,
  variables: Variables,
): Promise<Rounds | Observation> {
  const { send: method = "tools/call", call, without = [], answer, keepOpen } = action;
  const resolve = (value: JsonObject | undefined) => value && resolveObject(value, variables);
  const defaults = recording.plan.checks?.meta ?? {};
  const attached = driver.options.requestValues.attachmentsOn(method);
  const known = [...attached.map(({ definition }) => definition.name), ...Object.keys(defaults)];
  const stray = without.find((name) => !known.includes(name));
  if (stray) {
    return { outcome: "blocked", message: `The schema puts no \`${stray}\` on \`${method}\`.` };
  }
  let params = resolve(action.params) ?? usualParams(recording, method, action);
  let headers = Object.fromEntries(
    Object.entries(action.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value]),
  );
  if (call !== undefined) {
    // For many servers, an unknown tool is the only way to a JSON-RPC error.
    const takesAnyError = !action.expect && isDeepStrictEqual(action.given, { error: {} });
    const prepared = await tools.prepare(call, resolve(action.arguments), takesAnyError);
    if ("outcome" in prepared) return prepared;
    params = { ...params, ...prepared.params };
    headers = { ...prepared.headers, ...headers };
  }
  const kept = Object.entries(defaults).filter(([key]) => !without.includes(key));
  if (action.meta || kept.length > 0) {
    const own = { ...asObject(params._meta), ...resolve(action.meta) };
    params = { ...params, _meta: { ...resolve(Object.fromEntries(kept)), ...own } };
  }
  // A server may send its requests, and what an open request causes, on the session's stream.
  if (answer || keepOpen || action.asked || action.notAsked) await driver.openSessionStream();

  const answers = resolve(answer);
  const options = { headers, without, answers, keepsOpen: keepOpen !== undefined };
  const all: SentRequest[] = [];
  for (let added: JsonObject | undefined = {}; all.length < MAX_ROUNDS; ) {
    const last = await driver.request(method, { ...params, ...added }, options);
    all.push(last);
    if (usesHttp(action)) last.testsHttp = true;
    added = answers && nextRoundOf(last, answers);
    if (!added) return { all, last };
  }
  return {
    outcome: "blocked",
    message: `For \`${method}\`, the server still asked for input after ${MAX_ROUNDS} rounds.`,
    exchange: wireLinesOf(...all),
  };
}

/** A step that gives none still holds when the method comes to require some. */
function usualParams(
  { plan, values }: Recording,
  method: string,
  { expect, given, until }: StepAction,
): JsonObject {
  const own = ownMessagesFor(plan, "method", "client").find(
    ({ definition }) => definition.method === method,
  );
  // There, their absence may be the point.
  const seeksError = [expect, given, until].some((pattern) => pattern?.error !== undefined);
  if (!own || seeksError) return {};
  if (values.examples.fits(propertyAt([own.definition.node], "params"), {})) return {};
  return findParams(plan, values, own.definition) ?? {};
}
