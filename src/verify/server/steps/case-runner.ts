import { setTimeout as delay } from "node:timers/promises";
import type { JsonObject, JsonValue } from "../../../base/json.js";
import { settingsOf } from "../../../extension/schema.js";
import { MAX_WAIT_MS, type MessagePattern, type StepAction } from "../../file/format.js";
import { findWrongSender } from "../../own-messages.js";
import { notObserved, type Observation } from "../../results.js";
import type { TestCase } from "../../steps/cases.js";
import { type MatchContext, matchContextOf } from "../../steps/match.js";
import { asserts } from "../../steps/validate.js";
import { MissingValue, resolveNumber, resolveObject } from "../../steps/variables.js";
import {
  describeAnswer,
  type Exchange,
  resultOf,
  type Stream,
  wireLinesOf,
} from "../../wire/exchange.js";
import { hindranceOf } from "../answers.js";
import { RunAbandoned } from "../driver.js";
import type { Recording } from "../recording.js";
import { Callers, findRefusal } from "./callers.js";
import { type Arrivals, awaitMessage, explainAbsence, findWrongAnswer } from "./expectations.js";
import { inputRequestsIn } from "./input.js";
import { type Rounds, sendStep } from "./requests.js";
import { findDeclined, OpenStream } from "./streams.js";

const DEFAULT_POLLS = 50;
const DEFAULT_PAUSE_MS = 200;
/** How long a notification that has not come with the result is waited for. */
const EXPECTED_NOTIFICATION_MS = 500;
const UNWANTED_NOTIFICATION_MS = 20;

/** What ends a case, if anything does. */
type Ending = Promise<Observation | undefined>;

/** Takes the steps of one case, once. */
export class CaseRunner {
  readonly #shown: Exchange[] = [];
  readonly #streams = new Map<string, OpenStream>();
  readonly #context: MatchContext;
  readonly #callers: Callers;

  constructor(private readonly recording: Recording) {
    const { plan, values, declared } = recording;
    const settings = recording.advertisedIn(declared?.negotiation);
    const nodes = settingsOf(plan.schema, "server").map(({ node }) => node);
    // Invalid settings are a finding of their own, and would make right answers look wrong.
    const isUsable = settings !== undefined && values.examples.fits(nodes, settings);
    const variables = new Map(isUsable ? [["server", settings]] : []);
    this.#context = matchContextOf(plan.schema, values, variables);
    this.#callers = new Callers(recording);
  }

  async run({ actions, setupLength, isLast }: TestCase): Promise<Observation> {
    const { driver, plan } = this.recording;
    const obstacle = actions.map((action) => this.#findObstacle(action)).find(Boolean);
    if (obstacle) return obstacle;
    try {
      // Left out before a declaration of the steps' own, which could mean one more process.
      if (actions[0]?.declare === undefined || actions[0].as) {
        await driver.declare(this.recording.declaring(plan.settings.client));
      }
      for (const [index, action] of actions.entries()) {
        const end = await this.#perform(action);
        if (!end) continue;
        const exchange = [...wireLinesOf(...this.#shown), ...(end.exchange ?? [])];
        const isInSetup = index < setupLength && end.outcome === "failed";
        return { ...end, ...(isInSetup && { outcome: this.#hindrance() }), exchange };
      }
      return { outcome: "passed" };
    } catch (error) {
      if (error instanceof MissingValue) return { outcome: "blocked", message: error.message };
      // What comes last uses something up, so a limit there leaves the other checks standing.
      if (error instanceof RunAbandoned && isLast) {
        return { outcome: "prevented", message: error.message };
      }
      throw error;
    } finally {
      await this.#cleanUp();
    }
  }

  async #cleanUp(): Promise<void> {
    try {
      for (const { stream } of this.#streams.values()) await stream.cancel();
    } finally {
      await this.#callers.disconnect();
    }
  }

  /** What is known before anything is sent. */
  #findObstacle({ call, send, notify, as }: StepAction): Observation | undefined {
    const { plan, tools } = this.recording;
    const wrongSender = findWrongSender(plan, send ?? notify?.method ?? "", "client");
    return (
      (call === undefined ? undefined : tools.unnamed(call)) ??
      (as === undefined ? undefined : this.#callers.findObstacle(as)) ??
      (wrongSender === undefined ? undefined : { outcome: "blocked", message: wrongSender })
    );
  }

  /** How the last answer keeps the case from going on. */
  #hindrance(): Observation["outcome"] {
    const last = this.#shown.at(-1);
    return last && !last.stream ? hindranceOf(this.recording.plan, last) : "blocked";
  }

  #resolve(value: JsonObject | undefined): JsonObject {
    return resolveObject(value ?? {}, this.#context.variables);
  }

  async #perform(action: StepAction): Ending {
    const { declare, notify, listen, keepOpen, on, cancel, waitMs } = action;
    if (declare !== undefined) return this.#declare(action);
    if (notify) return this.#notify(notify, action);
    if (listen) return this.#listen(listen, action);
    if (keepOpen) return this.#keepOpen(keepOpen, action);
    if (on) return this.#streams.get(on)?.look(action);
    if (cancel) return void (await this.#streams.get(cancel)?.stream.cancel());
    return waitMs === undefined ? this.#ask(action) : this.#wait(waitMs as JsonValue);
  }

  async #declare({ declare, capabilities, as }: StepAction): Ending {
    const settings = declare ? this.#resolve(declare) : undefined;
    const others = capabilities && this.#resolve(capabilities);
    await this.#callers.get(as).driver.declare(this.recording.declaring(settings, others));
    return undefined;
  }

  async #notify({ method, params }: NonNullable<StepAction["notify"]>, { as }: StepAction): Ending {
    const sent = await this.#callers.get(as).driver.notify(method, this.#resolve(params));
    if (sent) this.#shown.push(sent);
    return undefined;
  }

  async #wait(waitMs: JsonValue): Ending {
    const ms = resolveNumber(waitMs, this.#context.variables);
    if (ms > MAX_WAIT_MS) {
      return notObserved(`It takes a wait of ${ms} ms, and the limit is ${MAX_WAIT_MS} ms.`);
    }
    await this.#pause(ms);
    return undefined;
  }

  async #pause(ms: number): Promise<void> {
    const { signal } = this.recording.driver.options.host;
    if (ms > 0) await delay(ms, undefined, { signal }).catch(() => signal.throwIfAborted());
  }

  async #listen(name: string, action: StepAction): Ending {
    const { driver } = this.#callers.get(action.as);
    const [subscription] = driver.revision.acknowledgments ?? [];
    if (!subscription) {
      const handshake = await driver.negotiate();
      if (!resultOf(handshake)) return this.#notOpened(handshake);
      return this.#addStream(name, await driver.watchSession());
    }
    const [send, acknowledgment] = subscription;
    const params = { notifications: {}, ...action.params };
    const rounds = await this.#send({ ...action, send, params, keepOpen: name });
    if ("outcome" in rounds) return rounds;
    const { last: sent } = rounds;
    if (!sent.stream || !sent.isAcknowledged) return this.#notOpened(sent);
    this.#shown.push(sent);
    this.#addStream(name, sent.stream, sent);
    const declined = findDeclined(sent, acknowledgment);
    if (declined === undefined) return undefined;
    return {
      outcome: "blocked",
      message: `For \`${send}\`, the server did not agree to \`${declined}\`.`,
    };
  }

  async #keepOpen(name: string, action: StepAction): Ending {
    const rounds = await this.#send(action);
    if ("outcome" in rounds) return rounds;
    const { last: sent } = rounds;
    if (!sent.stream) return this.#notOpened(sent);
    this.#shown.push(sent);
    this.#context.variables.set(name, sent.request.id ?? null);
    return this.#addStream(name, sent.stream, sent);
  }

  #addStream(name: string, stream: Stream, request?: Exchange): undefined {
    const { plan, driver } = this.recording;
    const context = { plan, match: this.#context, timeoutMs: driver.options.timeoutMs };
    this.#streams.set(name, new OpenStream(stream, request, context));
  }

  #notOpened(sent: Exchange): Observation {
    this.#shown.push(sent);
    const message = `For \`${sent.method}\`, the server gave ${describeAnswer(sent)}, and no stream.`;
    return { outcome: hindranceOf(this.recording.plan, sent), message };
  }

  async #ask(action: StepAction): Ending {
    const { given, expect, notified, notNotified, asked, notAsked, until, withinMs } = action;
    const rounds = await this.#poll(action);
    if ("outcome" in rounds) return rounds;
    const { all, last: sent } = rounds;
    this.#shown.push(...all);
    const sender = sent.caller ? ` from the caller \`${sent.caller}\`` : "";
    const end = (outcome: Observation["outcome"], problem: string | undefined) =>
      problem ? { outcome, message: `For \`${sent.method}\`${sender}, ${problem}.` } : undefined;
    const mismatch = (pattern: StepAction["expect"]) =>
      pattern && findWrongAnswer(pattern, sent, this.#context);

    const { driver } = this.#callers.get(action.as);
    const notifications: Arrivals = {
      messages: () => all.flatMap((each) => each.notifications.map(({ message }) => message)),
      wait: (ms, isEnough) => driver.awaitNotifications(sent, ms, isEnough),
    };
    const inputs: Arrivals = { messages: () => all.flatMap(inputRequestsIn) };
    const quietMs = (notified ? undefined : withinMs) ?? UNWANTED_NOTIFICATION_MS;
    const precondition =
      given ?? (expect || until || sent.isAcknowledged ? undefined : { result: {} });
    const hindrance = hindranceOf(this.recording.plan, sent);
    // A request for input that the step cannot answer is often what spoils the answer.
    const unwantedInput = await this.#findUnwanted(notAsked, inputs, 0);
    return (
      end("failed", unwantedInput) ??
      end(asserts(action) && !given ? "failed" : hindrance, mismatch(until)) ??
      end(hindrance, mismatch(precondition)) ??
      end("failed", mismatch(expect)) ??
      end(
        "failed",
        await this.#findMissing(notified, notifications, withinMs ?? EXPECTED_NOTIFICATION_MS),
      ) ??
      end("failed", await this.#findUnwanted(notNotified, notifications, quietMs)) ??
      end("failed", await this.#findMissing(asked, inputs, 0))
    );
  }

  async #findMissing(pattern: MessagePattern | undefined, arrivals: Arrivals, ms: number) {
    if (!pattern || (await awaitMessage(pattern, arrivals, ms, this.#context))) return undefined;
    return explainAbsence(pattern, arrivals.messages(), this.#context);
  }

  async #findUnwanted(pattern: MessagePattern | undefined, arrivals: Arrivals, ms: number) {
    const found = pattern && (await awaitMessage(pattern, arrivals, ms, this.#context));
    return found && `the server sent \`${pattern.method}\``;
  }

  async #poll(action: StepAction): Promise<Rounds | Observation> {
    const { until, atMost = DEFAULT_POLLS, everyMs = DEFAULT_PAUSE_MS } = action;
    for (let count = 1; ; count++) {
      const rounds = await this.#send(action);
      if ("outcome" in rounds || !until) return rounds;
      if (!findWrongAnswer(until, rounds.last, this.#context)) return rounds;
      // An error that is not waited for will not go away.
      if (count >= atMost || (!resultOf(rounds.last) && until.result !== undefined)) return rounds;
      await this.#pause(everyMs);
    }
  }

  async #send(action: StepAction): Promise<Rounds | Observation> {
    const { as } = action;
    const caller = this.#callers.get(as);
    const { log } = caller.driver;
    const start = log.length;
    const rounds = await sendStep(this.recording, caller, action, this.#context.variables);
    if (as === undefined) return rounds;
    const sent = log.slice(start);
    for (const each of sent) each.caller = as;
    return findRefusal(as, action, sent) ?? rounds;
  }
}
