import type { JsonObject } from "../../../base/json.js";
import type { AnswerPattern, MessagePattern } from "../../file/format.js";
import { findMismatch, type MatchContext } from "../../steps/match.js";
import { describeAnswer, type Exchange } from "../../wire/exchange.js";

/** Each problem here completes "For `METHOD`, …". */

/** The server's notifications or requests, as far as they have come. */
export interface Arrivals {
  messages(): JsonObject[];
  /** Absent if no more can come. */
  wait?(ms: number, isEnough: () => boolean): Promise<void>;
}

export function findWrongAnswer(
  pattern: AnswerPattern,
  sent: Exchange,
  context: MatchContext,
): string | undefined {
  const { response, status, headers } = sent;
  const members = (["result", "error"] as const).filter((name) => pattern[name] !== undefined);
  // Naming a member asks for that kind of answer, even if only to demand what it must lack.
  if (members.some((name) => response?.[name] === undefined)) {
    const needed = response?.result === undefined ? "" : ", but the check needs an error";
    return `the server gave ${describeAnswer(sent)}${needed}`;
  }
  const answer = { result: response?.result, error: response?.error, status, headers };
  return findMismatch(pattern as JsonObject, answer as JsonObject, context);
}

/** The first message that matches, if one has come or comes within `ms`. */
export async function awaitMessage(
  pattern: MessagePattern,
  { messages, wait }: Arrivals,
  ms: number,
  context: MatchContext,
): Promise<JsonObject | undefined> {
  const end = performance.now() + ms;
  for (let seen = 0; ; ) {
    const fresh = messages().slice(seen);
    const found = fresh.find(
      (message) =>
        message.method === pattern.method && !findMismatch(pattern as JsonObject, message, context),
    );
    const left = end - performance.now();
    if (found || left <= 0) return found;
    seen += fresh.length;
    await wait?.(left, () => messages().length > seen);
    if (messages().length === seen) return undefined;
  }
}

/** Why none of the messages is the one that had to come. */
export function explainAbsence(
  pattern: MessagePattern,
  messages: JsonObject[],
  context: MatchContext,
): string {
  const near = messages.find(({ method }) => method === pattern.method);
  if (!near) return `the server did not send \`${pattern.method}\``;
  return `in \`${pattern.method}\`, ${findMismatch(pattern as JsonObject, near, context)}`;
}
