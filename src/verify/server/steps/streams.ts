import type { JsonObject, JsonValue } from "../../../base/json.js";
import { asObject } from "../../../schema/example.js";
import { canonical } from "../../../schema/values.js";
import type { StepAction } from "../../file/format.js";
import type { TestPlan } from "../../plan.js";
import type { Observation, WireLine } from "../../results.js";
import type { MatchContext } from "../../steps/match.js";
import {
  describeAnswer,
  type Exchange,
  memberOf,
  resultOf,
  type Stream,
} from "../../wire/exchange.js";
import { hindranceOf } from "../answers.js";
import { type Arrivals, awaitMessage, explainAbsence, findWrongAnswer } from "./expectations.js";

/** How long a stream is watched for what must not come. */
const QUIET_MS = 200;
const MAX_SHOWN = 3;

interface StreamContext {
  plan: TestPlan;
  match: MatchContext;
  timeoutMs: number;
}

/** A stream that a step has opened, for the later steps that look at it. */
export class OpenStream {
  /** How many notifications lie behind: those up to the last one that a step has asked for. */
  #passed = 0;

  /** `request` is absent for the session's own stream. */
  constructor(
    readonly stream: Stream,
    private readonly request: Exchange | undefined,
    private readonly context: StreamContext,
  ) {}

  /** What ends the case, if anything does. */
  async look(action: StepAction): Promise<Observation | undefined> {
    return (await this.#lookAtAnswer(action)) ?? (await this.#lookAtNotifications(action));
  }

  async #lookAtAnswer(action: StepAction): Promise<Observation | undefined> {
    const { given, expect, unanswered, withinMs } = action;
    const { request, stream } = this;
    const { plan, match, timeoutMs } = this.context;
    if (!request || !(given ?? expect ?? unanswered)) return undefined;
    const ms = withinMs ?? (unanswered ? QUIET_MS : timeoutMs);
    await stream.wait(ms, () => Boolean(request.response ?? request.noResponseReason));
    if (!request.response && stream.state() === "disconnected") return this.#findObstacle(action);
    if (unanswered) {
      if (!request.response) return this.#findObstacle(action);
      return this.#end("failed", `the server gave ${describeAnswer(request)}, but must not answer`);
    }
    const unmet = given && findWrongAnswer(given, request, match);
    if (unmet) return this.#end(hindranceOf(plan, request), unmet);
    const wrong = expect && findWrongAnswer(expect, request, match);
    return wrong ? this.#end("failed", wrong) : undefined;
  }

  async #lookAtNotifications(action: StepAction): Promise<Observation | undefined> {
    const { notified, notNotified, withinMs } = action;
    const { match, timeoutMs } = this.context;
    const start = this.#passed;
    const arrivals: Arrivals = {
      messages: () => this.stream.notifications.slice(start).map(({ message }) => message),
      wait: this.stream.wait,
    };
    if (notified) {
      const found = await awaitMessage(notified, arrivals, withinMs ?? timeoutMs, match);
      const messages = arrivals.messages();
      if (!found) {
        const problem = explainAbsence(notified, messages, match);
        return this.#findObstacle(action) ?? this.#end("failed", problem, messages);
      }
      this.#passed += messages.indexOf(found) + 1;
    }
    if (!notNotified) return undefined;
    // Beside `notified`, `withinMs` is the patience for that.
    const ms = (notified ? undefined : withinMs) ?? QUIET_MS;
    const unwanted = await awaitMessage(notNotified, arrivals, ms, match);
    if (!unwanted) return this.#findObstacle(action);
    return this.#end("failed", `the server sent \`${notNotified.method}\``, [unwanted]);
  }

  /** Why it says nothing that a message has not come. */
  #findObstacle({ given, expect, unanswered }: StepAction): Observation | undefined {
    const { request } = this;
    const state = this.stream.state();
    if (state === "disconnected") return this.#end("blocked", "the connection had ended");
    if (given ?? expect) return undefined;
    if (!request || request.isAcknowledged) {
      return state === "ended" ? this.#end("blocked", "the server kept no stream open") : undefined;
    }
    // A server may end the stream of a request that it leaves unanswered.
    const isOverEarly = request.noResponseReason && !(unanswered && request.status === 200);
    const isRefused = request.response ? !resultOf(request) : isOverEarly;
    if (!isRefused) return undefined;
    const problem = `the server gave ${describeAnswer(request)}`;
    return this.#end(hindranceOf(this.context.plan, request), problem);
  }

  #end(outcome: Observation["outcome"], problem: string, shown: JsonObject[] = []): Observation {
    const place = this.request ? `On the stream of \`${this.request.method}\`` : "In the session";
    const exchange = shown
      .slice(0, MAX_SHOWN)
      .map((content): WireLine => ({ direction: "received", content, note: "on the stream" }));
    return { outcome, message: `${place}, ${problem}.`, exchange };
  }
}

/** The first part of a subscription's filter that the server has not agreed to. */
export function findDeclined(subscription: Exchange, acknowledgment: string): string | undefined {
  const filterOf = (message: JsonObject | undefined) =>
    memberOf(message, "params", "notifications");
  const { request, notifications } = subscription;
  const agreed = filterOf(notifications.find(({ method }) => method === acknowledgment)?.message);
  const itemsOf = (value: JsonValue | undefined) =>
    [value ?? []].flat().flatMap((item) => (item === false ? [] : canonical(item)));
  return Object.entries(asObject(filterOf(request))).find(([name, asked]) => {
    const granted = new Set(itemsOf(memberOf(agreed, name)));
    return !itemsOf(asked).every((item) => granted.has(item));
  })?.[0];
}
