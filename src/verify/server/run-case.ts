import { setTimeout as delay } from "node:timers/promises";
import type { JsonObject } from "../../base/json.js";
import { settingsOf } from "../../extension/schema.js";
import { asObject } from "../../schema/example.js";
import { propertyAt } from "../../schema/structure.js";
import type { StepAction } from "../file/format.js";
import { findParams, findWrongSender, ownMessagesFor } from "../own-messages.js";
import { notObserved, type Observation } from "../results.js";
import type { TestCase } from "../steps/cases.js";
import { findMismatch, type MatchContext, matchContextOf } from "../steps/match.js";
import { asserts, usesHttp } from "../steps/validate.js";
import { MissingValue, resolveValue } from "../steps/variables.js";
import { describeAnswer, type Exchange, resultOf, wireLinesOf } from "../wire/exchange.js";
import { hindranceOf } from "./answers.js";
import { RunAbandoned, type SentRequest } from "./driver.js";
import type { Recording } from "./recording.js";

const DEFAULT_POLLS = 50;
const DEFAULT_PAUSE_MS = 200;
/** How long a notification that has not come with the result is waited for. */
const EXPECTED_NOTIFICATION_MS = 500;
const UNWANTED_NOTIFICATION_MS = 20;

/** Runs a case as often as its row allows. A failure stands unless a later try passes. */
export async function runCase(recording: Recording, testCase: TestCase) {
  const { row, ifPossible } = testCase;
  let observation = await new CaseRunner(recording).run(testCase);
  for (let tries = 1; observation.outcome === "failed" && tries < (row.tries ?? 1); tries++) {
    const again = await new CaseRunner(recording).run(testCase);
    if (again.outcome === "passed") observation = again;
  }
  const { outcome, message } = observation;
  if (!ifPossible || outcome === "passed" || outcome === "failed") return observation;
  return notObserved(`${ifPossible}. ${message}`);
}

class CaseRunner {
  readonly #shown: Exchange[] = [];
  readonly #context: MatchContext;

  constructor(private readonly recording: Recording) {
    const { plan, values, declared } = recording;
    const settings = recording.advertisedIn(declared?.negotiation);
    const nodes = settingsOf(plan.schema, "server").map(({ node }) => node);
    // Invalid settings are a finding of their own, and would make right answers look wrong.
    const isUsable = settings !== undefined && values.examples.fits(nodes, settings);
    const variables = new Map(isUsable ? [["server", settings]] : []);
    this.#context = matchContextOf(plan.schema, values, variables);
  }

  async run({ actions, isLast }: TestCase): Promise<Observation> {
    const { driver, plan, tools } = this.recording;
    for (const { call, send, notify } of actions) {
      const unnamed = call !== undefined && tools.unnamed(call);
      if (unnamed) return unnamed;
      const wrongSender = findWrongSender(plan, send ?? notify?.method ?? "", "client");
      if (wrongSender) return { outcome: "blocked", message: wrongSender };
    }
    try {
      // Left out before a declaration of the steps' own, which could mean one more process.
      if (actions[0]?.declare === undefined) {
        await driver.declare(this.recording.declaring(plan.settings.client));
      }
      for (const action of actions) {
        const end = await this.#perform(action);
        if (end) return { ...end, exchange: wireLinesOf(...this.#shown) };
      }
      return { outcome: "passed" };
    } catch (error) {
      if (error instanceof MissingValue) return { outcome: "blocked", message: error.message };
      // What comes last uses something up, so a limit there leaves the other checks standing.
      if (error instanceof RunAbandoned && isLast) {
        return { outcome: "prevented", message: error.message };
      }
      throw error;
    }
  }

  #resolve(value: JsonObject | undefined): JsonObject {
    return asObject(resolveValue(value ?? {}, this.#context.variables));
  }

  #perform(action: StepAction): Promise<Observation | undefined> {
    if (action.notify) return this.#notify(action.notify);
    return action.declare === undefined ? this.#ask(action) : this.#declare(action);
  }

  async #notify({ method, params }: NonNullable<StepAction["notify"]>): Promise<undefined> {
    const sent = await this.recording.driver.notify(method, this.#resolve(params));
    if (sent) this.#shown.push(sent);
  }

  async #declare({ declare, capabilities }: StepAction): Promise<undefined> {
    const { recording } = this;
    const settings = declare ? this.#resolve(declare) : undefined;
    await recording.driver.declare(
      recording.declaring(settings, capabilities && this.#resolve(capabilities)),
    );
  }

  /** What ends the case, if anything does. */
  async #ask(action: StepAction): Promise<Observation | undefined> {
    const { given, expect, notified, notNotified, until } = action;
    const sent = await this.#poll(action);
    if ("outcome" in sent) return sent;
    this.#shown.push(sent);
    const end = (outcome: Observation["outcome"], problem: string | undefined) =>
      problem ? { outcome, message: `For \`${sent.method}\`, ${problem}.` } : undefined;

    const neverCame = until && this.#mismatch(until, sent);
    const precondition =
      given ?? (expect || until || sent.isAcknowledged ? undefined : { result: {} });
    const hindrance = hindranceOf(this.recording.plan, sent);
    return (
      end(asserts(action) && !given ? "failed" : hindrance, neverCame) ??
      end(hindrance, precondition && this.#mismatch(precondition, sent)) ??
      end("failed", expect && this.#mismatch(expect, sent)) ??
      end("failed", notified && (await this.#missingNotification(notified, sent))) ??
      end("failed", notNotified && (await this.#unwantedNotification(notNotified, sent)))
    );
  }

  async #poll(action: StepAction): Promise<SentRequest | Observation> {
    const { until, atMost = DEFAULT_POLLS, everyMs = DEFAULT_PAUSE_MS } = action;
    const { signal } = this.recording.driver.options.host;
    for (let count = 1; ; count++) {
      const sent = await this.#send(action);
      if ("outcome" in sent || !until || !this.#mismatch(until, sent)) return sent;
      // An error that is not waited for will not go away.
      if (count >= atMost || (!resultOf(sent) && until.result !== undefined)) return sent;
      if (everyMs > 0) await delay(everyMs, undefined, { signal }).catch(() => {});
    }
  }

  async #send(action: StepAction): Promise<SentRequest | Observation> {
    const { driver, tools } = this.recording;
    const { send: method = "tools/call", call, meta, without } = action;
    const attached = driver.options.requestValues.attachmentsOn(method);
    const stray = without?.find(
      (name) => !attached.some(({ definition }) => definition.name === name),
    );
    if (stray) {
      return { outcome: "blocked", message: `The schema puts no \`${stray}\` on \`${method}\`.` };
    }
    let params = action.params ? this.#resolve(action.params) : this.#paramsFor(method, action);
    let headers = Object.fromEntries(
      Object.entries(action.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value]),
    );
    if (call !== undefined) {
      const prepared = await tools.prepare(
        call,
        action.arguments && this.#resolve(action.arguments),
      );
      if ("outcome" in prepared) return prepared;
      params = { ...params, ...prepared.params };
      headers = { ...prepared.headers, ...headers };
    }
    if (meta) params = { ...params, _meta: { ...asObject(params._meta), ...this.#resolve(meta) } };
    const sent = await driver.request(method, params, { headers, without });
    if (usesHttp(action)) sent.testsHttp = true;
    return sent;
  }

  /** A step that gives none still holds when the method comes to require some. */
  #paramsFor(method: string, { expect, given, until }: StepAction): JsonObject {
    const { plan, values } = this.recording;
    const own = ownMessagesFor(plan, "method", "client").find(
      ({ definition }) => definition.method === method,
    );
    // There, their absence may be the point.
    const seeksError = [expect, given, until].some((pattern) => pattern?.error !== undefined);
    if (!own || seeksError) return {};
    if (values.examples.fits(propertyAt([own.definition.node], "params"), {})) return {};
    return findParams(plan, values, own.definition) ?? {};
  }

  #mismatch(pattern: NonNullable<StepAction["expect"]>, sent: SentRequest): string | undefined {
    const { response, status, headers } = sent;
    const members = (["result", "error"] as const).filter((name) => pattern[name] !== undefined);
    // Naming a member asks for that kind of answer, even if only to demand what it must lack.
    if (members.some((name) => response?.[name] === undefined)) {
      return `the server gave ${describeAnswer(sent)}`;
    }
    const answer = { result: response?.result, error: response?.error, status, headers };
    return findMismatch(pattern as JsonObject, answer as JsonObject, this.#context);
  }

  #notificationsLike({ method }: { method: string }, sent: SentRequest): JsonObject[] {
    return sent.notifications
      .filter((each) => each.method === method)
      .map(({ message }) => message);
  }

  #isNotified(pattern: NonNullable<StepAction["notified"]>, sent: SentRequest): boolean {
    return this.#notificationsLike(pattern, sent).some(
      (message) => !findMismatch(pattern as JsonObject, message, this.#context),
    );
  }

  async #missingNotification(pattern: NonNullable<StepAction["notified"]>, sent: SentRequest) {
    const hasCome = () => this.#notificationsLike(pattern, sent).length > 0;
    await this.recording.driver.awaitNotifications(sent, EXPECTED_NOTIFICATION_MS, hasCome);
    if (this.#isNotified(pattern, sent)) return undefined;
    const [near] = this.#notificationsLike(pattern, sent);
    if (!near) return `the server did not send \`${pattern.method}\``;
    return `in \`${pattern.method}\`, ${findMismatch(pattern as JsonObject, near, this.#context)}`;
  }

  async #unwantedNotification(pattern: NonNullable<StepAction["notified"]>, sent: SentRequest) {
    await this.recording.driver.awaitNotifications(sent, UNWANTED_NOTIFICATION_MS);
    return this.#isNotified(pattern, sent) ? `the server sent \`${pattern.method}\`` : undefined;
  }
}
