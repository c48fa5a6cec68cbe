import { InputError } from "../../base/errors.js";
import { append } from "../../base/group-by.js";
import { appliesTo, type RunObservations } from "../aggregate.js";
import { SERVER_CHECKS, type ServerCheck } from "../generic-checks.js";
import { impliedChecksOf } from "../implied-checks.js";
import type { TestPlan } from "../plan.js";
import { nameRuns } from "../report/findings.js";
import { notObserved, type Observation, type TestRun } from "../results.js";
import { casesOf, type TestCase } from "../steps/cases.js";
import type { SchemaValues } from "../values.js";
import { resultOf } from "../wire/exchange.js";
import { usesExtension } from "./answers.js";
import { CHECKS } from "./checks/index.js";
import { crashesOf, isServed, ownAnswersOf } from "./checks/methods.js";
import { findCoreUse, isAdvertised, lacksSessions } from "./checks/negotiation.js";
import { recordClientNotifications } from "./client-notifications.js";
import { answersIn, recordFailingCalls, repeatControls } from "./controls.js";
import { type Driver, RunAbandoned } from "./driver.js";
import type { Probe } from "./probes.js";
import { Recording } from "./recording.js";
import { runCase } from "./run-case.js";
import { findSupport, type RevisionSupport } from "./support.js";

/** What can still be judged in a revision in which the extension cannot be tested. */
const DESPITE_OBSTACLE: ServerCheck[] = [
  "clean-wire",
  "answers-requests",
  "no-offer-without-session",
];

/** One revision over one transport, from the handshake to the observations. */
export class ServerRun {
  isSupported = false;
  /** Whether the server declares the extension, or serves one of its methods. */
  isOffered = false;
  refusal: Extract<RevisionSupport, { isSupported: false }> | undefined;
  readonly #run: TestRun;
  readonly #recording: Recording;
  readonly #cases: TestCase[];
  readonly #steps = new Map<string, Observation[]>();

  constructor(
    private readonly plan: TestPlan,
    readonly driver: Driver,
    probes: Probe[],
    values: SchemaValues,
  ) {
    const run: TestRun = { revision: driver.revision.date, transport: driver.target.transport };
    const rows = plan.rows.filter((row) => appliesTo(row, run));
    const implied = impliedChecksOf(plan);
    const wants = (check: ServerCheck) =>
      SERVER_CHECKS[check].always ??
      (implied.has(check) || rows.some(({ generic }) => generic.includes(check)));
    this.#run = run;
    this.#recording = new Recording(plan, driver, probes, values, wants);
    // A tool call may use up what other cases look at, so those without one come first.
    const callsTool = ({ actions }: TestCase) => Number(actions.some(({ call }) => call));
    // Those that keep the usual declaration longest share a session, which on stdio is a process.
    const declaresEarly = ({ actions }: TestCase) => {
      const at = actions.findIndex(({ declare }) => declare !== undefined);
      return at < 0 ? 0 : at > 0 ? 1 : 2;
    };
    this.#cases = rows
      .flatMap((row) => casesOf(row, run))
      .sort((a, b) => callsTool(a) - callsTool(b) || declaresEarly(a) - declaresEarly(b));
  }

  /** `earlier` are the runs of the newer revisions. */
  async perform(earlier: ServerRun[]): Promise<void> {
    const isOfferedElsewhere = earlier.some(({ isOffered }) => isOffered);
    const recording = this.#recording;
    const { revision, target } = this.driver;
    this.#progress();
    await this.#connected(async () => {
      const handshake = await findSupport(recording);
      if (!handshake.isSupported) {
        this.refusal = handshake;
        this.#run.obstacle = `The server does not speak this revision. ${handshake.reason}`;
        return;
      }
      this.isSupported = true;
      this.#run.implementation = handshake.implementation;

      this.#progress("without the extension");
      // With a handshake each declaration takes a session, and on stdio a process.
      const isBrief = isOfferedElsewhere || (revision.hasHandshake && target.transport === "stdio");
      await recording.recordWithoutExtension({ isBrief });
      this.#progress("with the extension");
      await recording.recordWithExtension();
      const serves = ownAnswersOf(recording).map(([, sent]) => isServed(recording, sent));
      this.isOffered = isAdvertised(recording) || serves.includes(true);
      this.#run.obstacle = this.#findObstacle(earlier, serves);
      if (this.#run.obstacle) return;

      await recording.recordChangedRequests();
      await repeatControls(recording, recording.declared, recording.unknownFields);
      await this.#runCases(this.#cases.filter(({ isLast }) => !isLast));
      this.#progress("with changing declarations");
      if (!isOfferedElsewhere) await recording.recordOptionalSettings();
      await repeatControls(recording, recording.undeclared[0], crashesOf(recording));
      await recordFailingCalls(recording);
      await recording.recordChangedDeclarations();
      await repeatControls(recording, recording.declared, answersIn(recording.unknownSettings));
      await recordClientNotifications(recording);
    });
  }

  /** The cases that use something up. They wait until every revision has had its other checks. */
  async performLast(): Promise<void> {
    if (this.#run.obstacle) return;
    await this.#connected(() => this.#runCases(this.#cases.filter(({ isLast }) => isLast)));
  }

  judge(): RunObservations {
    const checks = this.isSupported ? (Object.keys(CHECKS) as ServerCheck[]) : [];
    const generic = new Map(
      checks.filter(this.#recording.wants).map((check) => [check, this.#observe(check)]),
    );
    // Where some of a row's cases did not run, the others must not make it pass.
    const steps = [...this.#steps].filter(
      ([, seen]) => !this.#run.obstacle || seen.some(({ outcome }) => outcome === "failed"),
    );
    const seen = { run: this.#run, generic, steps: new Map(steps) };
    if (!this.#isUsed(seen)) this.#run.isIdle = true;
    return seen;
  }

  #observe(check: ServerCheck): Observation[] {
    const { obstacle, isCutShort } = this.#run;
    if (!obstacle || DESPITE_OBSTACLE.includes(check)) return [...CHECKS[check](this.#recording)];
    if (!isCutShort) return [];
    // Without its controls a check proves nothing, but it still counts among those not tested.
    const subjects = [...CHECKS[check](this.#recording)].map(({ about }) => about);
    if (check === "survives-declaration" && subjects.length === 0) return [notObserved(obstacle)];
    return subjects.map((about) => notObserved(obstacle, about));
  }

  #isUsed({ generic, steps }: RunObservations): boolean {
    const { plan, driver, isOffered } = this;
    if (isOffered || driver.log.some((sent) => usesExtension(plan, sent))) return true;
    // An extension that is only about authorization has nothing in a message to be seen by.
    const isOutsideMessages =
      plan.features.every(({ kind }) => kind === "setting") &&
      !plan.checks?.rows.some((row) => row.generic.includes("advertises"));
    const own = [...steps.values(), generic.get("serves-resource-metadata") ?? []].flat();
    return isOutsideMessages && own.some(({ outcome }) => outcome === "passed");
  }

  #findObstacle(earlier: ServerRun[], serves: boolean[]): string | undefined {
    const recording = this.#recording;
    const isOfferedElsewhere = earlier.some(({ isOffered }) => isOffered);
    if (lacksSessions(recording)) {
      if (!this.isOffered && isOfferedElsewhere) {
        return "The server keeps no sessions, and so does not offer the extension.";
      }
      if (isAdvertised(recording) && recording.wants("no-offer-without-session")) {
        return "The server keeps no sessions, so it cannot recall a declaration.";
      }
    }
    // Where a spec demands the declaration, a server that shows nothing at all does not offer it.
    const mayWithhold =
      earlier.some((run) => isAdvertised(run.#recording)) ||
      (!this.isOffered && recording.wants("advertises"));
    if (mayWithhold && this.#isWithheld()) {
      return "The server does not offer the extension in this revision.";
    }
    // Without a spec to say otherwise, the extension may be for newer revisions only.
    const servesNone = serves.length > 0 && !serves.includes(true);
    if (!this.plan.areRevisionsClaimed && isOfferedElsewhere && servesNone) {
      return "The server serves none of the extension's methods in this revision.";
    }
  }

  /** Whether a client that heeds the server's capabilities meets nothing of the extension. */
  #isWithheld(): boolean {
    const recording = this.#recording;
    const isAnswered = resultOf(recording.declared?.negotiation) !== undefined;
    return isAnswered && !isAdvertised(recording) && !findCoreUse(recording);
  }

  async #runCases(cases: TestCase[]): Promise<void> {
    for (const own of cases) {
      this.#progress(own.row.id);
      append(this.#steps, own.row.id, await runCase(this.#recording, own));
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
      if (!this.isSupported) throw new InputError(error.message);
      this.#run.obstacle = error.message;
      this.#run.isCutShort = true;
    } finally {
      await this.driver.disconnect();
    }
  }
}
