import type { JsonValue } from "../../base/json.js";
import type { Revision } from "../../mcp/revisions/revision.js";
import type { Behavior } from "../mock/replies.js";
import type { Samples } from "../mock/samples.js";
import type { TestPlan } from "../plan.js";
import type { ClientRun } from "./run.js";
import { affects, type Scenario, scenarioOf } from "./scenarios.js";

/** The runs of a client in one revision. Each starts when a check first asks for it. */
export class ClientRuns {
  /** Those that have ended. */
  readonly all: ClientRun[] = [];
  readonly #byName = new Map<string, Promise<ClientRun>>();
  readonly #together: Behavior[];

  /** `behaviors` are those that checks will ask `withBehavior` for. */
  constructor(
    readonly plan: TestPlan,
    readonly samples: Samples,
    readonly revision: Revision,
    private readonly start: (scenario: Scenario) => Promise<ClientRun>,
    behaviors: Behavior[],
  ) {
    this.#together = [...new Set(behaviors)].filter((behavior) => this.canShow(behavior));
  }

  canShow(behavior: Behavior): boolean {
    return this.samples.data.some((source) => affects(behavior, source));
  }

  async play(scenario: Scenario): Promise<ClientRun> {
    const run = await this.start(scenario);
    this.all.push(run);
    return run;
  }

  declaring(name: string, declaration: JsonValue | undefined, ...behaviors: Behavior[]) {
    const all: Behavior[] = behaviors.length > 0 ? behaviors : ["correct"];
    const run =
      this.#byName.get(name) ??
      this.play(scenarioOf(this.samples, this.revision, { name, declaration }, all));
    this.#byName.set(name, run);
    return run;
  }

  /** A server that does not declare the extension, and sends its data all the same. */
  undeclared(): Promise<ClientRun> {
    return this.declaring("undeclared", undefined);
  }

  /** What the client does with a correct server, to compare the other runs with. */
  baseline(): Promise<ClientRun> {
    return this.withBehavior("correct");
  }

  /**
   * One process meets all the behaviors, one after another. Only if it does not get through them
   * does each get a process of its own, which tells the one that is to blame.
   */
  async withBehavior(behavior: Behavior): Promise<ClientRun> {
    const { valid } = this.samples.settings;
    if (this.#together.length > 0) {
      const mixed = await this.declaring("mixed", valid, "correct", ...this.#together);
      if (mixed.exchanges.length === 0 || madeEveryCall(mixed)) return mixed;
    }
    return this.alone(behavior);
  }

  /** A process that meets no other behavior. */
  alone(behavior: Behavior): Promise<ClientRun> {
    return this.declaring(behavior, this.samples.settings.valid, behavior);
  }
}

export function countOf(calls: ReadonlyArray<{ method: string }>, method: string): number {
  return calls.filter((call) => call.method === method).length;
}

function madeEveryCall({ exit, exchanges, scenario: { calls } }: ClientRun): boolean {
  return (
    exit.kind === "finished" &&
    [...new Set(calls.map(({ method }) => method))].every(
      // A client may list things of its own accord, but calls a tool only when it is asked to.
      (method) =>
        method === "tools/call"
          ? countOf(exchanges, method) === countOf(calls, method)
          : countOf(exchanges, method) >= countOf(calls, method),
    )
  );
}
