import { InputError } from "../../base/errors.js";
import { append } from "../../base/group-by.js";
import { SERVER_CHECKS, type ServerCheck } from "../generic-checks.js";
import type { Plan } from "../plan.js";
import { nameRuns } from "../report/findings.js";
import type { Observation, Run } from "../results.js";
import { type Case, casesOf } from "../steps/cases.js";
import { appliesTo, type RunObservations } from "../tally.js";
import type { Values } from "../values.js";
import { CHECKS } from "./checks/index.js";
import { isServed, ownAnswersOf } from "./checks/methods.js";
import { isAdvertised, lacksSessions } from "./checks/negotiation.js";
import { type Driver, RunAbandoned } from "./driver.js";
import { type Handshake, shakeHands } from "./handshake.js";
import type { Probe } from "./probes.js";
import { runCase } from "./run-case.js";
import { Survey } from "./survey.js";

/** What can still be judged in a revision in which the extension cannot be tested. */
const DESPITE_OBSTACLE: ServerCheck[] = [
  "clean-wire",
  "answers-requests",
  "no-offer-without-session",
];

/** One revision over one transport, from the handshake to the observations. */
export class ServerRun {
  isSpoken = false;
  /** Whether the server declares the extension, or serves one of its methods. */
  isOffered = false;
  refusal: Extract<Handshake, { isSpoken: false }> | undefined;
  readonly #run: Run;
  readonly #survey: Survey;
  readonly #cases: Case[];
  readonly #steps = new Map<string, Observation[]>();

  constructor(
    private readonly plan: Plan,
    readonly driver: Driver,
    probes: Probe[],
    values: Values,
  ) {
    const run: Run = { revision: driver.revision.date, transport: driver.target.transport };
    const rows = plan.rows.filter((row) => appliesTo(row, run));
    const wants = (check: ServerCheck) =>
      SERVER_CHECKS[check].always ?? rows.some(({ generic }) => generic.includes(check));
    this.#run = run;
    this.#survey = new Survey(plan, driver, probes, values, wants);
    // A tool call may use up what other cases look at, so those without one come first.
    const callsTool = ({ actions }: Case) => Number(actions.some(({ call }) => call));
    this.#cases = rows
      .flatMap((row) => casesOf(row, run))
      .sort((a, b) => callsTool(a) - callsTool(b));
  }

  async perform({ isOfferedElsewhere }: { isOfferedElsewhere: boolean }): Promise<void> {
    const survey = this.#survey;
    const { revision, target } = this.driver;
    this.#progress();
    await this.#connected(async () => {
      const handshake = await shakeHands(survey);
      if (!handshake.isSpoken) {
        this.refusal = handshake;
        this.#run.obstacle = `The server does not speak this revision. ${handshake.reason}`;
        return;
      }
      this.isSpoken = true;
      this.#run.implementation = handshake.implementation;

      this.#progress("without the extension");
      // With a handshake each declaration takes a session, and on stdio a process.
      const isBrief = isOfferedElsewhere || (revision.hasHandshake && target.transport === "stdio");
      await survey.visitWithoutExtension({ isBrief });
      this.#progress("with the extension");
      await survey.visitWithExtension();
      const serves = ownAnswersOf(survey).map(([, sent]) => isServed(survey, sent));
      this.isOffered = isAdvertised(survey) || serves.includes(true);
      this.#run.obstacle = this.#findObstacle(isOfferedElsewhere, serves);
      if (this.#run.obstacle) return;

      await survey.tryChangedRequests();
      await this.#runCases(this.#cases.filter(({ isLast }) => !isLast));
      this.#progress("with changing declarations");
      await survey.tryChangedDeclarations();
    });
  }

  /** The cases that use something up. They wait until every revision has had its other checks. */
  async performLast(): Promise<void> {
    if (this.#run.obstacle) return;
    await this.#connected(() => this.#runCases(this.#cases.filter(({ isLast }) => isLast)));
  }

  judge(): RunObservations {
    const all = Object.keys(CHECKS) as ServerCheck[];
    const checks = !this.isSpoken ? [] : this.#run.obstacle ? DESPITE_OBSTACLE : all;
    const generic = checks
      .filter(this.#survey.wants)
      .map((check): [ServerCheck, Observation[]] => [check, [...CHECKS[check](this.#survey)]]);
    // Where some of a row's cases did not run, the others must not make it pass.
    const steps = [...this.#steps].filter(
      ([, seen]) => !this.#run.obstacle || seen.some(({ outcome }) => outcome === "failed"),
    );
    return { run: this.#run, generic: new Map(generic), steps: new Map(steps) };
  }

  #findObstacle(isOfferedElsewhere: boolean, serves: boolean[]): string | undefined {
    const survey = this.#survey;
    if (lacksSessions(survey)) {
      if (!this.isOffered && isOfferedElsewhere) {
        return "The server keeps no sessions, and so does not offer the extension.";
      }
      if (isAdvertised(survey) && survey.wants("no-offer-without-session")) {
        return "The server keeps no sessions, so it cannot recall a declaration.";
      }
    }
    // Without a spec to say otherwise, the extension may be for newer revisions only.
    const servesNone = serves.length > 0 && !serves.includes(true);
    if (!this.plan.areRevisionsClaimed && isOfferedElsewhere && servesNone) {
      return "The server serves none of the extension's methods in this revision.";
    }
  }

  async #runCases(cases: Case[]): Promise<void> {
    for (const own of cases) {
      this.#progress(own.row.id);
      append(this.#steps, own.row.id, await runCase(this.#survey, own));
    }
  }

  #progress(detail?: string): void {
    this.driver.options.host.progress(nameRuns([this.#run]), detail);
  }

  async #connected(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof RunAbandoned)) throw error;
      if (!this.isSpoken) throw new InputError(error.message);
      this.#run.obstacle = error.message;
    } finally {
      await this.driver.disconnect();
    }
  }
}
