import { availableParallelism } from "node:os";
import { InputError } from "../../base/errors.js";
import { datesOf } from "../../mcp/revisions/index.js";
import type { Revision } from "../../mcp/revisions/revision.js";
import { aggregate, appliesTo, type RunObservations } from "../aggregate.js";
import { featuresIn } from "../features.js";
import type { ClientCheck } from "../generic-checks.js";
import { impliedChecksOf } from "../implied-checks.js";
import { bodyOf, metaOf } from "../mock/exchange.js";
import { makeSamples } from "../mock/samples.js";
import type { TestPlan } from "../plan.js";
import { notObserved, type TestRun } from "../results.js";
import { implementationIn } from "../wire/message.js";
import { checkDeclares, checkMessages } from "./message-checks.js";
import { type ClientRun, type ClientSetup, runClient } from "./run.js";
import { ClientRuns, countOf } from "./runs.js";
import { checkInvalidSettings, SCENARIO_CHECKS } from "./scenario-checks.js";
import type { Scenario } from "./scenarios.js";
import { runClientSteps } from "./steps.js";

/** With more clients than cores, a slow start would count against each one's time limit. */
const atOnce = () => Math.max(2, Math.min(8, availableParallelism()));

interface RevisionRun {
  seen: RunObservations;
  clientRuns: ClientRuns;
  baseline: ClientRun;
}

/** Tests a client in every revision. Every process has ended when this settles. */
export async function observeClient(
  plan: TestPlan,
  command: string[],
  { host, timeoutMs }: Pick<ClientSetup, "host" | "timeoutMs">,
): Promise<RunObservations[]> {
  const setup = { plan, command, host, timeoutMs, samples: makeSamples(plan) };
  const queue = new Queue(atOnce());
  const label = `a client in ${datesOf(plan.revisions).join(", ")}`;
  host.progress(label);
  try {
    const runs = await Promise.all(
      plan.revisions.map((revision) =>
        observeRevision(setup, revision, (scenario) =>
          queue.add(() => {
            host.progress(label, `${revision.date}: ${scenario.name}`);
            return runClient(setup, revision, scenario);
          }),
        ),
      ),
    );
    await completeInvalidSettings(runs);
    const observed = runs.map(withMessageChecks);
    const hasFailed = aggregate(plan, observed).requirements.some(
      ({ level, results }) => level === "must" && results.some((each) => each.verdict === "failed"),
    );
    const [first] = runs;
    if (!first || hasFailed || observed.some(({ run }) => !run.obstacle)) return observed;
    const { tail } = first.baseline;
    const output = tail ? ` Its last output:\n${tail}` : "";
    throw new InputError(`Nothing could be tested. ${first.seen.run.obstacle}${output}`);
  } finally {
    await queue.close();
  }
}

async function observeRevision(
  { plan, samples }: ClientSetup,
  revision: Revision,
  start: (scenario: Scenario) => Promise<ClientRun>,
): Promise<RevisionRun> {
  const run: TestRun = { revision: revision.date, transport: "http" };
  const rows = plan.rows.filter((row) => appliesTo(row, run));
  const wanted = [...rows.flatMap(({ generic }) => generic), ...impliedChecksOf(plan).keys()];
  if (samples.errors.length > 0) wanted.push("client-survives-errors");
  const named = [...new Set(wanted)].flatMap((name) => {
    const check = SCENARIO_CHECKS[name as ClientCheck];
    return check ? { name, ...check } : [];
  });
  const behaviors = named.flatMap((check) => check.behaviors ?? []);
  const clientRuns = new ClientRuns(plan, samples, revision, start, behaviors);
  const seen: RunObservations = { run, generic: new Map(), steps: new Map() };

  const baseline = await clientRuns.baseline();
  run.implementation = nameOf(baseline, revision);
  run.obstacle = obstacleIn(plan, baseline);
  if (run.obstacle) {
    const hasBrokenOff = baseline.exchanges.length > 0 && baseline.exit.kind !== "finished";
    // Where nothing claims the revision, a client may refuse to go on in it.
    if (hasBrokenOff && plan.areRevisionsClaimed) run.isCutShort = true;
    // A check that was cut off still counts among those not tested.
    for (const { name } of run.isCutShort ? named : []) {
      seen.generic.set(name, [notObserved(run.obstacle)]);
    }
    seen.generic.set("client-declares", checkDeclares(plan, revision, baseline));
  } else {
    await Promise.all([
      ...named.map(async (check) =>
        seen.generic.set(check.name, await check.run(clientRuns, baseline)),
      ),
      ...rows.map(async (row) =>
        seen.steps.set(row.id, await runClientSteps(clientRuns, baseline, row)),
      ),
    ]);
  }
  return { seen, clientRuns, baseline };
}

/** Unless every revision passed its share, each gets them all, so that its verdict is its own. */
async function completeInvalidSettings(runs: RevisionRun[]): Promise<void> {
  const check = "client-invalid-settings-as-absent";
  const hasPassed = ({ seen }: RevisionRun) =>
    seen.generic
      .get(check)
      ?.every(({ outcome }) => outcome === "passed" || outcome === "not-observed");
  if (runs.every(hasPassed)) return;
  await Promise.all(
    runs
      .filter(({ seen }) => seen.generic.has(check))
      .map(async ({ seen, clientRuns, baseline }) =>
        seen.generic.set(check, await checkInvalidSettings(clientRuns, baseline, "all")),
      ),
  );
}

function withMessageChecks({ seen, clientRuns }: RevisionRun): RunObservations {
  // In a fixed order, so that the same failure is shown each time.
  const all = clientRuns.all.toSorted((a, b) =>
    a.scenario.name.localeCompare(b.scenario.name, "en"),
  );
  const checks = checkMessages(clientRuns.plan, clientRuns.revision, all);
  return { ...seen, generic: new Map([...seen.generic, ...checks]) };
}

/** Why a client that did this with a correct server can tell nothing with another. */
function obstacleIn(plan: TestPlan, run: ClientRun): string | undefined {
  const { exchanges, triedAnotherRevision, exit, scenario } = run;
  if (exchanges.length === 0) {
    return triedAnotherRevision
      ? `The client spoke only another revision than MCP_CONFORMANCE_PROTOCOL_VERSION, and ${exit.description}.`
      : `The client ${exit.description}, and sent no message to the URL in its last argument.`;
  }
  if (exit.kind !== "finished") return `With a correct server, the client ${exit.description}.`;
  const hasDeclared = exchanges.some(({ declaration }) => declaration !== undefined);
  if (!hasDeclared) return "The client did not declare the extension.";
  const sendsOwn = exchanges.some((each) => featuresIn(bodyOf(each), plan).length > 0);
  if (sendsOwn) return undefined;
  if (!scenario.calls.some(({ method }) => countOf(exchanges, method) > 0)) {
    return "The client made none of the `requests` in MCP_CONFORMANCE_CONTEXT.";
  }
  // An extension that has only settings is used by declaring it.
  const isOnlyDeclared = plan.features.every(({ kind }) => kind === "setting");
  if (run.isActive || run.deliveries.length > 0 || isOnlyDeclared) return undefined;
  return 'Nothing that the client sent or printed shows that it uses the extension. Have it print `{"active": true}` once the extension is active.';
}

function nameOf({ exchanges }: ClientRun, { envelope }: Revision): string | undefined {
  const infos = exchanges.map(
    (each) => each.params.clientInfo ?? (envelope && metaOf(each)[envelope.clientInfo]),
  );
  return implementationIn(infos.find(Boolean));
}

/** Runs a limited number of tasks at once. */
class Queue {
  readonly #running = new Set<Promise<unknown>>();
  #isClosed = false;

  constructor(private readonly size: number) {}

  async add<Value>(task: () => Promise<Value>): Promise<Value> {
    while (this.#running.size >= this.size) await Promise.race(this.#running);
    if (this.#isClosed) throw new Error("The run has ended.");
    const running = task().finally(() => this.#running.delete(running));
    this.#running.add(running);
    return running;
  }

  /** Starts nothing more, and waits for what runs. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled(this.#running);
  }
}
