import type { JsonObject, JsonValue } from "../../base/json.js";
import { CORE_REQUESTS } from "../../mcp/core-requests.js";
import { asObject } from "../../schema/example.js";
import { ownMessageOf } from "../features.js";
import type { ClientCheckStep } from "../file/format.js";
import type { CheckRow } from "../file/read.js";
import { type MockExchange, mockLinesOf } from "../mock/exchange.js";
import type { Reply } from "../mock/replies.js";
import { findWrongSender } from "../own-messages.js";
import type { TestPlan } from "../plan.js";
import { notObserved, type Observation } from "../results.js";
import { findMismatch, type MatchContext, matchContextOf } from "../steps/match.js";
import { MissingValue, resolveValue } from "../steps/variables.js";
import { SchemaValues } from "../values.js";
import { failed, inconclusive } from "./observations.js";
import type { ClientRun } from "./run.js";
import { type ClientRuns, countOf } from "./runs.js";
import { replyOf, type Scenario } from "./scenarios.js";

const OF_REQUESTS = ["notBeforeMs", "notify", "reply"];

/** Runs a row's `clientSteps`, if it has any. */
export async function runClientSteps(
  runs: ClientRuns,
  baseline: ClientRun,
  { id, clientSteps, tries = 1 }: CheckRow,
): Promise<Observation[]> {
  if (!clientSteps) return [];
  const misuse = clientSteps.map((step) => findMisuse(runs.plan, step)).find(Boolean);
  if (misuse) return [{ outcome: "blocked", message: misuse }];
  for (let left = tries; ; left--) {
    const script = new Script(runs, id, clientSteps);
    const observation = script.judge(await runs.play(script), baseline);
    if (observation.outcome !== "failed" || left === 1) return [observation];
  }
}

function isOnNotification(plan: TestPlan, { receive, never }: ClientCheckStep): boolean {
  return ownMessageOf(plan, receive ?? never ?? "")?.kind === "notification";
}

/** What is wrong with a step that only the schema shows. */
function findMisuse(plan: TestPlan, step: ClientCheckStep): string | undefined {
  const method = step.receive ?? step.never ?? "";
  const stray = isOnNotification(plan, step) && OF_REQUESTS.find((member) => member in step);
  const misfit = stray
    ? `\`${stray}\` does not go with the notification \`${method}\`.`
    : undefined;
  return findWrongSender(plan, method, "client") ?? misfit;
}

/** Plays the steps as a scenario. Requests that no step waits for get a correct answer. */
class Script implements Scenario {
  readonly declaration: JsonValue | undefined;
  readonly calls: Scenario["calls"];
  readonly notifications: Scenario["calls"];
  /** A client may send its notifications at any time, so the steps on them are in no order. */
  readonly #onNotifications: ClientCheckStep[];
  readonly #inOrder: ClientCheckStep[];
  readonly #context: MatchContext;
  /** For each `receive` step that got its request: the reply, and what did not match. */
  readonly #met = new Map<ClientCheckStep, { reply: Reply; mismatch?: string }>();
  /** Why a step lacked a value that it refers to. */
  #missing: string | undefined;

  constructor(
    private readonly runs: ClientRuns,
    readonly name: string,
    steps: ClientCheckStep[],
  ) {
    const { samples, plan } = runs;
    const declared = steps[0]?.declare ?? samples.settings.valid;
    this.declaration = declared === false ? undefined : declared;
    this.#onNotifications = steps.filter((step) => isOnNotification(plan, step));
    this.#inOrder = steps.filter((step) => !isOnNotification(plan, step));
    const given = this.#onNotifications.flatMap(({ receive, never, params }) =>
      params ? { method: receive ?? never ?? "", params } : [],
    );
    this.notifications = [
      ...given,
      ...samples.notifications.filter(({ method }) => !given.some((own) => own.method === method)),
    ];
    this.calls = this.#inOrder.flatMap(({ receive, never, params }) => {
      const method = receive ?? never;
      if (method === undefined) return [];
      const usual =
        samples.calls.find((call) => call.method === method) ?? CORE_REQUESTS.get(method);
      return { method, params: params ?? usual?.params ?? {} };
    });
    this.#context = matchContextOf(
      plan.schema,
      new SchemaValues(),
      new Map([["server", declared]]),
    );
  }

  reply({ method, params, headers, declaration }: MockExchange): Reply {
    const isActive = declaration !== undefined && this.declaration !== undefined;
    const usual = replyOf(this.runs.samples, method, isActive);
    const step = this.#inOrder.find((each) => each.receive && !this.#met.has(each));
    if (step?.receive !== method) return usual;
    const { variables } = this.#context;
    const resolved = (value: JsonObject | undefined) =>
      value && asObject(resolveValue(value, variables));
    const met: { reply: Reply; mismatch?: string } = { reply: usual };
    this.#met.set(step, met);
    try {
      const request = { params, headers: headers as JsonObject };
      met.mismatch = findMismatch((step.expect ?? {}) as JsonObject, request, this.#context);
      met.reply = {
        ...usual,
        // Only those that the step names: an example could contradict its reply.
        notifications: (step.notify ?? []).map((each) => resolved(each as JsonObject) ?? {}),
        members: resolved(step.reply?.result),
        error: resolved(step.reply?.error),
      };
    } catch (error) {
      if (!(error instanceof MissingValue)) throw error;
      this.#missing ??= error.message;
    }
    return met.reply;
  }

  judge(run: ClientRun, baseline: ClientRun): Observation {
    const { exchanges } = run;
    let previous: MockExchange | undefined;
    let gap: Observation | undefined;
    for (const step of this.#inOrder) {
      const { receive, never, notBeforeMs, finishes } = step;
      const fail = (message: string, at?: MockExchange): Observation => ({
        ...failed(message, [], run, at),
        ...(previous && at && { exchange: mockLinesOf(previous, at) }),
      });
      if (receive) {
        const met = this.#met.get(step);
        const exchange = met && exchanges.find(({ reply }) => reply === met.reply);
        if (!exchange) return this.#judgeUnsent(step, run, previous);
        if (met.mismatch) return fail(`In \`${receive}\`, ${met.mismatch}.`, exchange);
        const waited = Math.floor(exchange.at - (previous?.at ?? Number.NEGATIVE_INFINITY));
        if (notBeforeMs && waited < notBeforeMs) {
          const message = `The client sent \`${receive}\` after ${waited} ms, but should wait at least ${notBeforeMs} ms.`;
          return fail(message, exchange);
        }
        previous = exchange;
      } else if (never) {
        const later = exchanges.slice(previous ? exchanges.indexOf(previous) + 1 : 0);
        const sent = later.find(({ method }) => method === never);
        if (sent) return fail(`The client sent \`${never}\`.`, sent);
        gap ??= doubtOnSilence(never, run, baseline);
      } else if (finishes && exchanges.length > 0 && run.exit.kind !== "finished") {
        return fail(`The client ${run.exit.description}.`);
      }
    }
    if (this.#missing) return notObserved(this.#missing);
    for (const step of this.#onNotifications) {
      const end = this.#judgeNotification(step, run, baseline);
      if (end?.outcome === "failed") return end;
      gap ??= end;
    }
    if (exchanges.length === 0) return notObserved("The client did not connect.");
    return gap ?? { outcome: "passed" };
  }

  /** Undefined if the step passes. */
  #judgeNotification(
    step: ClientCheckStep,
    run: ClientRun,
    baseline: ClientRun,
  ): Observation | undefined {
    const { receive, never, expect = {} } = step;
    const sent = run.exchanges.find(({ method }) => method === (receive ?? never));
    if (!sent) return never ? doubtOnSilence(never, run, baseline) : this.#judgeUnsent(step, run);
    if (never) return failed(`The client sent \`${never}\`.`, [], run, sent);
    const message = { params: sent.params, headers: sent.headers as JsonObject };
    try {
      const mismatch = findMismatch(expect as JsonObject, message, this.#context);
      return mismatch ? failed(`In \`${receive}\`, ${mismatch}.`, [], run, sent) : undefined;
    } catch (error) {
      if (!(error instanceof MissingValue)) throw error;
      return notObserved(error.message);
    }
  }

  /** A client that gives up or hangs before a step has not finished either. */
  #judgeUnsent(step: ClientCheckStep, run: ClientRun, previous?: MockExchange): Observation {
    const mustFinish = previous && this.#inOrder.some(({ finishes }) => finishes);
    if (mustFinish && run.exit.kind !== "finished") {
      return failed(`The client ${run.exit.description}.`, [], run, previous);
    }
    return inconclusive(run) ?? notObserved(`The client did not send \`${step.receive}\`.`);
  }
}

/** Why it proves nothing that the client did not send `method`. */
function doubtOnSilence(
  method: string,
  run: ClientRun,
  baseline: ClientRun,
): Observation | undefined {
  return countOf(baseline.exchanges, method) === 0
    ? notObserved(`The client does not send \`${method}\` to a correct server either.`)
    : inconclusive(run);
}
