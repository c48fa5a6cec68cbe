import type { JsonObject, JsonValue } from "../../base/json.js";
import { CORE_REQUESTS } from "../../mcp/core-requests.js";
import { asObject } from "../../schema/example.js";
import type { ClientStep } from "../file/format.js";
import type { Row } from "../file/read.js";
import { type Observation, unseen } from "../results.js";
import { findMismatch, type MatchContext, matchContextOf } from "../steps/match.js";
import { MissingValue, resolve } from "../steps/variables.js";
import { Values } from "../values.js";
import { type MockExchange, mockLinesOf } from "./mock.js";
import { failed, inconclusive } from "./observations.js";
import { type Reply, replyOf, type Scenario } from "./scenarios.js";
import type { Trial } from "./trial.js";
import { countOf, type Trials } from "./trials.js";

/** Runs a row's `clientSteps`, if it has any. */
export async function runClientSteps(
  trials: Trials,
  baseline: Trial,
  { id, clientSteps, tries = 1 }: Row,
): Promise<Observation[]> {
  if (!clientSteps) return [];
  for (let left = tries; ; left--) {
    const script = new Script(trials, id, clientSteps);
    const observation = script.judge(await trials.run(script), baseline);
    if (observation.outcome !== "failed" || left === 1) return [observation];
  }
}

/** Plays the steps as a scenario. Requests that no step waits for get a correct answer. */
class Script implements Scenario {
  readonly declaration: JsonValue | undefined;
  readonly calls: Scenario["calls"];
  readonly #context: MatchContext;
  /** For each `receive` step that got its request: the reply, and what did not match. */
  readonly #met = new Map<ClientStep, { reply: Reply; mismatch?: string }>();
  /** Why a step lacked a value that it refers to. */
  #missing: string | undefined;

  constructor(
    private readonly trials: Trials,
    readonly name: string,
    private readonly steps: ClientStep[],
  ) {
    const { samples, plan } = trials;
    const declared = steps[0]?.declare ?? samples.settings.valid;
    this.declaration = declared === false ? undefined : declared;
    this.calls = steps.flatMap(({ receive, never, params }) => {
      const method = receive ?? never;
      if (method === undefined) return [];
      const usual =
        samples.calls.find((call) => call.method === method) ?? CORE_REQUESTS.get(method);
      return { method, params: params ?? usual?.params ?? {} };
    });
    this.#context = matchContextOf(plan.schema, new Values(), new Map([["server", declared]]));
  }

  reply({ method, params, headers, declaration }: MockExchange): Reply {
    const isActive = declaration !== undefined && this.declaration !== undefined;
    const usual = replyOf(this.trials.samples, method, isActive);
    const step = this.steps.find((own) => own.receive && !this.#met.has(own));
    if (step?.receive !== method) return usual;
    const { variables } = this.#context;
    const resolved = (value: JsonObject | undefined) =>
      value && asObject(resolve(value, variables));
    const met: { reply: Reply; mismatch?: string } = { reply: usual };
    this.#met.set(step, met);
    try {
      const request = { params, headers: headers as JsonObject };
      met.mismatch = findMismatch((step.expect ?? {}) as JsonObject, request, this.#context);
      met.reply = {
        ...usual,
        // Only those that the step names: an example could contradict its reply.
        notifications: (step.notify ?? []).map((own) => resolved(own as JsonObject) ?? {}),
        members: resolved(step.reply?.result),
        error: resolved(step.reply?.error),
      };
    } catch (error) {
      if (!(error instanceof MissingValue)) throw error;
      this.#missing ??= error.message;
    }
    return met.reply;
  }

  judge(trial: Trial, baseline: Trial): Observation {
    const { exchanges } = trial;
    let previous: MockExchange | undefined;
    let gap: Observation | undefined;
    for (const step of this.steps) {
      const { receive, never, notBeforeMs, finishes } = step;
      const fail = (message: string, at?: MockExchange): Observation => ({
        ...failed(message, [], trial, at),
        ...(previous && at && { exchange: mockLinesOf(previous, at) }),
      });
      if (receive) {
        const met = this.#met.get(step);
        const exchange = met && exchanges.find(({ reply }) => reply === met.reply);
        if (!exchange) return this.#judgeUnsent(step, trial, previous);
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
        gap ??=
          countOf(baseline.exchanges, never) === 0
            ? unseen(`The client does not send \`${never}\` to a correct server either.`)
            : inconclusive(trial);
      } else if (finishes && exchanges.length > 0 && trial.ending.kind !== "finished") {
        return fail(`The client ${trial.ending.description}.`);
      }
    }
    if (this.#missing) return unseen(this.#missing);
    if (exchanges.length === 0) return unseen("The client did not connect.");
    return gap ?? { outcome: "passed" };
  }

  /** A client that gives up or hangs before a step has not finished either. */
  #judgeUnsent(step: ClientStep, trial: Trial, previous?: MockExchange): Observation {
    const mustFinish = previous && this.steps.some(({ finishes }) => finishes);
    if (mustFinish && trial.ending.kind !== "finished") {
      return failed(`The client ${trial.ending.description}.`, [], trial, previous);
    }
    return inconclusive(trial) ?? unseen(`The client did not send \`${step.receive}\`.`);
  }
}
